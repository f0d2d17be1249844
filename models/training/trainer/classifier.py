"""Tells whether a crop shows no lesion, a benign one or a malignant one."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch.nn import functional

from trainer.augment import Views
from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised
from trainer.samples import Box, Sample

NO_LESION, BENIGN, MALIGNANT = range(3)
CLASS_WEIGHTS = (1, 1, 1.5)
LEAST_READINGS = 50


class Classifier(Network):
    outputs = ("probabilities", "appearance")
    batches = True
    reading: torch.Tensor
    """A linear reading of the features, with its offset in the last row: for irregular, and for circumscribed."""

    @abstractmethod
    def features(self, pictures: torch.Tensor) -> torch.Tensor: ...

    @abstractmethod
    def logits(self, features: torch.Tensor) -> torch.Tensor: ...

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = self.features(picture)
        return self.logits(features).softmax(1), features @ self.reading[:-1] + self.reading[-1]

    def examples(self, samples: list[Sample]) -> Sequence[tuple[Sample, Box, int]]:
        examples = []
        for sample in samples:
            examples += [(sample, box, NO_LESION) for box in sample.false_marks]
            label = MALIGNANT if sample.malignant else BENIGN
            examples += [(sample, sample.lesions[lesion], label) for lesion in sample.labelled]
        return examples

    def loss(self, batch: list[tuple[Sample, Box, int]], views: Views) -> torch.Tensor:
        pictures = [views.crop(sample, box, jitter=0.12)[0] for sample, box, _ in batch]
        labels = torch.tensor([label for _, _, label in batch], device=self.device)
        logits = self.logits(self.features(torch.stack(pictures).to(self.device)))
        return functional.cross_entropy(logits, labels, weight=logits.new_tensor(CLASS_WEIGHTS), label_smoothing=0.05)

    def finish(self, samples: list[Sample], views: Views) -> None:
        """Too few lesions have a reading to train a network on, so shape and margin are a ridge regression."""
        read = [sample for sample in samples if sample.appearance and 1 in sample.lesions]
        if len(read) < LEAST_READINGS:
            return
        plain = replace(views, other_scanners=0)
        crops = [torch.stack([plain.crop(each, each.lesions[1], jitter=0.05)[0] for _ in range(3)]) for each in read]
        features = torch.stack([self.features(each.to(self.device)).mean(0) for each in crops])
        votes = features.new_tensor([each.appearance for each in read]) * 2 - 1
        scale = features.std(0) + 1e-6
        centred = (features - features.mean(0)) / scale
        ridge = centred.shape[1] * torch.eye(centred.shape[1], device=self.device)
        weights = torch.linalg.solve(centred.T @ centred + ridge, centred.T @ votes) / scale[:, None]
        self.reading[:-1], self.reading[-1] = weights, votes.mean(0) - features.mean(0) @ weights


class ConvolutionalClassifier(Classifier):
    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=3, drop_path_rate=0.1)
        # timm sizes a new head for 1,000 classes. With three, its first errors would wreck the pretrained layers.
        torch.nn.init.normal_(backbone.get_classifier().weight, std=0.01)
        self.maps, self.pooled, self.last = backbone.forward_features, backbone.forward_head, backbone.get_classifier
        self.register_buffer("reading", torch.zeros(backbone.head_hidden_size + 1, 2))

    def features(self, pictures: torch.Tensor) -> torch.Tensor:
        features: torch.Tensor = self.pooled(self.maps(normalised(pictures)), pre_logits=True)
        return features

    def logits(self, features: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.last()(features)
        return logits
