//! Reads a model file, which may have been written by hand.

use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use elbo::{Categorical, Gaussian, GaussianMixture, Matrix, Ppca};
use elbo_table::MAX_COLUMNS;
use encoding_rs_io::DecodeReaderBytes;
use serde_json::Value;

use super::node::{Node, numbers};
use super::{FORMAT, Model, ModelFile, Source};
use crate::data::{is_dash, name_of, open_file};
use crate::output;

const KEYS: [&str; 7] = ["format", "columns", "source", "mean", "weights", "noise_var", "clusters"];

impl ModelFile {
    pub fn read(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let bytes: Box<dyn Read> = if is_dash(path) { Box::new(io::stdin()) } else { Box::new(open_file(path)?) };
        let value: Value = serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(bytes)))
            .with_context(|| format!("{name} is not a model file: its JSON is not valid"))?;
        let file = Self::from_json(&Node { value: &value, path: String::new() }).context(name.clone())?;
        // A misspelt `columns` would otherwise turn matching by name into matching by position.
        for key in value.as_object().iter().flat_map(|keys| keys.keys()).filter(|key| !KEYS.contains(&key.as_str())) {
            output::notice(format_args!("note: {name}: ignored the unknown key {key:?}"));
        }
        Ok(file)
    }

    fn from_json(root: &Node) -> Result<Self> {
        ensure!(
            root.optional("format").is_some() || root.optional("mean_log_evidence").is_none(),
            "this is the summary that `elbo fit --json` prints; --out writes the model"
        );
        let format = root.key("format")?.counting_number()? as u64;
        ensure!(format == FORMAT, "the model has format {format}, but this elbo reads only format {FORMAT}; update it");
        let (model, mean) = match root.optional("clusters") {
            Some(_) if root.optional("weights").is_some() => bail!("it has both `clusters` and `weights`; keep one"),
            Some(clusters) => (Model::Mixture(mixture(&clusters)?), "clusters[0].mean"),
            None => (Model::Latent(Box::new(latent(root)?)), "mean"),
        };
        let for_each_column = |list: Node<'_>| list.items_like(mean, model.dimension()).map(|_| ());
        let given = |key| root.optional(key).filter(|node| !node.value.is_null());
        given("columns").map(for_each_column).transpose()?;
        given("source").map(|source| for_each_column(source.key("positions")?)).transpose()?;
        let names = given("columns").map(|list| list.items()?.iter().map(column_name).collect()).transpose()?;
        Ok(Self { model, names, source: given("source").map(|node| source(&node)).transpose()? })
    }
}

/// pandas' default names are integers, and `json.dump` keeps them so.
fn column_name(node: &Node) -> Result<String> {
    let name = node.value.as_str().map(|name| name.trim().to_owned());
    name.or(node.value.as_u64().map(|number| number.to_string())).ok_or_else(|| node.must_be("a name in quotes"))
}

fn source(node: &Node) -> Result<Source> {
    let width = node.key("width")?.counting_number()?;
    let index = |position: &Node| match position.counting_number()? {
        number if number <= width => Ok(number - 1),
        _ => Err(position.must_be("at most `source.width`")),
    };
    Ok(Source { width, indices: node.key("positions")?.items()?.iter().map(index).collect::<Result<_>>()? })
}

fn within_limit<'a>(list: &Node<'a>) -> Result<Vec<Node<'a>>> {
    let items = list.items()?;
    ensure!(items.len() <= MAX_COLUMNS, "`{}` has length {}, and the limit is {MAX_COLUMNS}", list.path, items.len());
    Ok(items)
}

fn matrix(rows: &[Node], like: &str, columns: usize) -> Result<Matrix> {
    let rows = rows.iter().map(|row| numbers(&row.items_like(like, columns)?));
    Ok(Matrix::from_rows(&rows.collect::<Result<Vec<_>>>()?)?)
}

fn latent(root: &Node) -> Result<Ppca> {
    let mean = numbers(&within_limit(&root.key("mean")?)?)?;
    let weights = root.key("weights")?;
    if weights.value[0].as_array().is_some_and(|row| row.len() == mean.len()) {
        weights.items_like("mean", mean.len()).context("the weights seem transposed, for they must be D×K")?;
    }
    let rows = weights.items_like("mean", mean.len())?;
    let weights = match rows[0].value {
        Value::Number(_) => Matrix::from_column(&numbers(&rows)?)?,
        _ => matrix(&rows, "weights[0]", within_limit(&rows[0])?.len())?,
    };
    let noise = root.key("noise_var")?;
    ensure!(noise.number()? > 0.0, noise.must_be("positive"));
    Ok(Ppca::new(&mean, &weights, noise.number()?)?)
}

fn mixture(clusters: &Node) -> Result<GaussianMixture> {
    const FIRST_MEAN: &str = "clusters[0].mean";
    let clusters = clusters.items()?;
    let dimension = within_limit(&clusters[0].key("mean")?)?.len();
    let (mut weights, mut components) = (Vec::new(), Vec::new());
    for cluster in &clusters {
        let weight = cluster.key("weight")?;
        ensure!((0.0..=1.0).contains(&weight.number()?), weight.must_be("between 0 and 1"));
        weights.push(weight.number()?);
        let mean = numbers(&cluster.key("mean")?.items_like(FIRST_MEAN, dimension)?)?;
        let covariance = matrix(&cluster.key("covariance")?.items_like(FIRST_MEAN, dimension)?, FIRST_MEAN, dimension)?;
        components.push(Gaussian::from_covariance(&mean, &covariance).with_context(|| format!("`{}`", cluster.path))?);
    }
    let sum: f64 = weights.iter().sum();
    let prior = Categorical::new(&weights).ok();
    let prior = prior.with_context(|| format!("the clusters' `weight`s sum to {sum}, but must sum to 1"))?;
    Ok(GaussianMixture::new(&prior, components)?)
}
