//! The user's tables: opens them, and words what the reader has to say.

mod flags;
pub mod names;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use elbo_table::{Block, Notice, Oddity, Options, Place, Remedy, Rows, Table};

pub use self::flags::{Layout, Mark};
use crate::output;
use crate::progress::Progress;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(input: &Path) -> String {
    if is_dash(input) { "standard input".to_owned() } else { input.display().to_string() }
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn open_file(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A table's name, and the advice that suits the flags it has.
pub struct Input {
    name: String,
    advice: fn(Remedy) -> Option<&'static str>,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path, options: Options, advice: fn(Remedy) -> Option<&'static str>) -> Result<(Self, Table)> {
        let input = Self { name: name_of(path), advice };
        let table = if is_dash(path) {
            if io::stdin().is_terminal() {
                input.notify("type or paste the table, then press Ctrl-D");
            }
            Table::from_stream(io::stdin(), options)
        } else {
            Table::from_file(open_file(path)?, options)
        };
        let table = table.map_err(|error| input.explain(error))?;
        input.pass_on(table.notices());
        Ok((input, table))
    }

    pub fn error(&self, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.name)
    }

    pub fn explain(&self, error: elbo_table::Error) -> Error {
        self.error(self.advised(&error, error.remedy()))
    }

    pub fn notify(&self, message: impl Display) {
        output::notice(format_args!("note: {}: {message}", self.name));
    }

    pub fn pass_on(&self, notices: &[Notice]) {
        notices.iter().for_each(|notice| self.notify(self.advised(&notice.message, notice.remedy)));
    }

    fn advised(&self, message: impl Display, remedy: Option<Remedy>) -> String {
        remedy.and_then(self.advice).map_or_else(|| message.to_string(), |advice| format!("{message}; {advice}"))
    }

    /// Gives each block to `consume` while the next is being read. It says whether `consume` wanted them all.
    pub fn stream(
        &self,
        mut rows: Rows,
        progress: Progress,
        mut consume: impl FnMut(Block) -> Result<bool> + Send,
    ) -> Result<bool> {
        self.pass_on(rows.notices());
        let (mut next, mut count, mut oddities) = (rows.next(), 0, BTreeMap::new());
        while let Some(block) = next {
            let block = block.map_err(|error| self.explain(error))?;
            count += block.places().len();
            block.oddities().iter().for_each(|&(oddity, place)| oddities.entry(oddity).or_insert((0, place)).0 += 1);
            progress.show(rows.share_read(), counted(count, "row"));
            let wants_more;
            (next, wants_more) =
                rayon::join(|| rows.next(), || if block.places().is_empty() { Ok(true) } else { consume(block) });
            if !wants_more? {
                return Ok(false);
            }
        }
        drop(progress);
        oddities.into_iter().for_each(|(oddity, (count, first))| self.notify(describe(oddity, count, first)));
        Ok(true)
    }
}

fn describe(oddity: Oddity, count: usize, first: Place) -> String {
    let lines = counted(count, "line");
    match oddity {
        Oddity::OnlyDelimiters => format!("passed over {lines} with nothing but delimiters, as blank, from {first}"),
        Oddity::Comment => {
            format!("passed over {lines} as comments, from {first}; to keep a row, quote its first cell")
        }
        _ => format!(
            "a quote on {first} closes only on a later line, so the lines between were read as one cell, though \
             each looks like a row; if the quote is a stray one, remove it"
        ),
    }
}
