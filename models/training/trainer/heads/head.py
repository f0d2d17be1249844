"""What all heads share: the encoder's tokens, and a neck that gives them back the picture's detail."""

from typing import ClassVar

import torch
from torch import nn
from torch.nn import functional

from trainer.encoder import Encoder
from trainer.heads.sights import Sights
from trainer.job import Design, Job
from trainer.network import Network, Restore, normalised
from trainer.unet import convolution

COARSE, MIDDLE, FINE = 64, 48, 12
"""The neck's channels: at one, two and four cells for each side of a patch."""


class Head(Network):
    inputs: ClassVar[tuple[str, ...]] = ("picture", "tokens")
    sights: Sights
    job: Job

    def __init__(self, design: Design, _pretrained: bool) -> None:
        super().__init__(design)
        with torch.device("meta"):
            encoder = Encoder(design, pretrained=False)
        if design.size % encoder.patch:
            raise ValueError(f"the size of a {design.architecture} must be a multiple of {encoder.patch}")
        self.side, self.width = design.size // encoder.patch, encoder.width

    def prepare(self, job: Job, restore: Restore) -> None:
        encoder = restore(job.encoder) if job.encoder else None
        if not (job.encoder and isinstance(encoder, Encoder)):
            raise ValueError(f"a {self.design.architecture} takes the backbone 'encoder'")
        self.job, self.sights = job, Sights.by(encoder.to(self.device), job.encoder)

    def example(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return picture, torch.randn(1, self.side, self.side, self.width)


class Neck(nn.Module):
    def __init__(self, side: int, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, COARSE, bias=False)
        self.norm = nn.Sequential(nn.BatchNorm2d(COARSE), nn.GELU(), nn.Dropout2d(0.1))
        self.depth = nn.Parameter(torch.zeros(1, COARSE, side, 1))
        self.context = nn.ModuleList(convolution(COARSE, COARSE, kernel=3, dilation=each) for each in (1, 2, 4))
        self.fine = convolution(1, FINE, kernel=3, stride=2)
        self.middle = convolution(FINE, 2 * FINE, kernel=3, stride=2)
        self.join = nn.Sequential(
            convolution(COARSE + 2 * FINE, MIDDLE, kernel=1), convolution(MIDDLE, MIDDLE, kernel=3)
        )
        self.side = side

    def forward(self, picture: torch.Tensor, tokens: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The coarse, the middle and the fine map."""
        # Dropping weights is as good as dropping tokens, and far less work.
        narrowed = functional.linear(tokens, functional.dropout(self.narrow.weight, 0.2, self.training))
        coarse = self.norm(narrowed.permute(0, 3, 1, 2)) + self.depth
        for block in self.context:
            coarse = coarse + block(coarse)
        fine = self.fine(functional.interpolate(normalised(picture), (8 * self.side,) * 2, mode="bilinear"))
        return coarse, self.join(torch.cat([doubled(coarse), self.middle(fine)], 1)), fine


def doubled(features: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(features, scale_factor=2, mode="bilinear")
