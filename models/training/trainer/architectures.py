"""The names that a recipe may give as a network's architecture."""

from collections.abc import Callable

from trainer.classifier import Classifier
from trainer.detector import Detector
from trainer.job import Design
from trainer.network import Network
from trainer.segmenter import Segmenter

ARCHITECTURES: dict[str, Callable[[Design, bool], Network]] = {
    "mask-rcnn": Detector,
    "u-net": Segmenter,
    "classifier": Classifier,
}


def build(design: Design, pretrained: bool) -> Network:
    if design.architecture not in ARCHITECTURES:
        raise ValueError(f"unknown architecture '{design.architecture}': choose from {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[design.architecture](design, pretrained)
