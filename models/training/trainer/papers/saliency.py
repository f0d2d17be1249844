"""Saliency using natural statistics: how rare a lesion's responses to independent-component filters are."""

import numpy as np
import torch
from scipy.stats import gennorm
from sklearn.decomposition import FastICA
from torch import nn
from torch.nn import functional

SIDE, FILTERS, PATCHES = 9, 48, 20_000


class Saliency(nn.Module):
    filters: torch.Tensor
    scales: torch.Tensor
    shapes: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("filters", torch.zeros(FILTERS * SIDE * SIDE))
        self.register_buffer("scales", torch.ones(FILTERS))
        self.register_buffer("shapes", torch.full((FILTERS,), 2.0))

    def forward(self, pictures: torch.Tensor, outlines: torch.Tensor) -> torch.Tensor:
        """For each filter, the mean over the outline of minus the log likelihood, but for a constant."""
        responses = functional.conv2d(pictures, self.filters.view(FILTERS, 1, SIDE, SIDE), padding=SIDE // 2)
        surprise = (responses.abs() / self.scales[:, None, None]) ** self.shapes[:, None, None]
        return (surprise * outlines).sum((2, 3)) / outlines.sum((2, 3)).clamp(min=1)

    def fit(self, pictures: torch.Tensor) -> None:
        tiles = functional.unfold(pictures.cpu(), SIDE, stride=SIDE).transpose(1, 2).flatten(0, 1).double()
        patches = tiles[torch.randperm(len(tiles))[:PATCHES]].numpy()
        # Brightness is the strongest component, and says nothing of texture.
        patches = patches - patches.mean(1, keepdims=True)
        patches = patches[patches.std(1) > 1e-6]
        filters = FastICA(FILTERS, tol=1e-2, random_state=0).fit(patches).components_
        fits = np.array([gennorm.fit(responses[:2000], floc=0) for responses in filters @ patches.T])
        self.filters.copy_(torch.from_numpy(filters).flatten())
        self.shapes.copy_(torch.from_numpy(fits[:, 0]))
        self.scales.copy_(torch.from_numpy(fits[:, 2]))
