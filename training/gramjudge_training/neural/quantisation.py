"""Builds an ONNX graph with int8 matrix multiplications and static activation scales."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

MICROSOFT = "com.microsoft"
SMOOTHING = 0.7  # the fraction of a channel's range that moves into the weights (Xiao et al. 2023)
CLIPPED_FRACTION = 0.02  # of the tokens, whose largest activation may lie outside the scale
HEADROOM = 1.15


@dataclass
class SampledLinear:
    """A linear layer, with a sample of its inputs."""

    weight: Tensor
    bias: Tensor
    sample: Tensor

    @cached_property
    def smoothing(self) -> Tensor:
        """The divisor of each input channel, which equalises the channels' ranges."""
        columns, ranges = self.weight.abs().amax(0).clamp_min(1e-3), self.sample.abs().amax(0)
        return ranges.clamp_min(ranges.median() / 2) ** SMOOTHING / columns ** (1 - SMOOTHING)


def quantise_rows(matrix: Tensor, limit_pair_sums: bool = False) -> tuple[Tensor, Tensor]:
    """Return int8 weights and a scale for each row.

    With `limit_pair_sums`, no pair of adjacent weights sums to more than 128. Without VNNI, a
    pair's products with inputs of up to 255 are added in 16 bits, so a larger sum could saturate.
    """
    peaks = matrix.abs().amax(1).clamp_min(1e-8)
    if limit_pair_sums:
        peaks = peaks.maximum((matrix[:, :-1:2] + matrix[:, 1::2]).abs().amax(1))
    scales = peaks / 127
    return (matrix / scales[:, None]).round().to(torch.int8), scales


class GraphBuilder:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add_constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def add_node(self, kind: str, *inputs: Any, name: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.add_constant(value) for value in inputs]
        name = name or f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], name, **attributes))
        return name

    def add_second_output(self) -> str:
        """Add an output to the last node, and return its name."""
        outputs = self.nodes[-1].output
        outputs.append(f"{outputs[0]}b")
        return str(outputs[1])

    def add_linear(self, states: str, layer: SampledLinear) -> str:
        return self.add_smoothed_linear(self.add_node("Mul", states, 1 / layer.smoothing), layer)

    def add_smoothed_linear(
        self, smoothed: str, layer: SampledLinear, gain: Tensor | float = 1.0
    ) -> str:
        """`smoothed` is already divided by `layer.smoothing`. `gain` multiplies the outputs."""
        sample, weight = layer.sample / layer.smoothing, layer.weight * layer.smoothing
        low = HEADROOM * min(float(sample.amin(1).quantile(CLIPPED_FRACTION)), 0)
        high = HEADROOM * float(sample.amax(1).quantile(1 - CLIPPED_FRACTION))
        scale = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / scale))
        rounded, scales = quantise_rows(weight, limit_pair_sums=True)
        # Rounding the weights shifts each output's mean; the bias compensates.
        bias = layer.bias + (weight - rounded * scales[:, None]) @ sample.mean(0)
        quantised = self.add_node("QuantizeLinear", smoothed, scale, zero)
        inputs = (quantised, rounded.T.contiguous(), scale, scales * gain, zero, "", bias * gain)
        return self.add_node("MatMulIntegerToFloat", *inputs, domain=MICROSOFT)
