"""filtered-vit's classifier: diffusion and a mean filter, then a vision transformer on balanced classes."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, ClassVar, NamedTuple

import torch
from torch import nn
from torchvision.transforms import InterpolationMode, v2

from trainer.augment import Views
from trainer.job import Design
from trainer.network import grey_backbone, normalised
from trainer.papers.diagnosis import Diagnosis, Lesion, diagnosis_loss, probabilities
from trainer.papers.filters import diffused, mean_filtered
from trainer.samples import Sample

VARY = v2.Compose(
    [
        v2.RandomAffine(degrees=5, scale=(1, 1.1), interpolation=InterpolationMode.BILINEAR),
        v2.RandomHorizontalFlip(),
        v2.RandomVerticalFlip(),
    ]
)


class Copy(NamedTuple):
    """Of a lesion in the smaller class. Only copies are augmented."""

    sample: Sample
    lesion: int


class FilteredClassifier(Diagnosis):
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {"filters": (True, False)}

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=0, img_size=design.size)
        self.head = nn.Linear(backbone.num_features, 1)
        nn.init.normal_(self.head.weight, std=0.01)

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (probabilities(self._log_odds(picture).sigmoid()),)

    def examples(self, samples: list[Sample]) -> Sequence[Lesion]:
        lesions = super().examples(samples)
        classes = ([each for each in lesions if each[0].malignant == label] for label in (True, False))
        smaller, larger = sorted(classes, key=len)
        drawn = islice(cycle(random.Random(0).sample(smaller, len(smaller))), len(larger) - len(smaller))
        return [*lesions, *(Copy(*each) for each in drawn)]

    def loss(self, batch: list[Lesion], views: Views) -> torch.Tensor:
        plain = (views.unvaried(*each)[0] for each in batch)
        pictures = [VARY(view) if isinstance(each, Copy) else view for each, view in zip(batch, plain, strict=True)]
        return diagnosis_loss(self._log_odds(torch.stack(pictures).to(self.device)), batch)

    def _log_odds(self, pictures: torch.Tensor) -> torch.Tensor:
        shown = mean_filtered(diffused(pictures)) if self.option("filters") else pictures
        log_odds: torch.Tensor = self.head(self.backbone(normalised(shown)))[:, 0]
        return log_odds
