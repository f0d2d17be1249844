"""Whether a candidate is a lesion at all, and whether malignant: by its crop, and by its place in the whole picture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from scipy import ndimage
from torch import nn
from torch.nn import functional

from trainer.augment import Views, levels
from trainer.classifier import LEAST_READINGS
from trainer.encoder import TAPS
from trainer.heads import logistic
from trainer.heads.crops import CropHead
from trainer.heads.pooling import AND_BELOW, INSIDE_EDGE_AND_RING, MEASURES, measured, pooled
from trainer.heads.segmenter import SegmenterHead
from trainer.heads.sights import Arrays, Sight, in_any_order
from trainer.job import Design
from trainer.samples import Sample

TRUE_FROM, FALSE_BELOW = 0.4, 0.1
"""An outline's Dice with a lesion, and the share of it that lies in any. What is between teaches nothing."""


class Question(NamedTuple):
    slack: float
    agreement: float
    surroundings: float
    """Their weight beside the crop's. They tell a false candidate, but their idea of a cancer travels badly."""


LESION, MALIGNANT, APPEARANCE = Question(12, 0.03, 1), Question(15, 0.3, 0.6), Question(15, 0.3, 0.6)
MEASURES_WEIGHT = 10


class Candidate(NamedTuple):
    features: torch.Tensor
    sample: Sample
    lesion: int
    """0 for a false one."""


class Judge(CropHead):
    inputs = ("tokens", "outline", "surroundings", "place")
    outputs = ("probabilities", "appearance")
    batches = True
    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design, pretrained)
        self.patch = design.size // self.side
        if not design.surroundings or design.surroundings % self.patch:
            raise ValueError(f"a judge needs surroundings, of a size that is a multiple of {self.patch}")
        region = self.width // TAPS * (TAPS - 1)
        self.parts = (INSIDE_EDGE_AND_RING * region, AND_BELOW * region, MEASURES)
        self.register_buffer("centre", torch.zeros(sum(self.parts)))
        self.register_buffer("scale", torch.ones(sum(self.parts)))
        # For lesion, malignant, irregular and circumscribed, with the offsets in the first row.
        self.answers = nn.Parameter(torch.zeros(1 + sum(self.parts), 4))

    def forward(self, *seen: torch.Tensor) -> tuple[torch.Tensor, ...]:
        log_odds = ((self._features(*seen) - self.centre) / self.scale) @ self.answers[1:] + self.answers[0]
        lesion, malignant = log_odds[:, 0].sigmoid(), log_odds[:, 1].sigmoid()
        return torch.stack([1 - lesion, lesion * (1 - malignant), lesion * malignant], 1), log_odds[:, 2:]

    def example(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        outline, side = (picture < picture.mean()).float(), self.design.surroundings // self.patch
        place = functional.interpolate(outline, self.design.surroundings)
        return super().example(picture)[1], outline, torch.randn(1, side, side, self.width), place

    def examples(self, samples: list[Sample]) -> Sequence[Sample]:
        return samples

    def loss(self, batch: list[Sample], views: Views) -> torch.Tensor:
        raise ValueError("a judge is fitted in one step, and takes 0 epochs")

    def finish(self, samples: list[Sample], views: Views) -> None:
        for sample, view in in_any_order(samples, self.job.altered_views):
            self._candidates(sample, view)
        found = [
            each
            for sample in samples
            for view in range(self.job.altered_views)
            for each in self._candidates(sample, view)
        ]
        features = torch.stack([each.features for each in found])
        self.centre, self.scale = features.mean(0), features.std(0) + 1e-2
        labelled = [each for each in found if each.lesion in each.sample.labelled]
        self.answers[:, 0] = self._answer(LESION, found, [each.lesion > 0 for each in found])
        self.answers[:, 1] = self._answer(MALIGNANT, labelled, [each.sample.malignant for each in labelled])
        read = [each for each in found if each.lesion == 1 and each.sample.appearance]
        if len({each.sample.name for each in read}) >= LEAST_READINGS:
            for term in range(2):
                self.answers[:, 2 + term] = self._answer(
                    APPEARANCE, read, [each.sample.appearance[term] for each in read]
                )

    def _features(
        self, tokens: torch.Tensor, outline: torch.Tensor, surroundings: torch.Tensor, place: torch.Tensor
    ) -> torch.Tensor:
        near, far = (
            pooled(tokens, outline, self.patch, INSIDE_EDGE_AND_RING),
            pooled(surroundings, place, self.patch, AND_BELOW),
        )
        return torch.cat([near, far, measured(outline, place)], 1)

    def _answer(self, question: Question, found: list[Candidate], answers: list[bool]) -> torch.Tensor:
        def numbered(names: list[str]) -> torch.Tensor:
            return torch.from_numpy(np.unique(names, return_inverse=True)[1]).to(self.device)

        if not found:
            raise ValueError("the segmenter outlines no lesion, which leaves the judge nothing to learn from")
        emphasis = torch.tensor([1, question.surroundings, MEASURES_WEIGHT]).repeat_interleave(torch.tensor(self.parts))
        emphasis = emphasis.to(self.device) / sum(self.parts) ** 0.5
        features = torch.stack([each.features for each in found]).sub_(self.centre).mul_(emphasis / self.scale)
        labels = torch.tensor(answers, device=self.device)
        weights = logistic.balanced(labels, numbered([each.sample.source for each in found])) / self.job.altered_views
        lesions = numbered(
            [f"{each.sample.name} {each.lesion}" if each.lesion else str(row) for row, each in enumerate(found)]
        )
        fitted = logistic.fit(features, labels, weights, lesions, question.slack, question.agreement)
        return torch.cat([fitted[:1], fitted[1:] * emphasis])

    def _candidates(self, sample: Sample, view: int) -> list[Candidate]:
        """As outlined by a segmenter that never saw the picture, and so the same in every round."""
        graphs = [each.name for each in self.job.stranger_to(sample, view).values()]
        name = f"{sample.name} {view} {graphs} {self.design} {self.job.views.context} {self.job.trainer}"
        kept = self.sights.kept(name, lambda: self._pooled(sample, view))
        return [
            Candidate(features, sample, lesion)
            for features, lesion in zip(
                torch.from_numpy(kept["features"]).to(self.device), kept["lesion"].tolist(), strict=True
            )
        ]

    def _pooled(self, sample: Sample, view: int) -> Arrays:
        crops = self.crops(sample, view)
        near = Sight.of([crops], self.device)
        whole = Sight.of([self.sights.whole(sample, view, self.design.surroundings)], self.device)
        segmenter = self.stage(SegmenterHead, self.job.stranger_to(sample, view)["segmenter"])
        beliefs = functional.interpolate(segmenter(near.picture, near.tokens)[0], self.design.size, mode="bilinear")
        features, lesions = [], []
        for tokens, belief, window in zip(near.tokens, beliefs.cpu(), crops["window"], strict=True):
            outline, place = (
                each[None].to(self.device) for each in _outlined(belief[0].numpy(), window, self.design.surroundings)
            )
            lesion = _lesion_at(place, whole.outlines)
            if lesion is not None:
                features.append(self._features(tokens[None], outline, whole.tokens, place)[0].cpu().numpy())
                lesions.append(lesion)
        return {"features": np.array(features, np.float32), "lesion": np.array(lesions, int)}


def _outlined(belief: np.ndarray, window: np.ndarray, size: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The largest part that lies within the picture: in the crop, and in the whole picture."""
    left, top, right, bottom = window
    across, down = (
        np.abs(np.linspace(first, last, len(belief)) - 0.5) < 0.5 for first, last in ((left, right), (top, bottom))
    )
    parts, _ = ndimage.label((belief > 0.5) & across[None] & down[:, None])
    outline = Image.fromarray(np.uint8(255) * (parts == 1 + np.bincount(parts.ravel(), minlength=2)[1:].argmax()))
    left, top, right, bottom = (window * size).round().astype(int).tolist()
    place = Image.new("L", (size, size))
    place.paste(outline.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.BILINEAR), (left, top))
    return levels(outline), levels(place)


def _lesion_at(place: torch.Tensor, outlines: torch.Tensor) -> int | None:
    """0 if it is clearly none, and None if that is unclear."""
    for lesion in range(1, int(outlines.max()) + 1):
        truth = outlines == lesion
        if 2 * (place * truth).sum() > TRUE_FROM * (place.sum() + truth.sum()):
            return lesion
    return (
        0
        if (place * (outlines > 0)).sum() < FALSE_BELOW * min(place.sum(), (outlines > 0).sum().clamp(min=1))
        else None
    )
