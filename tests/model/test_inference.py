"""Properties of the shipped network that hold exactly, whatever its weights."""

from concurrent.futures import ThreadPoolExecutor

import onnx
from hypothesis import given, settings
from hypothesis import strategies as st

from gramjudge import Judge
from gramjudge.bundle.loader import get_default_bundle_directory
from invariants import assert_invariants_with_options, generate_texts
from model.cases import GRAMMATICAL, UNGRAMMATICAL

SENTENCES = GRAMMATICAL[:30] + UNGRAMMATICAL[:30]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    generate_texts(" ".join(SENTENCES).split()),
    st.sampled_from([None, 1.0]),
    st.sampled_from([[], ["spelling", "article", "extra_word", "punctuation"]]),
)
def test_invariants_hold_for_any_text(judge, text, threshold, ignore):
    assert_invariants_with_options(judge, text, threshold, ignore)


def test_result_is_independent_of_the_batch(judge):
    with ThreadPoolExecutor(4) as pool:
        actual = list(pool.map(lambda text: judge.judge_sentences([text]).sentences[0], SENTENCES))
    assert actual == judge.judge_sentences(SENTENCES).sentences


def test_result_is_independent_of_the_thread_count(judge):
    multithreaded = Judge(judge.bundle, threads=3)
    actual = [multithreaded.judge_sentences([text]).sentences[0] for text in SENTENCES]
    assert actual == judge.judge_sentences(SENTENCES).sentences


def test_no_pair_of_int8_products_can_saturate_int16():
    """Processors without VNNI add pairs of products in 16 bits, and would give other results."""
    graph = onnx.load(get_default_bundle_directory() / "network.onnx").graph
    names = {node.input[1] for node in graph.node if node.op_type == "MatMulIntegerToFloat"}
    matrices = [onnx.numpy_helper.to_array(c) for c in graph.initializer if c.name in names]
    max_pair_sum = max(abs(m[::2].astype(int) + m[1::2]).max() for m in matrices)
    assert 255 * max_pair_sum < 2**15
