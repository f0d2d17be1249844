"""The one training loop. It saves after each epoch, and a resumed run ends as an unbroken one would."""

import math
import random
import time

import torch

from trainer.job import Job
from trainer.network import Network
from trainer.samples import Sample

BACKBONE_RATE = 0.35
"""Pretrained layers learn more slowly than new ones, so that they keep what they know."""


def train(network: Network, samples: list[Sample], job: Job) -> None:
    examples = network.examples(samples)
    if not examples:
        raise ValueError(f"the images give the {job.design.architecture} nothing to learn from")
    if not job.epochs:
        return
    network.to(memory_format=torch.channels_last).train()
    optimiser = _optimiser(network)
    batch = min(job.batch, len(examples))
    steps = len(examples) // batch
    for epoch in range(_resume(network, optimiser, job), job.epochs):
        random.seed(job.seed * 1000 + epoch)
        torch.manual_seed(job.seed * 1000 + epoch)
        order = random.sample(examples, len(examples))
        started, total = time.monotonic(), 0.0
        for step in range(steps):
            rate = job.learning_rate * _warm_up_then_cosine((epoch * steps + step + 1) / (job.epochs * steps + 1))
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"]
            loss = network.loss(order[step * batch : (step + 1) * batch], job.views)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            total += loss.item()
        _save(network, optimiser, epoch + 1, job)
        seconds = time.monotonic() - started
        print(
            f"  {job.output.stem}: epoch {epoch + 1} of {job.epochs}: loss {total / steps:.3f}, {seconds:.0f} s",
            flush=True,
        )


def _optimiser(network: Network) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        share = BACKBONE_RATE if name.startswith("backbone.") else 1.0
        groups.setdefault((share, 0.05 if parameter.ndim > 1 else 0.0), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": each, "share": share, "weight_decay": decay} for (share, decay), each in groups.items()], fused=True
    )


def _warm_up_then_cosine(progress: float) -> float:
    return min(progress / 0.06, 1) * (1 + math.cos(math.pi * progress)) / 2


def _resume(network: Network, optimiser: torch.optim.Optimizer, job: Job) -> int:
    if not job.checkpoint.exists():
        if job.start:
            network.load_state_dict(torch.load(job.start, map_location=network.device)["network"])
        return 0
    saved = torch.load(job.checkpoint, map_location=network.device)
    network.load_state_dict(saved["network"])
    optimiser.load_state_dict(saved["optimiser"])
    print(f"  resuming after epoch {saved['epochs']}", flush=True)
    return int(saved["epochs"])


def _save(network: Network, optimiser: torch.optim.Optimizer, epochs: int, job: Job) -> None:
    partial = job.checkpoint.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epochs}, partial)
    partial.replace(job.checkpoint)
