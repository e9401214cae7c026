//! The encoder file, read in step with the data.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Error, Result};
use elbo_table::{Column, Options, Place, Remedy, Rows};

use super::Args;
use super::spread::{self, Spread};
use crate::data::{Input, counted};

pub struct Encoder {
    pub input: Input,
    pub spread: Spread,
    /// The means, then the spreads.
    columns: Vec<Column>,
    rows: Rows,
    /// The rows that have been read and not yet taken.
    values: VecDeque<f64>,
    places: VecDeque<Place>,
    taken: usize,
}

fn advice(remedy: Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::Cell => Some("correct it, or mark it as missing"),
        Remedy::Decimal => Some("use one mark throughout, and name it with --encoder-decimal"),
        _ => None,
    }
}

impl Encoder {
    pub fn open(path: &Path, latents: usize, args: &Args) -> Result<Self> {
        let mut options = Options::default();
        options.decimal = args.encoder_decimal.map(Into::into);
        let (input, table) = Input::open(path, options, advice)?;
        let (spread, columns) =
            spread::find(table.columns(), latents, args.encoder_spread).map_err(|e| input.error(e))?;
        let indices: Vec<usize> = columns.iter().map(|column| column.index).collect();
        let rows = table.select(&indices).map_err(|error| input.explain(error))?;
        Ok(Self { input, spread, columns, rows, values: VecDeque::new(), places: VecDeque::new(), taken: 0 })
    }

    pub fn latents(&self) -> usize {
        self.columns.len() / 2
    }

    /// A row for each of these rows of the data, and where each is.
    pub fn take(&mut self, data: &[Place]) -> Result<(Vec<f64>, Vec<Place>)> {
        while self.places.len() < data.len() {
            if !self.read_more()? {
                let (rows, unmatched) = (counted(self.taken + self.places.len(), "row"), data[self.places.len()]);
                return Err(self.mismatch(format!("it ends after {rows}, but the data go on at their {unmatched}")));
            }
        }
        self.taken += data.len();
        let values = self.values.drain(..data.len() * self.columns.len()).collect();
        Ok((values, self.places.drain(..data.len()).collect()))
    }

    pub fn check(&self, row: &[f64], place: Place) -> Result<()> {
        let kind = match self.spread {
            Spread::Var => "a variance",
            Spread::Std => "a standard deviation",
            Spread::LogVar => return Ok(()),
        };
        match row.iter().zip(&self.columns).skip(self.latents()).find(|(value, _)| **value <= 0.0) {
            Some((value, column)) => Err(self.input.error(format!(
                "{place}, {column}: {kind} must be positive, but this is {value:?}; if these are log-variances, call them log_var"
            ))),
            None => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.places.is_empty() || self.read_more()? {
            let rows = counted(self.taken, "row");
            return Err(self.mismatch(format!("it goes on at {}, but the data end after {rows}", self.places[0])));
        }
        self.input.pass_on(&self.rows.notices());
        Ok(())
    }

    fn read_more(&mut self) -> Result<bool> {
        let Some(block) = self.rows.next().transpose().map_err(|error| self.input.explain(error))? else {
            return Ok(false);
        };
        self.values.extend(block.values());
        self.places.extend(block.places());
        Ok(true)
    }

    fn mismatch(&self, fact: String) -> Error {
        self.input
            .error(format!("{fact}; an encoder file needs one row for each data row, even one with a missing value"))
    }
}
