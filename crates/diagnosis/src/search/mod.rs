//! Finds every smallest set of mistakes that gives a user's numbers.

mod probe;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use probe::{Probe, median};
use rayon::prelude::*;

use self::trial::Trial;
use crate::convention::{Convention, subsets};
use crate::entry::Given;
use crate::recipe::{Choice, Recipe};
use crate::{Mistake, Task};

/// A formula that gives the numbers.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub mistakes: Vec<&'static Mistake>,
    pub recipe: Recipe,
    pub conventions: Vec<Convention>,
    pub beta: f64,
}

/// The matches, simplest first. Three mistakes are tried only if two will not do.
pub(crate) fn explain(task: Task, probes: &[Probe]) -> Vec<Match> {
    let mut found: Vec<Match> = Vec::new();
    for size in 0..=3 {
        let is_settled = found.first().is_some_and(|first| first.mistakes.is_empty() || size == 3);
        if is_settled {
            break;
        }
        let mut sets = sets_of(task, size);
        // A mistake that changes nothing, or that another undoes, explains nothing.
        sets.retain(|set| !found.iter().any(|known| known.mistakes.iter().all(|mistake| holds(set, mistake))));
        found.par_extend(sets.into_par_iter().filter_map(|set| fit(task, set, probes)));
    }
    found.sort_by_key(|found| (found.mistakes.len(), found.recipe.has(Choice::Beta), found.convention_count()));
    found
}

fn holds(set: &[&Mistake], mistake: &Mistake) -> bool {
    set.iter().any(|held| held.choice == mistake.choice)
}

fn sets_of(task: Task, size: usize) -> Vec<Vec<&'static Mistake>> {
    fn extend(set: Vec<&'static Mistake>, rest: &[&'static Mistake], size: usize) -> Vec<Vec<&'static Mistake>> {
        if set.len() == size {
            return vec![set];
        }
        let allowed =
            rest.iter().enumerate().filter(|(_, next)| !set.iter().any(|held| held.choice.excludes(next.choice)));
        allowed.flat_map(|(index, &next)| extend([&set[..], &[next]].concat(), &rest[index + 1..], size)).collect()
    }
    extend(Vec::new(), &Mistake::of(task), size)
}

/// The first match of exactly these mistakes, under the fewest conventions.
fn fit(task: Task, mistakes: Vec<&'static Mistake>, probes: &[Probe]) -> Option<Match> {
    let combinations = Convention::combinations(task);
    recipes(task, &mistakes).into_iter().find_map(|recipe| {
        let formula = recipe.formula();
        let trial = Trial::new(&recipe, &formula, probes);
        let (conventions, beta) = combinations.iter().find_map(|tried| Some((tried.clone(), trial.fit(tried)?)))?;
        Some(Match { mistakes: mistakes.clone(), recipe: recipe.clone(), conventions, beta })
    })
}

/// Every way to write code with these mistakes.
fn recipes(task: Task, mistakes: &[&Mistake]) -> Vec<Recipe> {
    let plain = Recipe { task, choices: mistakes.iter().map(|mistake| mistake.choice).collect() };
    let sampled = Choice::SampledKl.applies_to(task).then(|| plain.with(&[Choice::SampledKl]));
    let is_possible = |recipe: &Recipe| !(recipe.samples_kl() && recipe.choices.iter().any(|c| c.needs_closed_kl()));
    let with_habits = |recipe: Recipe| {
        let habits: Vec<Choice> = recipe.habits().into_iter().map(Choice::Habit).collect();
        subsets(&habits).into_iter().map(move |habits| recipe.with(&habits))
    };
    [plain].into_iter().chain(sampled).filter(is_possible).flat_map(with_habits).collect()
}

impl Match {
    /// The right formula, under these conventions.
    pub fn right(task: Task, conventions: Vec<Convention>) -> Self {
        Self { mistakes: Vec::new(), recipe: Recipe { task, choices: Vec::new() }, conventions, beta: 1.0 }
    }

    pub fn convention_count(&self) -> usize {
        self.conventions.len() + usize::from(self.recipe.has(Choice::SampledKl))
    }

    /// What this formula gives where the user gave a number.
    pub fn predict(&self, probe: &Probe) -> f64 {
        let Given { case, entry, .. } = probe.given;
        let factor: f64 =
            self.conventions.iter().map(|convention| convention.factor(&self.recipe, case, entry)).product();
        if self.recipe.choices.is_empty() {
            return factor * case.expected(entry);
        }
        factor * probe.predictor(&self.recipe, &self.recipe.formula())(self.beta)
    }
}
