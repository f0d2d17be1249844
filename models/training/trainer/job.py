"""What `sonotriage train` asks for: one network, its prepared images and where to put the result."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from trainer.augment import Views


@dataclass(frozen=True)
class Design:
    """All that is needed to build a network again. It travels inside the exported file."""

    architecture: str
    backbone: str
    size: int
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    design: Design
    views: Views
    epochs: int
    batch: int
    learning_rate: float
    seed: int
    pretrained: bool
    start: Path | None
    """The checkpoint of the network that this one continues."""
    samples: Path
    checkpoint: Path
    output: Path

    @classmethod
    def read(cls, file: Path) -> Self:
        job = json.loads(file.read_bytes())
        network = job["network"]
        return cls(
            design=Design(network["architecture"], network["backbone"], job["size"], network.get("options", {})),
            views=Views(job["size"], job["context"], network.get("otherScanners", 0), job.get("view", "CROP")),
            epochs=network["epochs"],
            batch=network["batch"],
            learning_rate=network["learningRate"],
            seed=job["seed"],
            pretrained=job["pretrained"] and network.get("pretrained", True),
            start=file.parent / f"{job['start']}.checkpoint" if job.get("start") else None,
            samples=file.parent / job["samples"],
            checkpoint=file.with_suffix(".checkpoint"),
            output=file.with_suffix(".onnx"),
        )
