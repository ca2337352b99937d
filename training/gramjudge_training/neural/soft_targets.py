"""The teacher's soft targets for a batch, and the student's losses against them."""

import torch
from torch import Tensor, nn

from gramjudge_training.neural.collator import (
    ROW_LENGTH,
    Batch,
    SlotKind,
    make_slot_mask,
    make_span_mask,
)
from gramjudge_training.neural.device import COMPUTE_DTYPE, compile_function
from gramjudge_training.neural.fine_tuning import sum_binary_losses
from gramjudge_training.neural.heads import Heads, gather_states
from gramjudge_training.neural.student import normalise_states

TEMPERATURE = 1.5
# Class distributions are distilled for only this many of a row's most probable errors and spans.
TOP_EDIT_COUNT, TOP_INSERTION_COUNT, TOP_SPAN_COUNT = 24, 12, 96
CORRECTION_LOSS_WEIGHT, PARSING_LOSS_WEIGHT = 0.4, 0.07

type Targets = dict[str, Tensor]


@compile_function
def _compute_dense_targets(heads: Heads, tokens: Tensor, batch: Batch) -> Targets:
    words, gaps, logits = heads(tokens, batch["firsts"], batch["lasts"])
    is_start, is_word = make_slot_mask(batch, SlotKind.START), make_slot_mask(batch, SlotKind.WORD)
    is_gap, span_mask = is_start | is_word, make_span_mask(batch)
    word_errors = logits[..., 2].sigmoid() * is_word
    linked_weights = 0.3 * (word_errors * word_errors.roll(-1, 1)).sqrt()
    weights = [0.8 * is_start, 0.3 * is_start, 1.0 * is_word, 1.0 * is_gap, linked_weights]
    return {
        "words": words,
        "gaps": gaps,
        "word_errors": word_errors,
        "gap_errors": logits[..., 3].sigmoid() * is_gap,
        "binary": (logits / TEMPERATURE).sigmoid(),
        "binary_weights": torch.stack(weights, -1),
        "tags": heads.tag(words).float().softmax(-1) * is_word[..., None],
        "spans": heads.score_spans(gaps).sigmoid() * span_mask,
        "span_mask": span_mask,
    }


def generate_soft_targets(heads: Heads, tokens: Tensor, batch: Batch) -> Targets:
    """Each class distribution is weighted by the probability of its error or span."""
    targets = _compute_dense_targets(heads, tokens, batch)
    words, gaps = targets.pop("words"), targets.pop("gaps")
    for name, head, states, errors, count in (
        ("edit", heads.edit, words, targets.pop("word_errors"), TOP_EDIT_COUNT),
        ("insertion", heads.insertion, gaps, targets.pop("gap_errors"), TOP_INSERTION_COUNT),
    ):
        weights, slots = errors.topk(count, sorted=False)
        distributions = head(gather_states(states, slots)).float().softmax(-1)
        targets[name], targets[f"{name}_slots"] = distributions * weights[..., None] ** 0.7, slots
    weights, cells = targets["spans"].flatten(1).topk(TOP_SPAN_COUNT, sorted=False)
    targets["starts"], targets["ends"] = cells // ROW_LENGTH, cells % ROW_LENGTH
    phrases = heads.score_phrases(gaps, targets["starts"], targets["ends"]).softmax(-1)
    return targets | {"phrases": phrases * weights[..., None]}


@compile_function
def standardise_states(states: Tensor, mean: Tensor, deviation: Tensor) -> Tensor:
    return ((states.float() - mean) / deviation).clamp(-5, 5).to(COMPUTE_DTYPE)


def _sum_cross_entropies(logits: Tensor, distributions: Tensor) -> Tensor:
    return -(logits.float().log_softmax(-1) * distributions).sum()


@compile_function
def compute_head_loss(heads: Heads, tokens: Tensor, batch: Batch, targets: Targets) -> Tensor:
    words, gaps, logits = heads(normalise_states(tokens), batch["firsts"], batch["lasts"])
    detection = TEMPERATURE**2 * sum_binary_losses(
        logits / TEMPERATURE, targets["binary"], targets["binary_weights"]
    )
    edits = heads.edit(gather_states(words, targets["edit_slots"]))
    insertions = heads.insertion(gather_states(gaps, targets["insertion_slots"]))
    correction = _sum_cross_entropies(edits, targets["edit"]) + _sum_cross_entropies(
        insertions, targets["insertion"]
    )
    phrases = heads.score_phrases(gaps, targets["starts"], targets["ends"])
    parsing = (
        _sum_cross_entropies(heads.tag(words), targets["tags"])
        + sum_binary_losses(heads.score_spans(gaps), targets["spans"], targets["span_mask"])
        + _sum_cross_entropies(phrases, targets["phrases"])
    )
    total = detection + CORRECTION_LOSS_WEIGHT * correction + PARSING_LOSS_WEIGHT * parsing
    return total / batch["ids"].numel()


@compile_function
def compute_hidden_loss(
    projection: nn.Module, states: Tensor, target: Tensor, batch: Batch
) -> Tensor:
    """Return the mean squared error of the projected student `states`, with padding as 0."""
    errors: Tensor = (projection(normalise_states(states)).float() - target).square().mean(-1)
    return (errors * (batch["segments"] > 0)).mean()
