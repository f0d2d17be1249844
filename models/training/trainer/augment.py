"""Makes one scanner's picture look like another's, so that a network learns the tissue and not the machine."""

import math
import random
import string

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from trainer.samples import Box, Sample


def whole_view(sample: Sample, size: int) -> tuple[torch.Tensor, np.ndarray]:
    """A field of random width and depth that keeps every lesion whole."""
    width, height = sample.picture.size
    left, right = random.uniform(-0.08, 0.22) * width, random.uniform(0.78, 1.08) * width
    top, bottom = random.uniform(-0.06, 0.08) * height, random.uniform(0.72, 1.12) * height
    for box in sample.lesions.values():
        left, top, right, bottom = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
    return _view(sample, (left, top, right, bottom), size, max_turn=6)


def crop_view(sample: Sample, box: Box, context: float, size: int, jitter: float) -> tuple[torch.Tensor, np.ndarray]:
    """The square around a box, displaced and resized as a detector's error would."""
    width, height = box[2] - box[0], box[3] - box[1]
    x = (box[0] + box[2]) / 2 + random.gauss(0, jitter / 2) * width
    y = (box[1] + box[3]) / 2 + random.gauss(0, jitter / 2) * height
    half = max(width, height, 8) * context * math.exp(random.gauss(0, jitter)) / 2
    stretch = math.exp(random.uniform(-0.12, 0.12))
    window = (x - half * stretch, y - half / stretch, x + half * stretch, y + half / stretch)
    return _view(sample, window, size, max_turn=12)


def _view(sample: Sample, window: Box, size: int, max_turn: float) -> tuple[torch.Tensor, np.ndarray]:
    source = _with_annotations(sample) if random.random() < 0.3 else sample.picture
    picture = _vary_sharpness(source.crop(window).resize((size, size), Image.Resampling.BILINEAR))
    outlines = sample.outlines.crop(window).resize((size, size), Image.Resampling.NEAREST)
    if random.random() < 0.5:
        turn = random.uniform(-max_turn, max_turn)
        picture, outlines = picture.rotate(turn, Image.Resampling.BILINEAR), outlines.rotate(turn)
    # Never upside down: shadowing and enhancement lie below a lesion.
    if random.random() < 0.5:
        picture, outlines = ImageOps.mirror(picture), ImageOps.mirror(outlines)
    return _vary_tone(torch.from_numpy(np.array(picture)).float()[None] / 255), np.array(outlines)


def _with_annotations(sample: Sample) -> Image.Image:
    """Calipers and text on every class: in the public sets they mark lesions and would give the answer away."""
    picture = sample.picture.copy()
    draw = ImageDraw.Draw(picture)
    width, height = picture.size
    x, y, reach = random.uniform(0.2, 0.8) * width, random.uniform(0.15, 0.6) * height, random.uniform(20, 90)
    anywhere: Box = (x - reach, y - reach * 0.6, x + reach, y + reach * 0.6)
    left, top, right, bottom = random.choice([*sample.lesions.values(), anywhere])
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2
    ends = [(left, middle_y), (right, middle_y), (middle_x, top), (middle_x, bottom)]
    arm, ink, thickness = random.randint(4, 9), random.randint(190, 255), random.randint(1, 2)
    for x, y in ends[: random.choice([2, 4])]:
        draw.line((x - arm, y, x + arm, y), ink, thickness)
        draw.line((x, y - arm, x, y + arm), ink, thickness)
    words = "".join(random.choices(string.ascii_uppercase + "  ", k=random.randint(0, 12)))
    draw.text((random.uniform(0, 0.7) * width, random.uniform(0.5, 0.95) * height), words, ink, font_size=20)
    return picture


def _vary_sharpness(picture: Image.Image) -> Image.Image:
    choice = random.random()
    if choice < 0.2:
        return picture.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.0)))
    if choice < 0.35:
        return picture.filter(ImageFilter.UnsharpMask(radius=1.5, percent=random.randint(30, 120), threshold=0))
    return picture


def _vary_tone(picture: torch.Tensor) -> torch.Tensor:
    gamma, gain = math.exp(random.uniform(-0.4, 0.4)), math.exp(random.uniform(-0.25, 0.25))
    depth_gain = torch.linspace(1, random.uniform(0.75, 1.25), picture.shape[1])[None, :, None]
    speckle = 1 + torch.randn_like(picture) * random.choice([0, random.uniform(0, 0.1)])
    return (picture**gamma * gain * depth_gain * speckle).clamp(0, 1)
