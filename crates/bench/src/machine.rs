//! The hardware and the versions, and whether they give the peers a fair race.

use std::fmt;

use anyhow::{Result, ensure};

pub struct Machine {
    pub processor: String,
    pub cores: usize,
    pub versions: String,
    /// The linear algebra that NumPy calls.
    pub blas: String,
}

impl Machine {
    /// On an AMD processor, MKL can take several times as long as OpenBLAS over scikit-learn's covariance.
    pub fn ensure_fair(&self) -> Result<()> {
        ensure!(
            self.blas != "mkl" || !self.processor.contains("AMD"),
            "NumPy uses MKL, which is slow on this processor; install PyPI's with `pip install --force-reinstall numpy`"
        );
        Ok(())
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { processor, cores, versions, blas } = self;
        write!(f, "{processor}, {cores} cores. {versions}. NumPy's BLAS is {blas}.")
    }
}

#[test]
fn mkl_on_an_amd_processor_is_refused() {
    let is_fair = |processor: &str, blas: &str| {
        Machine { processor: processor.into(), cores: 2, versions: String::new(), blas: blas.into() }
            .ensure_fair()
            .is_ok()
    };
    assert!(!is_fair("AMD EPYC", "mkl"));
    assert!(is_fair("AMD EPYC", "openblas") && is_fair("Intel(R) Xeon(R)", "mkl"));
}
