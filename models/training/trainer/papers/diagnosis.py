"""What the papers' classifiers share: they tell malignant from benign, and take every mark for a lesion."""

from collections.abc import Sequence
from typing import ClassVar

import torch
from torch.nn import functional

from trainer.network import Network
from trainer.samples import Sample

Lesion = tuple[Sample, int]


class Diagnosis(Network):
    outputs: ClassVar[tuple[str, ...]] = ("probabilities",)

    def examples(self, samples: list[Sample]) -> Sequence[Lesion]:
        return [(sample, lesion) for sample in samples for lesion in sample.labelled]


def probabilities(malignant: torch.Tensor) -> torch.Tensor:
    """A pack's three classes: no lesion, benign, malignant."""
    return torch.stack([malignant * 0, 1 - malignant, malignant], 1)


def diagnosis_loss(log_odds: torch.Tensor, batch: Sequence[Lesion], cancer_weight: float = 1) -> torch.Tensor:
    labels = log_odds.new_tensor([sample.malignant for sample, _ in batch])
    return functional.binary_cross_entropy_with_logits(log_odds, labels, pos_weight=log_odds.new_tensor(cancer_weight))
