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
    for stage in ("detector", "segmenter", "classifier")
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
    likely = functional.interpolate(grid, (box[3] - box[1], box[2] - box[0]), mode="bilinear")[0, 0] > 0.5
    canvas = Image.new("1", picture.size)
    canvas.paste(Image.fromarray(likely.numpy()), box[:2])
    return np.array(canvas)


def solid(mask, box):
    blobs, _ = ndimage.label(mask)
    parts = [blobs == label for label in np.unique(blobs[box[1] : box[3], box[0] : box[2]]) if label]
    return ndimage.binary_fill_holes(max(parts, key=np.sum, default=np.zeros_like(mask)))


def candidates(picture):
    found = []
    for relative, score, coarse in zip(*run("detector", picture)[0], strict=True):
        if found and score < pack["thresholds"]["proposal"]:
            break
        box = whole(relative.double().numpy() * (picture.size * 2))
        crop = window("segmenter", box)
        fine = torch.stack([each[0] for each in run("segmenter", picture.crop(crop))]).mean(0)
        mask = solid(placed(fine, crop, picture), box)
        if mask.sum() < 16:
            mask = solid(placed(coarse[None], box, picture), box)
        parts = [each for each in found if (mask & each[0]).sum() > min(mask.sum(), each[0].sum()) / 2]
        if mask.sum() < 16 or any(mask.sum() < 2 * other.sum() for other, _, _ in parts):
            continue
        view = picture.crop(window("classifier", Image.fromarray(mask).getbbox()))
        nothing, benign, malignant = torch.cat([each[0] for each in run("classifier", view)]).mean(0)
        log_odds = pack["calibration"]["slope"] * torch.log(malignant / benign) + pack["calibration"]["intercept"]
        trust = min(1, math.sqrt(score * (1 - nothing)) / pack["thresholds"]["lesion"])
        if all(log_odds > other for _, _, other in parts):
            found.append((mask, float(log_odds.sigmoid()) * trust, log_odds))
    return found


with torch.no_grad():
    for file in pictures.glob("*.png"):
        found = candidates(Image.open(file).convert("L"))
        file.with_suffix(".json").write_text(json.dumps([probability for _, probability, _ in found]))
        for number, (mask, _, _) in enumerate(found):
            Image.fromarray(mask.astype("uint8")).save(pictures / f"{file.stem}-{number}.mask", "PNG")
