"""The log-evidence and the ELBO of each row, in JAX, NumPy and PyTorch.

All three get the quickest algebra: the model is factored beforehand, the rows meet W in one product, and the squares
are expanded so that no residual is formed. Each is tried on the whole array, and on blocks that stay in the cache.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch
from entry import Array, enter, load

BLOCK_ROWS = 2000

Score = Callable[[Any, Any, Any], tuple[Any, Any]]


def scorer(model: dict[str, Any], convert: Callable[[Array], Any], exp: Any, row_dot: Any) -> Score:
    mean, weights, noise = np.array(model["mean"]), np.array(model["weights"]), float(model["noise_var"])
    columns, latents = weights.shape
    gram = weights.T @ weights / noise
    precision = gram + np.eye(latents)
    peak_likelihood = float(-0.5 * columns * np.log(2 * np.pi * noise))
    peak_evidence = float(peak_likelihood - 0.5 * np.linalg.slogdet(precision)[1])
    b, w, shift = convert(mean), convert(weights / noise), convert(mean @ weights / noise)
    covariance, curvature = convert(np.linalg.inv(precision)), convert(precision)
    diagonal, ones = convert(np.diag(precision).copy()), convert(np.ones(latents))

    def score(x: Any, m: Any, log_v: Any) -> tuple[Any, Any]:
        y = x - b
        length, pull = row_dot(y, y) / noise, x @ w - shift
        log_evidence = peak_evidence - 0.5 * (length - row_dot(pull @ covariance, pull))
        spread = exp(log_v) @ diagonal - log_v @ ones - latents
        return log_evidence, peak_likelihood - 0.5 * (length + row_dot(m @ curvature - 2 * pull, m) + spread)

    return score


def in_blocks(score: Score, arrays: list[Any], join: Callable[[Any], Any]) -> tuple[Any, Any]:
    starts = range(0, len(arrays[0]), BLOCK_ROWS)
    log_evidence, elbo = zip(*(score(*(array[start : start + BLOCK_ROWS] for array in arrays)) for start in starts))
    return join(log_evidence), join(elbo)


def jax_forms(model: dict[str, Any], arrays: list[Array]) -> list[Callable[[], Any]]:
    score = scorer(model, jnp.asarray, jnp.exp, lambda a, b: (a * b).sum(axis=-1))
    whole = [jnp.asarray(array) for array in arrays]
    blocks = [array.reshape(-1, BLOCK_ROWS, array.shape[1]) for array in whole]
    at_once, mapped = jax.jit(score), jax.jit(lambda blocks: jax.lax.map(lambda block: score(*block), blocks))

    def finished(parts: tuple[jax.Array, jax.Array]) -> list[jax.Array]:
        return [part.block_until_ready() for part in parts]

    return [lambda: finished(at_once(*whole)), lambda: finished(mapped(blocks))]


def numpy_forms(model: dict[str, Any], arrays: list[Array]) -> list[Callable[[], Any]]:
    score = scorer(model, np.asarray, np.exp, lambda a, b: np.einsum("ij,ij->i", a, b))
    return [lambda: score(*arrays), lambda: in_blocks(score, arrays, np.concatenate)]


def torch_forms(model: dict[str, Any], arrays: list[Array]) -> list[Callable[[], Any]]:
    score = scorer(model, torch.from_numpy, torch.exp, torch.linalg.vecdot)
    tensors = [torch.from_numpy(array) for array in arrays]
    return [lambda: score(*tensors), lambda: in_blocks(score, tensors, torch.cat)]


def numbers(result: tuple[Any, Any]) -> Array:
    return np.concatenate([np.asarray(part).ravel() for part in result])


def main() -> None:
    request = json.loads(sys.argv[1])
    jax.config.update("jax_enable_x64", True)  # type: ignore[no-untyped-call, unused-ignore]
    columns, latents = np.shape(request["weights"])
    arrays = [load("rows", columns), load("means", latents), load("log_variances", latents)]
    peers = {"JAX": jax_forms, "NumPy": numpy_forms, "PyTorch": torch_forms}
    with torch.inference_mode():
        entries = [enter(name, forms(request, arrays), numbers, request["repeats"]) for name, forms in peers.items()]
    print(json.dumps(entries))


if __name__ == "__main__":
    main()
