"""The analysis once more, in PyTorch, Pillow and SciPy, on the weights of a pack like the default."""

import json
import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from scipy import ndimage
from torch.nn import functional

from trainer.export import restore

Box = tuple[int, int, int, int]


class Proposal(NamedTuple):
    score: float
    box: Box
    outline: Callable[[], np.ndarray]
    """Most are never needed."""
    by_detector: bool


class Candidate(NamedTuple):
    mask: np.ndarray
    probability: float
    log_odds: float
    sure: bool
    """That it is a lesion."""


class Pipeline:
    def __init__(self, folder: Path) -> None:
        self.pack = json.loads((folder / "pack.json").read_text())

        def load(member: dict[str, dict[str, str]]) -> torch.nn.Module:
            return restore(folder / member.get("cuda", member["graph"])["file"]).to(memory_format=torch.channels_last)

        self.networks = {stage: load(self.pack[stage]["members"][0]) for stage in ("detector", "classifier")}
        self.networks["encoder"] = load(self.pack["encoder"])
        self.segmenters = [load(member) for member in self.pack["segmenter"]["members"]]

    @torch.inference_mode()
    def candidates(self, picture: Image.Image, only_markable: bool = False) -> list[Candidate]:
        thresholds, calibration = self.pack["thresholds"], self.pack["calibration"]
        whole = self._sight("detector", picture)
        *boxes, survey, odds, _ = self.networks["detector"](*whole)
        highest = (max(boxes[1].tolist(), default=0) + float(survey.max())) / 2
        if only_markable and not self._could_be_marked(math.sqrt(highest)):
            return []
        lesions, malignancy = (_stretched(grid, (0, 0, *picture.size)) for grid in (survey, odds))
        detected = list(_detections(picture, boxes))
        found: list[Candidate] = []
        for each in sorted([*detected, *_patches(lesions)], key=lambda each: -each.score):
            if each.score < thresholds["proposal"] and each not in detected[:1]:
                continue
            if found and _is_known(each.outline(), found):
                continue
            crop = self._window("segmenter", each.box)
            near = self._sight("segmenter", picture.crop(crop))
            belief = torch.stack([segmenter(*near)[0] for segmenter in self.segmenters]).mean(0)
            mask = _solid(_stretched(belief, crop) > 0.5, crop, each.box, picture.size)
            mask = each.outline() if np.count_nonzero(mask) < 16 else mask
            if np.count_nonzero(mask) < 16 or _is_known(mask, found):
                continue
            overlapping = (other.score for other in detected if _overlap(mask, other.outline()))
            score = each.score if each.by_detector else next(overlapping, 0)
            drawn = Image.fromarray(mask.astype(np.uint8) * 255)
            outline, place = self._levels("segmenter", drawn.crop(crop)), self._levels("detector", drawn)
            nothing, benign, malignant = self.networks["classifier"](near[1], outline, whole[1], place)[0][0].tolist()
            log_odds = 0.7 * math.log(malignant / benign) + 0.3 * float(malignancy[mask].mean())
            log_odds = calibration["slope"] * log_odds + calibration["intercept"]
            confidence = math.sqrt((score + lesions[mask].mean()) / 2 * (1 - nothing))
            probability = self._trust(confidence) / (1 + math.exp(-log_odds))
            if all(log_odds > other.log_odds for other in found if _overlap(mask, other.mask)):
                found.append(Candidate(mask, probability, log_odds, confidence >= thresholds["lesion"]))
        return found

    def marks(self, picture: Image.Image) -> list[Candidate]:
        """Of those in doubt only the most suspicious, and only if it raises the priority."""
        found = self.candidates(picture, only_markable=True)
        least = max([self.pack["thresholds"]["medium"], *(each.probability for each in found)])
        return [each for each in found if each.sure or each.probability >= least]

    def _could_be_marked(self, confidence: float) -> bool:
        thresholds = self.pack["thresholds"]
        return bool(confidence >= thresholds["lesion"] or self._trust(confidence) >= thresholds["medium"])

    def _trust(self, confidence: float) -> float:
        calibration = self.pack["calibration"]
        return float(min(1, confidence / calibration["trustedFrom"]) ** calibration.get("fading", 1))

    def _levels(self, stage: str, view: Image.Image) -> torch.Tensor:
        resized = view.resize((self.pack[stage]["size"],) * 2, Image.Resampling.BILINEAR)
        return torch.from_numpy(np.array(resized))[None, None] / 255

    def _sight(self, stage: str, view: Image.Image) -> tuple[torch.Tensor, torch.Tensor]:
        levels = self._levels(stage, view)
        return levels, self.networks["encoder"](levels)[0]

    def _window(self, stage: str, box: Box) -> Box:
        half = max(box[2] - box[0], box[3] - box[1], 8) * self.pack[stage]["context"] / 2
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return _rounded(x - half, y - half, x + half, y + half)


def _detections(picture: Image.Image, outputs: list[torch.Tensor]) -> Iterator[Proposal]:
    def outline(coarse: torch.Tensor, box: Box) -> np.ndarray:
        return _solid(_stretched(coarse[None], box) > 0.5, box, box, picture.size)

    for relative, score, coarse in zip(*outputs, strict=True):
        box = _rounded(*relative.double().numpy() * (picture.size * 2))
        yield Proposal(float(score), box, cache(partial(outline, coarse, box)), True)


def bounds(mask: np.ndarray) -> Box:
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def _patches(lesions: np.ndarray) -> Iterator[Proposal]:
    blobs, _ = ndimage.label(lesions > 0.3)
    for label, (rows, columns) in enumerate(ndimage.find_objects(blobs), 1):
        box, blob = (columns.start, rows.start, columns.stop, rows.stop), blobs[rows, columns] == label
        outline = cache(partial(_solid, blob, box, box, (lesions.shape[1], lesions.shape[0])))
        yield Proposal(float(lesions[rows, columns][blob].mean()), box, outline, False)


def _rounded(*edges: float) -> Box:
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in edges)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _stretched(grid: torch.Tensor, box: Box) -> np.ndarray:
    values: np.ndarray = functional.interpolate(grid, (box[3] - box[1], box[2] - box[0]), mode="bilinear")[0, 0].numpy()
    return values


def _solid(inside: np.ndarray, window: Box, lesion: Box, size: tuple[int, int]) -> np.ndarray:
    """The largest part of a window's mask that touches the lesion's box, without holes, on the whole picture."""
    left, top = max(window[0], 0), max(window[1], 0)
    blobs, _ = ndimage.label(inside[top - window[1] : size[1] - window[1], left - window[0] : size[0] - window[0]])
    touching = np.unique(blobs[max(lesion[1] - top, 0) : lesion[3] - top, max(lesion[0] - left, 0) : lesion[2] - left])
    whole = np.zeros(size[::-1], bool)
    if parts := [blobs == label for label in touching if label]:
        gaps, _ = ndimage.label(np.pad(~max(parts, key=np.count_nonzero), 1, constant_values=True))
        whole[top : top + blobs.shape[0], left : left + blobs.shape[1]] = gaps[1:-1, 1:-1] != gaps[0, 0]
    return whole


def _overlap(mask: np.ndarray, other: np.ndarray) -> bool:
    return bool(np.count_nonzero(mask & other) > min(np.count_nonzero(mask), np.count_nonzero(other)) / 2)


def _is_known(mask: np.ndarray, found: list[Candidate]) -> bool:
    return any(_overlap(mask, each.mask) and np.count_nonzero(mask) < 2 * np.count_nonzero(each.mask) for each in found)
