"""Mistakes made in real single-precision PyTorch are named, and each formula in the report gives the same numbers."""

import json
import math

import pytest
import torch
import torch.nn.functional as F
from torch.distributions import Normal, kl_divergence

Normal.set_default_validate_args(False)

DRAW = """
q, prior = Normal(mean, std), Normal(0.0, 1.0)
z = q.loc + q.scale * eps
y = z @ weights.T + bias
"""
GAUSSIAN = "R = Normal(y, noise_var.sqrt()).log_prob(x).sum(-1)\n"
KL = "K = kl_divergence(q, prior).sum(-1)\n"
RIGHT = {
    "kl": "result = (-0.5 * (1 + log_var - mean.pow(2) - log_var.exp())).sum(-1).mean()",
    "gaussian-vae": DRAW + GAUSSIAN + KL + "result = (R - K).mean()",
    "bernoulli-vae": DRAW
    + "R = -F.binary_cross_entropy_with_logits(y, x, reduction='none').sum(-1)\n"
    + KL
    + "result = (R - K).mean()",
    "iwae": DRAW
    + GAUSSIAN
    + "log_w = R + (prior.log_prob(z) - q.log_prob(z)).sum(-1)\n"
    + "result = (log_w.logsumexp(0) - math.log(S)).mean()",
}
RIGHT["gradient"] = RIGHT["gaussian-vae"]
MSE = (GAUSSIAN, "R = -F.mse_loss(y, x)\n")
LOSS = ("(R - K).mean()", "(K - R).mean()")

MISTAKES = [
    ("kl", "kl-square-std-as-var", [("log_var.exp()", "std")]),
    ("kl", "kl-logarithm-std-as-var", [("1 + log_var", "1 + std.log()")]),
    ("kl", "kl-no-minus-one+kl-sign-of-mean+sum-over-batch", [("1 + log_var -", "log_var +"), (".mean()", ".sum()")]),
    ("kl", "kl-mean-over-latents+kl-no-half+bits", [("-0.5 *", "-1 / math.log(2) *"), (".sum(-1)", "")]),
    ("gaussian-vae", "sampler-var-as-std+kl-var-as-std", [("Normal(mean, std)", "Normal(mean, log_var.exp())")]),
    ("gaussian-vae", "sampler-log-var-as-std+kl-log-var-as-std", [("Normal(mean, std)", "Normal(mean, log_var)")]),
    ("gaussian-vae", "decoder-var-as-std+kl-reversed", [("noise_var.sqrt()", "noise_var"), ("q, prior)", "prior, q)")]),
    ("gaussian-vae", "reconstruction-mean-over-data+squared-error+negative", [MSE, LOSS]),
    ("gaussian-vae", "reconstruction-mean-over-data+kl-summed-over-batch+squared-error", [MSE, ("R - K", "R - K.sum()")]),
    ("gaussian-vae", "kl-weight+decoding-the-mean+per-dimension", [("y = z", "y = mean"), ("R - K", "(R - 2.5 * K) / D")]),
    ("gaussian-vae", "entropy-subtracted+sampled-kl", [(KL, "K = -(prior.log_prob(z) + q.log_prob(z)).sum(-1)\n")]),
    ("bernoulli-vae", "sigmoid-twice", [("logits(y,", "logits(y.sigmoid(),")]),
    ("bernoulli-vae", "overflow-sigmoid-then-log", [("_with_logits(y,", "(y.sigmoid(),")]),
    ("bernoulli-vae", "kl-weight-batch-over-dataset+negative", [("R - K", "K * B / N - R")]),
    ("iwae", "no-log-draws+wrong-axis", [("logsumexp(0) - math.log(S)", "logsumexp(1)")]),
    ("iwae", "all-axes", [("log_w.logsumexp(0)", "log_w.flatten().logsumexp(0) - math.log(B)")]),
    ("iwae", "kl-weight+losses-as-weights", [("R + (", "R + 4 * ("), ("log_w.", "(-log_w)."), ("result = ", "result = -")]),
    ("iwae", "sampler-var-as-std", [("q.scale", "var"), ("q.log_prob(z)", "prior.log_prob(eps) + std.log()")]),
    ("iwae", "batch-before-draws+sum-over-batch", [("log_w.logsumexp(0)", "log_w.sum(1).logsumexp(0)")]),
    ("iwae", "q-no-log-two-pi", [("- q.log_prob(z)", "+ eps**2 / 2 + std.log()")]),
    ("gaussian-vae", "reconstruction-weight+sampler-no-std", [("q.scale * ", ""), ("R - K", "20 * R - K")]),
    ("iwae", "overflow-no-shift", [("logsumexp(0)", "exp().sum(0).log()")]),
    ("gradient", "std-detached+negative", [("q.scale", "q.scale.detach()"), LOSS]),
    ("gradient", "kl-mean-over-latents+sampler-log-var-as-var", [("q.scale", "log_var.sqrt()"), ("prior).sum", "prior).mean")]),
]  # fmt: skip

# The names that a report's formula may use, beside the case's own.
FUNCTIONS = {
    **{name: lambda a, name=name: getattr(torch.as_tensor(a), name)() for name in ["exp", "log", "sqrt", "sigmoid"]},
    "softplus": F.softplus,
    "logsumexp": lambda a, axis=None: a.flatten().logsumexp(0) if axis is None else a.logsumexp(axis),
    "stop_gradient": torch.Tensor.detach,
    "pi": math.pi,
}


def evaluate(source, task, case):
    inputs = ["mean", "log_var", "eps", "x", "weights", "bias", "noise_var"]
    names = {name: torch.tensor(case[name]) for name in inputs if name in case}
    mean, log_var = names["mean"].requires_grad_(), names["log_var"].requires_grad_()
    names |= {"var": log_var.exp(), "std": (log_var / 2).exp(), "B": len(mean), "N": case["dataset_size"]}
    names |= {"D": len(case.get("bias", [])), "S": len(case.get("eps", []))}
    exec(source, {**FUNCTIONS, "F": F, "math": math, "Normal": Normal, "kl_divergence": kl_divergence}, names)  # noqa: S102
    if task != "gradient":
        return names["result"].item()
    names["result"].backward()
    return {"mean": mean.grad.tolist(), "log_var": log_var.grad.tolist()}


def check(elbo, task, source):
    cases = elbo.cases(task)
    answers = {case["id"]: evaluate(source, task, case) for case in cases}
    (elbo.folder / "answers.json").write_text(json.dumps(answers))
    return [case for case in cases if not case["extreme"]], answers, elbo.check(task)


@pytest.mark.parametrize("task", RIGHT)
def test_torch_distributions_pass(elbo, task):
    *_, report = check(elbo, task, RIGHT[task])
    assert (report["verdict"], report["explanations"]) == ("correct", [])


def test_sticking_the_landing_is_a_convention(elbo):
    price = "K = (Normal(mean.detach(), std.detach()).log_prob(z) - prior.log_prob(z)).sum(-1)\n"
    *_, report = check(elbo, "gradient", RIGHT["gradient"].replace(KL, price))
    assert (report["verdict"], report["explanations"][0]["name"]) == ("convention", "path-derivative")


@pytest.mark.parametrize(("task", "name", "edits"), MISTAKES, ids=[name for _, name, _ in MISTAKES])
def test_the_mistake_is_named_and_its_formula_runs(elbo, task, name, edits):
    source = RIGHT[task]
    for right, wrong in edits:
        assert right in source
        source = source.replace(right, wrong)
    cases, answers, report = check(elbo, task, source)
    assert report["verdict"] == "wrong"
    assert name in [explanation["name"] for explanation in report["explanations"]]

    def numbers(result):
        return torch.tensor(list(result.values()) if task == "gradient" else result)

    finite = [case for case in cases if numbers(answers[case["id"]]).isfinite().all()]
    assert len(finite) >= 4
    for explanation in filter(lambda explanation: explanation["kind"] == "formula", report["explanations"]):
        for case in finite:
            again = evaluate(explanation["formula"], task, case)
            torch.testing.assert_close(numbers(again), numbers(answers[case["id"]]), rtol=1e-4, atol=1e-4)
