"""The crops that the product would make of each view, true and false, by detectors that never saw its picture."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from scipy import ndimage
from torchvision.ops import box_iou

from trainer.annotations import with_measurements
from trainer.heads.altered import altered
from trainer.heads.detector import DetectorHead
from trainer.heads.head import Head
from trainer.heads.sights import Arrays, Sight, in_any_order
from trainer.job import Job
from trainer.network import Restore
from trainer.samples import Box, Sample

LEAST_SCORE, MOST_BOXES = 0.15, 3
PATCH_LEVEL = 0.3
SAME_LESION = 0.3
"""The overlap of two boxes, over their union."""


@dataclass(frozen=True)
class Crop:
    sample: Sample
    view: int
    number: int


class CropHead(Head):
    def prepare(self, job: Job, restore: Restore) -> None:
        super().prepare(job, restore)
        self._restored = cache(lambda file: restore(file).to(self.device))

    def crops(self, sample: Sample, view: int) -> Arrays:
        """Also each crop's `window`, as fractions of the view, and the `lesion` that it was meant for, or 0."""
        proposer = self.job.stranger_to(sample, view)["detector"]
        name = f"{sample.name} {view} {proposer.name} {self.design.size} {self.job.views.context} {self.job.trainer}"
        return self.sights.kept(name, lambda: self._cut(sample, view, self.stage(DetectorHead, proposer)))

    def all_crops(self, samples: list[Sample]) -> list[tuple[Crop, int]]:
        """Each with its lesion."""
        lesions = {
            (sample.name, view): self.crops(sample, view)["lesion"].tolist()
            for sample, view in in_any_order(samples, self.job.altered_views)
        }
        return [
            (Crop(sample, view, number), lesion)
            for sample in samples
            for view in range(self.job.altered_views)
            for number, lesion in enumerate(lesions[sample.name, view])
        ]

    def stage[Stage: Head](self, kind: type[Stage], file: Path) -> Stage:
        network = self._restored(file)
        if not isinstance(network, kind):
            raise ValueError(f"a {self.design.architecture} needs heads on the encoder in the stages before it")
        return network

    @torch.no_grad()
    def _cut(self, sample: Sample, view: int, detector: DetectorHead) -> Arrays:
        whole = Sight.of([self.sights.whole(sample, view, detector.design.size)], self.device)
        seen = altered(sample, view)
        scale = torch.tensor(seen.picture.size * 2)
        truth = torch.tensor([*seen.lesions.values()]).reshape(-1, 4)
        boxes = _joined(_proposed(*(each.cpu() for each in detector(whole.picture, whole.tokens)[:4])) * scale, truth)
        overlaps = torch.cat([torch.full((len(boxes), 1), SAME_LESION), box_iou(boxes, truth)], 1)
        lesions = np.array([0, *seen.lesions])[overlaps.argmax(1).numpy()]
        random.seed(f"{sample.name} {view}")
        windows = []
        for box, lesion in zip(map(tuple, boxes.tolist()), lesions, strict=True):
            # False crops get calipers as often as true ones have them, or they would pass for the sign of a lesion.
            measured = not lesion and random.random() < 0.5
            windows.append(
                (with_measurements(seen.picture, [box]) if measured else seen.picture, self.job.views.window(box))
            )
        places = np.array([window for _, window in windows]) / scale.numpy()
        return self.sights.encoded(windows, seen.outlines, self.design.size) | {"window": places, "lesion": lesions}


def _proposed(boxes: torch.Tensor, scores: torch.Tensor, _masks: torch.Tensor, lesions: torch.Tensor) -> torch.Tensor:
    """The best box, other likely ones, and the survey's patches. The whole picture, should there be none."""
    likely = boxes[: min(MOST_BOXES, max(1, int((scores > LEAST_SCORE).sum())))]
    patches = ndimage.find_objects(ndimage.label(lesions[0, 0].numpy() > PATCH_LEVEL)[0])[:MOST_BOXES]
    cells: list[Box] = [(across.start, down.start, across.stop, down.stop) for down, across in patches]
    found = _joined(likely, torch.tensor(cells).reshape(-1, 4) / lesions.shape[-1])
    return found if len(found) else torch.tensor([[0.0, 0, 1, 1]])


def _joined(boxes: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
    return torch.cat([boxes, others[(box_iou(others, boxes) < SAME_LESION).all(1)]])
