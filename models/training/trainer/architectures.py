"""The names that a recipe may give as a network's architecture."""

from collections.abc import Callable

from trainer.classifier import ConvolutionalClassifier
from trainer.detector import Detector
from trainer.job import Design
from trainer.network import Network
from trainer.segmenter import Segmenter
from trainer.surveyor import Surveyor
from trainer.transformer import TransformerClassifier

ARCHITECTURES: dict[str, Callable[[Design, bool], Network]] = {
    "mask-rcnn": Detector,
    "surveyor": Surveyor,
    "u-net": Segmenter,
    "classifier": ConvolutionalClassifier,
    "transformer": TransformerClassifier,
}


def build(design: Design, pretrained: bool) -> Network:
    if design.architecture not in ARCHITECTURES:
        raise ValueError(f"unknown architecture '{design.architecture}': choose from {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[design.architecture](design, pretrained)
