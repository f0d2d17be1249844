import inspect
import random
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image

from trainer import annotations, samples, scanners
from trainer.__main__ import run
from trainer.augment import Views
from trainer.export import restore
from trainer.heads import altered, logistic
from trainer.heads.judge import Judge
from trainer.heads.pooling import measured, pooled
from trainer.heads.sights import Sight, Sights
from trainer.job import Design, Job
from trainer.samples import Sample

SIZE, CPU = 64, torch.device("cpu")


def sample(number):
    """In turn: no lesion, a black benign one, and a grey malignant one."""
    rng, kind = np.random.default_rng(number), number % 3
    outlines = np.zeros((120, 160), np.uint8)
    left = rng.integers(20, 80)
    outlines[30:75, left : left + 55] = kind > 0
    picture = np.where(outlines > 0, 70 * (kind - 1), rng.integers(130, 165, outlines.shape)).astype(np.uint8)
    return Sample(Image.fromarray(picture), Image.fromarray(outlines), kind == 2, [], [], name=str(number))


SAMPLES = [sample(number) for number in range(12)]


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """Each stage, trained after the one before."""
    folder, done = tmp_path_factory.mktemp("work"), {}
    stages = {"encoder": ("encoder", 0), "detector": ("mask-rcnn-head", 12), "segmenter": ("u-net-head", 6)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("trainer.__main__.read_samples", lambda _: SAMPLES)
        for stage, (architecture, epochs) in (stages | {"judge": ("judge", 0)}).items():
            done[stage] = Job(
                Design(architecture, "test_vit", SIZE, surroundings=SIZE),
                *(Views(SIZE, 1.5), epochs, 4, 5e-3, 1, False, None, folder),
                *(folder / f"{stage}.checkpoint", folder / f"{stage}.onnx", folder / "encoder.onnx", 3),
                rounds=({name: job.output for name, job in done.items()},),
            )
            run(done[stage], CPU)
    return done


@pytest.mark.parametrize("stage", ["encoder", "detector", "segmenter", "judge"])
def test_the_exported_graph_computes_what_pytorch_does(jobs, stage):
    torch.manual_seed(0)
    network, session = restore(jobs[stage].output), onnxruntime.InferenceSession(jobs[stage].output)
    for side in (SIZE, 48, 96) if network.any_size else (SIZE,):
        inputs = network.example(torch.rand(1, 1, side, side))
        actual = session.run(None, {name: each.numpy() for name, each in zip(network.inputs, inputs, strict=True)})
        with torch.no_grad():
            for theirs, ours in zip(actual, network(*inputs), strict=True):
                np.testing.assert_allclose(theirs, ours, atol=2e-3)


def test_the_judge_tells_the_kinds_apart_on_new_pictures(jobs):
    judge = restore(jobs["judge"].output)
    assert isinstance(judge, Judge)
    judge.prepare(jobs["judge"], restore)

    def odds(each):
        crops = judge.crops(each, 0)
        near = Sight.of([{name: values[[crops["lesion"].argmax()]] for name, values in crops.items()}], CPU)
        whole = Sight.of([judge.sights.whole(each, 0, SIZE)], CPU)
        _, benign, malignant = judge(near.tokens, near.outlines.float(), whole.tokens, whole.outlines.float())[0][0]
        return malignant / benign

    with torch.no_grad():
        assert max(odds(sample(each)) for each in (100, 103, 106)) < min(odds(sample(each)) for each in (101, 104, 107))


def test_a_picture_is_cropped_by_the_rounds_that_left_it_out_in_turn(jobs):
    job = replace(jobs["judge"], rounds=tuple({"detector": number} for number in range(5)))
    left_out = replace(SAMPLES[0], unseen_by=[2, 4])
    assert [job.stranger_to(left_out, view)["detector"] for view in range(3)] == [2, 4, 2]


def test_what_a_job_draws_does_not_depend_on_what_was_kept(jobs, tmp_path):
    kept = Sights(restore(jobs["encoder"].output), tmp_path)

    def draw_and_tokens():
        random.seed(1)
        tokens = kept.whole(SAMPLES[1], 2, SIZE)["tokens"]
        return random.random(), tokens.tobytes()

    assert draw_and_tokens() == draw_and_tokens()


@pytest.mark.parametrize("changed", [altered, annotations, samples, scanners])
def test_kept_tokens_are_not_used_after_a_change_to_the_views(jobs, changed, monkeypatch):
    graph, source = jobs["encoder"].output, inspect.getsource
    before = Sights.by(None, graph).folder
    monkeypatch.setattr(inspect, "getsource", lambda module: source(module) + "#" * (module is changed))
    assert Sights.by(None, graph).folder != before


@pytest.mark.parametrize("view", range(12))
def test_an_altered_view_is_always_the_same_and_keeps_its_lesion_whole(view):
    first, again = (altered.altered(SAMPLES[1], view) for _ in range(2))
    picture, outlines = np.asarray(first.picture), np.asarray(first.outlines) > 0
    assert first.picture.tobytes() == again.picture.tobytes()
    assert outlines.sum() == 45 * 55
    assert np.median(picture[outlines]) < np.quantile(picture[~outlines], 0.9) / 2


@pytest.mark.parametrize("seed", range(10))
def test_a_shadow_only_darkens_and_spares_the_lesion(seed):
    random.seed(seed)
    before, after = np.asarray(SAMPLES[2].picture), np.asarray(altered.with_shadows(SAMPLES[2]))
    assert (after <= before).all()
    assert np.median(after[np.asarray(SAMPLES[2].outlines) > 0]) > 60


def test_pooling_reads_each_region_and_the_place():
    outline = torch.zeros(1, 1, 80, 80)
    outline[..., 20:40, 30:50] = 1
    rows = torch.arange(8.0)[None, :, None, None].expand(1, 8, 8, 3)
    inside, _, _, below = pooled(rows, outline, 10, 4)[0, ::2].tolist()
    top, _, bottom, aside, *_ = measured(outline, outline)[0].tolist()
    assert (inside, below, top, bottom, aside) == pytest.approx((2.5, 5.5, 0.25, 0.5, 0), abs=0.01)


def test_a_feature_that_differs_between_views_of_one_lesion_counts_for_less():
    torch.manual_seed(0)
    labels = (torch.arange(200) % 2 > 0).repeat_interleave(4)
    steady = torch.randn(200).repeat_interleave(4) + labels
    features = torch.stack([steady, torch.randn(800) + labels], 1)
    lesions = torch.arange(200).repeat_interleave(4)
    free, agreed = (logistic.fit(features, labels, torch.ones(800), lesions, 100, each) for each in (0, 1))
    assert agreed[2] / agreed[1] < free[2] / free[1] / 3


def test_no_source_gives_the_label_away():
    labels, sources = torch.tensor([True] * 90 + [False] * 110 + [True] * 20), torch.tensor([0] * 120 + [1] * 100)
    weights = logistic.balanced(labels, sources)
    for source in range(2):
        assert weights[(sources == source) & labels].sum() / weights[sources == source].sum() == pytest.approx(
            0.5, 0.03
        )
