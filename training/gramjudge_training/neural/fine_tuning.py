"""Fine-tunes the teacher on gold labels."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel

from gramjudge_training.neural.collator import IGNORE_INDEX, ROW_LENGTH, Batch, make_span_mask
from gramjudge_training.neural.config import TeacherStage
from gramjudge_training.neural.device import (
    COMPUTE_DTYPE,
    DEVICE,
    HAS_GPU,
    compile_layers,
    enable_mixed_precision,
)
from gramjudge_training.neural.heads import Heads, make_attention_mask
from gramjudge_training.neural.teacher import Teacher
from gramjudge_training.neural.trainer import TrainingRun, Weights, get_cpu_weights, run_training

# In the order of the heads' binary logits.
BINARY_LOSS_WEIGHTS = {"sentence": 0.6, "ngram_sample": 0.4, "word": 1.0, "gap": 1.0, "linked": 0.2}
SPAN_LOSS_WEIGHT, EDIT_LOSS_WEIGHT, SYNTAX_LABEL_LOSS_WEIGHT = 0.15, 0.5, 0.12
LAYER_RATE_DECAY, LEXICON_RATE_FACTOR, HEAD_RATE_FACTOR = 0.97, 4, 25
AVERAGING_INTERVAL = 10  # steps


def sum_binary_losses(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return (losses * weights).sum()


def compute_gold_loss(heads: Heads, tokens: Tensor, batch: Batch) -> Tensor:
    words, gaps, logits = heads(tokens, batch["firsts"], batch["lasts"])
    losses = [
        sum_binary_losses(logits[..., i], (batch[name] > 0).float(), weight * (batch[name] >= 0))
        for i, (name, weight) in enumerate(BINARY_LOSS_WEIGHTS.items())
    ]
    starts, ends, phrases = batch["brackets"].unbind(-1)
    starts, ends = starts.clamp_min(0), ends.clamp_min(0)  # padding maps to the masked diagonal
    is_bracket = logits.new_zeros(len(starts), ROW_LENGTH**2)
    is_bracket.scatter_(1, starts * ROW_LENGTH + ends, 1.0)
    weights = SPAN_LOSS_WEIGHT * (make_span_mask(batch) & (batch["has_tree"] > 0)[..., None])
    losses.append(sum_binary_losses(heads.score_spans(gaps), is_bracket.view_as(weights), weights))
    for scores, labels, weight in (
        (heads.edit(words), batch["edit"], EDIT_LOSS_WEIGHT),
        (heads.insertion(gaps), batch["insertion"], EDIT_LOSS_WEIGHT),
        (heads.tag(words), batch["tag"], SYNTAX_LABEL_LOSS_WEIGHT),
        (heads.score_phrases(gaps, starts, ends), phrases, SYNTAX_LABEL_LOSS_WEIGHT),
    ):
        loss = functional.cross_entropy(
            scores.float().flatten(0, 1),
            labels.flatten(),
            ignore_index=IGNORE_INDEX,
            reduction="sum",
        )
        losses.append(weight * loss)
    return torch.stack(losses).sum() / batch["ids"].numel()


def _create_optimiser(teacher: Teacher, learning_rate: float) -> torch.optim.AdamW:
    factors = {layer: LAYER_RATE_DECAY**i for i, layer in enumerate(reversed(teacher.layers))}
    factors |= {teacher.familiarities: LEXICON_RATE_FACTOR, teacher.heads: HEAD_RATE_FACTOR}
    groups = [
        {"params": module.parameters(), "lr": learning_rate * factor}
        for module, factor in factors.items()
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=HAS_GPU)


def fine_tune_teacher(teacher: Teacher, stage: TeacherStage, run: TrainingRun) -> Weights:
    """Return the mean of the weights from `stage.averaging_start` on."""
    average = AveragedModel(teacher.to(DEVICE).train())
    compile_layers(teacher.layers)
    optimiser = _create_optimiser(teacher, stage.learning_rate)

    def get_rate_factor(step: int) -> float:
        decay = 1 - (1 - stage.final_rate_fraction) * step / stage.step_count
        return min(1, (step + 1) / stage.warmup_steps) * decay

    def train_step(batch: Batch, step: int) -> Tensor:
        with enable_mixed_precision():
            tokens = teacher(batch, make_attention_mask(batch["segments"], COMPUTE_DTYPE))[-1]
            loss = compute_gold_loss(teacher.heads, tokens, batch)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimiser.step()
        is_averaged = step + 1 >= stage.averaging_start * stage.step_count
        if is_averaged and (stage.step_count - 1 - step) % AVERAGING_INTERVAL == 0:
            average.update_parameters(teacher)
        return loss

    state = nn.ModuleList([teacher, average])
    run_training(run, state, [optimiser], get_rate_factor, stage.step_count, train_step)
    return get_cpu_weights(average.module)
