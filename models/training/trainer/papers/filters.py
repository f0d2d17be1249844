"""Filters that run inside a graph, on batches of grey pictures from 0 to 1."""

import torch
from torch.nn import functional

EDGE_OPERATORS = {
    "roberts": [[1, 0], [0, -1]],
    "prewitt": [[1, 1, 1], [0, 0, 0], [-1, -1, -1]],
    "sobel": [[1, 2, 1], [0, 0, 0], [-1, -2, -1]],
}
"""One kernel of each pair. The other is a quarter turn of it."""


def gradient(pictures: torch.Tensor, operator: str) -> torch.Tensor:
    kernel = EDGE_OPERATORS[operator]
    turned = [list(column) for column in zip(*reversed(kernel), strict=True)]
    before = len(kernel) - 2
    padded = functional.pad(pictures, (before, 1, before, 1), mode="replicate")
    return functional.conv2d(padded, pictures.new_tensor([[kernel], [turned]])).square().sum(1, keepdim=True).sqrt()


def edges(pictures: torch.Tensor, operator: str) -> torch.Tensor:
    """1 where the gradient exceeds the picture's mean gradient, and 0 elsewhere."""
    magnitude = gradient(pictures, operator)
    return (magnitude > magnitude.mean((2, 3), keepdim=True)).float()


def diffused(pictures: torch.Tensor, steps: int = 10, edge: float = 0.1, rate: float = 0.2) -> torch.Tensor:
    """Perona and Malik's anisotropic diffusion: little flows across a difference well above `edge`."""
    for _ in range(steps):
        padded = _padded(pictures)
        neighbours = [padded[..., :-2, 1:-1], padded[..., 2:, 1:-1], padded[..., 1:-1, :-2], padded[..., 1:-1, 2:]]
        differences = torch.cat(neighbours, 1) - pictures
        pictures = pictures + rate * (differences * (-(differences / edge).square()).exp()).sum(1, keepdim=True)
    return pictures


def mean_filtered(pictures: torch.Tensor) -> torch.Tensor:
    return functional.avg_pool2d(_padded(pictures), 3, stride=1)


def sharpened(pictures: torch.Tensor) -> torch.Tensor:
    return (pictures + 2 * (pictures - mean_filtered(pictures))).clamp(0, 1)


def stretched(pictures: torch.Tensor) -> torch.Tensor:
    """Two deviations either side of the mean fill the whole range."""
    centred = pictures - pictures.mean((2, 3), keepdim=True)
    deviation = centred.square().mean((2, 3), keepdim=True).sqrt()
    return (0.5 + centred / (4 * deviation + 1e-3)).clamp(0, 1)


def highlighted(pictures: torch.Tensor, outlines: torch.Tensor, inside: float, outside: float) -> torch.Tensor:
    return (pictures * (outlines * inside + (1 - outlines) * outside)).clamp(0, 1)


def fused(pictures: torch.Tensor, order: int) -> torch.Tensor:
    """Three channels. Order 0 is the grey picture; 1 to 3 rotate it with its sharpened and its stretched form."""
    channels = [pictures, sharpened(pictures), stretched(pictures)] if order else [pictures] * 3
    return torch.cat(channels[order:] + channels[:order], 1)


def _padded(pictures: torch.Tensor) -> torch.Tensor:
    return functional.pad(pictures, (1, 1, 1, 1), mode="replicate")
