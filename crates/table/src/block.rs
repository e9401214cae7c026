//! Some consecutive rows.

use crate::Place;

/// Consecutive rows of the chosen columns, perhaps none. A missing value is NaN, and every other value is finite.
#[derive(Clone, Debug)]
pub struct Block {
    pub(crate) width: usize,
    pub(crate) values: Vec<f64>,
    pub(crate) places: Vec<Place>,
    pub(crate) rows_of_delimiters: Vec<Place>,
}

impl Block {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, values: Vec::new(), places: Vec::new(), rows_of_delimiters: Vec::new() }
    }

    /// The values, row after row.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Where each row is in the file.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The lines, such as `,,`, that were left out as blank. A spreadsheet writes an unused row in that way, but so
    /// does pandas a row of missing values.
    pub fn rows_of_delimiters(&self) -> &[Place] {
        &self.rows_of_delimiters
    }

    /// Removes each row that has a missing value, and says how many went.
    pub fn drop_incomplete_rows(&mut self) -> usize {
        let (width, before) = (self.width, self.places.len());
        let mut kept = 0;
        for row in 0..before {
            let span = row * width..(row + 1) * width;
            // With no early exit, the search is vectorised.
            if self.values[span.clone()].iter().fold(false, |found, value| found | value.is_nan()) {
                continue;
            }
            if kept < row {
                self.values.copy_within(span, kept * width);
                self.places[kept] = self.places[row];
            }
            kept += 1;
        }
        self.values.truncate(kept * width);
        self.places.truncate(kept);
        before - kept
    }
}
