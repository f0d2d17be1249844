"""A second opinion on the whole picture: where lesions lie, which look malignant, and how strange it all is."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from trainer.augment import Views
from trainer.job import Design
from trainer.samples import Sample
from trainer.strangeness import Strangeness
from trainer.unet import UNet, outline_loss


class Surveyor(UNet):
    outputs = ("mask", "malignancy", "strangeness")
    batches = True

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design, pretrained)
        *_, middle, deepest = self.widths
        self.strangeness = Strangeness(sum(self.widths[:-1]))
        self.judge = nn.Sequential(
            nn.GroupNorm(1, middle + deepest), nn.Conv2d(middle + deepest, 96, 1), nn.GELU(), nn.Conv2d(96, 2, 1)
        )

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        encoded = self.encode(picture)
        return self.decode(encoded).sigmoid(), self._judged(encoded)[0], self.strangeness(_texture(encoded))

    def examples(self, samples: list[Sample]) -> Sequence[Sample]:
        return samples

    def loss(self, batch: list[Sample], views: Views) -> torch.Tensor:
        pictures, outlines = zip(*(views.whole(sample) for sample in batch), strict=True)
        numbered = torch.from_numpy(np.stack(outlines))[:, None].to(self.device)
        encoded = self.encode(torch.stack(pictures).to(self.device))
        malignancy, presence = self._judged(encoded)
        lesions = (numbered > 0).float()
        present = lesions.amax((1, 2, 3))
        return (
            outline_loss(self.decode(encoded), lesions)
            + 0.3 * malignancy_loss(malignancy, numbered, batch)
            + 0.3 * functional.binary_cross_entropy_with_logits(presence, present)
        )

    def finish(self, samples: list[Sample], views: Views) -> None:
        """On varied views, so that another scanner's picture is no stranger."""
        pictures = (views.whole(sample)[0][None].to(self.device) for sample in samples)
        self.strangeness.fit(torch.cat([_texture(self.encode(picture)) for picture in pictures]))

    def _judged(self, encoded: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
        """Log odds: of malignant against benign at each place; and, only to help training, of any lesion at all."""
        *_, middle, deepest = encoded
        maps = self.judge(torch.cat([middle, functional.interpolate(deepest, scale_factor=2, mode="bilinear")], 1))
        return maps[:, :1], maps[:, 1].flatten(1).logsumexp(1) - 4


def malignancy_loss(malignancy: torch.Tensor, numbered: torch.Tensor, batch: list[Sample]) -> torch.Tensor:
    """Of the map's mean over each picture's first lesion, which is the one that the label speaks of."""
    cover = functional.adaptive_avg_pool2d((numbered == 1).float(), malignancy.shape[-1])
    log_odds = (malignancy * cover).sum((1, 2, 3)) / cover.sum((1, 2, 3)).clamp(min=1e-6)
    labels = log_odds.new_tensor([0.95 if sample.malignant else 0.05 for sample in batch])
    return functional.binary_cross_entropy_with_logits(log_odds, labels, weight=(cover.amax((1, 2, 3)) > 0).float())


def _texture(encoded: list[torch.Tensor]) -> torch.Tensor:
    """The deepest map is left out: it tells lesions apart, and takes a radiograph for one more breast."""
    return torch.cat([each.mean((2, 3)) for each in encoded[:-1]], 1)
