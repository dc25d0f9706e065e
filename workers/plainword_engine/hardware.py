"""Chooses where, and in what precision, the models run."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import nn

from plainword.errors import ConfigurationError
from plainword.settings import Precision
from plainword_engine import int8


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    precision: Precision

    @classmethod
    def choose(cls, name: str, precision: Precision) -> Self:
        """Unless told otherwise: CUDA in float16, else int8 on x86, else float32."""
        best = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            device = torch.device(best if name == "auto" else name)
        except RuntimeError:
            raise ConfigurationError(
                "PLAINWORD_DEVICE must be auto, cpu, cuda or cuda:N."
            ) from None
        if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
            raise ConfigurationError(f"PLAINWORD_DEVICE is {device}, but torch sees no such GPU.")

        has_int8 = device.type == "cpu" and torch.cpu.get_capabilities().get("avx2", False)
        if precision == "auto":
            precision = "float16" if device.type == "cuda" else "int8" if has_int8 else "float32"
        if precision == "int8" and not has_int8:
            raise ConfigurationError("PLAINWORD_PRECISION=int8 needs an x86 processor with AVX2.")
        return cls(device, precision)

    @property
    def batch_pieces(self) -> int:
        """The word pieces in one pass: enough to fill a GPU, or few enough for a CPU's cache."""
        return 768 if self.device.type == "cpu" else 8192

    def prepare(self, model: nn.Module) -> None:
        """Make a float32 model ready to predict here."""
        model.eval().requires_grad_(False)
        if self.precision == "int8":
            int8.quantize(model)
        else:
            model.to(self.device, getattr(torch, self.precision))
