"""cnn-vit-caf's classifier: a vision transformer or an MLP-Mixer on the lesion alone, black outside its outline."""

import torch
from torch import nn

from trainer.augment import Views
from trainer.job import Design
from trainer.network import grey_backbone, normalised
from trainer.papers.diagnosis import Diagnosis, Lesion, diagnosis_loss, probabilities

HIDDEN = 11


class MaskedClassifier(Diagnosis):
    inputs = ("picture", "outline")

    def __init__(self, design: Design, pretrained: bool) -> None:
        super().__init__(design)
        self.backbone = backbone = grey_backbone(design, pretrained, num_classes=0, img_size=design.size)
        self.head = nn.Sequential(
            nn.BatchNorm1d(backbone.num_features),
            nn.Dropout(0.6),
            nn.Linear(backbone.num_features, HIDDEN),
            nn.GELU(),
            nn.BatchNorm1d(HIDDEN),
            nn.Linear(HIDDEN, 1),
        )

    def forward(self, picture: torch.Tensor, outline: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (probabilities(self._log_odds(picture, outline).sigmoid()),)

    def loss(self, batch: list[Lesion], views: Views) -> torch.Tensor:
        pictures, outlines = self.stacked(views.of_lesion(*each, jitter=0.08) for each in batch)
        return diagnosis_loss(self._log_odds(pictures, outlines), batch)

    def _log_odds(self, pictures: torch.Tensor, outlines: torch.Tensor) -> torch.Tensor:
        log_odds: torch.Tensor = self.head(self.backbone(normalised(pictures * outlines)))[:, 0]
        return log_odds
