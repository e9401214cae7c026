//! Numbers, as people read them.

/// Six places, as in the book, unless that would show more digits than a float holds.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e9 { format!("{value:.6e}") } else { format!("{value:.6}").replace("-0.000000", "0.000000") }
}

/// A variance is never zero, so it must not look like it.
pub fn variance(value: f64) -> String {
    if value < 1e-3 { format!("{value:.6e}") } else { number(value) }
}
