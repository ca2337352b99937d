"""The teacher: RoBERTa over packed sequences, with a lexicon status input and the heads."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import RobertaModel

from gramjudge.neural.labels import Labels
from gramjudge.text.lexicon import LexiconStatus
from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.heads import Heads, embed_one_hot
from gramjudge_training.neural.student import compute_attention

DROPOUT = 0.1


class TeacherLayer(nn.Module):
    """Takes over the modules of a RoBERTa layer, with one fused attention projection."""

    def __init__(self, pretrained: nn.Module, head_count: int) -> None:
        super().__init__()
        get_module, self._head_count = pretrained.get_submodule, head_count
        parts = [get_module(f"attention.self.{n}").state_dict() for n in ("query", "key", "value")]
        fused = {name: torch.cat([part[name] for part in parts]) for name in ("weight", "bias")}
        self.qkv = nn.Linear(fused["weight"].shape[1], len(fused["bias"]))
        self.qkv.load_state_dict(fused)
        self.merge = get_module("attention.output.dense")
        self.attention_norm = get_module("attention.output.LayerNorm")
        self.expand = get_module("intermediate.dense")
        self.contract = get_module("output.dense")
        self.output_norm = get_module("output.LayerNorm")

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.qkv(states).unflatten(-1, (3, self._head_count, -1)).unbind(2)
        update = self.merge(compute_attention(query, key, value, mask))
        states = self.attention_norm(states + functional.dropout(update, DROPOUT, self.training))
        update = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(
            states + functional.dropout(update, DROPOUT, self.training)
        )
        return output


class Teacher(nn.Module):
    def __init__(self, model_name: str, labels: Labels) -> None:
        super().__init__()
        pretrained = RobertaModel.from_pretrained(model_name, add_pooling_layer=False)
        embeddings, config = pretrained.embeddings.requires_grad_(False), pretrained.config
        self.pieces: nn.Embedding = embeddings.word_embeddings
        # RoBERTa counts positions from 2, and adds one constant token type vector.
        self.positions = nn.Embedding(config.max_position_embeddings - 2, config.hidden_size)
        self.positions.weight.requires_grad_(False).copy_(
            embeddings.position_embeddings.weight[2:] + embeddings.token_type_embeddings.weight[0]
        )
        self.familiarities = nn.Embedding(len(LexiconStatus), config.hidden_size)
        nn.init.zeros_(self.familiarities.weight)
        self.norm = embeddings.LayerNorm
        self.layers = nn.ModuleList(
            TeacherLayer(layer, config.num_attention_heads) for layer in pretrained.encoder.layer
        )
        self.heads = Heads(config.hidden_size, labels)

    def forward(self, batch: Batch, mask: Tensor) -> list[Tensor]:
        """Return the token states after each layer."""
        embedded = self.pieces(batch["ids"]) + self.positions(batch["positions"])
        states = [self.norm(embedded + embed_one_hot(batch["familiarities"], self.familiarities))]
        for layer in self.layers:
            states.append(layer(states[-1], mask))
        return states[1:]
