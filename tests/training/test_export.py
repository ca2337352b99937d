"""The int8 graph against the student that it was exported from."""

from types import SimpleNamespace

import numpy as np
import onnx
import pytest
import torch

from gramjudge.neural.detector import MIN_CANDIDATE_LOGIT, Detector
from gramjudge.neural.labels import Labels
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.windows import split_into_windows
from gramjudge_training.neural.checkpoint import load_checkpoint, save_checkpoint
from gramjudge_training.neural.collator import Collator, SlotKind
from gramjudge_training.neural.dataset import Example
from gramjudge_training.neural.export import export_student
from gramjudge_training.neural.heads import make_attention_mask
from gramjudge_training.neural.student import Student, normalise_states
from support import generate_toy_treebank, parse_tree
from toy_recipe import TOY_SHAPE, train_tokenizer

LEXICON = Lexicon({"the": 9, "dog": 9}, {}, [])
LABELS = Labels(["NN", "DT", "VB"], ["S", "NP"], [*"abcdefgh"], [*"ijklmnop"])


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    directory, tokenizer = tmp_path_factory.mktemp("export"), train_tokenizer()
    tokenizer.save(str(directory / "tokenizer.json"))
    torch.manual_seed(0)
    student = Student(TOY_SHAPE, LABELS, tokenizer.get_vocab_size())
    for parameter in student.parameters():
        if parameter.ndim == 2:
            torch.nn.init.normal_(parameter, std=1.3 * parameter.shape[1] ** -0.5)
    collator = Collator(directory / "tokenizer.json", LEXICON, LABELS)
    rows = collator.pack_examples(
        (Example(parse_tree(text).words) for text in generate_toy_treebank(200)), 16
    )
    batch = collator.collate_inputs(rows)
    save_checkpoint(student, directory / "student.safetensors")
    restored = load_checkpoint(directory / "student.safetensors")
    export_student(restored, [batch], directory / "tokenizer.json", directory / "onnx")
    return SimpleNamespace(
        student=student,
        batch=batch,
        windows=[split_into_windows(example.words)[0] for row in rows for example, _ in row],
        detector=Detector(directory / "onnx", LABELS, LEXICON),
        graph=onnx.load(directory / "onnx/network.onnx").graph,
    )


@torch.no_grad()
def test_the_graph_agrees_with_the_student(exported):
    batch, heads = exported.batch, exported.student.heads
    tokens = exported.student(batch, make_attention_mask(batch["segments"], torch.float32))[-1]
    words, _, logits = heads(normalise_states(tokens), batch["firsts"], batch["lasts"])
    is_word = batch["slot_kinds"] == SlotKind.WORD
    is_gap = is_word | (batch["slot_kinds"] == SlotKind.START)
    scores = [scores for _, scores in exported.detector(exported.windows)]

    def concatenate_field(name):
        return np.concatenate([getattr(sentence, name) for sentence in scores])

    for name, expected in (
        ("token_logits", logits[..., 2][is_word]),
        ("gap_logits", logits[..., 3][is_gap]),
    ):
        assert np.abs(concatenate_field(name) - expected.numpy()).mean() < 0.1 * expected.std()
    expected_tags = np.array(LABELS.tags)[heads.tag(words[is_word]).argmax(1)]
    assert (concatenate_field("tags") == expected_tags).mean() > 0.9
    is_candidate, edits = (
        concatenate_field("token_logits") >= MIN_CANDIDATE_LOGIT,
        concatenate_field("edit_top_k"),
    )
    assert 0.05 < is_candidate.mean() < 0.95 and not edits[~is_candidate].any()
    expected_edits = heads.edit(words[is_word]).argmax(1).numpy()
    assert (edits[:, edits.shape[1] // 2] == expected_edits)[is_candidate].mean() > 0.85


def test_results_are_identical_alone_and_in_a_batch(exported):
    batched = exported.detector(exported.windows)
    for window, (expected_tree, expected_scores) in zip(exported.windows, batched, strict=True):
        ((parse, scores),) = exported.detector([window])
        assert parse == expected_tree
        assert all(map(np.array_equal, scores, expected_scores, strict=True))


def test_int8_products_cannot_saturate_without_vnni(exported):
    """AVX2 adds each pair of uint8 × int8 products in a signed 16-bit integer."""
    constants = {c.name: onnx.numpy_helper.to_array(c) for c in exported.graph.initializer}
    nodes = [node for node in exported.graph.node if node.op_type == "MatMulIntegerToFloat"]
    assert len(nodes) > 4 * TOY_SHAPE.layer_count
    for node in nodes:
        weights = constants[node.input[1]].astype(int)
        assert 255 * np.abs(weights[0::2] + weights[1::2]).max() <= np.iinfo(np.int16).max
