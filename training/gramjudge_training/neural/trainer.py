"""The optimisation loop of every stage, with its checkpoints.

A step's batch and dropout depend only on the seed and the step number, so a resumed run gets the
same batches as an uninterrupted one, with any number of data loader workers.
"""

import gc
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR
from torch.utils.data import DataLoader, Dataset

from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.device import DEVICE, HAS_GPU
from gramjudge_training.progress import console, track_progress

MAX_WORKER_COUNT, LOG_INTERVAL = 14, 200

type Weights = dict[str, Tensor]


@dataclass(frozen=True)
class TrainingRun(Dataset[Batch]):
    seed: int
    make_batch: Callable[[Random], Batch]
    checkpoint_path: Path
    checkpoint_interval: int  # steps

    def __getitem__(self, step: int) -> Batch:
        return self.make_batch(Random(f"{self.seed}-{step}"))


def move_batch(batch: Batch) -> Batch:
    return {name: values.to(DEVICE, non_blocking=True) for name, values in batch.items()}


def get_cpu_weights(model: nn.Module) -> Weights:
    return {name: value.cpu() for name, value in model.state_dict().items()}


def load_weight_prefixes(model: nn.Module, weights: Weights) -> None:
    """Load `weights` into a model whose heads may have more classes; those stay as initialised."""
    for name, value in model.state_dict().items():
        value[: len(weights[name])] = weights[name]


def _create_loader(run: TrainingRun, steps: range) -> DataLoader[Batch]:
    """Forked workers share the corpora, unless garbage collection writes to their pages."""
    worker_count = min(MAX_WORKER_COUNT, (os.process_cpu_count() or 1) - 1)
    if not (HAS_GPU and worker_count and hasattr(os, "fork")):
        return DataLoader(run, batch_size=None, sampler=steps)
    return DataLoader(
        run,
        batch_size=None,
        sampler=steps,
        num_workers=worker_count,
        pin_memory=True,
        prefetch_factor=8,
        multiprocessing_context="fork",
        worker_init_fn=lambda _: gc.disable(),
    )


def run_training(
    run: TrainingRun,
    state: nn.Module,
    optimisers: Sequence[Optimizer],
    get_rate_factor: Callable[[int], float],
    step_count: int,
    train_step: Callable[[Batch, int], Tensor],
) -> None:
    """Call `train_step(batch, step)`, which updates `state` and returns the loss.

    Training continues from `run.checkpoint_path` if that file exists.
    """
    schedulers = [LambdaLR(optimiser, get_rate_factor) for optimiser in optimisers]
    components: list[Any] = [state, *optimisers, *schedulers]
    if run.checkpoint_path.exists():
        saved = torch.load(run.checkpoint_path, map_location="cpu")
        for component, values in zip(components, saved, strict=True):
            component.load_state_dict(values)
        console.log(f"resuming after step {schedulers[0].last_epoch} of {step_count}")
    steps = range(schedulers[0].last_epoch, step_count)
    batches = zip(steps, _create_loader(run, steps), strict=True)
    for step, batch in track_progress(batches, "Training", len(steps)):
        torch.manual_seed(Random(f"dropout-{run.seed}-{step}").getrandbits(32))
        loss = train_step(move_batch(batch), step)
        state.zero_grad()
        for scheduler in schedulers:
            scheduler.step()
        if (step + 1) % LOG_INTERVAL == 0:
            console.log(f"step {step + 1} of {step_count}: loss {loss.item():.4f}")
        if (step + 1) % run.checkpoint_interval == 0:
            partial_path = run.checkpoint_path.with_suffix(".partial")
            torch.save([component.state_dict() for component in components], partial_path)
            partial_path.replace(run.checkpoint_path)
