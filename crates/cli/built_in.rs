//! The copy of the book's sources that an installed command carries.
//!
//! A debug build reads them from its checkout instead, so that an edit to the text recompiles nothing.

use std::fs;

use anyhow::{Context, Result};
use rust_embed::Embed;
use tempfile::TempDir;

#[derive(Embed)]
#[folder = "book"]
#[exclude = "*.snap.new"]
#[exclude = "*.pyc"]
struct Sources;

/// Writes the sources to a temporary folder, since mdBook reads only from disk.
pub fn unpack() -> Result<TempDir> {
    let root = tempfile::Builder::new().prefix("elbo-book-").tempdir()?;
    // An embedded folder cannot be the package's root, or `target` would be walked too.
    #[cfg(not(debug_assertions))]
    fs::write(root.path().join("book.toml"), include_str!("../../book.toml"))?;
    #[cfg(debug_assertions)]
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/book.toml"), root.path().join("book.toml"))
        .context("a debug build needs the checkout that it was compiled in")?;

    for name in Sources::iter() {
        let file = Sources::get(&name).with_context(|| format!("cannot read book/{name}"))?;
        let path = root.path().join("book").join(&*name);
        fs::create_dir_all(path.parent().unwrap_or(root.path()))?;
        fs::write(path, file.data)?;
    }
    Ok(root)
}
