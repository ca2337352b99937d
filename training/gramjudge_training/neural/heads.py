"""The prediction heads of the teacher and the student. Attribute names are checkpoint keys."""

import torch
from torch import Tensor, nn

from gramjudge.neural.labels import Labels

GAP_WIDTH, SPAN_WIDTH, PHRASE_WIDTH = 512, 96, 128


def make_attention_mask(segments: Tensor, dtype: torch.dtype) -> Tensor:
    """Return an additive mask with which tokens attend only to their own sentence."""
    is_same_sentence = segments[:, None, :, None] == segments[:, None, None, :]
    return torch.where(is_same_sentence, 0.0, -1e4).to(dtype)


def gather_states(states: Tensor, indices: Tensor) -> Tensor:
    """Select `indices` [rows, count] from `states` [rows, length, width]."""
    return states.gather(1, indices[..., None].expand(-1, -1, states.shape[-1]))


def embed_one_hot(indices: Tensor, embedding: nn.Embedding) -> Tensor:
    """Equals `embedding(indices)`, with a faster backward pass for a table of few rows."""
    one_hot = nn.functional.one_hot(indices, embedding.num_embeddings)
    return one_hot.to(embedding.weight.dtype) @ embedding.weight


class Heads(nn.Module):
    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.sentence = nn.Linear(width, 1)
        self.salad = nn.Linear(width, 1)  # whether the sentence is an n-gram sample
        self.word = nn.Linear(width, 1)
        self.tag = nn.Linear(width, len(labels.tags))
        self.edit = nn.Linear(width, len(labels.edits))
        self.between = nn.Linear(2 * width, GAP_WIDTH)
        self.gap = nn.Linear(GAP_WIDTH, 1)
        self.linked = nn.Linear(GAP_WIDTH, 1)  # whether one edit covers both adjacent words
        self.insertion = nn.Linear(GAP_WIDTH, len(labels.insertions))
        # A span's score is a dot product of its two ends, so the chart needs no n² × width tensor.
        self.span_ends = nn.Linear(GAP_WIDTH, 2 * SPAN_WIDTH)
        self.phrase_ends = nn.Linear(GAP_WIDTH, 2 * PHRASE_WIDTH)
        self.phrase = nn.Linear(PHRASE_WIDTH, len(labels.phrases))
        nn.init.constant_(self.word.bias, -2.5)
        nn.init.constant_(self.gap.bias, -3.5)

    def forward(
        self, tokens: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return word states, gap states and binary logits, all by slot.

        The logits' last axis is (sentence, n-gram sample, word, gap, linked).
        """
        words = (gather_states(tokens, firsts) + gather_states(tokens, lasts)) / 2
        gaps = self.between(torch.cat([words, words.roll(-1, 1)], -1)).relu()
        inputs = [(head, words) for head in (self.sentence, self.salad, self.word)]
        inputs += [(head, gaps) for head in (self.gap, self.linked)]
        logits = [  # in float32 under autocast too
            (states.float() * head.weight[0].float()).sum(-1) + head.bias.float()
            for head, states in inputs
        ]
        return words, gaps, torch.stack(logits, -1)

    def score_spans(self, gaps: Tensor) -> Tensor:
        opening, closing = self.span_ends(gaps).chunk(2, -1)
        scores: Tensor = (opening @ closing.transpose(1, 2)).float() * SPAN_WIDTH**-0.5
        return scores

    def score_phrases(self, gaps: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        left, right = self.phrase_ends(gaps).chunk(2, -1)
        scores: Tensor = self.phrase(
            (gather_states(left, starts) + gather_states(right, ends)).relu()
        )
        return scores.float()
