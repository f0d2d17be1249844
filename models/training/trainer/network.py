"""What the training loop and the exporter need from every network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import timm
import torch
from torch import nn

from trainer.augment import Views
from trainer.job import Design
from trainer.samples import Sample


class Network(nn.Module, ABC):
    """`forward` is the exported graph: it takes one grey picture, 1 x 1 x size x size, from 0 to 1."""

    outputs: ClassVar[tuple[str, ...]]
    backbone: nn.Module

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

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
