"""The names that a recipe may give as a network's architecture."""

from collections.abc import Callable

from trainer.classifier import ConvolutionalClassifier
from trainer.detector import Detector
from trainer.encoder import Encoder
from trainer.heads.detector import DetectorHead
from trainer.heads.judge import Judge
from trainer.heads.segmenter import SegmenterHead
from trainer.job import Design
from trainer.network import Network
from trainer.papers.attention_fusion import AttentionFusion
from trainer.papers.dual_branch import DualBranchUNet
from trainer.papers.filtered import FilteredClassifier
from trainer.papers.ica_fusion import IcaFusion
from trainer.papers.masked import MaskedClassifier
from trainer.papers.rgb_fusion import RgbFusion
from trainer.segmenter import Segmenter
from trainer.surveyor import Surveyor
from trainer.transformer import TransformerClassifier

ARCHITECTURES: dict[str, Callable[[Design, bool], Network]] = {
    "encoder": Encoder,
    "mask-rcnn-head": DetectorHead,
    "u-net-head": SegmenterHead,
    "judge": Judge,
    "mask-rcnn": Detector,
    "surveyor": Surveyor,
    "u-net": Segmenter,
    "classifier": ConvolutionalClassifier,
    "transformer": TransformerClassifier,
    "attention-fusion": AttentionFusion,
    "dual-branch": DualBranchUNet,
    "masked": MaskedClassifier,
    "filtered": FilteredClassifier,
    "ica-fusion": IcaFusion,
    "rgb-fusion": RgbFusion,
}


def build(design: Design, pretrained: bool) -> Network:
    if design.architecture not in ARCHITECTURES:
        raise ValueError(f"unknown architecture '{design.architecture}': choose from {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[design.architecture](design, pretrained)
