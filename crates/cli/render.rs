//! `elbo build`.

use std::path::PathBuf;

use anyhow::Result;
use mdbook_claims::{build_site, check_destination};

use crate::book::Root;
use crate::{Outcome, output, verify};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    root: Root,
    /// Where the site goes [default: target/book in a checkout, ./elbo-book outside one]
    #[arg(long, value_name = "DIR")]
    dest: Option<PathBuf>,
    /// Open the book in a browser
    #[arg(long)]
    open: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut book = args.root.load()?;
    book.manuscript.expect_rendering();
    let destination = args.dest.unwrap_or_else(|| book.default_destination());
    // `build_site` would refuse it too, but only after the wait for verification.
    check_destination(&book.manuscript, &destination)?;
    let verified = elbo_chapters::verify(&book.manuscript)?;
    output::notice(verify::summary(verified.counts()));
    let index = build_site(&verified, &destination)?;
    output::print(index.display())?;
    if args.open {
        match opener::open_browser(&index) {
            // On Linux the launcher is not waited for, so success here does not mean that it found a browser.
            Ok(()) => output::notice("If no browser appears, open that file in one."),
            Err(error) => output::notice(format_args!("No browser could be started ({error}). Open that file in one.")),
        }
    }
    Ok(Outcome::Success)
}
