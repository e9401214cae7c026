//! The log-evidence in plain arithmetic, in the notation of [`Basis`]. A row that it cannot vouch for is not finite.

use super::basis::{Basis, MOST_SIGNAL};
use crate::simd::{Cpu, LANES, Pack, TILE_ROWS, vectorised};

/// Rows go through each stage this many at a time: enough for long loops, and few enough to stay in the nearest cache.
pub(super) const BATCH: usize = 32;

/// While one tile is worked on, the rows this far on are fetched from memory.
const ROWS_AHEAD: usize = 2 * TILE_ROWS;

pub(super) fn log_evidence(basis: &Basis, rows: &[f64], out: &mut [f64]) {
    let mut projection = Projection::new(basis);
    for (batch, out) in out.chunks_mut(BATCH).enumerate() {
        projection.project(basis, rows, batch);
        out.iter_mut().zip(projection.distances).for_each(|(out, d)| *out = basis.peak_log_evidence - 0.5 * d);
    }
}

/// A batch of rows, split into what the latents explain and what they leave.
pub(super) struct Projection {
    /// y for one tile of rows.
    scaled: Vec<Pack>,
    /// p for each row.
    pub(super) coordinates: Vec<Pack>,
    /// ‖y − Qp‖² and ‖p‖² for each row, lane by lane.
    left: [Pack; BATCH],
    explained: [Pack; BATCH],
    /// (x − b)ᵀC⁻¹(x − b) for each row.
    pub(super) distances: [f64; BATCH],
}

impl Projection {
    pub(super) fn new(basis: &Basis) -> Self {
        Self {
            scaled: vec![[0.0; LANES]; TILE_ROWS * basis.remove.len()],
            coordinates: vec![[0.0; LANES]; BATCH * basis.project.len()],
            left: [[0.0; LANES]; BATCH],
            explained: [[0.0; LANES]; BATCH],
            distances: [0.0; BATCH],
        }
    }

    pub(super) fn project(&mut self, basis: &Basis, rows: &[f64], batch: usize) {
        let columns = basis.mean.len();
        let rows = &rows[batch * BATCH * columns..];
        vectorised(
            #[inline(always)]
            |cpu| {
                for first in (0..BATCH.min(rows.len() / columns)).step_by(TILE_ROWS) {
                    self.project_tile(cpu, basis, &rows[first * columns..], first);
                }
            },
        );
        for row in 0..BATCH {
            let (left, explained) = (total(&self.left[row]), total(&self.explained[row]));
            self.distances[row] = if explained <= MOST_SIGNAL * (1.0 + left) { left } else { f64::NAN };
        }
    }

    /// Takes a tile from the start of `rows`. A short one keeps rows of the last, whose results nobody reads.
    #[inline(always)]
    fn project_tile(&mut self, cpu: Cpu, basis: &Basis, rows: &[f64], first: usize) {
        let (width, depth) = (basis.remove.len(), basis.project.len());
        for (y, x) in self.scaled.chunks_exact_mut(width).zip(rows.chunks_exact(basis.mean.len())) {
            for ((y, x), mean) in y.as_flattened_mut().iter_mut().zip(x).zip(&basis.mean) {
                *y = (x - mean) * basis.inverse_noise_std;
            }
        }
        let coordinates = &mut self.coordinates[first * depth..][..TILE_ROWS * depth];
        let mut explained = [[0.0; LANES]; TILE_ROWS];
        for (index, strip) in basis.project.iter().enumerate() {
            let tile = cpu.product(tile_rows(self.scaled.as_flattened()), strip, [[0.0; LANES]; TILE_ROWS]);
            (0..TILE_ROWS).for_each(|row| coordinates[row * depth + index] = tile[row]);
            add_squares(cpu, &mut explained, &tile);
        }
        self.explained[first..][..TILE_ROWS].copy_from_slice(&explained);

        // ‖y‖² − ‖p‖² would be quicker, but would lose twice as many digits.
        let mut left = [[0.0; LANES]; TILE_ROWS];
        let mut ahead = rows.get(ROWS_AHEAD * basis.mean.len()..).unwrap_or_default().chunks(TILE_ROWS * LANES);
        for (index, strip) in basis.remove.iter().enumerate() {
            cpu.prefetch(ahead.next().unwrap_or_default());
            let y = &self.scaled[index..];
            let tile = [y[0], y[width], y[2 * width], y[3 * width]];
            add_squares(cpu, &mut left, &cpu.product(tile_rows(coordinates.as_flattened()), strip, tile));
        }
        self.left[first..][..TILE_ROWS].copy_from_slice(&left);
    }
}

#[inline(always)]
pub(super) fn tile_rows(tile: &[f64]) -> [&[f64]; TILE_ROWS] {
    let length = tile.len() / TILE_ROWS;
    [tile, &tile[length..], &tile[2 * length..], &tile[3 * length..]]
}

#[inline(always)]
pub(super) fn add_squares(cpu: Cpu, sums: &mut [Pack; TILE_ROWS], tile: &[Pack; TILE_ROWS]) {
    for row in 0..TILE_ROWS {
        for lane in 0..LANES {
            sums[row][lane] = cpu.mul_add(tile[row][lane], tile[row][lane], sums[row][lane]);
        }
    }
}

#[inline(always)]
pub(super) fn total(pack: &Pack) -> f64 {
    ((pack[0] + pack[4]) + (pack[2] + pack[6])) + ((pack[1] + pack[5]) + (pack[3] + pack[7]))
}
