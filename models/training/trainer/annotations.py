"""Calipers and text on every class, or on none: in the public sets they mark lesions and would give the answer away."""

import math
import random
import string

import numpy as np
from PIL import Image, ImageDraw

from trainer.samples import Box, Sample


def with_upright_calipers(sample: Sample) -> Image.Image:
    picture = sample.picture.copy()
    draw = ImageDraw.Draw(picture)
    left, top, right, bottom = random.choice([*sample.lesions.values(), _anywhere(picture)])
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2
    ends = [(left, middle_y), (right, middle_y), (middle_x, top), (middle_x, bottom)]
    arm, ink, thickness = random.randint(4, 9), random.randint(190, 255), random.randint(1, 2)
    for x, y in ends[: random.choice([2, 4])]:
        draw.line((x - arm, y, x + arm, y), ink, thickness)
        draw.line((x, y - arm, x, y + arm), ink, thickness)
    _write(draw, picture, ink, 20)
    return picture


def with_measurements(picture: Image.Image, boxes: list[Box]) -> Image.Image:
    """Slanted axes, perhaps dotted and numbered, across one of the boxes or anywhere."""
    picture = picture.copy()
    draw = ImageDraw.Draw(picture)
    left, top, right, bottom = random.choice([*boxes, _anywhere(picture)])
    arm, ink, thickness = random.randint(3, 11), random.randint(170, 255), random.randint(1, 3)
    slant, dots, numbered = random.gauss(0, 0.4), random.choice([0, 4, 7, 11]), random.random() < 0.5
    for axis in range(random.choice([1, 2, 2])):
        angle = slant + axis * math.pi / 2
        dx, dy = math.cos(angle) * (right - left) / 2, math.sin(angle) * (bottom - top) / 2
        x, y = (left + right) / 2, (top + bottom) / 2
        steps = int(math.hypot(dx, dy) / dots) if dots else 0
        for step in range(-steps, steps):
            draw.circle((x + dx * step / steps, y + dy * step / steps), thickness / 2, ink)
        arms = random.choice([((arm, 0), (0, arm)), ((arm, arm), (arm, -arm))])
        for end_x, end_y in ((x - dx, y - dy), (x + dx, y + dy)):
            for across, down in arms:
                draw.line((end_x - across, end_y - down, end_x + across, end_y + down), ink, thickness)
        if numbered:
            draw.text((x + dx + arm, y + dy), str(axis + 1), ink, font_size=2 * arm + 6)
    _write(draw, picture, ink, random.randint(12, 30))
    return picture


def without_annotations(picture: Image.Image) -> Image.Image:
    """Fills in whatever is thin and much brighter than its surroundings. Drawn calipers never quite match real ones."""
    levels = np.asarray(picture)
    surroundings = _spread(_spread(levels, np.minimum, 2), np.maximum, 2)
    ink = (levels > 170) & (levels - surroundings > 80)
    return Image.fromarray(np.where(_spread(ink, np.maximum, 2), surroundings, levels))


def _spread(values: np.ndarray, choose: np.ufunc, reach: int) -> np.ndarray:
    padded = np.pad(values, reach, mode="edge")
    for _ in range(2 * reach):
        padded = choose(padded[1:], padded[:-1])
        padded = choose(padded[:, 1:], padded[:, :-1])
    return padded


def _anywhere(picture: Image.Image) -> Box:
    width, height = picture.size
    x, y, reach = random.uniform(0.2, 0.8) * width, random.uniform(0.15, 0.6) * height, random.uniform(20, 90)
    return x - reach, y - reach * 0.6, x + reach, y + reach * 0.6


def _write(draw: ImageDraw.ImageDraw, picture: Image.Image, ink: int, size: int) -> None:
    words = "".join(random.choices(string.ascii_uppercase + "  ", k=random.randint(0, 12)))
    place = random.uniform(0, 0.7) * picture.width, random.uniform(0.5, 0.95) * picture.height
    draw.text(place, words, ink, font_size=size)
