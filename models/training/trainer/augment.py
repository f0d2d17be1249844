"""Fresh views of a sample, so that a network learns the tissue and not the machine."""

import math
import random
from dataclasses import dataclass, replace

import numpy as np
import torch
from PIL import Image, ImageFilter, ImageOps

from trainer.annotations import with_upright_calipers
from trainer.samples import Box, Sample
from trainer.scanners import from_another_scanner, narrow_field

View = tuple[torch.Tensor, np.ndarray]
"""A picture from 0 to 1, and its numbered outlines."""


@dataclass(frozen=True)
class Views:
    size: int
    context: float = 1
    other_scanners: float = 0
    """The share of views that imitate another scanner's picture, and the share that imitate its field."""
    view: str = "CROP"
    """What the stage is shown of a lesion: the WHOLE picture, a square CROP, or its BOX stretched to a square."""

    def of_lesion(self, sample: Sample, lesion: int, jitter: float) -> tuple[torch.Tensor, torch.Tensor]:
        """A picture, and a mask of what is to be outlined in it."""
        if self.view == "WHOLE":
            picture, outlines = self.whole(sample)
            return picture, torch.from_numpy(outlines > 0).float()[None]
        picture, outlines = self.crop(sample, sample.lesions[lesion], jitter)
        return picture, torch.from_numpy(outlines == lesion).float()[None]

    def unvaried(self, sample: Sample, lesion: int) -> tuple[torch.Tensor, torch.Tensor]:
        """A lesion and its mask as the product would show them."""
        window = (0, 0, *sample.picture.size) if self.view == "WHOLE" else self.window(sample.lesions[lesion])
        picture, outlines = self._cut(sample.picture, sample.outlines, window)
        return levels(picture), torch.from_numpy(np.array(outlines) == lesion).float()[None]

    def whole(self, sample: Sample) -> View:
        """A field of random width and depth that keeps every lesion whole."""
        lesions = list(sample.lesions.values())
        width, height = sample.picture.size
        left, right = random.uniform(-0.08, 0.22) * width, random.uniform(0.78, 1.08) * width
        top, bottom = random.uniform(-0.06, 0.08) * height, random.uniform(0.72, 1.12) * height
        for box in lesions:
            left, top, right, bottom = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
        field = narrow_field(sample, lesions) if self._imitates(0.7) else (left, top, right, bottom)
        return self._view(from_another_scanner(sample, lesions) if self._imitates() else sample, field, max_turn=6)

    def crop(self, sample: Sample, box: Box, jitter: float) -> View:
        """The window around a box, displaced and resized as a detector's error would."""
        shift = random.gauss(0, jitter / 2), random.gauss(0, jitter / 2)
        zoom, stretch = math.exp(random.gauss(0, jitter)), math.exp(random.uniform(-0.12, 0.12))
        window = self.window(box, shift, (zoom * stretch, zoom / stretch))
        if self._imitates():
            sample = from_another_scanner(sample, [box])
        if self._imitates(0.7):
            # In the public sets mostly large cancers reach the picture's edge, so black beside a lesion is a shortcut.
            sample = _black_outside(sample, narrow_field(sample, [box]))
        return self._view(sample, window, max_turn=12)

    def window(self, box: Box, shift: tuple[float, float] = (0, 0), zoom: tuple[float, float] = (1, 1)) -> Box:
        width, height = box[2] - box[0], box[3] - box[1]
        x, y = (box[0] + box[2]) / 2 + shift[0] * width, (box[1] + box[3]) / 2 + shift[1] * height
        if self.view != "BOX":
            width = height = max(width, height, 8)
        across, down = width * self.context * zoom[0] / 2, height * self.context * zoom[1] / 2
        return x - across, y - down, x + across, y + down

    def _cut(self, picture: Image.Image, outlines: Image.Image, window: Box) -> tuple[Image.Image, Image.Image]:
        size = self.size, self.size
        return (
            picture.crop(window).resize(size, Image.Resampling.BILINEAR),
            outlines.crop(window).resize(size, Image.Resampling.NEAREST),
        )

    def _imitates(self, weight: float = 1) -> bool:
        return self.other_scanners > 0 and random.random() < weight * self.other_scanners

    def _view(self, sample: Sample, window: Box, max_turn: float) -> View:
        source = with_upright_calipers(sample) if random.random() < 0.3 else sample.picture
        picture, outlines = self._cut(source, sample.outlines, window)
        picture = _vary_sharpness(picture)
        if random.random() < 0.5:
            turn = random.uniform(-max_turn, max_turn)
            picture, outlines = picture.rotate(turn, Image.Resampling.BILINEAR), outlines.rotate(turn)
        # Never upside down: shadowing and enhancement lie below a lesion.
        if random.random() < 0.5:
            picture, outlines = ImageOps.mirror(picture), ImageOps.mirror(outlines)
        return _vary_tone(levels(picture)), np.array(outlines)


def levels(picture: Image.Image) -> torch.Tensor:
    return torch.from_numpy(np.array(picture)).float()[None] / 255


def _black_outside(sample: Sample, field: Box) -> Sample:
    picture = Image.new("L", sample.picture.size)
    picture.paste(sample.picture.crop(field), (round(field[0]), round(field[1])))
    return replace(sample, picture=picture)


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
