"""A fixed series of views of a picture, at its own resolution. The first is the picture itself."""

import random
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from trainer.annotations import with_measurements, without_annotations
from trainer.samples import Sample
from trainer.scanners import narrow_field, other_grain, other_tone


def altered(sample: Sample, view: int) -> Sample:
    if view == 0:
        return sample
    random.seed(f"{sample.name} {view}")
    picture, lesions = without_annotations(sample.picture), list(sample.lesions.values())
    if view % 3 == 0:
        picture = with_shadows(replace(sample, picture=picture))
    if view > 1:
        picture = other_tone(other_grain(picture) if random.random() < 0.6 else picture)
    width, height = picture.size
    left, right, bottom = (
        random.uniform(0, 0.15) * width,
        random.uniform(0.85, 1) * width,
        random.uniform(0.7, 1) * height,
    )
    for box in lesions:
        left, right, bottom = min(left, box[0]), max(right, box[2]), max(bottom, box[3])
    field = narrow_field(sample, lesions) if view > 1 and random.random() < 0.35 else (left, 0, right, bottom)
    picture, outlines = picture.crop(field), sample.outlines.crop(field)
    # Never upside down: shadowing and enhancement lie below a lesion.
    if view % 2:
        picture, outlines = ImageOps.mirror(picture), ImageOps.mirror(outlines)
    seen = replace(sample, picture=picture, outlines=outlines, lesions={})
    return (
        replace(seen, picture=with_measurements(picture, [*seen.lesions.values()])) if random.random() < 0.45 else seen
    )


def with_shadows(sample: Sample) -> Image.Image:
    """Those of ligaments, which start in the tissue, and of poor contact, which start at the skin. None on a lesion."""
    levels = np.asarray(sample.picture, np.float32)
    height, width = levels.shape
    x, y = np.linspace(0, 1, width, dtype=np.float32)[None], np.linspace(0, 1, height, dtype=np.float32)[:, None]
    for _ in range(random.choice([1, 1, 2, 3])):
        if random.random() < 0.3:
            middle, reach, top = random.choice([0, 1, random.random()]), random.uniform(0.04, 0.16), -0.05
        else:
            middle, reach, top = random.random(), random.uniform(0.012, 0.07), random.uniform(0.05, 0.4)
        if any(box[0] / width - reach < middle < box[2] / width + reach for box in sample.lesions.values()):
            continue
        below = (y - top).clip(0)
        onset = (below / random.uniform(0.04, 0.2)).clip(0, 1)
        across = (x - middle) / (reach * (0.3 + 0.7 * onset) * (1 + random.uniform(-0.3, 0.8) * below))
        depth = random.uniform(0.5, 0.92) * onset * np.exp(-below * random.choice([0, random.uniform(0, 4)]))
        levels = levels * (1 - depth / (1 + np.square(np.square(across))))
    return Image.fromarray(levels.astype(np.uint8))
