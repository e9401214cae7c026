"""Relative errors on hard inputs, against mpmath. Each peer answers through its own distributions, in doubles.

The request is a list of cases, each a list of pairs of a question and our answer. The reply gives each entrant's
worst error in each case, and leaves out those that have no function for it.
"""

import json
import math
import sys
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import mpmath as mp
import numpy as np
import numpyro.distributions as nd
import torch
import torch.distributions as td
from scipy import stats
from sklearn.decomposition import PCA

# The exact value, and how each peer answers.
Problem = tuple[Any, dict[str, Callable[[], Any]]]


def kl(variance: float | None = None, log_variance: float | None = None) -> Problem:
    exact = mp.mpf(variance) if log_variance is None else mp.exp(log_variance)
    # The peers take a deviation, so they get the nearest double to the exact one.
    std = float(mp.sqrt(exact))
    return (exact - 1 - mp.log(exact)) / 2, {
        "PyTorch": lambda: td.kl_divergence(td.Normal(0.0, std), td.Normal(0.0, 1.0)),
        "NumPyro": lambda: nd.kl_divergence(nd.Normal(0.0, std), nd.Normal(0.0, 1.0)),
    }


def mixture(x: float, means: list[float]) -> Problem:
    weights = [1 / len(means)] * len(means)
    in_torch: Any = td.MixtureSameFamily(td.Categorical(torch.tensor(weights)), td.Normal(torch.tensor(means), 1.0))
    in_numpyro = nd.MixtureSameFamily(nd.Categorical(jnp.array(weights)), nd.Normal(jnp.array(means), 1.0))
    return mp.log(sum(mp.npdf(x, mean) for mean in means) / len(means)), {
        "PyTorch": lambda: in_torch.log_prob(torch.tensor(x)),
        "NumPyro": lambda: in_numpyro.log_prob(x),
        "SciPy": lambda: stats.Mixture([stats.Normal(mu=mean) for mean in means], weights=weights).logpdf(x),
    }


def evidence(x: list[float], w: list[float], noise_var: float) -> Problem:
    size = len(x)
    covariance = mp.matrix(w) * mp.matrix(w).T + noise_var * mp.eye(size)
    distance = (mp.matrix(x).T * mp.lu_solve(covariance, mp.matrix(x)))[0]
    point, low_rank = np.array(x), [np.zeros(size), np.array(w)[:, None], np.full(size, noise_var)]
    in_torch: Any = td.LowRankMultivariateNormal
    return -(size * mp.log(2 * mp.pi) + mp.log(mp.det(covariance)) + distance) / 2, {
        "PyTorch": lambda: in_torch(*map(torch.tensor, low_rank)).log_prob(torch.tensor(point)),
        "NumPyro": lambda: nd.LowRankMultivariateNormal(*map(jnp.array, low_rank)).log_prob(jnp.array(point)),
        "SciPy": lambda: stats.multivariate_normal(cov=np.outer(w, w) + noise_var * np.eye(size)).logpdf(point),
    }


def noise(rows: list[list[float]]) -> Problem:
    count, columns = np.shape(rows)
    centred = mp.matrix(rows) - mp.ones(count) * mp.matrix(rows) / count
    discarded = sorted(mp.eigsy(centred.T * centred / count, eigvals_only=True))[:-1]
    pca = PCA(1, svd_solver="covariance_eigh")
    return sum(discarded) / (columns - 1), {
        "scikit-learn": lambda: pca.fit(np.array(rows)).noise_variance_ * (count - 1) / count
    }


def error(exact: Any, answer: Callable[[], Any]) -> float | str:
    try:
        value = float(answer())
    except (ValueError, np.linalg.LinAlgError):
        return "refuses"
    return float(abs((value - exact) / exact)) if math.isfinite(value) else "not finite"


def worst_errors(case: list[tuple[dict[str, Any], float]]) -> dict[str, float | str]:
    kinds: dict[str, Callable[..., Problem]] = {"kl": kl, "mixture": mixture, "evidence": evidence, "noise": noise}
    errors: dict[str, list[float | str]] = {}
    for question, ours in case:
        exact, peers = kinds[question.pop("kind")](**question)
        for name, answer in {"ours": ours.__float__, **peers}.items():
            errors.setdefault(name, []).append(error(exact, answer))
    return {name: max(found, key=lambda e: math.inf if isinstance(e, str) else e) for name, found in errors.items()}


def main() -> None:
    mp.mp.dps = 60
    jax.config.update("jax_enable_x64", True)  # type: ignore[no-untyped-call, unused-ignore]
    torch.set_default_dtype(torch.float64)
    # A peer's trouble shows in its error.
    np.seterr(all="ignore")
    print(json.dumps([worst_errors(case) for case in json.loads(sys.argv[1])]))


if __name__ == "__main__":
    main()
