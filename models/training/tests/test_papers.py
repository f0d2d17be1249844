import math
import os
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
import yaml
from scipy import ndimage
from skimage import filters as peer
from test_training import BACKBONE, sample

from trainer.architectures import build
from trainer.augment import Views
from trainer.export import export
from trainer.job import Design
from trainer.papers import filters
from trainer.papers.classical import CLASSICAL
from trainer.papers.filtered import Copy
from trainer.papers.saliency import Saliency

RECIPES = Path(__file__).parents[2] / "recipes"


def noise(seed):
    return torch.rand(1, 1, 24, 31, generator=torch.Generator().manual_seed(seed))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("operator", filters.EDGE_OPERATORS)
def test_edges_are_those_of_scikit_image(operator, seed):
    picture = noise(seed)
    theirs = getattr(peer, operator)(picture[0, 0].numpy())
    ours = filters.gradient(picture, operator)[0, 0].numpy()
    np.testing.assert_allclose(ours / ours.mean(), theirs / theirs.mean(), atol=1e-4)
    np.testing.assert_array_equal(filters.edges(picture, operator)[0, 0], theirs > theirs.mean())


@pytest.mark.parametrize("seed", range(3))
def test_the_mean_filter_is_scipys(seed):
    picture = noise(seed)
    theirs = ndimage.uniform_filter(picture[0, 0].numpy(), 3, mode="nearest")
    np.testing.assert_allclose(filters.mean_filtered(picture)[0, 0], theirs, atol=1e-6)


def test_one_step_of_diffusion_by_hand():
    flow = 0.2 * 0.1 * math.exp(-1)
    row = filters.diffused(torch.tensor([[[[0.0, 0.1, 1.0]]]]), steps=1)
    np.testing.assert_allclose(row[0, 0, 0], [flow, 0.1 - flow, 1], atol=1e-6)
    column = filters.diffused(torch.tensor([[[[0.0], [0.1], [1.0]]]]), steps=1)
    np.testing.assert_allclose(column[0, 0, :, 0], row[0, 0, 0])


@pytest.mark.parametrize("seed", range(3))
def test_diffusion_calms_speckle_and_keeps_an_edge_and_the_brightness(seed):
    clean = (torch.arange(31) > 15) * 0.6
    picture = clean + noise(seed) * 0.1
    smooth = filters.diffused(picture)
    assert (smooth - clean).std() < (picture - clean).std() / 3
    assert smooth.mean().item() == pytest.approx(picture.mean().item(), abs=1e-6)


def test_highlighting_and_fusion_by_hand():
    picture = torch.tensor([[[[0.2, 0.2, 0.5, 0.5]]]])
    outline = torch.tensor([[[[1.0, 1, 0, 0]]]])
    np.testing.assert_allclose(filters.highlighted(picture, outline, 0.5, 3)[0, 0, 0], [0.1, 0.1, 1, 1])
    sharp, stretched = [0.2, 0, 0.7, 0.5], [0.25, 0.25, 0.75, 0.75]
    np.testing.assert_allclose(filters.fused(picture, 1)[0, :, 0], [sharp, stretched, picture[0, 0, 0]], atol=1e-3)
    assert filters.fused(picture, 3)[:, :1].equal(picture)
    assert filters.fused(picture, 0).equal(picture.expand(1, 3, 1, 4))


@pytest.mark.parametrize("name", CLASSICAL)
def test_a_classical_classifier_scores_as_its_library_does(name):
    generator = torch.Generator().manual_seed(1)
    learned, unseen = torch.randn(2, 300, 7, generator=generator)
    classifier = CLASSICAL[name]()
    classifier.fit(learned, (learned[:, 0] + learned[:, 1] ** 2 + torch.randn(300, generator=generator) > 2).tolist())
    library = classifier.estimator
    if name == "rusboost":
        expected = (library.decision_function(unseen) + 2) / 4
    elif name.endswith("svm"):
        expected = 1 / (1 + np.exp(-library.decision_function(unseen)))
    else:
        expected = library.predict_proba(unseen)[:, 1]
    assert expected.std() > 0.05
    np.testing.assert_allclose(classifier(unseen), expected, atol=1e-4)


def test_a_texture_that_was_never_seen_is_salient():
    torch.manual_seed(0)
    usual = filters.mean_filtered(torch.rand(40, 1, 64, 64))
    saliency = Saliency()
    saliency.fit(usual)
    inside = torch.ones(1, 1, 64, 64)
    assert saliency(torch.rand(1, 1, 64, 64), inside).mean() > 3 * saliency(usual[:1], inside).mean()


def test_copies_of_the_smaller_class_balance_the_larger():
    examples = build(Design("filtered", "test_vit", 64), False).examples([sample(2)] * 3 + [sample(1, True)] * 2)
    assert [each[0].malignant for each in examples].count(True) == 6 == len(examples) / 2
    assert [each[0].malignant for each in examples if isinstance(each, Copy)] == [True] * 4


def test_a_box_view_is_filled_by_the_lesion_and_a_crop_is_not():
    assert Views(32, view="BOX").unvaried(sample(), 1)[1].mean() == 1
    assert Views(32).unvaried(sample(), 1)[1].mean() == pytest.approx(40 / 50, abs=0.03)


def test_the_masked_classifier_is_blind_outside_the_outline():
    classifier = build(Design("masked", "test_vit", 32), False).eval()
    picture, other = torch.rand(2, 1, 1, 32, 32)
    outline = (torch.arange(32) > 15).float().expand(1, 1, 32, 32)
    verdict = classifier(picture, outline)[0]
    assert classifier(torch.where(outline > 0, picture, other), outline)[0].equal(verdict)
    assert not classifier(other, outline)[0].equal(verdict)


def test_the_heat_map_adds_up_to_the_verdict():
    classifier = build(Design("rgb-fusion", BACKBONE, 64, {"fusion": False}), False)
    probabilities, evidence = classifier(torch.rand(1, 1, 64, 64), torch.ones(1, 1, 64, 64))
    torch.testing.assert_close(evidence.mean().sigmoid(), probabilities[0, 2])


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match="no option edges: canny"):
        build(Design("dual-branch", "plain-4", 64, {"edges": "canny"}), False)


def as_published():
    for file in sorted(RECIPES.glob("*.yaml")):
        for stage in yaml.safe_load(file.read_text()).values():
            for network in stage["networks"] if isinstance(stage, dict) and "paperSize" in stage else []:
                backbone = network.get("paper", network)["backbone"]
                design = Design(network["architecture"], backbone, stage["paperSize"], network.get("options", {}))
                yield pytest.param(design, id=f"{file.stem}-{backbone}")


@pytest.mark.skipif("FULL_SIZE" not in os.environ, reason="takes minutes and gigabytes: set FULL_SIZE=1")
@pytest.mark.parametrize("design", list(as_published()))
def test_each_network_builds_exports_and_runs_at_its_papers_size(design, tmp_path):
    network = build(design, pretrained=False).eval()
    picture = torch.rand(1, 1, design.size, design.size)
    with torch.no_grad():
        network.finish([sample(1, malignant) for malignant in (True, False, False)], Views(design.size, 1.5))
    export(network, picture, tmp_path / "network.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "network.onnx")
    outputs = session.run(None, {name: picture.numpy() for name in network.inputs})
    assert len(outputs) == len(network.outputs)
    assert all(each.size and np.isfinite(each).all() for each in outputs)
    print(f"{sum(each.numel() for each in network.parameters()) / 1e6:.0f} M parameters")
