"""dbu-net: a U-Net with a second encoder on the edge map. At each level, both add a learned mix of the two."""

import re
from itertools import pairwise
from typing import Any, ClassVar

import torch
from torch import nn
from torch.nn import functional

from trainer.job import Design
from trainer.network import normalised
from trainer.papers.filters import EDGE_OPERATORS, edges
from trainer.segmenter import Outliner
from trainer.unet import convolution

LEVELS = 5


class DualBranchUNet(Outliner):
    choices: ClassVar[dict[str, tuple[Any, ...]]] = Outliner.choices | {"edges": (*EDGE_OPERATORS, "none")}

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        first = re.fullmatch(r"plain-([1-9]\d*)", design.backbone)
        if not first or design.size % 2 ** (LEVELS - 1):
            raise ValueError("dual-branch takes the backbone plain-N, for N first channels, and a size in steps of 16")
        widths = [int(first[1]) * 2**level for level in range(LEVELS)]
        count = 1 if self.option("edges") == "none" else 2
        self.encoder = nn.ModuleList(_Level(count, *pair) for pair in pairwise([1, *widths]))
        rising = list(pairwise(reversed(widths)))
        self.enlarge = nn.ModuleList(nn.ConvTranspose2d(below, width, 2, stride=2) for below, width in rising)
        self.decoder = nn.ModuleList(_two_convolutions(2 * width, width) for _, width in rising)
        self.head = nn.Conv2d(widths[0], 1, 1)
        # About a tenth of all pixels lie in a lesion. Starting there saves the first epochs.
        nn.init.constant_(self.head.get_parameter("bias"), -2.2)

    def logits(self, pictures: torch.Tensor) -> torch.Tensor:
        operator = self.option("edges")
        branches = [normalised(pictures), *([] if operator == "none" else [edges(pictures, operator)])]
        skips: list[torch.Tensor] = []
        for level in self.encoder:
            if skips:
                branches = [functional.dropout(functional.max_pool2d(each, 2), 0.2, self.training) for each in branches]
            branches, mix = level(branches)
            skips.append(mix)
        features = skips.pop()
        for enlarge, block in zip(self.enlarge, self.decoder, strict=True):
            features = block(torch.cat([enlarge(features), skips.pop()], 1))
        logits: torch.Tensor = self.head(features)
        return logits


class _Level(nn.Module):
    def __init__(self, count: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(_two_convolutions(inputs, outputs) for _ in range(count))
        if count > 1:
            self.shares = nn.Parameter(torch.ones(count))

    def forward(self, branches: list[torch.Tensor]) -> tuple[list[torch.Tensor], torch.Tensor]:
        maps = [block(each) for block, each in zip(self.blocks, branches, strict=True)]
        if len(maps) == 1:
            return maps, maps[0]
        mix = self.shares[0] * maps[0] + self.shares[1] * maps[1]
        return [each + mix for each in maps], mix


def _two_convolutions(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(convolution(inputs, outputs, kernel=3), convolution(outputs, outputs, kernel=3))
