"""bm3d-fusion's classifier: highlighted and colour-fused variants of a denoised crop, averaged, with a heat map."""

import random
from collections.abc import Sequence
from typing import Any, ClassVar

import timm
import torch
from torch import nn

from trainer.augment import Views
from trainer.job import Design
from trainer.network import normalised
from trainer.papers.diagnosis import Diagnosis, Lesion, diagnosis_loss, probabilities
from trainer.papers.filters import fused, highlighted
from trainer.samples import Sample

HIGHLIGHTS = ((1, 1), (1, 0.6), (0.6, 1), (1.4, 1), (1, 1.4))
"""The gain inside the outline, and outside. The first leaves the picture as it is."""
ORDERS = 4


class RgbFusion(Diagnosis):
    inputs = ("picture", "outline")
    outputs = ("probabilities", "evidence")
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {"fusion": (True, False)}

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        backbone: Any = timm.create_model(design.backbone, pretrained, features_only=True, out_indices=(-1,))
        self.backbone = backbone
        self.head = nn.Conv2d(backbone.feature_info.channels()[0], 1, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.cancer_weight = 1.0

    def forward(self, picture: torch.Tensor, outline: torch.Tensor) -> tuple[torch.Tensor, ...]:
        count = len(HIGHLIGHTS) if self.option("fusion") else 1
        evidence = self._evidence([self._variant(picture, outline, each, each % ORDERS) for each in range(count)])
        return probabilities(evidence.mean((1, 2, 3)).sigmoid().mean(0, keepdim=True)), evidence.mean(0, keepdim=True)

    def examples(self, samples: list[Sample]) -> Sequence[Lesion]:
        lesions = super().examples(samples)
        cancers = sum(sample.malignant for sample, _ in lesions)
        self.cancer_weight = (len(lesions) - cancers) / max(cancers, 1)
        return lesions

    def loss(self, batch: list[Lesion], views: Views) -> torch.Tensor:
        pictures, outlines = self.stacked(views.of_lesion(*each, jitter=0.08) for each in batch)
        variants = [
            self._variant(picture[None], outline[None], random.randrange(len(HIGHLIGHTS)), random.randrange(ORDERS))
            for picture, outline in zip(pictures, outlines, strict=True)
        ]
        return diagnosis_loss(self._evidence(variants).mean((1, 2, 3)), batch, self.cancer_weight)

    def _variant(self, picture: torch.Tensor, outline: torch.Tensor, highlight: int, order: int) -> torch.Tensor:
        if not self.option("fusion"):
            return fused(picture, 0)
        return fused(highlighted(picture, outline, *HIGHLIGHTS[highlight]), order)

    def _evidence(self, variants: list[torch.Tensor]) -> torch.Tensor:
        """Each place's log odds of malignant. Their mean is the verdict, so the map is exact and needs no gradient."""
        evidence: torch.Tensor = self.head(self.backbone(normalised(torch.cat(variants)))[0])
        return evidence
