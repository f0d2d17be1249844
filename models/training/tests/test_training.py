import random
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image

from trainer import loop
from trainer.architectures import ARCHITECTURES, build
from trainer.augment import crop_view, whole_view
from trainer.classifier import BENIGN, MALIGNANT, NO_LESION
from trainer.export import export, restore
from trainer.job import Design, Job
from trainer.samples import Sample

BACKBONE = "mobilenetv4_conv_small_050"


def sample(lesions=1, malignant=False):
    outlines = np.zeros((120, 160), np.uint8)
    for number in range(1, lesions + 1):
        outlines[30:70, 60 * number - 50 : 60 * number] = number
    picture = np.where(outlines > 0, 0, np.random.default_rng(lesions).integers(150, 200, outlines.shape))
    return Sample(
        Image.fromarray(picture.astype(np.uint8)), Image.fromarray(outlines), malignant, [(100, 80, 140, 110)]
    )


SAMPLES = [sample(0), sample(1), sample(2), sample(1, malignant=True)]


def job_for(architecture, folder, epochs=2):
    design = Design(architecture, BACKBONE, 64)
    return Job(design, 1.5, epochs, 2, 1e-3, 1, False, folder, folder / "checkpoint", folder / "network.onnx")


def trained(job):
    torch.manual_seed(0)
    network = build(job.design, pretrained=False)
    loop.train(network, SAMPLES, job)
    return network


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_exported_graph_computes_what_pytorch_does(architecture, tmp_path):
    job = job_for(architecture, tmp_path)
    network = trained(job)
    export(network, torch.rand(1, 1, 64, 64), job.output)
    picture = whole_view(SAMPLES[1], 64)[0][None]

    actual = onnxruntime.InferenceSession(job.output).run(list(network.outputs), {"picture": picture.numpy()})

    restored = restore(job.output)
    torch.testing.assert_close(list(restored.parameters()), list(network.parameters()), rtol=1e-3, atol=1e-6)
    with torch.no_grad():
        for theirs, ours in zip(actual, restored(picture), strict=True):
            assert theirs.size > 0
            np.testing.assert_allclose(theirs[0], ours[0], atol=1e-3)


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
    for picture, outlines in (whole_view(SAMPLES[2], 64), crop_view(SAMPLES[2], (10, 30, 60, 70), 1.5, 64, 0.2)):
        assert picture[0][outlines > 0].median() < 0.1 < picture[0][outlines == 0].quantile(0.75)


def test_a_malignant_label_speaks_of_the_first_lesion_only():
    classifier = build(Design("classifier", BACKBONE, 64), pretrained=False)
    examples = classifier.examples([sample(2, malignant=True), sample(2)])
    assert [label for _, _, label in examples] == [NO_LESION, MALIGNANT, NO_LESION, BENIGN, BENIGN]
