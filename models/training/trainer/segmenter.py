"""Outlines the lesion in the middle of a crop."""

from collections.abc import Sequence

import torch

from trainer.augment import Views
from trainer.samples import Sample
from trainer.unet import UNet, outline_loss


class Segmenter(UNet):
    outputs = ("mask",)

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        both = self.decode(self.encode(torch.cat([picture, picture.flip(3)]))).sigmoid()
        return ((both[:1] + both[1:].flip(3)) / 2,)

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Sample, int]]:
        return [(sample, lesion) for sample in samples for lesion in sample.lesions]

    def loss(self, batch: list[tuple[Sample, int]], views: Views) -> torch.Tensor:
        pictures, masks = [], []
        for sample, lesion in batch:
            picture, outlines = views.crop(sample, sample.lesions[lesion], jitter=0.2)
            pictures.append(picture)
            masks.append(torch.from_numpy(outlines == lesion).float()[None])
        logits = self.decode(self.encode(torch.stack(pictures).to(self.device)))
        return outline_loss(logits, torch.stack(masks).to(self.device))
