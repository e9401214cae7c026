//! The flags that say how a text file is laid out.

use clap::ValueEnum;
use elbo_table::{Decimal, Delimiter, Options, Remedy};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading FILE (worked out from it, unless given)")]
pub struct Layout {
    /// What separates the cells
    #[arg(long, value_name = "NAME")]
    delimiter: Option<Separator>,
    /// The decimal mark; the other mark may then group thousands
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
    /// The first row names the columns, even if it holds numbers
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data
    #[arg(long)]
    no_header: bool,
    /// Pass over this many lines at the top
    #[arg(long, value_name = "LINES")]
    skip: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Separator {
    #[value(alias = ",")]
    Comma,
    #[value(alias = ";")]
    Semicolon,
    #[value(aliases = ["\t", "\\t"])]
    Tab,
    #[value(alias = "|")]
    Bar,
    #[value(aliases = [" ", "space"])]
    Spaces,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mark {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

impl From<Mark> for Decimal {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Point => Self::Point,
            Mark::Comma => Self::Comma,
        }
    }
}

impl Layout {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.delimiter = self.delimiter.map(|separator| match separator {
            Separator::Comma => Delimiter::Comma,
            Separator::Semicolon => Delimiter::Semicolon,
            Separator::Tab => Delimiter::Tab,
            Separator::Bar => Delimiter::Bar,
            Separator::Spaces => Delimiter::Spaces,
        });
        options.decimal = self.decimal.map(Decimal::from);
        options.has_header = (self.header || self.no_header).then_some(self.header);
        options.skipped_lines = self.skip.unwrap_or(0);
        options
    }

    /// The reader's remedy, in terms of these flags.
    pub fn advice(remedy: Remedy) -> Option<&'static str> {
        Some(match remedy {
            Remedy::Cell => "correct it, mark it as missing, or choose other --columns",
            Remedy::Columns => "say which to use with --columns",
            Remedy::Decimal => "settle it with --decimal point or --decimal comma, and keep to that mark",
            Remedy::Delimiter => "say which with --delimiter comma or --decimal comma",
            Remedy::Header => "if that line names the columns, give --header",
            Remedy::NoHeader => "if that is wrong, give --no-header",
            Remedy::Skip => "if the lines above it are only a title, give --skip",
            _ => return None,
        })
    }
}
