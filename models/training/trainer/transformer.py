"""A classifier on the lower half of a vision transformer. The upper half knows objects, and does worse on tissue."""

import torch
from torch import nn

from trainer.classifier import Classifier
from trainer.job import Design
from trainer.network import grey_backbone, normalised

FROZEN_BLOCKS = 2


class TransformerClassifier(Classifier):
    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(
            design, pretrained, num_classes=0, img_size=design.size, drop_path_rate=0.2
        )
        backbone.blocks = backbone.blocks[: len(backbone.blocks) // 2]
        backbone.requires_grad_(False).blocks[FROZEN_BLOCKS:].requires_grad_(True)
        self.head = nn.Sequential(nn.BatchNorm1d(3 * backbone.embed_dim), nn.Linear(3 * backbone.embed_dim, 3))
        nn.init.zeros_(self.head.get_parameter("1.weight"))
        self.register_buffer("reading", torch.zeros(3 * backbone.embed_dim + 1, 2))
        self.side, self.tokens = backbone.patch_embed.grid_size[0], backbone.forward_features

    def features(self, pictures: torch.Tensor) -> torch.Tensor:
        tokens = self.tokens(normalised(pictures))
        patches = tokens[:, -(self.side**2) :].unflatten(1, (self.side, self.side))
        lesion = slice(self.side // 4, self.side - self.side // 4)
        pooled = [tokens[:, 0], patches[:, lesion, lesion].mean((1, 2)), patches.mean((1, 2))]
        return torch.cat(pooled, 1)

    def logits(self, features: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(features)
        return logits
