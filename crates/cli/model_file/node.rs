//! A JSON value that knows its place, so that an error can name it.

use anyhow::{Error, Result, anyhow, ensure};
use serde_json::Value;

pub struct Node<'a> {
    pub value: &'a Value,
    /// Such as `clusters[0].mean`. It is empty for the whole document.
    pub path: String,
}

impl<'a> Node<'a> {
    pub fn optional(&self, key: &str) -> Option<Node<'a>> {
        self.value.get(key).map(|value| Node { value, path: self.path_to(key) })
    }

    pub fn key(&self, key: &str) -> Result<Node<'a>> {
        ensure!(self.value.is_object(), self.must_be("an object"));
        self.optional(key).ok_or_else(|| anyhow!("`{}` is missing", self.path_to(key)))
    }

    pub fn items(&self) -> Result<Vec<Node<'a>>> {
        let items = self.value.as_array().filter(|items| !items.is_empty());
        let items = items.ok_or_else(|| self.must_be("a list, and not an empty one"))?.iter().enumerate();
        Ok(items.map(|(index, value)| Node { value, path: format!("{}[{index}]", self.path) }).collect())
    }

    /// A list with as many items as the one called `like`.
    pub fn items_like(&self, like: &str, count: usize) -> Result<Vec<Node<'a>>> {
        let items = self.items()?;
        ensure!(items.len() == count, "`{}` has length {}, but `{like}` has length {count}", self.path, items.len());
        Ok(items)
    }

    pub fn number(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.must_be("a number"))
    }

    /// `1.0` will do for `1`.
    pub fn counting_number(&self) -> Result<usize> {
        let number = self.value.as_f64().filter(|&number| number >= 1.0 && number.fract() == 0.0);
        number.map(|number| number as usize).ok_or_else(|| self.must_be("a whole number from 1"))
    }

    pub fn must_be(&self, what: &str) -> Error {
        let found = match self.value {
            Value::Array(items) if !items.is_empty() => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            other => other.to_string().chars().take(40).collect(),
        };
        let place = if self.path.is_empty() { "the model".to_owned() } else { format!("`{}`", self.path) };
        anyhow!("{place} is {found}, but must be {what}")
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) }
    }
}

pub fn numbers(items: &[Node]) -> Result<Vec<f64>> {
    items.iter().map(Node::number).collect()
}
