//! `--plot`.

mod clusters;
mod scale;
mod spectrum;

use anyhow::{Context, Result};

use super::Fitted;

/// An SVG file.
pub fn draw(fitted: &Fitted, labels: &[String]) -> Result<String> {
    let file = match fitted {
        Fitted::Latent(fit) => {
            spectrum::draw(fit).map(|figure| figure.file("The eigenvalues of the data's covariance"))
        }
        Fitted::Mixture(fit, rows) => {
            clusters::draw(&fit.model, rows, labels).map(|figure| figure.file("The data, and the fitted clusters"))
        }
    };
    file.context("cannot draw the plot")
}
