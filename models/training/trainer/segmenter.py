"""A U-Net that outlines the lesion in the middle of a crop."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional

from trainer.augment import crop_view
from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised
from trainer.samples import Sample

DECODER_WIDTHS = (96, 48, 32)


class Segmenter(Network):
    outputs = ("mask",)

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, features_only=True, out_indices=(-4, -3, -2, -1))
        deepest, *skips = reversed(backbone.feature_info.channels())
        self.bridge = _convolution(deepest, DECODER_WIDTHS[0], kernel=1)
        self.decoder = nn.ModuleList(
            nn.Sequential(_convolution(below + skip, width, kernel=1), _convolution(width, width, kernel=3))
            for below, skip, width in zip((DECODER_WIDTHS[0], *DECODER_WIDTHS), skips, DECODER_WIDTHS, strict=False)
        )
        # Each cell of the last map, at a quarter of the size, predicts four pixels at half the size.
        self.head = nn.Sequential(nn.Conv2d(DECODER_WIDTHS[-1], 4, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        both = self._logits(torch.cat([picture, picture.flip(3)])).sigmoid()
        return ((both[:1] + both[1:].flip(3)) / 2,)

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Sample, int]]:
        return [(sample, lesion) for sample in samples for lesion in sample.lesions]

    def loss(self, batch: list[tuple[Sample, int]], context: float) -> torch.Tensor:
        pictures, masks = [], []
        for sample, lesion in batch:
            picture, outlines = crop_view(sample, sample.lesions[lesion], context, self.design.size, jitter=0.2)
            pictures.append(picture)
            masks.append(torch.from_numpy(outlines == lesion).float()[None])
        logits, truth = self._logits(torch.stack(pictures).to(self.device)), torch.stack(masks).to(self.device)
        overlap, total = (logits.sigmoid() * truth).sum((1, 2, 3)), (logits.sigmoid() + truth).sum((1, 2, 3))
        dice = (2 * overlap + 1) / (total + 1)
        return functional.binary_cross_entropy_with_logits(logits, truth) + 1 - dice.mean()

    def _logits(self, pictures: torch.Tensor) -> torch.Tensor:
        *skips, deepest = self.backbone(normalised(pictures))
        features = self.bridge(deepest)
        for block, skip in zip(self.decoder, reversed(skips), strict=True):
            features = block(torch.cat([_doubled(features), skip], 1))
        return _doubled(self.head(features))


def _convolution(inputs: int, outputs: int, kernel: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


def _doubled(features: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(features, scale_factor=2, mode="bilinear")
