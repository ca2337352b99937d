"""Trains in bfloat16 with compiled layers on a GPU, and otherwise in float32 on the CPU."""

from collections.abc import Callable

import torch
from torch import nn

HAS_GPU = torch.cuda.is_available()
DEVICE = "cuda" if HAS_GPU else "cpu"
COMPUTE_DTYPE = torch.bfloat16 if HAS_GPU else torch.float32
# Each stage compiles the same functions for other shapes and modes.
RECOMPILE_LIMIT = 64


def enable_mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_GPU)


def compile_function[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    return torch.compile(function, dynamic=False) if HAS_GPU else function


def compile_layers(layers: nn.ModuleList) -> None:
    if HAS_GPU:
        torch._dynamo.config.recompile_limit = RECOMPILE_LIMIT
        for layer in layers:
            layer.compile(dynamic=False)
