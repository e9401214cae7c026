//! Arithmetic that the compiler turns into the processor's vector instructions.
//!
//! [`vectorised`] compiles a closure once for each instruction set, and picks one at run time. Only code that is inlined
//! into the closure gains, which is why so much here is `#[inline(always)]`.

mod elementary;
mod tile;

use pulp::{Arch, Simd, WithSimd};

pub(crate) use tile::{LANES, Pack, TILE_ROWS};

/// The instruction set in use. It is a constant in each compiled copy.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    fused: bool,
}

#[cfg(test)]
thread_local! {
    /// Makes this thread act as on a processor with no SIMD.
    pub(crate) static WITHOUT_SIMD: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work`, which must be `#[inline(always)]`, with the best instructions that this processor has.
pub(crate) fn vectorised<T>(work: impl FnOnce(Cpu) -> T) -> T {
    struct Work<F>(F);

    impl<T, F: FnOnce(Cpu) -> T> WithSimd for Work<F> {
        type Output = T;

        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) -> T {
            self.0(Cpu { fused: S::F64_LANES > 1 })
        }
    }

    let arch = Arch::new();
    #[cfg(test)]
    let arch = if WITHOUT_SIMD.get() { Arch::Scalar } else { arch };
    arch.dispatch(Work(work))
}

impl Cpu {
    /// ab + c. Without the instruction, [`f64::mul_add`] is a slow call.
    #[inline(always)]
    pub(crate) fn mul_add(self, a: f64, b: f64, c: f64) -> f64 {
        if self.fused { a.mul_add(b, c) } else { a * b + c }
    }

    /// Σᵢ aᵢbᵢ, for slices of one length.
    #[inline(always)]
    pub(crate) fn dot(self, a: &[f64], b: &[f64]) -> f64 {
        let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
        let mut sums = [0.0; 16];
        for (a, b) in a_chunks.iter().zip(b_chunks) {
            for lane in 0..16 {
                sums[lane] = self.mul_add(a[lane], b[lane], sums[lane]);
            }
        }
        let mut total = sum_apart(&sums);
        for (a, b) in a_rest.iter().zip(b_rest) {
            total = self.mul_add(*a, *b, total);
        }
        total
    }

    /// y += ax.
    #[inline(always)]
    pub(crate) fn add_scaled(self, y: &mut [f64], a: f64, x: &[f64]) {
        for (y, x) in y.iter_mut().zip(x) {
            *y = self.mul_add(a, *x, *y);
        }
    }
}

/// Not inlined: seeing the lanes added up, the compiler would narrow the loop that fills them to match.
#[inline(never)]
fn sum_apart(lanes: &[f64; 16]) -> f64 {
    let quarter: [f64; 4] = std::array::from_fn(|i| (lanes[i] + lanes[i + 4]) + (lanes[i + 8] + lanes[i + 12]));
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}
