"""What the judge knows of an outline: the tokens in and around it, its place and its shape."""

import torch
from torch.nn import functional

from trainer.encoder import TAPS

INSIDE_EDGE_AND_RING, AND_BELOW = 3, 4
MEASURES = 8


def pooled(tokens: torch.Tensor, outline: torch.Tensor, patch: int, regions: int) -> torch.Tensor:
    """The mean of the two deeper taps over each region: inside, along the edge, in a ring around, and below."""
    cover = functional.avg_pool2d(outline, patch)
    soft = functional.avg_pool2d(cover, 3, stride=1, padding=1)
    ring = functional.max_pool2d(cover, 5, stride=1, padding=2) * (1 - cover)
    below = cover.cumsum(2).clamp(max=1) * (1 - cover)
    weights = torch.cat([cover * cover, soft * (1 - soft), ring, below][:regions], 1).flatten(2)
    means = (weights / (weights.sum(2, keepdim=True) + 1e-3)) @ tokens.flatten(1, 2)
    return means[:, :, int(tokens.shape[3]) // TAPS :].flatten(1)


def measured(outline: torch.Tensor, place: torch.Tensor) -> torch.Tensor:
    """From the whole picture its top, depth, distance from the middle and size; from the crop, its shape."""
    rows, columns = place.amax((1, 3)), place.amax((1, 2))
    steps = torch.linspace(0, 1, int(place.shape[2]), device=place.device)
    top = (rows.cumsum(1) < 0.5).float().mean(1)
    aside = ((columns * steps).sum(1) / (columns.sum(1) + 1e-3) - 0.5).abs()
    area, height, width = outline.sum((1, 2, 3)) + 1, outline.amax((1, 3)).sum(1) + 1, outline.amax((1, 2)).sum(1) + 1
    edge = (outline - functional.avg_pool2d(outline, 5, stride=1, padding=2)).abs().sum((1, 2, 3)) + 1
    where = [top, (top + 0.02).log(), top + rows.mean(1), aside, (place.mean((1, 2, 3)) + 1e-4).log()]
    return torch.stack([*where, (height / width).log(), (edge * edge / area).log(), area / height / width], 1)
