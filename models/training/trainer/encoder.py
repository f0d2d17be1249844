"""The lower two thirds of a pretrained vision transformer, never trained. The top knows objects, and not tissue."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional

from trainer.augment import Views
from trainer.job import Design
from trainer.network import Network, grey_backbone, normalised
from trainer.samples import Sample

TAPS = 3


class Encoder(Network):
    """Takes any whole number of patches. Gives batch x rows x columns x the tokens of three depths, side by side."""

    outputs = ("tokens",)
    batches = True
    any_size = True

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=0, img_size=design.size)
        if getattr(backbone, "no_embed_class", True) or backbone.num_prefix_tokens != 1:
            raise ValueError(f"an encoder needs a plain vision transformer with a class token, not {design.backbone}")
        self.taps = [max(1, len(backbone.blocks) * sixths // 6) for sixths in range(2, 2 + TAPS)]
        backbone.blocks, backbone.norm = backbone.blocks[: self.taps[-1]], torch.nn.Identity()
        self.patch: int = backbone.patch_embed.patch_size[0]
        self.width: int = TAPS * backbone.embed_dim

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        backbone: Any = self.backbone
        patches = backbone.patch_embed.proj(normalised(picture))
        batch, width, rows, columns = patches.shape
        places = backbone.pos_embed[:, 1:].reshape(1, *backbone.patch_embed.grid_size, -1).permute(0, 3, 1, 2)
        patches = patches + functional.interpolate(places, (rows, columns), mode="bilinear")
        whole = (backbone.cls_token + backbone.pos_embed[:, :1]).expand(batch, -1, -1)
        depths = [torch.cat([whole, patches.flatten(2).transpose(1, 2)], 1)]
        for block in backbone.blocks:
            depths.append(block(depths[-1]))
        tapped = torch.cat([_standardised(depths[tap][:, 1:]) for tap in self.taps], 2)
        return (tapped.reshape(batch, rows, columns, TAPS * width),)

    def examples(self, samples: list[Sample]) -> Sequence[Sample]:
        return samples

    def loss(self, batch: list[Sample], views: Views) -> torch.Tensor:
        raise ValueError("the encoder is frozen, and takes 0 epochs")


def _standardised(tokens: torch.Tensor) -> torch.Tensor:
    centred = tokens - tokens.mean(-1, keepdim=True)
    return centred * ((centred * centred).mean(-1, keepdim=True) + 1e-5).rsqrt()
