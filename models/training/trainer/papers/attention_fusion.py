"""cnn-vit-caf's segmenter: a convolutional and a transformer encoder, joined by channel attention."""

from typing import Any, ClassVar

import torch
from timm.models.vision_transformer import VisionTransformer
from torch import nn

from trainer.job import Design
from trainer.network import normalised
from trainer.segmenter import Segmenter

PATCH = 32
"""The stride of the convolutional encoder's deepest map, so that both give the same grid."""
SQUEEZE = 8


class AttentionFusion(Segmenter):
    choices: ClassVar[dict[str, tuple[Any, ...]]] = Segmenter.choices | {"attention": (True, False)}

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design, pretrained)
        width = self.widths[-1]
        self.transformer = VisionTransformer(
            design.size, PATCH, 1, 0, "", embed_dim=width, depth=4, num_heads=4, class_token=False
        )
        self.adjust = nn.Conv2d(width, width, 1)
        if self.option("attention"):
            self.local_attention, self.global_attention = _channel_attention(width), _channel_attention(width)

    def encode(self, pictures: torch.Tensor) -> list[torch.Tensor]:
        *skips, deepest = super().encode(pictures)
        local = self.adjust(deepest)
        tokens = self.transformer(normalised(pictures)).transpose(1, 2).reshape(local.shape)
        if not self.option("attention"):
            return [*skips, local + tokens]
        return [*skips, local * self.global_attention(tokens) + tokens * self.local_attention(local)]


def _channel_attention(width: int) -> nn.Module:
    return nn.Sequential(
        nn.AdaptiveAvgPool2d(1),
        nn.Conv2d(width, width // SQUEEZE, 1),
        nn.ReLU(),
        nn.Conv2d(width // SQUEEZE, width, 1),
        nn.Sigmoid(),
    )
