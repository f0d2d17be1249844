"""What the training loop and the exporter need from every network."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import timm
import torch
from torch import nn

from trainer.augment import Views
from trainer.job import Design, Job
from trainer.samples import Sample

type Restore = Callable[[Path], Network]


class Network(nn.Module, ABC):
    """`forward` is the exported graph: it takes one grey picture, 1 x 1 x size x size, from 0 to 1."""

    inputs: ClassVar[tuple[str, ...]] = ("picture",)
    """A classifier may also take the lesion's `outline`: 1 inside, 0 outside."""
    outputs: ClassVar[tuple[str, ...]]
    batches: ClassVar[bool] = False
    """Whether `forward` also takes several pictures at once, and gives a row of each output for each."""
    any_size: ClassVar[bool] = False
    """Whether the exported graph takes pictures of other sizes too."""
    choices: ClassVar[dict[str, tuple[Any, ...]]] = {}
    """The options that a recipe may set, each with its values. The first is the default."""
    backbone: nn.Module

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        for name, value in design.options.items():
            if value not in self.choices.get(name, ()):
                raise ValueError(f"{design.architecture} has no option {name}: {value}. It has {self.choices}")

    def option(self, name: str) -> Any:
        return self.design.options.get(name, self.choices[name][0])

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def stacked(self, views: Iterable[tuple[torch.Tensor, torch.Tensor]]) -> tuple[torch.Tensor, torch.Tensor]:
        pictures, masks = zip(*views, strict=True)
        return torch.stack(pictures).to(self.device), torch.stack(masks).to(self.device)

    def prepare(self, job: Job, restore: Restore) -> None:
        """Takes up the earlier networks that it learns from. Most have none."""

    def example(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Inputs to trace the graph with."""
        return (picture, (picture < picture.mean()).float())[: len(self.inputs)]

    @abstractmethod
    def examples(self, samples: list[Sample]) -> Sequence[Any]:
        """What one epoch is made of."""

    @abstractmethod
    def loss(self, batch: list[Any], views: Views) -> torch.Tensor:
        """The loss on freshly augmented views of some examples."""

    def finish(self, samples: list[Sample], views: Views) -> None:
        """Fits whatever takes the trained weights as given. Most networks have nothing of the kind."""


def grey_backbone(design: Design, pretrained: bool, **options: Any) -> Any:
    return timm.create_model(design.backbone, pretrained=pretrained, in_chans=1, **options)


def normalised(pictures: torch.Tensor) -> torch.Tensor:
    """ImageNet's mean and deviation, averaged over its three channels."""
    return (pictures - 0.449) / 0.226
