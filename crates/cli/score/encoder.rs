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
    blanks: VecDeque<Place>,
    taken: usize,
}

fn advice(remedy: Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::Cell | Remedy::Skip | Remedy::Header => Some("correct it, or mark it as missing"),
        Remedy::Decimal => Some("settle it with --encoder-decimal point or comma, and keep to that mark"),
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
        input.pass_on(rows.notices());
        Ok(Self {
            input,
            spread,
            columns,
            rows,
            values: VecDeque::new(),
            places: VecDeque::new(),
            blanks: VecDeque::new(),
            taken: 0,
        })
    }

    pub fn latents(&self) -> usize {
        self.columns.len() / 2
    }

    /// Puts in `row` the row for the data's row at `data`, and says where it was.
    pub fn take(&mut self, data: Place, is_complete: bool, row: &mut [f64]) -> Result<Place> {
        loop {
            let is_blank_next =
                self.blanks.front().is_some_and(|blank| self.places.front().is_none_or(|next| blank < next));
            if let Some(blank) = is_blank_next.then(|| self.blanks.pop_front()).flatten() {
                // An encoder turns a missing value into a row of NaN, which pandas writes as bare delimiters.
                if !is_complete {
                    self.taken += 1;
                    row.fill(f64::NAN);
                    return Ok(blank);
                }
            } else if let Some(place) = self.places.pop_front() {
                self.taken += 1;
                row.iter_mut().zip(self.values.drain(..self.columns.len())).for_each(|(slot, value)| *slot = value);
                return Ok(place);
            } else if !self.read_more()? {
                let rows = counted(self.taken, "row");
                return Err(self.mismatch(format!("it ends after {rows}, but the data go on at their {data}")));
            }
        }
    }

    pub fn check(&self, row: &[f64], place: Place) -> Result<()> {
        let kind = match self.spread {
            Spread::Var => "a variance",
            Spread::Std => "a standard deviation",
            Spread::LogVar => return Ok(()),
        };
        match row.iter().zip(&self.columns).skip(self.latents()).find(|(value, _)| **value <= 0.0) {
            Some((value, column)) => Err(self.input.error(format!(
                "{place}, {column}: {kind} must be positive, but this is {value:?}; \
                 if these are log-variances, call them log_var"
            ))),
            None => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        while self.places.is_empty() && self.read_more()? {
            self.blanks.clear();
        }
        if let Some(place) = self.places.front() {
            let rows = counted(self.taken, "row");
            return Err(self.mismatch(format!("it goes on at {place}, but the data end after {rows}")));
        }

        Ok(())
    }

    fn read_more(&mut self) -> Result<bool> {
        let Some(block) = self.rows.next().transpose().map_err(|error| self.input.explain(error))? else {
            return Ok(false);
        };
        self.values.extend(block.values());
        self.places.extend(block.places());
        let blanks = block.oddities().iter().filter(|(oddity, _)| *oddity == elbo_table::Oddity::OnlyDelimiters);
        self.blanks.extend(blanks.map(|(_, place)| place));
        Ok(true)
    }

    fn mismatch(&self, fact: String) -> Error {
        self.input
            .error(format!("{fact}; an encoder file needs one row for each data row, even one with a missing value"))
    }
}
