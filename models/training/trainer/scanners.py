"""What a scanner that is in no training set might have made of the same breast."""

import math
import random
from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from trainer.annotations import with_measurements, without_annotations
from trainer.samples import Box, Sample


def from_another_scanner(sample: Sample, keep: list[Box]) -> Sample:
    """The picture keeps its size, so every box still fits it."""
    picture = other_tone(other_grain(without_annotations(sample.picture)))
    if random.random() < 0.4:
        picture = with_measurements(picture, keep)
    return replace(sample, picture=picture)


def narrow_field(sample: Sample, keep: list[Box]) -> Box:
    """The field of a small probe, or of a zoom, around the boxes."""
    width, height = sample.picture.size
    x, y = random.uniform(0.3, 0.7) * width, random.uniform(0.25, 0.5) * height
    lefts, tops, rights, bottoms = zip(*(keep or [(x - width / 8, y, x + width / 8, y + height / 8)]), strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    reach = max(right - left, width / 5)
    return (
        max(0, left - random.uniform(0.03, 0.7) * reach),
        random.choice([0, 0, random.uniform(0, 0.8) * top]),
        min(width, right + random.uniform(0.03, 0.7) * reach),
        bottom + random.uniform(0.25, 1) * (height - bottom),
    )


def other_grain(picture: Image.Image) -> Image.Image:
    width, height = picture.size
    shrink = random.uniform(1, 3)
    coarse = picture.resize(
        (max(1, round(width / shrink / random.uniform(1, 1.5))), max(1, round(height / shrink))), Image.Resampling.BOX
    )
    choice = random.random()
    if choice < 0.35:
        # Without compounding, speckle is strong and wider than it is tall.
        grains = np.random.default_rng(random.getrandbits(32)).normal(
            1, random.uniform(0.05, 0.22), (coarse.height // 2 + 1, coarse.width // random.randint(2, 5) + 1)
        )
        speckle = Image.fromarray(grains.astype(np.float32)).resize(coarse.size, Image.Resampling.BICUBIC)
        coarse = Image.fromarray((np.asarray(coarse) * np.asarray(speckle)).clip(0, 255).astype(np.uint8))
    elif choice < 0.55:
        coarse = coarse.filter(ImageFilter.SMOOTH_MORE)
    return coarse.resize(picture.size, Image.Resampling.BILINEAR)


def other_tone(picture: Image.Image) -> Image.Image:
    black, white = random.uniform(-0.1, 0.08), random.uniform(0.75, 1.15)
    levels = ((np.linspace(0, 1, 256) - black) / (white - black)).clip(0, 1) ** math.exp(random.uniform(-0.25, 0.25))
    return picture.point((255 * levels).round().astype(int).tolist())
