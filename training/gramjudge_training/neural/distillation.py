"""Trains the student on a frozen teacher's soft targets and hidden states."""

import copy

import torch
from torch import Tensor, nn

from gramjudge.neural.labels import Labels
from gramjudge_training.neural import soft_targets
from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.config import DistillationStage, StudentShape
from gramjudge_training.neural.device import (
    COMPUTE_DTYPE,
    DEVICE,
    HAS_GPU,
    compile_layers,
    enable_mixed_precision,
)
from gramjudge_training.neural.heads import make_attention_mask
from gramjudge_training.neural.student import Student
from gramjudge_training.neural.teacher import Teacher
from gramjudge_training.neural.trainer import (
    TrainingRun,
    Weights,
    get_cpu_weights,
    move_batch,
    run_training,
)

# The layers whose hidden states are matched, as fractions of each network's depth.
TEACHER_DEPTHS, STUDENT_DEPTHS = (0.3, 0.6, 0.9), (1 / 3, 2 / 3, 1.0)


class TrainableStudent(nn.Module):
    """A student with the projections that only distillation needs.

    Its subword embeddings are a projection of the teacher's plus `student.pieces`, a residual.
    """

    teacher_embeddings: Tensor

    def __init__(self, shape: StudentShape, labels: Labels, teacher_embeddings: Tensor) -> None:
        super().__init__()
        vocabulary_size, teacher_width = teacher_embeddings.shape
        self.student = Student(shape, labels, vocabulary_size)
        centred = teacher_embeddings - teacher_embeddings.mean(0)
        standardised = (centred / centred.std()).to(COMPUTE_DTYPE)
        self.register_buffer("teacher_embeddings", standardised, persistent=False)
        self.embedding_projection = nn.Linear(teacher_width, shape.width, bias=False)
        nn.init.normal_(self.embedding_projection.weight, std=teacher_width**-0.5)
        self.projections = nn.ModuleList(
            nn.Linear(shape.width, teacher_width) for _ in STUDENT_DEPTHS
        )

    def forward(self, batch: Batch, mask: Tensor) -> list[Tensor]:
        projected = self.embedding_projection(self.teacher_embeddings[batch["ids"]])
        states: list[Tensor] = self.student(batch, mask, projected)
        return states

    @torch.no_grad()
    def merge_embeddings(self) -> Student:
        """Return an equivalent student that needs no teacher embeddings."""
        student = copy.deepcopy(self.student)
        student.pieces.weight.add_(self.embedding_projection(self.teacher_embeddings.float()))
        return student


def _select_layers(states: list[Tensor], depths: tuple[float, ...]) -> list[Tensor]:
    return [states[max(0, round(len(states) * depth) - 1)] for depth in depths]


def _create_optimisers(
    model: TrainableStudent, stage: DistillationStage
) -> list[torch.optim.Optimizer]:
    student = model.student
    dense = nn.ModuleList([student.heads, model.projections, model.embedding_projection])
    embeddings = [student.pieces.weight, student.familiarities.weight]
    groups = [
        {"params": dense.parameters(), "lr": stage.head_learning_rate},
        {"params": embeddings, "lr": stage.embedding_learning_rate},
    ]
    return [
        torch.optim.Muon(student.layers.parameters(), stage.muon_learning_rate, weight_decay=0.03),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-9, weight_decay=0.02, fused=HAS_GPU),
    ]


@torch.no_grad()
def _measure_hidden_states(teacher: Teacher, batch: Batch) -> list[tuple[Tensor, Tensor]]:
    """Return each matched layer's mean and standard deviation by channel, excluding <s>."""
    states = teacher(batch, make_attention_mask(batch["segments"], COMPUTE_DTYPE))
    samples = [s[batch["positions"] > 0].float() for s in _select_layers(states, TEACHER_DEPTHS)]
    return [(sample.mean(0), sample.std(0)) for sample in samples]


def distil_student(
    teacher: Teacher, model: TrainableStudent, stage: DistillationStage, run: TrainingRun
) -> Weights:
    teacher.to(DEVICE, COMPUTE_DTYPE).eval().requires_grad_(False)
    model.to(DEVICE)
    compile_layers(teacher.layers)
    compile_layers(model.student.layers)
    optimisers = _create_optimisers(model, stage)
    moments = _measure_hidden_states(teacher, move_batch(run[0]))
    first_weight, last_weight = stage.hidden_loss_weights

    def get_rate_factor(step: int) -> float:
        decay = 0.01 + (1 - step / stage.step_count) / (1 - stage.decay_start)
        return min(1, (step + 1) / stage.warmup_steps) * min(1, decay)

    def train_step(batch: Batch, step: int) -> Tensor:
        mask = make_attention_mask(batch["segments"], COMPUTE_DTYPE)
        with torch.no_grad():
            states = teacher(batch, mask)
            targets = soft_targets.generate_soft_targets(teacher.heads, states[-1], batch)
            hidden_targets = [
                soft_targets.standardise_states(layer, *moment)
                for layer, moment in zip(
                    _select_layers(states, TEACHER_DEPTHS), moments, strict=True
                )
            ]
        with enable_mixed_precision():
            states = _select_layers(model(batch, mask), STUDENT_DEPTHS)
            loss = soft_targets.compute_head_loss(model.student.heads, states[-1], batch, targets)
            hidden_losses = [
                soft_targets.compute_hidden_loss(*arguments, batch)
                for arguments in zip(model.projections, states, hidden_targets, strict=True)
            ]
        hidden_weight = first_weight + (last_weight - first_weight) * step / stage.step_count
        loss = loss + hidden_weight * torch.stack(hidden_losses).mean()
        torch.autograd.backward(loss)
        for optimiser in optimisers:
            optimiser.step()
        return loss

    run_training(run, model, optimisers, get_rate_factor, stage.step_count, train_step)
    return get_cpu_weights(model)
