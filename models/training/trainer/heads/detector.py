"""Auto-crop: Mask R-CNN on the encoder's tokens. Its neck also surveys the whole picture, as a second opinion."""

import random
from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor, TwoMLPHead
from torchvision.models.detection.mask_rcnn import MaskRCNNHeads, MaskRCNNPredictor
from torchvision.ops import MultiScaleRoIAlign

from trainer.augment import Views
from trainer.detector import detect, target
from trainer.encoder import TAPS
from trainer.heads.head import COARSE, MIDDLE, Head, Neck
from trainer.heads.sights import Sight, in_any_order
from trainer.job import Design
from trainer.samples import Sample
from trainer.strangeness import Strangeness
from trainer.surveyor import malignancy_loss
from trainer.unet import outline_loss

LEVEL = "middle"


class DetectorHead(Head):
    outputs = ("boxes", "scores", "masks", "mask", "malignancy", "strangeness")

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design, pretrained)
        self.neck = Neck(self.side, self.width)
        heads = _mask_rcnn(design.size)
        self.rpn, self.roi_heads = heads.rpn, heads.roi_heads
        self.lesions = nn.Sequential(nn.Conv2d(MIDDLE, 4, 1), nn.PixelShuffle(2))
        self.malignancy = nn.Conv2d(COARSE, 1, 1)
        self.strangeness = Strangeness(self.width // TAPS)

    def forward(self, picture: torch.Tensor, tokens: torch.Tensor) -> tuple[torch.Tensor, ...]:
        coarse, middle, _ = self.neck(picture, tokens)
        found = detect(self, picture, {LEVEL: middle}, None)[0][0]
        survey = self.lesions(middle).sigmoid(), self.malignancy(coarse), self.strangeness(self._texture(tokens))
        return found["boxes"] / self.design.size, found["scores"], found["masks"], *survey

    def examples(self, samples: list[Sample]) -> Sequence[Sample]:
        for sample, view in in_any_order(samples, self.job.altered_views):
            self.sights.whole(sample, view, self.design.size)
        return samples

    def loss(self, batch: list[Sample], views: Views) -> torch.Tensor:
        seen = self._any_view(batch)
        coarse, middle, _ = self.neck(seen.picture, seen.tokens)
        targets = [target(outlines[0], self.device) for outlines in seen.outlines.cpu().numpy()]
        lesions = self.lesions(middle)
        return (
            torch.stack(list(detect(self, seen.picture, {LEVEL: middle}, targets)[1].values())).sum()
            + outline_loss(lesions, functional.adaptive_avg_pool2d((seen.outlines > 0).float(), lesions.shape[-1]))
            + 0.3 * malignancy_loss(self.malignancy(coarse), seen.outlines, batch)
        )

    def finish(self, samples: list[Sample], views: Views) -> None:
        """On altered views, so that another scanner's picture is no stranger."""
        self.strangeness.fit(torch.cat([self._texture(self._any_view([each] * 3).tokens) for each in samples]))

    def _any_view(self, batch: list[Sample]) -> Sight:
        views = self.job.altered_views
        return Sight.of(
            (self.sights.whole(each, random.randrange(views), self.design.size) for each in batch), self.device
        )

    def _texture(self, tokens: torch.Tensor) -> torch.Tensor:
        return tokens.mean((1, 2))[:, : self.width // TAPS]


def _mask_rcnn(size: int) -> MaskRCNN:
    features = nn.Module()
    features.out_channels = MIDDLE  # type: ignore[assignment]
    anchors = tuple(share * size for share in (0.07, 0.13, 0.235, 0.41, 0.66))
    return MaskRCNN(
        features,
        rpn_anchor_generator=AnchorGenerator((anchors,), ((0.45, 0.75, 1.25),)),
        rpn_pre_nms_top_n_train=150,
        rpn_post_nms_top_n_train=24,
        rpn_pre_nms_top_n_test=300,
        rpn_post_nms_top_n_test=32,
        rpn_nms_thresh=0.6,
        rpn_fg_iou_thresh=0.55,
        box_roi_pool=MultiScaleRoIAlign([LEVEL], 5, 2),
        box_head=TwoMLPHead(MIDDLE * 5 * 5, 128),
        box_predictor=FastRCNNPredictor(128, 2),
        box_batch_size_per_image=24,
        box_score_thresh=0.0,
        box_nms_thresh=0.3,
        box_detections_per_img=6,
        mask_roi_pool=MultiScaleRoIAlign([LEVEL], 10, 1),
        mask_head=MaskRCNNHeads(MIDDLE, (16,), 1),
        mask_predictor=MaskRCNNPredictor(16, 8, 2),
    )
