import random
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from PIL import Image

from trainer import loop
from trainer.annotations import with_measurements, without_annotations
from trainer.architectures import ARCHITECTURES, build
from trainer.augment import Views, levels
from trainer.classifier import BENIGN, MALIGNANT, NO_LESION
from trainer.encoder import Encoder
from trainer.export import export, restore
from trainer.heads.head import Head
from trainer.integers import in_integers
from trainer.job import Design, Job
from trainer.samples import Sample

BACKBONE = "mobilenetv4_conv_small_050"
BACKBONES = {"transformer": "test_vit", "masked": "test_vit", "filtered": "test_vit", "dual-branch": "plain-4"}
VIEWS = Views(64, 1.5, other_scanners=0.5)


def sample(lesions=1, malignant=False):
    outlines = np.zeros((120, 160), np.uint8)
    for number in range(1, lesions + 1):
        outlines[30:70, 60 * number - 50 : 60 * number] = number
    picture = np.where(outlines > 0, 0, np.random.default_rng(lesions).integers(150, 200, outlines.shape))
    return Sample(
        Image.fromarray(picture.astype(np.uint8)), Image.fromarray(outlines), malignant, [(100, 80, 140, 110)], []
    )


SAMPLES = [sample(0), sample(1), sample(2), sample(1, malignant=True)]


def job_for(architecture, folder, epochs=2):
    design = Design(architecture, BACKBONES.get(architecture, BACKBONE), 64)
    epochs = 0 if architecture == "ica-fusion" else epochs
    return Job(design, VIEWS, epochs, 2, 1e-3, 1, False, None, folder, folder / "checkpoint", folder / "network.onnx")


def trained(job):
    torch.manual_seed(0)
    network = build(job.design, pretrained=False)
    loop.train(network, SAMPLES, job)
    with torch.no_grad():
        network.eval().finish(SAMPLES, job.views)
    return network


@pytest.mark.parametrize(
    "architecture", [name for name, kind in ARCHITECTURES.items() if not issubclass(kind, Encoder | Head)]
)
def test_the_exported_graph_computes_what_pytorch_does(architecture, tmp_path):
    job = job_for(architecture, tmp_path)
    network = trained(job)
    export(network, torch.rand(1, 1, 64, 64), job.output)
    inputs = [each[None] for each in replace(VIEWS, view="WHOLE").of_lesion(SAMPLES[1], 1, 0)][: len(network.inputs)]

    feed = {name: each.numpy() for name, each in zip(network.inputs, inputs, strict=True)}
    actual = onnxruntime.InferenceSession(job.output).run(list(network.outputs), feed)

    restored = restore(job.output)
    for stored, exact in zip(restored.parameters(), network.parameters(), strict=True):
        assert (stored - exact).abs().max() <= exact.abs().max() / 250 + 1e-6, "more than half a step of a byte"
    with torch.no_grad():
        for theirs, ours in zip(actual, restored(*inputs), strict=True):
            assert theirs.size > 0
            np.testing.assert_allclose(theirs[0], ours[0], atol=1e-3)
    if network.batches:
        three = {name: np.concatenate([each * 0, each, each / 2]) for name, each in feed.items()}
        for together, alone in zip(onnxruntime.InferenceSession(job.output).run(None, three), actual, strict=True):
            assert len(together) == 3
            np.testing.assert_allclose(together[1], alone[0], atol=1e-4)


@pytest.mark.parametrize(
    ("architecture", "backbone"), [("transformer", "vit_tiny_patch16_224"), ("u-net", "convnext_atto")]
)
def test_a_graph_in_integers_stays_close_to_its_floats(architecture, backbone, tmp_path):
    torch.manual_seed(0)
    network = build(Design(architecture, backbone, 64), pretrained=False)
    picture = VIEWS.whole(SAMPLES[1])[0][None]
    export(network, picture, tmp_path / "floats.onnx")
    integers = in_integers(onnx.load(tmp_path / "floats.onnx"))

    exact, rounded = (
        onnxruntime.InferenceSession(each).run(None, {"picture": picture.numpy()})[0]
        for each in (tmp_path / "floats.onnx", integers.SerializeToString())
    )
    assert sum(node.op_type == "DynamicQuantizeMatMul" for node in integers.graph.node) > 10
    np.testing.assert_allclose(rounded, exact, atol=0.02)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    unbroken = job_for("classifier", tmp_path, epochs=3)
    broken = replace(unbroken, checkpoint=tmp_path / "broken")
    save = loop._save

    def save_and_die(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "_save", save_and_die)
        trained(broken)

    torch.testing.assert_close(trained(broken).state_dict(), trained(unbroken).state_dict())


@pytest.mark.parametrize("seed", range(20))
def test_outlines_follow_their_picture_through_augmentation(seed):
    random.seed(seed)
    for picture, outlines in (VIEWS.whole(SAMPLES[2]), VIEWS.crop(SAMPLES[2], (10, 30, 60, 70), 0.2)):
        assert picture[0][outlines > 0].median() < picture[0][outlines == 0].quantile(0.9) / 2


def test_a_continued_network_starts_from_the_earlier_round(tmp_path):
    earlier = job_for("classifier", tmp_path)
    weights = list(trained(earlier).parameters())
    standstill = replace(earlier, start=earlier.checkpoint, checkpoint=tmp_path / "next", learning_rate=0)
    torch.testing.assert_close(list(trained(standstill).parameters()), weights)


@pytest.mark.parametrize("seed", range(10))
def test_calipers_are_erased_and_the_tissue_stays(seed):
    random.seed(seed)
    tissue = Image.fromarray(np.random.default_rng(seed).integers(40, 70, (300, 400), np.uint8))
    measured = with_measurements(tissue, [(100, 80, 300, 200)]).point(lambda level: 230 if level > 160 else level)
    assert (np.array(without_annotations(measured)) > 160).sum() < (np.array(measured) > 160).sum() / 3
    assert without_annotations(tissue).tobytes() == tissue.tobytes()


def test_appearance_follows_the_readings_and_is_silent_without_them():
    random.seed(0)
    torch.manual_seed(0)
    classifier = build(Design("transformer", "test_vit", 64), pretrained=False).eval()
    dark = replace(sample(), appearance=[True, False])
    bright = replace(dark, picture=dark.picture.point(lambda level: 255 - level), appearance=[False, True])

    def votes(each):
        return classifier(levels(each.picture.crop((0, 12, 72, 87)).resize((64, 64)))[None])[1].sign().tolist()

    with torch.no_grad():
        classifier.finish([dark, bright], VIEWS)
        assert votes(dark) == [[0, 0]]
        classifier.finish([dark, bright] * 25, VIEWS)
        assert (votes(dark), votes(bright)) == ([[1, -1]], [[-1, 1]])


def test_a_malignant_label_speaks_of_the_first_lesion_only():
    classifier = build(Design("classifier", BACKBONE, 64), pretrained=False)
    examples = classifier.examples([sample(2, malignant=True), sample(2)])
    assert [label for _, _, label in examples] == [NO_LESION, MALIGNANT, NO_LESION, BENIGN, BENIGN]
