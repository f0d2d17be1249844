"""Tells whether a crop shows no lesion, a benign one or a malignant one."""

from collections.abc import Sequence

import torch
from torch.nn import functional

from trainer.augment import crop_view
from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised
from trainer.samples import Box, Sample

NO_LESION, BENIGN, MALIGNANT = range(3)
CLASS_WEIGHTS = (1, 1, 1.5)


class Classifier(Network):
    outputs = ("probabilities",)

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=3, drop_path_rate=0.1)
        # timm sizes a new head for 1,000 classes. With three, its first errors would wreck the pretrained layers.
        torch.nn.init.normal_(backbone.get_classifier().weight, std=0.01)

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (self.backbone(normalised(picture)).softmax(1),)

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Sample, Box, int]]:
        examples = []
        for sample in samples:
            examples += [(sample, box, NO_LESION) for box in sample.false_marks]
            lesions = list(sample.lesions.values())
            if sample.malignant:
                # The label speaks of the first lesion; others in the picture may be benign.
                examples += [(sample, box, MALIGNANT) for box in lesions[:1]]
            else:
                examples += [(sample, box, BENIGN) for box in lesions]
        return examples

    def loss(self, batch: list[tuple[Sample, Box, int]], context: float) -> torch.Tensor:
        pictures = [crop_view(sample, box, context, self.design.size, jitter=0.12)[0] for sample, box, _ in batch]
        labels = torch.tensor([label for _, _, label in batch], device=self.device)
        logits = self.backbone(normalised(torch.stack(pictures).to(self.device)))
        return functional.cross_entropy(logits, labels, weight=logits.new_tensor(CLASS_WEIGHTS), label_smoothing=0.05)
