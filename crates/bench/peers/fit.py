"""Probabilistic PCA by scikit-learn's quickest solver for tall data, from memory or through Polars from a file."""

import json
import sys

import numpy as np
import polars as pl
import sklearn
from entry import Array, enter, load
from sklearn.decomposition import PCA


def numbers(pca: PCA) -> Array:
    """σ², the mean and W, with scikit-learn's divisor N − 1 changed to N."""
    to_divisor_n = (pca.n_samples_ - 1) / pca.n_samples_
    noise = pca.noise_variance_ * to_divisor_n
    weights = pca.components_.T * np.sqrt(pca.explained_variance_ * to_divisor_n - noise)
    return np.concatenate([[noise], pca.mean_, weights.ravel()])


def main() -> None:
    request = json.loads(sys.argv[1])
    sklearn.set_config(assume_finite=True)

    def fit(rows: Array) -> PCA:
        return PCA(request["latents"], svd_solver="covariance_eigh", copy=False).fit(rows)

    if "csv" in request:
        schema = {f"x{j + 1}": pl.Float64 for j in range(request["columns"])}
        forms = [
            lambda: fit(pl.read_csv(request["csv"], schema=schema).to_numpy()),
            lambda: fit(pl.scan_csv(request["csv"], schema=schema).collect(engine="streaming").to_numpy()),
        ]
        entry = enter("Polars and scikit-learn", forms, numbers, request["repeats"])
    else:
        rows = load("rows", request["columns"])
        entry = enter("scikit-learn", [lambda: fit(rows)], numbers, request["repeats"])
    print(json.dumps([entry]))


if __name__ == "__main__":
    main()
