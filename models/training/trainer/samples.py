"""The grey pictures and outlines that Java prepared."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


@dataclass
class Sample:
    picture: Image.Image
    outlines: Image.Image
    """0 for background, then 1, 2, ... for each lesion."""
    malignant: bool
    false_marks: list[Box]
    """Where the detector saw a lesion and there is none."""
    appearance: list[bool]
    """Whether a radiologist called the first lesion irregular, and circumscribed. Empty without a reading."""
    lesions: dict[int, Box] = field(default_factory=dict)
    name: str = ""
    """Changes with the picture and with its outlines."""
    source: str = ""
    unseen_by: list[int] = field(default_factory=list)
    """The rounds of training that leave it out."""

    def __post_init__(self) -> None:
        self.lesions = self.lesions or boxes_of(np.asarray(self.outlines))

    @property
    def labelled(self) -> list[int]:
        """The lesions that the label speaks of. Beside a cancer, others may be benign."""
        return list(self.lesions)[: 1 if self.malignant else None]


def boxes_of(outlines: np.ndarray) -> dict[int, Box]:
    boxes: dict[int, Box] = {}
    for lesion in range(1, int(outlines.max()) + 1):
        rows, columns = np.nonzero(outlines == lesion)
        if rows.size:
            boxes[lesion] = (int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
    return boxes


def read_samples(index: Path) -> list[Sample]:
    return [
        Sample(
            picture=Image.open(index.parent / entry["picture"]).convert("L"),
            outlines=Image.open(index.parent / entry["outlines"]).convert("L"),
            malignant=entry["malignant"],
            false_marks=[(box["left"], box["top"], box["right"], box["bottom"]) for box in entry["falseMarks"]],
            appearance=entry.get("appearance", []),
            name=f"{entry['picture']} {entry['outlines']}",
            source=entry["source"],
            unseen_by=entry["unseenBy"],
        )
        for entry in json.loads(index.read_bytes())
    ]
