"""Matrix products in 8-bit integers on x86 processors."""

import torch
from torch import Tensor, nn

_ZERO = 128
# Without VNNI, oneDNN adds two products in 16 bits. Weights of 7 bits keep that from overflowing.
_WEIGHT_LIMIT = 63
_INPUT_LIMIT = 127


class Int8Linear(nn.Module):
    """`nn.Linear` with one scale for each output and one for each row of the input.

    A scale for each row, where torch's own dynamic quantization has one for the whole tensor,
    keeps a sentence's scores from depending on what else is in its batch.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_LIMIT
        self._zeros = torch.zeros_like(self._scales, dtype=torch.long)
        self._bias = torch.zeros_like(self._scales) if linear.bias is None else linear.bias.detach()
        whole = (weight / self._scales[:, None]).round_().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(whole, None)

    def forward(self, inputs: Tensor) -> Tensor:
        """[..., inputs] -> [..., outputs]"""
        rows = inputs.flatten(0, -2)
        scales = rows.abs().amax(1, keepdim=True).clamp_min_(1e-12) / _INPUT_LIMIT
        whole = (rows / scales).add_(_ZERO + 0.5).to(torch.uint8)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, _ZERO),
            *(self._packed, self._scales, self._zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        return product.mul_(scales).add_(self._bias).view(*inputs.shape[:-1], -1)


def quantize(model: nn.Module) -> None:
    """Replace every linear layer inside `model`."""
    for name, child in model.named_children():
        if isinstance(child, nn.Linear):
            setattr(model, name, Int8Linear(child))
        else:
            quantize(child)
