//! Fits and scores the models of [`elbo`] on large tables, with threads and with SIMD chosen at run time.
//!
//! Rows are flat and row-major. Indices start at 0.

mod error;
mod plain;

pub use error::{Error, Result};
pub use plain::*;
