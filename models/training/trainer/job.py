"""What `sonotriage train` asks for: one network, its prepared images and where to put the result."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import onnx

from trainer.augment import Views
from trainer.samples import Sample


@dataclass(frozen=True)
class Design:
    """All that is needed to build a network again. It travels inside the exported file."""

    architecture: str
    backbone: str
    size: int
    options: dict[str, Any] = field(default_factory=dict)
    surroundings: int = 0
    """The size at which a judge sees the whole picture."""

    @classmethod
    def within(cls, model: onnx.ModelProto) -> Self:
        return cls(**json.loads(next(entry.value for entry in model.metadata_props if entry.key == "design")))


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
    encoder: Path | None = None
    """The graph whose tokens a head takes."""
    altered_views: int = 1
    """How many views of each picture the encoder is shown."""
    rounds: tuple[dict[str, Path], ...] = ()
    """For each round of training, the graphs of the stages before this one."""
    trainer: str = ""
    """A digest of the trainer's code."""

    def stranger_to(self, sample: Sample, view: int) -> dict[str, Path]:
        """The graphs of a round that left the picture out, if any did. Its views take turns among such rounds."""
        return self.rounds[sample.unseen_by[view % len(sample.unseen_by)] if sample.unseen_by else 0]

    @classmethod
    def read(cls, file: Path) -> Self:
        job = json.loads(file.read_bytes())
        network, encoder = job["network"], job.get("encoder", {})
        graph = file.parent / encoder["graph"] if encoder else None
        backbone = Design.within(onnx.load(graph)).backbone if graph else network["backbone"]
        return cls(
            design=Design(
                network["architecture"], backbone, job["size"], network.get("options", {}), job.get("surroundings", 0)
            ),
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
            encoder=graph,
            altered_views=encoder.get("views", 1),
            rounds=tuple({stage: file.parent / name for stage, name in each.items()} for each in job.get("rounds", [])),
            trainer=job["trainer"],
        )
