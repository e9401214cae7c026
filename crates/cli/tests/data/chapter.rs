//! The commands that `own-data.md` shows give the numbers that it prints.

use std::path::Path;

use super::Desk;
use crate::support::{CHECKOUT, CLAIMS, read};

#[test]
fn the_chapters_fits_print_its_claims() {
    let (desk, page) = (Desk::new(), read(Path::new(CHECKOUT).join("book/own-data.md")));
    let fits: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("elbo fit ")).collect();
    assert_eq!(fits.len(), 2);
    for (arguments, id) in fits.into_iter().zip(["own-data.two.log-evidence", "own-data.clusters.three"]) {
        let found =
            desk.elbo(&format!("fit {arguments} --json")).exits(0).json()["mean_log_evidence"].as_f64().unwrap();
        assert_eq!(CLAIMS.iter().find(|claim| claim["id"] == id).unwrap()["text"], format!("{found:.3}"));
    }
}
