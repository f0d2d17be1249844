"""ica-fusion's classifier: saliency features joined to a frozen network's, for classical classifiers."""

from typing import Any, ClassVar

import torch
from torch import nn

from trainer.augment import Views
from trainer.job import Design
from trainer.network import grey_backbone, normalised
from trainer.papers.classical import CLASSICAL
from trainer.papers.diagnosis import Diagnosis, Lesion, probabilities
from trainer.papers.saliency import FILTERS, Saliency
from trainer.samples import Sample

BATCH = 16


class IcaFusion(Diagnosis):
    inputs = ("picture", "outline")
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {"saliency": (True, False), "classifier": ("all", *CLASSICAL)}
    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=0)
        self.saliency = Saliency() if self.option("saliency") else None
        self.chosen = {name: make() for name, make in CLASSICAL.items() if self.option("classifier") in ("all", name)}
        self.classifiers = nn.ModuleDict(self.chosen)
        width = backbone.head_hidden_size + (FILTERS if self.saliency else 0)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def forward(self, picture: torch.Tensor, outline: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = (self._features(picture, outline) - self.centre) / self.scale
        return (probabilities(torch.stack([each(features) for each in self.chosen.values()]).mean(0)),)

    def loss(self, batch: list[Lesion], views: Views) -> torch.Tensor:
        raise ValueError("ica-fusion's network is frozen: give it 0 epochs")

    def finish(self, samples: list[Sample], views: Views) -> None:
        lesions = self.examples(samples)
        pictures, outlines = self.stacked(views.unvaried(*each) for each in lesions)
        if self.saliency:
            self.saliency.fit(pictures)
        batches = zip(pictures.split(BATCH), outlines.split(BATCH), strict=True)  # type: ignore[no-untyped-call]
        features = torch.cat([self._features(*batch) for batch in batches])
        # A feature that hardly varies would otherwise be blown up, and with it the rounding of the stored weights.
        self.centre, self.scale = features.mean(0), features.std(0) + features.std(0).median() / 100 + 1e-6
        for classifier in self.chosen.values():
            classifier.fit((features - self.centre) / self.scale, [sample.malignant for sample, _ in lesions])

    def _features(self, pictures: torch.Tensor, outlines: torch.Tensor) -> torch.Tensor:
        deep: torch.Tensor = self.backbone(normalised(pictures * outlines))
        return torch.cat([self.saliency(pictures, outlines), deep], 1) if self.saliency else deep
