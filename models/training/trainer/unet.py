"""A U-Net on a pretrained encoder, and the loss for its outlines."""

import torch
from torch import nn
from torch.nn import functional
from torchvision.ops import sigmoid_focal_loss

from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised

DECODER_WIDTHS = (96, 48, 32)


class UNet(Network):
    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, features_only=True, out_indices=(-4, -3, -2, -1))
        self.widths: list[int] = backbone.feature_info.channels()
        deepest, *skips = reversed(self.widths)
        self.bridge = convolution(deepest, DECODER_WIDTHS[0], kernel=1)
        self.decoder = nn.ModuleList(
            nn.Sequential(convolution(below + skip, width, kernel=1), convolution(width, width, kernel=3))
            for below, skip, width in zip((DECODER_WIDTHS[0], *DECODER_WIDTHS), skips, DECODER_WIDTHS, strict=False)
        )
        # Each cell of the last map, at a quarter of the size, predicts four pixels at half the size.
        self.head = nn.Sequential(nn.Conv2d(DECODER_WIDTHS[-1], 4, 3, padding=1), nn.PixelShuffle(2))

    def encode(self, pictures: torch.Tensor) -> list[torch.Tensor]:
        return list(self.backbone(normalised(pictures)))

    def decode(self, encoded: list[torch.Tensor]) -> torch.Tensor:
        """Each pixel's log odds of lying in a lesion."""
        *skips, deepest = encoded
        features = self.bridge(deepest)
        for block, skip in zip(self.decoder, reversed(skips), strict=True):
            features = block(torch.cat([_resized(features, int(skip.shape[-1])), skip], 1))
        return _resized(self.head(features), self.design.size)


def outline_loss(logits: torch.Tensor, truth: torch.Tensor, focal: bool = False) -> torch.Tensor:
    """Cross-entropy or its focal form, plus the Dice error of each picture that has a lesion."""
    overlap, total = (logits.sigmoid() * truth).sum((1, 2, 3)), (logits.sigmoid() + truth).sum((1, 2, 3))
    errors = (1 - (2 * overlap + 1) / (total + 1)) * truth.amax((1, 2, 3))
    pixels = sigmoid_focal_loss if focal else functional.binary_cross_entropy_with_logits
    loss: torch.Tensor = pixels(logits, truth, reduction="mean") + errors.mean()
    return loss


def convolution(inputs: int, outputs: int, kernel: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2 * dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


def _resized(features: torch.Tensor, side: int) -> torch.Tensor:
    return functional.interpolate(features, size=(side, side), mode="bilinear")
