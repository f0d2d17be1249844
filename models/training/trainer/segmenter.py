"""Outlines the lesion in the middle of a crop, or all lesions of a whole picture."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import torch

from trainer.augment import Views
from trainer.network import Network
from trainer.samples import Sample
from trainer.unet import UNet, outline_loss


class Outliner(Network):
    outputs = ("mask",)
    batches = True
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {"mirrored": (True, False), "loss": ("cross-entropy", "focal")}

    @abstractmethod
    def logits(self, pictures: torch.Tensor) -> torch.Tensor:
        """Each pixel's log odds of lying in a lesion."""

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        if not self.option("mirrored"):
            return (self.logits(picture).sigmoid(),)
        both = self.logits(torch.cat([picture, picture.flip(3)])).sigmoid()
        return ((both[: picture.shape[0]] + both[picture.shape[0] :].flip(3)) / 2,)

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Sample, int]]:
        return [(sample, lesion) for sample in samples for lesion in sample.lesions]

    def loss(self, batch: list[tuple[Sample, int]], views: Views) -> torch.Tensor:
        pictures, masks = self.stacked(views.of_lesion(sample, lesion, jitter=0.2) for sample, lesion in batch)
        return outline_loss(self.logits(pictures), masks, focal=self.option("loss") == "focal")


class Segmenter(UNet, Outliner):
    def logits(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.decode(self.encode(pictures))
