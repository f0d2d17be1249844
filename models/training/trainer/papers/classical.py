"""Classifiers that scikit-learn and imbalanced-learn fit, restated as tensor work so that they can be exported."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from imblearn.ensemble import RUSBoostClassifier
from sklearn.ensemble import BaggingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from torch import nn

DEEPEST = 16


class Classical(nn.Module, ABC):
    """`forward` gives a score from 0 to 1 for each row of features."""

    def __init__(self, estimator: Any) -> None:
        super().__init__()
        self.estimator = estimator
        self.register_load_state_dict_pre_hook(Classical._make_room)  # type: ignore[no-untyped-call]

    def fit(self, features: torch.Tensor, labels: list[bool]) -> None:
        for name, values in self.tensors(self.estimator.fit(features.cpu().numpy(), labels)).items():
            # Flat, since the exporter rounds matrices.
            tensor = torch.tensor(np.ravel(values), device=features.device)
            self.register_buffer(name, tensor.float() if tensor.is_floating_point() else tensor)

    @abstractmethod
    def tensors(self, fitted: Any) -> dict[str, Any]: ...

    def _make_room(self, stored: dict[str, torch.Tensor], prefix: str, *_: Any) -> None:
        """Only fitting tells how many support vectors or nodes there are."""
        for name in [each for each in stored if each.startswith(prefix)]:
            self.register_buffer(name.removeprefix(prefix), torch.empty_like(stored[name]))


class Lasso(Classical):
    weights: torch.Tensor
    offset: torch.Tensor

    def tensors(self, fitted: Any) -> dict[str, Any]:
        return {"weights": fitted.coef_, "offset": fitted.intercept_}

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return (features @ self.weights + self.offset).sigmoid()


class PolynomialMachine(Classical):
    vectors: torch.Tensor
    weights: torch.Tensor
    offset: torch.Tensor

    def __init__(self, degree: int) -> None:
        super().__init__(SVC(kernel="poly", degree=degree, gamma="auto", coef0=1))

    def tensors(self, fitted: Any) -> dict[str, Any]:
        return {"vectors": fitted.support_vectors_, "weights": fitted.dual_coef_, "offset": fitted.intercept_}

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        width = int(features.shape[1])
        kernel: torch.Tensor = (features @ self.vectors.view(-1, width).T / width + 1) ** self.estimator.degree
        return (kernel @ self.weights + self.offset).sigmoid()


class Trees(Classical):
    """The nodes of all trees in one table. A leaf is its own child, so every walk takes the same number of steps."""

    roots: torch.Tensor
    columns: torch.Tensor
    limits: torch.Tensor
    branches: torch.Tensor
    votes: torch.Tensor

    def tensors(self, fitted: Any) -> dict[str, Any]:
        trees = [each.tree_ for each in getattr(fitted, "estimators_", [fitted])]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        branches, votes = [], []
        for root, tree in zip(roots, trees, strict=True):
            children = np.stack([tree.children_left, tree.children_right], 1)
            branches.append(root + np.where(children < 0, np.arange(tree.node_count)[:, None], children))
            votes.append(tree.value[:, 0, -1] / len(trees))
        if isinstance(fitted, RUSBoostClassifier):
            weights = fitted.estimator_weights_ / fitted.estimator_weights_[: len(trees)].sum()
            votes = [(tree.value[:, 0, -1] > 0.5) * weight for tree, weight in zip(trees, weights, strict=False)]
        return {
            "roots": roots,
            "columns": np.concatenate([tree.feature for tree in trees]).clip(0),
            "limits": np.concatenate([tree.threshold for tree in trees]),
            "branches": np.concatenate(branches),
            "votes": np.concatenate(votes),
        }

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        nodes = self.roots.expand(features.shape[0], -1)
        for _ in range(DEEPEST):
            nodes = self.branches[2 * nodes + (features.gather(1, self.columns[nodes]) > self.limits[nodes]).long()]
        return self.votes[nodes].sum(1).clamp(0, 1)


def _tree(leaves: int | None = None) -> Any:
    return DecisionTreeClassifier(max_depth=DEEPEST, max_leaf_nodes=leaves, random_state=0)


CLASSICAL: dict[str, Callable[[], Classical]] = {
    "cubic-svm": lambda: PolynomialMachine(3),
    "quadratic-svm": lambda: PolynomialMachine(2),
    "bagged-trees": lambda: Trees(BaggingClassifier(_tree(), n_estimators=30, random_state=0)),
    "rusboost": lambda: Trees(RUSBoostClassifier(_tree(21), n_estimators=30, learning_rate=0.1, random_state=0)),
    "tree": lambda: Trees(_tree(21)),
    "lasso": lambda: Lasso(LogisticRegression(l1_ratio=1, C=0.1, solver="liblinear", random_state=0)),
}
