//! The hard inputs: our error and the peers', against values that mpmath finds to 60 digits.

use anyhow::{Context, Result, ensure};
use elbo::{Categorical, DiagonalGaussian, GaussianMixture, Matrix, Ppca};
use elbo_kernels::{MixtureScorer, Scatter, Scorer, Spreads, Terms};
use serde_json::{Value, json};

use crate::tools::Tools;

const PEERS: [&str; 4] = ["PyTorch", "NumPyro", "SciPy", "scikit-learn"];

/// A question for `peers/accuracy.py`, and our answer to it.
type Question = (Value, f64);

/// A row of the table, which shows the worst of its questions.
struct Case {
    name: &'static str,
    questions: Vec<Question>,
    /// The most relative error that we allow ourselves.
    tolerance: f64,
}

fn cases() -> Result<Vec<Case>> {
    let case = |name, question, tolerance| Case { name, questions: vec![question], tolerance };
    let near_one = (1..=15).flat_map(|k| [1.0 + 10_f64.powi(-k), 1.0 - 10_f64.powi(-k)]);
    let near_one = near_one.map(|variance| kl(Spreads::Variance(&[variance]))).collect::<Result<_>>()?;
    let cross = [[3.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]];
    let far = cross.iter().flat_map(|row| [row.map(|x| 1e9 + x), row.map(|x| 1e9 - x)]).collect::<Vec<_>>().repeat(10);
    let near_line = |n: i32| [1, 2, 3].map(|j| f64::from(j) * f64::from(n).sin() + 1e-7 * f64::from(n * n * j).cos());
    Ok(vec![
        case("KL to the prior, log-variance 1e-8", kl(Spreads::LogVariance(&[1e-8]))?, 1e-14),
        Case { name: "The same, variance 1 ± 1e-k, worst of k = 1…15", questions: near_one, tolerance: 1e-14 },
        case("The same, log-variance −800", kl(Spreads::LogVariance(&[-800.0]))?, 1e-14),
        case("The same, log-variance 710", kl(Spreads::LogVariance(&[710.0]))?, 1e-14),
        case("Log-evidence of ½N(0, 1) + ½N(1, 1) at 100", mixture(100.0)?, 1e-14),
        case(
            "Log-evidence at (1.5, 2, 6), w = (3, 4, 12), σ² = 1e-14",
            evidence(&[1.5, 2.0, 6.0], &[3.0, 4.0, 12.0], 1e-14)?,
            1e-11,
        ),
        case("Log-evidence at (0, 0), w = (0.1, 0), σ² = 0.01", evidence(&[0.0, 0.0], &[0.1, 0.0], 0.01)?, 1e-14),
        case("Fitted σ², rows 1e9 from the origin", noise(&far)?, 1e-12),
        case("Fitted σ², rows within 1e-7 of a line", noise(&(0..100).map(near_line).collect::<Vec<_>>())?, 1e-8),
    ])
}

fn kl(spread: Spreads<'_>) -> Result<Question> {
    let (model, mut terms) = (Ppca::new(&[0.0], &Matrix::from_column(&[0.0])?, 1.0)?, [Terms::default()]);
    Scorer::new(&model).bounds(&[0.0], &[0.0], spread, &mut terms)?;
    let question = match spread {
        Spreads::Variance(v) => json!({ "kind": "kl", "variance": v[0] }),
        Spreads::LogVariance(t) => json!({ "kind": "kl", "log_variance": t[0] }),
        Spreads::Std(_) => anyhow::bail!("the peers are not asked about a deviation"),
    };
    Ok((question, terms[0].kl))
}

fn mixture(x: f64) -> Result<Question> {
    let (means, mut answer) = ([0.0, 1.0], [0.0]);
    let components =
        [DiagonalGaussian::from_std(&means[..1], &[1.0])?, DiagonalGaussian::from_std(&means[1..], &[1.0])?];
    let model = GaussianMixture::new(&Categorical::new(&[0.5, 0.5])?, components)?;
    MixtureScorer::new(&model).log_evidence(&[x], &mut answer)?;
    Ok((json!({ "kind": "mixture", "x": x, "means": means }), answer[0]))
}

fn evidence(x: &[f64], w: &[f64], noise_variance: f64) -> Result<Question> {
    let (model, mut answer) = (Ppca::new(&vec![0.0; w.len()], &Matrix::from_column(w)?, noise_variance)?, [0.0]);
    Scorer::new(&model).log_evidence(x, &mut answer)?;
    Ok((json!({ "kind": "evidence", "x": x, "w": w, "noise_var": noise_variance }), answer[0]))
}

fn noise(rows: &[[f64; 3]]) -> Result<Question> {
    let mut scatter = Scatter::new(3);
    scatter.push(rows.as_flattened())?;
    Ok((json!({ "kind": "noise", "rows": rows }), scatter.fit(1)?.model.noise_variance()))
}

/// Fails if one of our errors is past its tolerance.
pub fn table(tools: &Tools) -> Result<String> {
    let cases = cases()?;
    let errors = tools.python("accuracy.py", &json!(cases.iter().map(|case| &case.questions).collect::<Vec<_>>()))?;
    let head = format!("| Relative error | Ours | {} |\n|{}\n", PEERS.join(" | "), " --- |".repeat(PEERS.len() + 2));
    cases.iter().enumerate().try_fold(head, |table, (index, case)| Ok(table + &row(case, &errors[index])?))
}

fn row(case: &Case, errors: &Value) -> Result<String> {
    let ours = errors["ours"].as_f64().with_context(|| format!("{}: we gave {}", case.name, errors["ours"]))?;
    ensure!(ours <= case.tolerance, "{}: our error is {ours:e}, past {:e}", case.name, case.tolerance);
    let cell = |error: &Value| match error.as_f64() {
        Some(0.0) => "0".to_owned(),
        // A browser would break the line at a hyphen.
        Some(error) => format!("{error:.0e}").replace('-', "−"),
        None => error.as_str().unwrap_or("–").to_owned(),
    };
    Ok(format!(
        "| {} | {} | {} |\n",
        case.name,
        cell(&errors["ours"]),
        PEERS.map(|peer| cell(&errors[peer])).join(" | ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_error_can_fail_the_table() {
        let case = Case { name: "Case", questions: Vec::new(), tolerance: 1e-14 };
        let shown = row(&case, &json!({ "ours": 2e-16, "PyTorch": 1.0, "SciPy": "refuses" })).unwrap();
        assert_eq!(shown, "| Case | 2e−16 | 1e0 | – | refuses | – |\n");
        for ours in [json!(2e-14), json!("not finite"), Value::Null] {
            assert!(row(&case, &json!({ "ours": ours })).is_err());
        }
    }
}
