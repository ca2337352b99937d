from hypothesis import given, settings
from hypothesis import strategies as st

from gramjudge.correction.edits import Edit, apply_edits, compose_edits

TOKENS = st.lists(st.sampled_from("abc"), max_size=2).map(tuple)


def draw_edits(data, length):
    edits, start = [], 0
    while (start := start + data.draw(st.integers(0, 2))) <= length:
        end = min(start + data.draw(st.integers(0, 2)), length)
        edits.append(Edit(start, end, data.draw(TOKENS)))
        start = end + (start == end)
    return edits


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.data(), st.lists(st.sampled_from("abc"), min_size=1, max_size=7))
def test_composition_equals_applying_both_rounds(data, source):
    earlier = draw_edits(data, len(source))
    intermediate = apply_edits(source, earlier)
    later = draw_edits(data, len(intermediate))
    composed = compose_edits(source, earlier, later)
    assert apply_edits(source, composed) == apply_edits(intermediate, later)


def test_dependent_edits_merge_and_distant_ones_do_not():
    source = "it is more big than their are".split()
    later = [Edit(2, 3, ("bigger",)), Edit(4, 5, ("they",))]
    composed = compose_edits(source, [Edit(2, 3, ())], later)
    assert [edit[:3] for edit in composed] == [(2, 4, ("bigger",)), (5, 6, ("they",))]


def test_reversed_edit_disappears():
    assert compose_edits(["a", "b"], [Edit(1, 2, ("c",))], [Edit(1, 2, ("b",))]) == []
