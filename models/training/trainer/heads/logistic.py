"""A logistic regression that also asks the views of one lesion to agree."""

import torch
from torch.nn import functional


def fit(
    features: torch.Tensor,
    labels: torch.Tensor,
    weights: torch.Tensor,
    lesions: torch.Tensor,
    slack: float,
    agreement: float,
) -> torch.Tensor:
    """The offset, then each feature's weight. Lesions are numbered from 0; `slack` is the prior's variance."""
    fitted = features.new_zeros(1 + features.shape[1], requires_grad=True)
    views = lesions.bincount()
    optimiser = torch.optim.LBFGS([fitted], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        log_odds = features @ fitted[1:] + fitted[0]
        agreed = log_odds.new_zeros(len(views)).index_add(0, lesions, log_odds) / views
        errors = functional.binary_cross_entropy_with_logits(log_odds, labels.float(), reduction="none")
        errors = errors + agreement * (log_odds - agreed[lesions]).square()
        total: torch.Tensor = ((errors * weights).sum() + fitted[1:].square().sum() / 2 / slack) / weights.sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return fitted.detach()


def balanced(labels: torch.Tensor, sources: torch.Tensor) -> torch.Tensor:
    """Weights under which each source holds as much of one label as of the other, so that its look tells nothing."""
    counts = torch.bincount(2 * sources + labels, minlength=2 * int(sources.max()) + 2).reshape(-1, 2) + 1
    return counts.prod(1).sqrt()[sources] / counts[sources, labels.long()]
