"""The analysis once more, in PyTorch, Pillow and SciPy, on a pack's weights: PACK FOLDER.

For each N.png it writes each candidate's outline as N-0.mask, N-1.mask, ... and their probabilities as N.json.
"""

import json
import math
import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from scipy import ndimage
from torch.nn import functional

from trainer.export import restore

folder, pictures = map(Path, sys.argv[1:])
pack = json.loads((folder / "pack.json").read_text())
networks = {
    stage: [restore(folder / member["graph"]["file"]) for member in pack[stage]["members"]]
    for stage in ("detector", "surveyor", "segmenter", "classifier")
}


def whole(box):
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in box)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def window(stage, box):
    half = max(box[2] - box[0], box[3] - box[1], 8) * pack[stage]["context"] / 2
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return whole((x - half, y - half, x + half, y + half))


def run(stage, view):
    resized = view.resize((pack[stage]["size"],) * 2, Image.Resampling.BILINEAR)
    return [network(torch.from_numpy(np.array(resized))[None, None] / 255) for network in networks[stage]]


def placed(grid, box, picture):
    values = functional.interpolate(grid, (box[3] - box[1], box[2] - box[0]), mode="bilinear")[0, 0]
    canvas = Image.new("F", picture.size)
    canvas.paste(Image.fromarray(values.numpy()), box[:2])
    return np.array(canvas)


def solid(mask, box):
    blobs, _ = ndimage.label(mask)
    parts = [blobs == label for label in np.unique(blobs[box[1] : box[3], box[0] : box[2]]) if label]
    return ndimage.binary_fill_holes(max(parts, key=np.sum, default=np.zeros_like(mask)))


def overlap(mask, other):
    return (mask & other).sum() > min(mask.sum(), other.sum()) / 2


def is_known(mask, found):
    return any(overlap(mask, other) and mask.sum() < 2 * other.sum() for other, _, _ in found)


def detections(picture):
    for relative, score, coarse in zip(*run("detector", picture)[0], strict=True):
        box = whole(relative.double().numpy() * (picture.size * 2))
        yield float(score), box, solid(placed(coarse[None], box, picture) > 0.5, box), True


def patches(lesions):
    blobs, _ = ndimage.label(lesions > 0.3)
    for label, (rows, columns) in enumerate(ndimage.find_objects(blobs), 1):
        box = columns.start, rows.start, columns.stop, rows.stop
        yield lesions[blobs == label].mean(), box, solid(blobs == label, box), False


def candidates(picture):
    lesions, malignancy = (placed(grid, (0, 0, *picture.size), picture) for grid in run("surveyor", picture)[0][:2])
    detected, found = list(detections(picture)), []
    for score, box, coarse, by_detector in sorted([*detected, *patches(lesions)], key=lambda each: -each[0]):
        if (score < pack["thresholds"]["proposal"] and box != detected[0][1]) or is_known(coarse, found):
            continue
        crop = window("segmenter", box)
        fine = torch.stack([each[0] for each in run("segmenter", picture.crop(crop))]).mean(0)
        mask = solid(placed(fine, crop, picture) > 0.5, box)
        mask = coarse if mask.sum() < 16 else mask
        if mask.sum() < 16 or is_known(mask, found):
            continue
        if not by_detector:
            score = next((each[0] for each in detected if overlap(mask, each[2])), 0)
        view = picture.crop(window("classifier", Image.fromarray(mask).getbbox()))
        nothing, benign, malignant = torch.cat([each[0] for each in run("classifier", view)]).mean(0)
        log_odds = 0.7 * torch.log(malignant / benign) + 0.3 * malignancy[mask].mean()
        log_odds = pack["calibration"]["slope"] * log_odds + pack["calibration"]["intercept"]
        trust = min(1, math.sqrt((score + lesions[mask].mean()) / 2 * (1 - nothing)) / pack["thresholds"]["lesion"])
        if all(log_odds > odds for other, _, odds in found if overlap(mask, other)):
            found.append((mask, float(log_odds.sigmoid()) * trust ** pack["calibration"]["fading"], log_odds))
    return found


with torch.no_grad():
    for file in pictures.glob("*.png"):
        found = candidates(Image.open(file).convert("L"))
        file.with_suffix(".json").write_text(json.dumps([probability for _, probability, _ in found]))
        for number, (mask, _, _) in enumerate(found):
            Image.fromarray(mask.astype("uint8")).save(pictures / f"{file.stem}-{number}.mask", "PNG")
