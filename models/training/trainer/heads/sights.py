"""What the encoder makes of each view of each picture, worked out once and shared by all jobs."""

import hashlib
import inspect
import os
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from PIL import Image

from trainer import annotations, samples, scanners
from trainer.encoder import Encoder
from trainer.heads import altered
from trainer.samples import Box, Sample

TOKEN_STEP = 0.125
"""Tokens are kept in bytes."""

Arrays = dict[str, np.ndarray]


class Sight(NamedTuple):
    """Windows of a view, as a head is given them, with their numbered outlines."""

    picture: torch.Tensor
    tokens: torch.Tensor
    outlines: torch.Tensor

    @classmethod
    def of(cls, arrays: Iterable[Arrays], device: torch.device) -> Self:
        arrays = list(arrays)
        picture, tokens, outlines = (
            torch.from_numpy(np.concatenate([each[name] for each in arrays])).to(device) for name in cls._fields
        )
        return cls(picture.float().div_(255), tokens.float().mul_(TOKEN_STEP), outlines)


@dataclass(frozen=True)
class Sights:
    encoder: Encoder
    folder: Path

    @classmethod
    def by(cls, encoder: Encoder, graph: Path) -> Self:
        """The folder is named for the encoder's graph and for all the code that makes a view."""
        code = "".join(inspect.getsource(each) for each in (annotations, samples, scanners, altered))
        digest = hashlib.sha256(graph.read_bytes() + code.encode() + Path(__file__).read_bytes()).hexdigest()
        return cls(encoder, graph.parent / f"tokens-{digest[:12]}")

    def whole(self, sample: Sample, view: int, size: int) -> Arrays:
        def make() -> Arrays:
            seen = altered.altered(sample, view)
            return self.encoded([(seen.picture, (0, 0, *seen.picture.size))], seen.outlines, size)

        return self.kept(f"{sample.name} {view} {size}", make)

    @torch.no_grad()
    def encoded(self, windows: list[tuple[Image.Image, Box]], outlines: Image.Image, size: int) -> Arrays:
        def cut(image: Image.Image, window: Box, resampling: Image.Resampling) -> np.ndarray:
            return np.asarray(image.crop(window).resize((size, size), resampling))[None]

        pictures = np.stack([cut(picture, window, Image.Resampling.BILINEAR) for picture, window in windows])
        tokens = self.encoder(torch.from_numpy(pictures).to(self.encoder.device) / 255)[0]
        return {
            "picture": pictures,
            "tokens": (tokens / TOKEN_STEP).round().clamp(-127, 127).to(torch.int8).cpu().numpy(),
            "outlines": np.stack([cut(outlines, window, Image.Resampling.NEAREST) for _, window in windows]),
        }

    def kept(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        file = self.folder / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}.npz"
        if not file.exists():
            # Making a view seeds the generator, and what a job draws must not depend on what was kept.
            state, arrays = random.getstate(), make()
            random.setstate(state)
            self.folder.mkdir(exist_ok=True)
            partial = file.with_suffix(f".{os.getpid()}.npz")
            np.savez(partial, allow_pickle=False, **arrays)
            partial.replace(file)
        with np.load(file) as stored:
            return dict(stored)


def in_any_order(all_samples: list[Sample], views: int) -> list[tuple[Sample, int]]:
    """Jobs that run side by side take different orders, and so share the work of encoding."""
    pairs = [(sample, view) for sample in all_samples for view in range(views)]
    return random.SystemRandom().sample(pairs, len(pairs))
