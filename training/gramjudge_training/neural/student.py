"""The student: a pre-norm encoder with rotary positions. Attribute names are checkpoint keys."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gramjudge.neural.labels import Labels
from gramjudge.text.lexicon import LexiconStatus
from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.config import StudentShape
from gramjudge_training.neural.heads import Heads, embed_one_hot

ROTARY_BASE, NORM_EPSILON = 500.0, 1e-6


def compute_rotary_angles(positions: Tensor, head_width: int) -> Tensor:
    """Return [*positions.shape, head_width / 2]."""
    half = head_width // 2
    frequencies: Tensor = ROTARY_BASE ** -(torch.arange(half, device=positions.device) / half)
    return positions[..., None] * frequencies


def rotate_states(states: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Apply the rotary embedding to the two halves of each head (not interleaved)."""
    first, second = states.float().chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).to(states.dtype)


def normalise_states(states: Tensor) -> Tensor:
    """Apply RMS normalisation without a gain."""
    return states * torch.rsqrt(states.float().square().mean(-1, keepdim=True) + NORM_EPSILON)


def compute_attention(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    """From three [rows, tokens, heads, channels] to [rows, tokens, heads × channels]."""
    query, key, value = (part.transpose(1, 2) for part in (query, key, value))
    return (
        functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
    )


class StudentLayer(nn.Module):
    def __init__(self, shape: StudentShape) -> None:
        super().__init__()
        self.head_width, attention_width = shape.head_width, shape.head_count * shape.head_width
        self.qkv = nn.Linear(shape.width, 3 * attention_width, bias=False)
        self.merge = nn.Linear(attention_width, shape.width, bias=False)
        self.expand = nn.Linear(shape.width, shape.feed_forward_width, bias=False)
        self.contract = nn.Linear(shape.feed_forward_width, shape.width, bias=False)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.contract.weight)

    def forward(self, states: Tensor, mask: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        packed = self.qkv(normalise_states(states)).unflatten(-1, (3, -1, self.head_width))
        query, key, value = packed.unbind(2)
        query, key = rotate_states(query, cos, sin), rotate_states(key, cos, sin)
        states = states + self.merge(compute_attention(query, key, value, mask))
        output: Tensor = states + self.contract(self.expand(normalise_states(states)).relu())
        return output


class Student(nn.Module):
    def __init__(self, shape: StudentShape, labels: Labels, vocabulary_size: int) -> None:
        super().__init__()
        self.shape, self.labels = shape, labels
        self.pieces = nn.Embedding(vocabulary_size, shape.width)  # subword embeddings
        self.familiarities = nn.Embedding(len(LexiconStatus), shape.width)  # lexicon status
        nn.init.zeros_(self.pieces.weight)
        nn.init.zeros_(self.familiarities.weight)
        self.layers = nn.ModuleList(StudentLayer(shape) for _ in range(shape.layer_count))
        self.heads = Heads(shape.width, labels)

    def forward(
        self, batch: Batch, mask: Tensor, extra_embeddings: Tensor | float = 0.0
    ) -> list[Tensor]:
        """Return the token states after each layer. The heads take the last one, normalised."""
        angles = compute_rotary_angles(batch["positions"][..., None], self.shape.head_width)
        cos, sin = angles.cos(), angles.sin()
        lexicon_status = embed_one_hot(batch["familiarities"], self.familiarities)
        states = [self.pieces(batch["ids"]) + lexicon_status + extra_embeddings]
        for layer in self.layers:
            states.append(layer(states[-1], mask, cos, sin))
        return states[1:]
