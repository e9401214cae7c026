"""What own-data.md says of PyTorch and scikit-learn."""

import json
import math
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from torch import nn
from torch.distributions import Normal, kl_divergence

EXPORT = Path(__file__).parents[2] / "book" / "programs" / "torch_export.py"
ROWS, COLUMNS, LATENTS = 200, 5, 2


@pytest.fixture
def data(elbo):
    random = np.random.default_rng(15)
    rows = random.normal(size=(ROWS, LATENTS)) @ random.normal(size=(LATENTS, COLUMNS))
    rows += random.normal(1, 0.5, size=rows.shape)
    np.save(elbo.folder / "data.npy", rows)
    return rows


def baseline(elbo):
    return json.loads(elbo.run("fit", "data.npy", "--latent", str(LATENTS), "--json").stdout)["mean_log_evidence"]


def test_scikit_learns_score_is_lower_by_the_stated_amount(elbo, data):
    loss = COLUMNS / 2 * (math.log(ROWS / (ROWS - 1)) - 1 / ROWS)
    assert baseline(elbo) - PCA(LATENTS).fit(data).score(data) == pytest.approx(loss, rel=1e-6)


def test_an_exported_vae_gets_its_own_bound_back(elbo, data, monkeypatch):
    torch.manual_seed(15)
    x, log_noise = torch.tensor(data, dtype=torch.float32), torch.zeros((), requires_grad=True)
    encoder, decoder = nn.Linear(COLUMNS, 2 * LATENTS), nn.Linear(LATENTS, COLUMNS)

    def bounds(draws):
        mean, log_var = encoder(x).chunk(2, dim=1)
        q = Normal(mean, (log_var / 2).exp())
        reconstruction = Normal(decoder(q.rsample((draws,))), (log_noise / 2).exp()).log_prob(x).sum(-1)
        return (reconstruction - kl_divergence(q, Normal(0.0, 1.0)).sum(-1)).mean(1)

    optimiser = torch.optim.Adam([*encoder.parameters(), *decoder.parameters(), log_noise], lr=0.02)
    for _ in range(1000):
        optimiser.zero_grad()
        (-bounds(4).mean()).backward()
        optimiser.step()

    def scored(mean, log_var):
        runpy.run_path(str(EXPORT))["save"](x, [mean, log_var], decoder, log_noise.exp().item())
        run = elbo.run("score", "decoder.json", "data.npy", "--encoder", "encoder.csv")
        table = np.genfromtxt(run.stdout.splitlines(), delimiter=",", names=True)
        return {name: table[name].mean() for name in table.dtype.names}

    monkeypatch.chdir(elbo.folder)
    mean, log_var = encoder(x).chunk(2, dim=1)
    exact, sampled = scored(mean, log_var), bounds(400).detach()
    error = sampled.std().item() / math.sqrt(len(sampled))
    assert exact["elbo"] == pytest.approx(sampled.mean().item(), abs=4 * error)
    assert 0 < exact["gap"] < 0.1 and 0 < baseline(elbo) - exact["log_evidence"] < 0.1
    # The planted mistake: the logarithm of the deviation is saved as the log-variance.
    assert scored(mean, log_var / 2)["gap"] > 1
