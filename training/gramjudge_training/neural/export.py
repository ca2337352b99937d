"""Writes the student as an int8 ONNX graph over unpadded sentences.

Activation scales are fixed at export and attention runs sentence by sentence, so a sentence's
result is the same, bit for bit, in any batch.
"""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from gramjudge.neural.detector import (
    EMBEDDINGS_FILE,
    MIN_CANDIDATE_LOGIT,
    NETWORK_FILE,
    OUTPUTS,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
)
from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.heads import Heads, make_attention_mask
from gramjudge_training.neural.quantisation import (
    MICROSOFT,
    GraphBuilder,
    SampledLinear,
    quantise_rows,
)
from gramjudge_training.neural.student import (
    NORM_EPSILON,
    Student,
    StudentLayer,
    compute_rotary_angles,
    normalise_states,
)

INPUTS = ("ids", "familiarities", "positions", "lengths", "firsts", "lasts")
TOP_CLASS_COUNT = 6
MAX_POSITIONS = 512

type GetSampledLinear = Callable[[nn.Linear], SampledLinear]


def _collect_activations(student: Student, batches: Sequence[Batch]) -> GetSampledLinear:
    """Record each linear layer's inputs on `batches`, without the padding."""
    samples: dict[nn.Module, list[Tensor]] = {}
    heads, is_used = student.heads, torch.empty(0)

    def record_input(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        samples.setdefault(module, []).append(inputs[0][is_used])

    linears = [module for module in student.modules() if isinstance(module, nn.Linear)]
    hooks = [linear.register_forward_pre_hook(record_input) for linear in linears]
    for batch in batches:
        is_used = batch["segments"] > 0
        tokens = student(batch, make_attention_mask(batch["segments"], torch.float32))[-1]
        is_used = batch["slot_segments"] > 0
        words, gaps, _ = heads(normalise_states(tokens), batch["firsts"], batch["lasts"])
        for head in (heads.tag, heads.edit):
            head(words)
        for head in (heads.insertion, heads.span_ends, heads.phrase_ends):
            head(gaps)
    for hook in hooks:
        hook.remove()

    def get_sampled_linear(linear: nn.Linear) -> SampledLinear:
        bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias
        return SampledLinear(linear.weight, bias, torch.cat(samples[linear]))

    return get_sampled_linear


def _add_embeddings(graph: GraphBuilder, student: Student, scales: Tensor) -> str:
    """The input "embeddings" holds the tokens' int8 rows; `scales` has each row's scale."""
    add_node = graph.add_node
    rows = add_node("Cast", "embeddings", to=TensorProto.FLOAT)
    rows = add_node("Mul", rows, add_node("Gather", scales[:, None], "ids"))
    return add_node("Add", rows, add_node("Gather", student.familiarities.weight, "familiarities"))


def _add_rotary_inputs(graph: GraphBuilder, head_width: int) -> list[str]:
    """Return the position, cosine and sine inputs of RotaryEmbedding.

    That operator rejects more tokens than its tables have rows, so each token gets its own row.
    """
    add_node, angles = (
        graph.add_node,
        compute_rotary_angles(torch.arange(MAX_POSITIONS), head_width),
    )
    positions = add_node(
        "Unsqueeze", add_node("Min", "positions", np.int64(MAX_POSITIONS - 1)), [0]
    )
    token_count = add_node("Squeeze", add_node("Shape", "positions"))
    indices = add_node("Unsqueeze", add_node("Range", np.int64(0), token_count, np.int64(1)), [0])
    tables = (angles.cos(), angles.sin())
    return [
        indices,
        *(add_node("Gather", table, add_node("Squeeze", positions, [0])) for table in tables),
    ]


def _add_norm(graph: GraphBuilder, states: str, gain: Tensor) -> str:
    return graph.add_node("SimplifiedLayerNormalization", states, gain, epsilon=NORM_EPSILON)


def _add_attention(
    graph: GraphBuilder,
    states: str,
    layer: StudentLayer,
    get_linear: GetSampledLinear,
    rotary: list[str],
) -> str:
    """Smoothing is folded into the preceding node, which saves a pass over memory."""
    add_node, qkv, merge = graph.add_node, get_linear(layer.qkv), get_linear(layer.merge)
    width, ones = len(merge.smoothing), torch.ones_like(merge.smoothing)
    gain = torch.cat([ones * layer.head_width**-0.5, ones, 1 / merge.smoothing])
    packed = graph.add_smoothed_linear(_add_norm(graph, states, 1 / qkv.smoothing), qkv, gain)
    query_key, value = (
        add_node("Split", packed, [2 * width, width], axis=1),
        graph.add_second_output(),
    )
    rotated = add_node(
        "RotaryEmbedding", add_node("Unsqueeze", query_key, [0]), *rotary, domain=MICROSOFT
    )
    packed = add_node("Concat", add_node("Squeeze", rotated, [0]), value, axis=1)
    sentences = add_node(
        "SplitToSequence", add_node("Reshape", packed, [0, -1, layer.head_width]), "lengths"
    )
    contexts = add_node("SequenceMap", sentences, body=_build_attention_body(len(graph.nodes)))
    by_token = add_node(
        "Transpose", add_node("ConcatFromSequence", contexts, axis=1), perm=[1, 0, 2]
    )
    return add_node(
        "Add", states, graph.add_smoothed_linear(add_node("Reshape", by_token, [0, -1]), merge)
    )


def _build_attention_body(number: int) -> onnx.GraphProto:
    """From [token, 3 × head, channel] to [head, token, channel]. FusedMatMul reads across heads
    in place, where ONNX Runtime's own attention would copy.
    """
    names = ("packed", "queries", "keys", "values", "logits", "weights", "context")
    packed, queries, keys, values, logits, weights, context = (f"{n}{number}" for n in names)
    matmul = partial(helper.make_node, "FusedMatMul", domain=MICROSOFT, transBatchB=1)
    nodes = [
        helper.make_node("Split", [packed], [queries, keys, values], axis=1, num_outputs=3),
        matmul([queries, keys], [logits], transBatchA=1, transB=1),
        helper.make_node("Softmax", [logits], [weights]),
        matmul([weights, values], [context]),
    ]
    ends = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * 3)]
        for name in (packed, context)
    )
    return helper.make_graph(nodes, f"attention{number}", next(ends), next(ends))


def _add_feed_forward(
    graph: GraphBuilder, states: str, layer: StudentLayer, get_linear: GetSampledLinear
) -> str:
    expand, contract = get_linear(layer.expand), get_linear(layer.contract)
    normalised = _add_norm(graph, states, 1 / expand.smoothing)
    hidden = graph.add_smoothed_linear(normalised, expand, 1 / contract.smoothing)
    # The inputs of contract are not negative: their zero point is 0, so quantisation is the ReLU.
    return graph.add_node("Add", states, graph.add_smoothed_linear(hidden, contract))


def _add_top_classes(
    graph: GraphBuilder, states: str, logits: str, head: SampledLinear, name: str
) -> None:
    """Output top-k probabilities then classes by slot; zeros below `MIN_CANDIDATE_LOGIT`."""
    add_node, count = graph.add_node, min(TOP_CLASS_COUNT, len(head.bias))
    candidates = add_node(
        "Transpose",
        add_node("NonZero", add_node("GreaterOrEqual", logits, np.float32(MIN_CANDIDATE_LOGIT))),
    )
    probabilities = add_node(
        "Softmax", graph.add_linear(add_node("GatherND", states, candidates), head)
    )
    best, classes = add_node("TopK", probabilities, [count]), graph.add_second_output()
    top_classes = add_node("Concat", best, add_node("Cast", classes, to=TensorProto.FLOAT), axis=1)
    zeros = add_node(
        "ConstantOfShape", add_node("Concat", add_node("Shape", logits), [2 * count], axis=0)
    )
    add_node("ScatterND", zeros, candidates, top_classes, name=name)


def _add_heads(
    graph: GraphBuilder, tokens: str, heads: Heads, get_linear: GetSampledLinear
) -> None:
    add_node = graph.add_node
    ends = (add_node("Gather", tokens, positions) for positions in ("firsts", "lasts"))
    words = add_node("Mul", add_node("Add", *ends), np.float32(0.5))
    following = add_node(
        "Concat",
        add_node("Slice", words, [1], [2**31], [0]),
        add_node("Slice", words, [0], [1], [0]),
        axis=0,
    )
    gaps = add_node(
        "Relu",
        graph.add_linear(add_node("Concat", words, following, axis=1), get_linear(heads.between)),
    )
    scores = []
    for states, group in (
        (words, (heads.sentence, heads.salad, heads.word)),
        (gaps, (heads.gap, heads.linked)),
    ):
        matmul = add_node(
            "MatMul", states, torch.cat([head.weight for head in group]).T.contiguous()
        )
        scores.append(add_node("Add", matmul, torch.cat([head.bias for head in group])))
    add_node("Concat", *scores, axis=1, name="scores")
    for name, states, column, head in (
        ("edits", words, 2, heads.edit),
        ("insertions", gaps, 3, heads.insertion),
    ):
        logits = add_node("Gather", "scores", np.int64(column), axis=1)
        _add_top_classes(graph, states, logits, get_linear(head), name)
    add_node(
        "ArgMax", graph.add_linear(words, get_linear(heads.tag)), axis=1, keepdims=0, name="tags"
    )
    for name, head in (("span_ends", heads.span_ends), ("phrase_ends", heads.phrase_ends)):
        add_node("Identity", graph.add_linear(gaps, get_linear(head)), name=name)
    phrase = torch.cat([heads.phrase.weight, heads.phrase.bias[:, None]], 1)
    add_node("Identity", phrase, name="phrase_head")


@torch.no_grad()
def export_student(
    student: Student, batches: Sequence[Batch], tokenizer_path: Path, output_directory: Path
) -> None:
    """`batches` set the activation scales. `output_directory` is replaced."""
    graph, get_linear = GraphBuilder(), _collect_activations(student, batches)
    table, scales = quantise_rows(student.pieces.weight)
    states = _add_embeddings(graph, student, scales)
    rotary = _add_rotary_inputs(graph, student.shape.head_width)
    for layer in student.layers:
        assert isinstance(layer, StudentLayer)
        states = _add_feed_forward(
            graph, _add_attention(graph, states, layer, get_linear, rotary), layer, get_linear
        )
    _add_heads(
        graph, _add_norm(graph, states, torch.ones(student.shape.width)), student.heads, get_linear
    )

    for constant in graph.constants:
        if len(constant.raw_data) > 4096:
            set_external_data(constant, WEIGHTS_FILE)
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [None]) for name in INPUTS]
    inputs.append(
        helper.make_tensor_value_info("embeddings", TensorProto.INT8, [None, table.shape[1]])
    )
    outputs = [
        helper.make_tensor_value_info(
            name, TensorProto.INT64 if name == "tags" else TensorProto.FLOAT, None
        )
        for name in OUTPUTS
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "gramjudge", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(MICROSOFT, 1)],
        ir_version=9,
    )
    shutil.rmtree(output_directory, ignore_errors=True)  # ONNX appends to the files that it finds
    output_directory.mkdir(parents=True)
    onnx.save(model, output_directory / NETWORK_FILE)
    table.numpy().tofile(output_directory / EMBEDDINGS_FILE)
    shutil.copyfile(tokenizer_path, output_directory / TOKENIZER_FILE)
