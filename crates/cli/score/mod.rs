//! `elbo score`.

mod encoder;
mod judge;
mod matching;
mod sheet;
mod spread;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use self::encoder::Encoder;
use self::judge::Judge;
use self::sheet::Sheet;
use self::spread::Spread;
use crate::data::{Input, Layout, Mark, is_dash};
use crate::destination::Destination;
use crate::model_file::{Model, ModelFile};
use crate::progress::Progress;
use crate::{Outcome, output};

#[derive(clap::Args)]
#[command(after_help = "Prints CSV: row,log_evidence and, with --encoder, reconstruction,kl,elbo,gap.\n\n\
                        Example: elbo score model.json flowers.csv --out scores.csv")]
pub struct Args {
    /// A model from `elbo fit --out`, or a linear decoder of your own in the same JSON
    model: PathBuf,
    /// A table with a row for each observation: CSV or the like, or .npy; - for standard input
    file: PathBuf,
    /// Your encoder's q for each row of FILE: mean_1...mean_K, and var_1..., std_1... or log_var_1...
    #[arg(long, value_name = "FILE")]
    encoder: Option<PathBuf>,
    /// What follows the K means, in an encoder file that does not name its columns
    #[arg(long, value_name = "KIND", requires = "encoder")]
    encoder_spread: Option<Spread>,
    /// The encoder file's decimal mark [default: worked out from it]
    #[arg(long, value_name = "MARK", requires = "encoder")]
    encoder_decimal: Option<Mark>,
    /// The columns of FILE, in the model's order, as names, positions from 1, or ranges [default: the model's]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Write the scores here, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    layout: Layout,
}

pub fn run(args: Args) -> Result<Outcome> {
    let inputs: Vec<&Path> = [&args.model, &args.file].into_iter().chain(&args.encoder).map(PathBuf::as_path).collect();
    ensure!(inputs.iter().filter(|path| is_dash(path)).count() < 2, "only one input can be `-`, standard input");
    let destination = Destination::open(args.out.as_deref().unwrap_or(Path::new("-")), &inputs)?;
    let file = ModelFile::read(&args.model)?;
    let encoder = match (&args.encoder, &file.model) {
        (None, _) => None,
        (Some(path), Model::Latent(model)) => Some(Encoder::open(path, model.latent_count(), &args)?),
        (Some(_), Model::Mixture(_)) => {
            bail!("--encoder needs a model fitted with --latent, but this one is a mixture")
        }
    };
    let (input, table) = Input::open(&args.file, args.layout.options(), Layout::advice)?;
    let indices = matching::columns(&file, table.columns(), args.columns.as_deref(), &input)?;
    let rows = table.select(&indices).map_err(|error| input.explain(error))?;

    // A bar would be torn apart by the scores.
    let shares_terminal = destination.is_stdout() && io::stdout().is_terminal();
    let progress = if shares_terminal { Progress::hidden() } else { Progress::start("scoring") };
    let mut judge = Judge::new(&file.model, encoder);
    let mut sheet = Sheet::new(judge.headings(), destination);
    if input.stream(rows, progress, |block| sheet.add(&judge.score(block, &input)?))? {
        judge.finish()?;
        sheet.finish()?.into_iter().for_each(output::notice);
    }
    Ok(Outcome::Success)
}
