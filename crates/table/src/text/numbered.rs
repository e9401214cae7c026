//! Headers that hold only numbers: pandas' `0,1,2`, and years.

use super::cell::{Cell, Kind};
use super::sample::Record;
use crate::{Notice, Remedy};

/// So many consecutive numbers in a row are no accident.
const LONG_RUN: usize = 8;

fn whole_number(cell: &Cell) -> Option<u32> {
    str::from_utf8(cell.bytes).ok()?.parse().ok()
}

fn rising<'c>(cells: impl Iterator<Item = &'c Cell<'c>>) -> Option<Vec<u32>> {
    cells.map(whole_number).collect::<Option<Vec<u32>>>().filter(|numbers| numbers.is_sorted_by(|a, b| a < b))
}

fn is_consecutive(rising: &[u32]) -> bool {
    rising.windows(2).all(|pair| pair[1] - pair[0] == 1)
}

/// Whether the first column is 0, 1, 2… or 1, 2, 3….
pub fn counts_rows(rows: &[Record]) -> bool {
    let labels = rising(rows.iter().map(|row| &row.cells[0]));
    labels.is_some_and(|labels| matches!(labels[..], [0 | 1, _, ..]) && is_consecutive(&labels))
}

/// Decides whether a first row with no names in it is a header all the same. Any doubt leaves a notice.
pub fn is_numbered_header(first: &Record, below: &[Record], notices: &mut Vec<Notice>) -> bool {
    let labels = usize::from(first.kinds[0] != Kind::Number);
    let cells = first.cells.get(labels..first.filled_width()).unwrap_or_default();
    let Some(numbers) = rising(cells.iter()).filter(|numbers| !numbers.is_empty() && !below.is_empty()) else {
        return false;
    };

    // A program that writes floats writes 1.0, so a row of bare integers above them stands out.
    let is_float = |column: usize| {
        let mut values = below.iter().filter(|row| row.kinds.get(column) == Some(&Kind::Number)).peekable();
        values.peek().is_some() && values.all(|row| row.cells[column].bytes.iter().any(|byte| b".,eE".contains(byte)))
    };
    let floats = (labels..labels + numbers.len()).filter(|&column| is_float(column)).count();
    let stands_out = 2 * floats >= numbers.len();

    let is_run = is_consecutive(&numbers);
    let is_usual = is_run && (numbers[0] == 0 || numbers.len() > 1 && (1800..2200).contains(&numbers[0]));
    let is_over_index = first.kinds[0] == Kind::Empty && (is_usual || counts_rows(below));
    let is_header = is_over_index || is_usual && (stands_out || numbers.len() >= LONG_RUN);
    let line = first.start.line;
    if is_header {
        notices.push(Notice::new(format!("took the numbers on line {line} for the header"), Remedy::NoHeader));
    } else if is_usual || is_run && numbers.len() > 2 || stands_out && numbers.len() > 1 {
        notices
            .push(Notice::new(format!("took line {line} for data, though it may number the columns"), Remedy::Header));
    }
    is_header
}
