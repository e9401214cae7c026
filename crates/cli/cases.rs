//! `elbo cases`.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use elbo_diagnosis::Task;

use crate::{Outcome, output};

#[derive(clap::Args)]
#[command(after_help = "Run your own code on each case, and give the results to `elbo check`.")]
pub struct Args {
    /// The quantity that your code computes
    #[arg(value_parser = task())]
    task: Task,
}

/// Lists the tasks in the help, and suggests one after a slip.
pub fn task() -> impl TypedValueParser<Value = Task> {
    PossibleValuesParser::new(Task::ALL.iter().map(|task| task.name())).try_map(|name| name.parse::<Task>())
}

pub fn run(args: Args) -> Result<Outcome> {
    output::print(args.task.cases_json())?;
    Ok(Outcome::Success)
}
