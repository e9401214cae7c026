//! `elbo fit`.

mod dataset;
mod plot;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use elbo_kernels::{MixtureFit, PpcaFit, Scatter};

use self::dataset::Dataset;
use self::report::Report;
use crate::data::{Layout, counted};
use crate::destination::Destination;
use crate::model_file::Model;
use crate::progress::Progress;
use crate::{Outcome, output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("model").required(true))]
#[command(after_help = "Example: elbo fit flowers.csv --latent 2 --out model.json")]
pub struct Args {
    /// A table with a row for each observation: CSV or the like, or .npy; - for standard input
    file: PathBuf,
    /// Fit probabilistic PCA with this many latents
    #[arg(long, value_name = "K", group = "model", allow_negative_numbers = true, value_parser = at_least_one)]
    latent: Option<usize>,
    /// Fit a mixture of this many Gaussians, with full covariances
    #[arg(long, value_name = "K", group = "model", allow_negative_numbers = true, value_parser = at_least_one)]
    clusters: Option<usize>,
    /// The columns to use, as names, positions from 1, or ranges such as 2-5 [default: all that hold numbers]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Write the model, as JSON, for `elbo score`
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// Draw the spectrum, or the clusters
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The seed of a mixture's random starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the summary as JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    layout: Layout,
}

fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("it must be a whole number, at least 1")
}

enum Fitted {
    Latent(Box<PpcaFit>),
    /// With the rows, for the plot.
    Mixture(MixtureFit, Vec<f64>),
}

pub fn run(args: Args) -> Result<Outcome> {
    let [mut out, mut plot] = destinations(&args)?;
    let (mut dataset, rows) = Dataset::open(&args)?;
    let fitted = match args.latent {
        Some(latents) => fit_latents(&mut dataset, rows, latents)?,
        None => fit_clusters(&mut dataset, rows, args.clusters.unwrap_or(1), args.seed)?,
    };
    if let Some(out) = &mut out {
        let model = match &fitted {
            Fitted::Latent(fit) => Model::Latent(Box::new(fit.model.clone())),
            Fitted::Mixture(fit, _) => Model::Mixture(fit.model.clone()),
        };
        out.write(dataset.model_file(model).to_text()?.as_bytes())?;
    }
    if let Some(plot) = &mut plot {
        plot.write(plot::draw(&fitted, &dataset.labels())?.as_bytes())?;
    }
    let is_stdout_taken = out.iter().chain(&plot).any(Destination::is_stdout);
    out.into_iter().chain(plot).try_for_each(Destination::commit)?;

    let report = Report { dataset: &dataset, fitted: &fitted };
    let summary = if args.json { format!("{:#}", report.to_json()) } else { report.to_string() };
    if is_stdout_taken {
        output::notice(summary);
    } else {
        output::print(summary)?;
    }
    Ok(Outcome::Success)
}

fn destinations(args: &Args) -> Result<[Option<Destination>; 2]> {
    let open = |path: Option<&Path>| path.map(|path| Destination::open(path, &[&args.file])).transpose();
    // The summary must not be appended to the data either.
    open(Some(Path::new("-")))?;
    let (out, plot) = (open(args.out.as_deref())?, open(args.plot.as_deref())?);
    ensure!(!out.iter().zip(&plot).any(|(out, plot)| out.clashes_with(plot)), "--out and --plot name the same file");
    let extension = args.plot.as_ref().and_then(|path| path.extension()).unwrap_or("svg".as_ref());
    ensure!(extension.eq_ignore_ascii_case("svg"), "--plot draws SVG, so the file's name must end in .svg");
    Ok([out, plot])
}

fn fit_latents(dataset: &mut Dataset, rows: elbo_table::Rows, latents: usize) -> Result<Fitted> {
    let columns = dataset.columns.len();
    if latents >= columns {
        let advice = if columns > 1 { format!("try --latent {}", columns - 1) } else { "try --clusters".to_owned() };
        let used = counted(columns, "column");
        return Err(dataset.input.error(format!("--latent {latents} needs more than the {used} in use; {advice}")));
    }
    let mut scatter = Scatter::new(columns);
    dataset.read(rows, |values| Ok(scatter.push(values)?))?;
    let _progress = Progress::start("fitting").ticking();
    Ok(Fitted::Latent(Box::new(scatter.fit(latents).map_err(|error| dataset.explain(error))?)))
}

fn fit_clusters(dataset: &mut Dataset, rows: elbo_table::Rows, clusters: usize, seed: u64) -> Result<Fitted> {
    let mut all = Vec::new();
    dataset.read(rows, |values| {
        ensure!(all.try_reserve(values.len()).is_ok(), "a mixture needs all the rows in memory, and they do not fit");
        all.extend_from_slice(values);
        Ok(())
    })?;
    let progress = Progress::start("fitting").ticking();
    let show = |done: usize, total: usize| progress.show(Some(done as f64 / total.max(1) as f64), String::new());
    let fit = elbo_kernels::fit_mixture(&all, dataset.columns.len(), clusters, seed, &show);
    drop(progress);
    let fit = fit.map_err(|error| dataset.explain(error))?;
    if !fit.converged {
        dataset.input.notify(format!("EM was still climbing after {} steps; the fit is where it stopped", fit.steps));
    }
    if fit.has_sliver {
        dataset
            .input
            .notify("a cluster is a thin sliver through a few rows, which inflates the evidence; try fewer clusters");
    }
    Ok(Fitted::Mixture(fit, all))
}
