"""Outlines the lesion in a crop. It learns on the detector's own boxes, and so to make up for their errors."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional

from trainer.augment import Views
from trainer.heads.crops import Crop, CropHead
from trainer.heads.head import FINE, MIDDLE, Neck, doubled
from trainer.heads.sights import Sight
from trainer.job import Design
from trainer.samples import Sample
from trainer.unet import convolution, outline_loss

WIDTH = 16


class SegmenterHead(CropHead):
    outputs = ("mask",)
    batches = True

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design, pretrained)
        self.neck = Neck(self.side, self.width)
        self.narrow = convolution(MIDDLE, WIDTH, kernel=1)
        self.draw = nn.Sequential(
            convolution(WIDTH + FINE, WIDTH, kernel=3), nn.Conv2d(WIDTH, 4, 3, padding=1), nn.PixelShuffle(2)
        )

    def forward(self, picture: torch.Tensor, tokens: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (self._logits(picture, tokens).sigmoid(),)

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Crop, int]]:
        return [(crop, lesion) for crop, lesion in self.all_crops(samples) if lesion]

    def loss(self, batch: list[tuple[Crop, int]], views: Views) -> torch.Tensor:
        seen = Sight.of(
            (
                {name: each[[crop.number]] for name, each in self.crops(crop.sample, crop.view).items()}
                for crop, _ in batch
            ),
            self.device,
        )
        truth = seen.outlines == seen.outlines.new_tensor([lesion for _, lesion in batch])[:, None, None, None]
        logits = self._logits(seen.picture, seen.tokens)
        return outline_loss(logits, functional.adaptive_avg_pool2d(truth.float(), logits.shape[-1]))

    def _logits(self, picture: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
        _, middle, fine = self.neck(picture, tokens)
        logits: torch.Tensor = self.draw(torch.cat([doubled(self.narrow(middle)), fine], 1))
        return logits
