//! The API, by way of the readable library.
#![allow(missing_docs)]

use elbo::{DiagonalGaussian, GaussianMixture, LinearVae, Matrix, Model, Noise, Ppca, Restarts, Stopping};

use crate::{Error, Result};

fn check(rows: &[f64], columns: usize, first: usize) -> Result<usize> {
    if columns == 0 || !rows.len().is_multiple_of(columns) {
        return Err(Error::Ragged { length: rows.len(), columns });
    }
    match rows.iter().position(|x| !x.is_finite()) {
        Some(i) => Err(Error::NotFinite { row: first + i / columns, column: i % columns, value: rows[i] }),
        None => Ok(rows.len() / columns),
    }
}

fn matrix(rows: &[f64], columns: usize) -> Result<Matrix> {
    Ok(Matrix::from_rows(&rows.chunks(columns).collect::<Vec<_>>())?)
}

#[derive(Clone, Debug)]
pub struct Scatter {
    columns: usize,
    rows: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PpcaFit {
    pub model: Ppca,
    pub spectrum: Vec<f64>,
    pub mean_log_evidence: f64,
    pub collapse_fixed_noise: Vec<f64>,
    pub collapse_learned_noise: Vec<f64>,
}

impl Scatter {
    pub fn new(columns: usize) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub fn push(&mut self, rows: &[f64]) -> Result<()> {
        check(rows, self.columns, self.row_count())?;
        self.rows.extend_from_slice(rows);
        Ok(())
    }

    pub fn row_count(&self) -> usize {
        self.rows.len() / self.columns.max(1)
    }

    pub fn fit(self, latents: usize) -> Result<PpcaFit> {
        let columns = self.columns;
        if !(1..columns).contains(&latents) {
            return Err(Error::LatentCount { latents, columns });
        }
        if self.rows.is_empty() {
            return Err(Error::TooFewRows { rows: 0, least: 1 });
        }
        let data = matrix(&self.rows, columns)?;
        let model = Ppca::fit(&data, latents).map_err(|error| match error {
            elbo::Error::NoFiniteMaximum { rank, .. } => Error::NoFiniteMaximum { latents, rank },
            other => other.into(),
        })?;
        let mut spectrum = LinearVae::collapse_thresholds(&data, columns - 1, Noise::Fixed { variance: 1.0 })?;
        let rest = model.noise_variance() * (columns - latents) as f64 - spectrum[latents..].iter().sum::<f64>();
        spectrum.push(rest.max(0.0));
        Ok(PpcaFit {
            mean_log_evidence: model.mean_log_evidence(&data)?,
            collapse_fixed_noise: spectrum[..latents].iter().map(|l| l / model.noise_variance()).collect(),
            collapse_learned_noise: LinearVae::collapse_thresholds(&data, latents, Noise::Learned)?,
            spectrum,
            model,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Spreads<'a> {
    Variance(&'a [f64]),
    Std(&'a [f64]),
    LogVariance(&'a [f64]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub log_evidence: f64,
    pub reconstruction: f64,
    pub kl: f64,
    pub elbo: f64,
    pub gap: f64,
}

#[derive(Clone, Debug)]
pub struct Scorer(Ppca);

impl Scorer {
    pub fn new(model: &Ppca) -> Self {
        Self(model.clone())
    }

    pub fn log_evidence(&self, rows: &[f64], out: &mut [f64]) -> Result<()> {
        check(rows, self.0.dimension(), 0)?;
        for (row, (x, out)) in rows.chunks(self.0.dimension()).zip(out).enumerate() {
            *out = self.0.log_evidence(x).map_err(|source| Error::Row { row, source })?;
        }
        Ok(())
    }

    pub fn bounds(&self, rows: &[f64], means: &[f64], spreads: Spreads<'_>, out: &mut [Terms]) -> Result<()> {
        check(rows, self.0.dimension(), 0)?;
        let k = self.0.latent_count();
        for (row, (x, out)) in rows.chunks(self.0.dimension()).zip(out).enumerate() {
            let mean = &means[row * k..][..k];
            let q = match spreads {
                Spreads::Variance(s) => DiagonalGaussian::from_variance(mean, &s[row * k..][..k]),
                Spreads::Std(s) => DiagonalGaussian::from_std(mean, &s[row * k..][..k]),
                Spreads::LogVariance(s) => DiagonalGaussian::from_log_variance(mean, &s[row * k..][..k]),
            };
            let b = q.and_then(|q| self.0.bound(x, q)).map_err(|source| match source {
                elbo::Error::NotPositive { place, value, .. } => {
                    Error::BadSpread { row, latent: place.indices[0], value }
                }
                source => Error::Row { row, source },
            })?;
            *out = Terms {
                log_evidence: b.log_evidence,
                reconstruction: b.reconstruction,
                kl: b.kl,
                elbo: b.elbo,
                gap: b.gap,
            };
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MixtureFit {
    pub model: GaussianMixture,
    pub mean_log_evidence: f64,
    pub converged: bool,
    pub steps: usize,
}

pub fn fit_mixture(
    rows: &[f64],
    columns: usize,
    clusters: usize,
    seed: u64,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<MixtureFit> {
    check(rows, columns, 0)?;
    let data = matrix(rows, columns)?;
    let fit = GaussianMixture::fit_by_em(&data, clusters, Restarts { count: 20, seed }, Stopping::default())?;
    progress(1, 1);
    Ok(MixtureFit {
        mean_log_evidence: fit.fitted.mean_log_evidence(&data)?,
        converged: true,
        steps: fit.history.len() - 1,
        model: fit.fitted,
    })
}

#[derive(Clone, Debug)]
pub struct MixtureScorer(GaussianMixture);

impl MixtureScorer {
    pub fn new(model: &GaussianMixture) -> Self {
        Self(model.clone())
    }

    pub fn log_evidence(&self, rows: &[f64], out: &mut [f64]) -> Result<()> {
        for (row, (x, out)) in rows.chunks(self.0.components()[0].dimension()).zip(out).enumerate() {
            *out = self.0.log_evidence(x).map_err(|source| Error::Row { row, source })?;
        }
        Ok(())
    }

    pub fn assign(&self, rows: &[f64], out: &mut [usize]) -> Result<()> {
        for (row, (x, out)) in rows.chunks(self.0.components()[0].dimension()).zip(out).enumerate() {
            let posterior = self.0.posterior(x).map_err(|source| Error::Row { row, source })?;
            let p = posterior.probabilities();
            *out = (0..p.len()).fold(0, |best, k| if p[k] > p[best] { k } else { best });
        }
        Ok(())
    }
}
