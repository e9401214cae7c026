//! A matching formula, in words and as code.

use crate::entry::Entry;
use crate::recipe::{Choice, Width, chosen};
use crate::search::Match;
use crate::{Section, Task};

const SAMPLED_KL: (&str, &str) =
    ("sampled-kl", "computed with log q(z) - log p(z) at the draw in place of the closed-form KL");

pub(super) struct Explanation {
    pub formula: Match,
    /// The one term that it explains, if not the whole result.
    pub term: Option<Entry>,
    /// Whether the user gave the terms apart.
    pub has_terms: bool,
}

impl Match {
    /// The name and the description of each convention.
    pub(super) fn convention_words(&self) -> Vec<(&'static str, &'static str)> {
        let sampled = self.recipe.has(Choice::SampledKl).then_some(SAMPLED_KL);
        self.conventions.iter().map(|convention| convention.words()).chain(sampled).collect()
    }

    /// The conventions as a predicate, such as "summed over the batch and given in bits".
    pub(super) fn convention_phrase(&self) -> Option<String> {
        let phrases: Vec<_> = self.convention_words().into_iter().map(|(_, phrase)| phrase.to_owned()).collect();
        (!phrases.is_empty()).then(|| joined(&phrases))
    }
}

impl Explanation {
    pub fn name(&self) -> String {
        let mistakes = self.formula.mistakes.iter().map(|mistake| mistake.name.as_str());
        mistakes.chain(self.formula.convention_words().into_iter().map(|(name, _)| name)).collect::<Vec<_>>().join("+")
    }

    pub fn beta(&self) -> Option<f64> {
        self.formula.recipe.has(Choice::Beta).then_some(self.formula.beta)
    }

    /// What the code does, in a sentence or two.
    pub fn summary(&self) -> String {
        let clause = |mistake: &&crate::Mistake| match self.beta().filter(|_| mistake.choice == Choice::Beta) {
            Some(beta) => format!("{} = {beta}", mistake.description),
            None => mistake.description.clone(),
        };
        let clauses: Vec<_> = self.formula.mistakes.iter().map(clause).collect();
        let subject =
            self.term.and_then(Entry::path).map_or("The result".to_owned(), |key| format!("The term `{key}`"));
        let mut sentences = Vec::new();
        match (clauses.is_empty(), self.term) {
            (true, None) => {}
            (true, Some(_)) => sentences.push(format!("{subject} is correct.")),
            (false, None) => sentences.push(format!("{}.", capitalised(&joined(&clauses)))),
            (false, Some(_)) => sentences.push(format!("{subject} is wrong: {}.", joined(&clauses))),
        }
        if let Some(phrase) = self.formula.convention_phrase() {
            sentences.push(format!(
                "{subject} is {phrase}{}.",
                if clauses.is_empty() { "" } else { "; that is no mistake" }
            ));
        }
        sentences.join(" ")
    }

    pub fn fixes(&self) -> Vec<&'static str> {
        without_repeats(self.formula.mistakes.iter().map(|mistake| mistake.fix))
    }

    pub fn sections(&self) -> Vec<Section> {
        let sections = without_repeats(self.formula.mistakes.iter().map(|mistake| mistake.section));
        if sections.is_empty() { vec![Section::CONVENTIONS] } else { sections }
    }

    /// The formula as lines of NumPy.
    pub fn code(&self) -> Vec<String> {
        let Match { recipe, conventions, .. } = &self.formula;
        let formula = recipe.formula();
        let results = match self.term {
            Some(term) => vec![term],
            None if self.has_terms => vec![Entry::Reconstruction, Entry::Kl],
            None => vec![Entry::Total],
        };
        let is_needed = |name: &str| match self.term {
            Some(Entry::Kl) => name == "K" || (name == "z" && recipe.samples_kl()),
            Some(_) => name != "K",
            None => true,
        };
        let mut lines: Vec<String> = self.beta().map(|beta| format!("beta = {beta}")).into_iter().collect();
        lines.extend(
            formula.steps.0.iter().filter(|(name, _)| is_needed(name)).map(|(name, expr)| format!("{name} = {expr}")),
        );
        for entry in results {
            let result =
                conventions.iter().fold(formula.result(entry).clone(), |value, c| c.written(recipe, entry, value));
            lines.push(format!("{} = {result}", entry.path().as_deref().unwrap_or("result")));
        }
        if recipe.task == Task::Gradient {
            let width = match chosen!(recipe, Leaf) {
                Some(Width::Std) => "std",
                Some(Width::Var) => "var",
                _ => "log_var",
            };
            lines.push(format!("# differentiated with respect to mean and {width}"));
        }
        lines
    }
}

fn without_repeats<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

fn joined(clauses: &[String]) -> String {
    match clauses {
        [earlier @ .., last] if !earlier.is_empty() => format!("{}, and {last}", earlier.join(", ")),
        _ => clauses.concat(),
    }
}

pub(super) fn capitalised(clause: &str) -> String {
    let mut symbols = clause.chars();
    symbols.next().map(|first| first.to_uppercase().chain(symbols).collect()).unwrap_or_default()
}
