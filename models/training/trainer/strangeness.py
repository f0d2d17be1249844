"""How far a picture lies from those that a network learned from."""

import torch
from torch import nn

SHRINKAGE = 0.03
"""Keeps directions in which training hardly varied from counting without limit."""


class Strangeness(nn.Module):
    """The Mahalanobis distance of some features, scaled to about 1 for a training picture."""

    centre: torch.Tensor
    whitening: torch.Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("whitening", torch.eye(width))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return ((features - self.centre) @ self.whitening).square().mean(1).sqrt()

    def fit(self, features: torch.Tensor) -> None:
        scale = features.std(0) + 1e-3
        covariance = (features / scale).T.cov() + SHRINKAGE * torch.eye(len(scale), device=features.device)
        self.centre = features.mean(0)
        self.whitening = torch.linalg.cholesky(covariance.double().inverse()).float() / scale[:, None]
