"""`python -m trainer JOB.json DEVICE` trains one network and writes JOB.onnx."""

import random
import sys
from pathlib import Path

import torch

from trainer.architectures import build
from trainer.export import export, restore
from trainer.job import Job
from trainer.loop import train
from trainer.samples import read_samples


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise ValueError(f"PyTorch finds no {name}")
    return device


def run(job: Job, device: torch.device) -> None:
    torch.manual_seed(job.seed)
    samples = read_samples(job.samples)
    network = build(job.design, job.pretrained and not job.start and not job.checkpoint.exists())
    network.to(device).prepare(job, restore)
    train(network, samples, job)
    random.seed(job.seed)
    torch.manual_seed(job.seed)
    with torch.no_grad():
        network.eval().finish(samples, job.views)
    example = max(samples, key=lambda sample: len(sample.lesions))
    export(network, job.views.whole(example)[0][None], job.output)


if __name__ == "__main__":
    try:
        run(Job.read(Path(sys.argv[1])), choose_device(sys.argv[2]))
    except (ValueError, RuntimeError, OSError) as failure:
        sys.exit(f"trainer: {failure}")
