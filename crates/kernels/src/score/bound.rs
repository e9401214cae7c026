//! The bound in plain arithmetic, in the notation of [`Basis`]. A row that it cannot vouch for has no finite ELBO.
//!
//! With e(v) = v − 1 − log v, and q = N(m, diag v):
//!
//! - 2 KL = Σⱼ mⱼ² + e(vⱼ)
//! - 2 gap = ‖Rm − p‖² + Σⱼ e(vⱼRⱼⱼ²) + vⱼ Σᵢ Rᵢⱼ², over i < j
//! - ‖x − b − Wm‖²/σ² = ‖y − Qp‖² + ‖Rm − p‖² − ‖m‖²

use super::Terms;
use super::basis::Basis;
use super::encoder::{Encoder, Form};
use super::projection::{BATCH, Projection, add_squares, tile_rows, total};
use crate::simd::{Cpu, LANES, Pack, TILE_ROWS, vectorised};

/// The most that the subtraction of ‖m‖² may magnify rounding.
const MOST_CANCELLATION: f64 = 1e3;

/// Within these, and so between about 10⁻²⁰⁰ and 10²⁰⁰, a variance stays normal when it is multiplied by Rⱼⱼ².
const VARIANCES: (f64, f64) = (1e-200, 1e200);
const STDS: (f64, f64) = (1e-100, 1e100);
const LOG_VARIANCES: (f64, f64) = (-460.0, 460.0);

pub(super) fn bounds(basis: &Basis, rows: &[f64], encoder: Encoder<'_>, out: &mut [Terms]) {
    let (mut projection, mut codes) = (Projection::new(basis), Codes::new(basis));
    for (batch, out) in out.chunks_mut(BATCH).enumerate() {
        projection.project(basis, rows, batch);
        vectorised(
            #[inline(always)]
            |cpu| {
                codes.load(encoder.rows(batch * BATCH, out.len()));
                codes.price_spreads(cpu, encoder.form);
                codes.measure_means(cpu, basis, &projection.coordinates);
            },
        );
        for (row, out) in out.iter_mut().enumerate() {
            *out = codes.terms(basis, row, projection.distances[row]);
        }
    }
}

/// The q of each row in a batch. A row is filled out to whole packs with latents that cost nothing.
struct Codes {
    /// The packs in a row.
    depth: usize,
    means: Vec<Pack>,
    variances: Vec<Pack>,
    /// The numbers of the [`Basis`], repeated for each row so that one flat loop covers the batch.
    pivots: Vec<f64>,
    couplings: Vec<f64>,
    signals: Vec<f64>,
    /// Twice what each variance adds to the KL and to the gap, and takes from the reconstruction term.
    kl_prices: Vec<Pack>,
    gap_prices: Vec<Pack>,
    blur_prices: Vec<Pack>,
    /// ‖Rm − p‖² and ‖m‖² for each row, lane by lane.
    misses: [Pack; BATCH],
    lengths: [Pack; BATCH],
}

impl Codes {
    fn new(basis: &Basis) -> Self {
        let depth = basis.project.len();
        let zeros = || vec![[0.0; LANES]; BATCH * depth];
        let repeated = |values: &[f64], filler: f64| {
            let mut row = values.to_vec();
            row.resize(depth * LANES, filler);
            row.repeat(BATCH)
        };
        Self {
            depth,
            means: zeros(),
            variances: zeros(),
            pivots: repeated(&basis.pivots, 1.0),
            couplings: repeated(&basis.couplings, 0.0),
            signals: repeated(&basis.signals, 0.0),
            kl_prices: zeros(),
            gap_prices: zeros(),
            blur_prices: zeros(),
            misses: [[0.0; LANES]; BATCH],
            lengths: [[0.0; LANES]; BATCH],
        }
    }

    #[inline(always)]
    fn load(&mut self, encoder: Encoder<'_>) {
        let unit_spread = if encoder.form == Form::LogVariance { 0.0 } else { 1.0 };
        for (packs, values, filler) in
            [(&mut self.means, encoder.means, 0.0), (&mut self.variances, encoder.spreads, unit_spread)]
        {
            let slots = packs.as_flattened_mut();
            if encoder.latents == self.depth * LANES {
                slots[..values.len()].copy_from_slice(values);
                continue;
            }
            slots.fill(filler);
            for (slots, row) in slots.chunks_exact_mut(self.depth * LANES).zip(values.chunks_exact(encoder.latents)) {
                slots[..row.len()].copy_from_slice(row);
            }
        }
    }

    /// Turns the spreads into variances, and prices them. One that is out of range, or not valid, is priced at NaN.
    #[inline(always)]
    fn price_spreads(&mut self, cpu: Cpu, form: Form) {
        let within = |(least, most): (f64, f64), spread: f64, price: f64| {
            if (spread >= least) & (spread <= most) { price } else { f64::NAN }
        };
        let spreads = self.variances.as_flattened_mut().iter_mut().zip(self.kl_prices.as_flattened_mut());
        match form {
            Form::Variance => {
                for (v, price) in spreads {
                    *price = within(VARIANCES, *v, cpu.excess_over_log(*v));
                }
            }
            Form::Std => {
                for (s, price) in spreads {
                    // Squaring first would round away the digits of a deviation near 1.
                    *price = within(STDS, *s, (*s - 1.0) * (*s - 1.0) + 2.0 * cpu.excess_over_log(*s));
                    *s *= *s;
                }
            }
            Form::LogVariance => {
                for (t, price) in spreads {
                    let (variance, excess) = cpu.exp_and_excess(*t);
                    (*t, *price) = (variance, within(LOG_VARIANCES, *t, excess));
                }
            }
        }
        let variances = self.variances.as_flattened();
        let shape = self.pivots.iter().zip(&self.couplings);
        for ((price, v), (pivot, coupling)) in self.gap_prices.as_flattened_mut().iter_mut().zip(variances).zip(shape) {
            *price = cpu.mul_add(*v, *coupling, cpu.excess_over_log(v * pivot));
        }
        for ((price, v), signal) in self.blur_prices.as_flattened_mut().iter_mut().zip(variances).zip(&self.signals) {
            *price = v * signal;
        }
    }

    #[inline(always)]
    fn measure_means(&mut self, cpu: Cpu, basis: &Basis, coordinates: &[Pack]) {
        let depth = self.depth;
        let tiles = self.means.chunks_exact(TILE_ROWS * depth).zip(coordinates.chunks_exact(TILE_ROWS * depth));
        let sums = self.misses.as_chunks_mut().0.iter_mut().zip(self.lengths.as_chunks_mut().0);
        for ((m, p), (misses, lengths)) in tiles.zip(sums) {
            (*misses, *lengths) = ([[0.0; LANES]; TILE_ROWS], [[0.0; LANES]; TILE_ROWS]);
            for (j, strip) in basis.whiten.iter().enumerate() {
                let mut tile = cpu.product(tile_rows(m.as_flattened()), strip, [[0.0; LANES]; TILE_ROWS]);
                for row in 0..TILE_ROWS {
                    tile[row] = cpu.scale_add(-1.0, &p[row * depth + j], tile[row]);
                }
                add_squares(cpu, misses, &tile);
                add_squares(cpu, lengths, &[m[j], m[depth + j], m[2 * depth + j], m[3 * depth + j]]);
            }
        }
    }

    #[inline(always)]
    fn terms(&self, basis: &Basis, row: usize, distance: f64) -> Terms {
        let sum = |prices: &[Pack]| prices[row * self.depth..][..self.depth].iter().map(total).sum::<f64>();
        let (miss, length) = (total(&self.misses[row]), total(&self.lengths[row]));
        let misfit = distance + miss - length;
        let reconstruction = basis.peak_log_likelihood - 0.5 * (misfit + sum(&self.blur_prices));
        let kl = 0.5 * (length + sum(&self.kl_prices));
        let gap = 0.5 * (miss + sum(&self.gap_prices));
        let sound = length <= MOST_CANCELLATION * (basis.latents as f64 + misfit) && gap.is_finite();
        let elbo = if sound { reconstruction - kl } else { f64::NAN };
        Terms { log_evidence: basis.peak_log_evidence - 0.5 * distance, reconstruction, kl, elbo, gap }
    }
}
