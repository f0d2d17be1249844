"""Auto-crop: torchvision's Mask R-CNN, cut down to run on two cores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor, TwoMLPHead
from torchvision.models.detection.image_list import ImageList
from torchvision.models.detection.mask_rcnn import MaskRCNNHeads, MaskRCNNPredictor
from torchvision.ops import FeaturePyramidNetwork, MultiScaleRoIAlign

from trainer.augment import Views
from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised
from trainer.samples import Sample, boxes_of

CHANNELS = 64
STRIDES = (8, 16, 32)
LEVELS = [str(stride) for stride in STRIDES]

Named = dict[str, torch.Tensor]


class Detector(Network):
    outputs = ("boxes", "scores", "masks")

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, features_only=True, out_indices=(-3, -2, -1))
        widths = backbone.feature_info.channels()
        self.norms = nn.ModuleList(nn.GroupNorm(1, width) for width in widths)
        self.pyramid = FeaturePyramidNetwork(widths, CHANNELS)
        heads = _mask_rcnn()
        self.rpn, self.roi_heads = heads.rpn, heads.roi_heads

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        found = self._run(picture, None)[0][0]
        return found["boxes"] / self.design.size, found["scores"], found["masks"]

    def examples(self, samples: list[Sample]) -> Sequence[Sample]:
        return samples

    def loss(self, batch: list[Sample], views: Views) -> torch.Tensor:
        pictures, outlines = zip(*(views.whole(sample) for sample in batch), strict=True)
        targets = [target(each, self.device) for each in outlines]
        losses = self._run(torch.stack(pictures).to(self.device), targets)[1]
        return torch.stack(list(losses.values())).sum()

    def _run(self, pictures: torch.Tensor, targets: list[Named] | None) -> tuple[list[Named], Named]:
        maps = zip(LEVELS, self.norms, self.backbone(normalised(pictures)), strict=True)
        return detect(self, pictures, self.pyramid({level: norm(feature) for level, norm, feature in maps}), targets)


def detect(
    network: Any, pictures: torch.Tensor, features: Named, targets: list[Named] | None
) -> tuple[list[Named], Named]:
    """What a network's `rpn` and `roi_heads` find in its features, or their losses."""
    # Java sizes the picture and places the masks, so torchvision's own transform is left out.
    images = ImageList(pictures, [(network.design.size, network.design.size)] * len(pictures))
    proposals, proposal_losses = network.rpn(images, features, targets)
    found, head_losses = network.roi_heads(features, proposals, images.image_sizes, targets)
    return found, proposal_losses | head_losses


def _mask_rcnn() -> MaskRCNN:
    features = nn.Module()
    features.out_channels = CHANNELS  # type: ignore[assignment]
    return MaskRCNN(
        features,
        rpn_anchor_generator=AnchorGenerator(((16, 28), (44, 68), (104, 160)), ((0.45, 0.75, 1.25),) * len(STRIDES)),
        rpn_pre_nms_top_n_train=100,
        rpn_post_nms_top_n_train=48,
        rpn_pre_nms_top_n_test=50,
        rpn_post_nms_top_n_test=24,
        rpn_fg_iou_thresh=0.6,
        rpn_batch_size_per_image=96,
        box_roi_pool=MultiScaleRoIAlign(LEVELS, 7, 2, canonical_scale=64, canonical_level=4),
        box_head=TwoMLPHead(CHANNELS * 7 * 7, 256),
        box_predictor=FastRCNNPredictor(256, 2),
        box_batch_size_per_image=24,
        box_score_thresh=0.0,
        box_nms_thresh=0.3,
        box_detections_per_img=8,
        mask_roi_pool=MultiScaleRoIAlign(LEVELS[:1], 14, 1),
        mask_head=MaskRCNNHeads(CHANNELS, (32, 32), 1),
        mask_predictor=MaskRCNNPredictor(32, 16, 2),
    )


def target(outlines: np.ndarray, device: torch.device) -> Named:
    boxes = boxes_of(outlines)
    return {
        "boxes": torch.tensor(list(boxes.values()), dtype=torch.float32, device=device).reshape(-1, 4),
        "labels": torch.ones(len(boxes), dtype=torch.int64, device=device),
        "masks": torch.from_numpy(outlines[None] == np.array(list(boxes)).reshape(-1, 1, 1)).to(device, torch.uint8),
    }
