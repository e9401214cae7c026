import json
from pathlib import Path

import numpy as np
from torch import Tensor, cat, nn


def save(decoder: nn.Linear, noise_var: float, mean: Tensor, log_var: Tensor) -> None:
    """mean and log_var are the encoder's outputs for the data's rows, in order."""
    model = {
        "format": 1,
        "mean": decoder.bias.tolist(),
        "weights": decoder.weight.tolist(),
        "noise_var": noise_var,
    }
    Path("decoder.json").write_text(json.dumps(model))

    latents = range(1, decoder.in_features + 1)
    header = ",".join(f"{name}_{j}" for name in ["mean", "log_var"] for j in latents)
    rows = cat([mean, log_var], dim=1).tolist()
    np.savetxt("encoder.csv", rows, delimiter=",", header=header, comments="")
