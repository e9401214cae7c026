//! A task's formula, composed from any set of choices. With none, it is the right one.

mod choice;
mod terms;
mod width;

pub(crate) use choice::{Average, Choice, Confusion, Habit, Likelihood, Misreading, Normaliser, Width};

use crate::Task;
use crate::entry::Entry;
use crate::expr::{Expr, Over, Program, Reduction};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub task: Task,
    pub choices: Vec<Choice>,
}

/// A recipe, worked out. Only the last three parts use the name `beta`.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub steps: Program,
    reconstruction: Expr,
    kl: Expr,
    total: Expr,
}

/// The value that the recipe's choice of this variant holds, if it has one.
macro_rules! chosen {
    ($recipe:expr, $variant:ident) => {
        $recipe.choices.iter().find_map(|choice| if let Choice::$variant(value) = *choice { Some(value) } else { None })
    };
}
pub(crate) use chosen;

impl Formula {
    /// The expression whose value, or whose derivative, this entry is.
    pub fn result(&self, entry: Entry) -> &Expr {
        match entry {
            Entry::Reconstruction => &self.reconstruction,
            Entry::Kl => &self.kl,
            _ => &self.total,
        }
    }
}

impl Recipe {
    pub fn with(&self, more: &[Choice]) -> Self {
        Self { task: self.task, choices: [&self.choices, more].concat() }
    }

    pub fn has(&self, choice: Choice) -> bool {
        self.choices.contains(&choice)
    }

    pub fn samples_kl(&self) -> bool {
        self.has(Choice::SampledKl) || (self.task == Task::Iwae && !self.has(Choice::ClosedKlInWeights))
    }

    /// The habits that would make a difference to this recipe.
    pub fn habits(&self) -> Vec<Habit> {
        let moves_draw = chosen!(self, Sampler).is_some() || self.has(Choice::NoNoise);
        let changes_density = moves_draw || chosen!(self, KlWidth).is_some() || chosen!(self, Detached).is_some();
        let average = chosen!(self, Average);
        let candidates = [
            (Habit::DensityFromEps, self.samples_kl() && changes_density),
            (Habit::DrawInDensities, self.samples_kl() && self.has(Choice::NoNoise)),
            (Habit::CountsEntries, matches!(average, Some(Average::OverBatch | Average::OverAll))),
            (Habit::SumsWhatIsLeft, average == Some(Average::OverBatch)),
        ];
        candidates.into_iter().filter_map(|(habit, matters)| matters.then_some(habit)).collect()
    }

    pub fn formula(&self) -> Formula {
        let mut steps = Program::default();
        let r = if self.task.has_decoder() { self.reconstruction_steps(&mut steps) } else { 0.0.into() };
        let k = steps.assign("K", self.kl());
        let over_batch = |term: &Expr, summed: Choice| {
            term.clone().reduce(if self.has(summed) { Reduction::Sum } else { Reduction::Mean }, Over::All)
        };
        let reconstruction = over_batch(&r, Choice::ReconstructionSummed);
        let kl = self.weighted(over_batch(&k, Choice::KlSummed));
        let total = match self.task {
            Task::Kl => kl.clone(),
            Task::Iwae => self.importance_weighted(self.difference(r, self.weighted(k))),
            _ => self.difference(reconstruction.clone(), kl.clone()),
        };
        Formula {
            steps,
            reconstruction: reconstruction.when(self.has(Choice::ReconstructionNegated), |term| -term),
            kl: kl.when(self.has(Choice::KlAdded), |term| -term),
            total,
        }
    }

    fn weighted(&self, kl: Expr) -> Expr {
        kl.when(self.has(Choice::Beta), |kl| Expr::from("beta") * kl)
            .when(self.has(Choice::NoKl), |kl| Expr::from(0.0) * kl)
            .when(self.has(Choice::BatchShare), |kl| kl * "B" / "N")
            .when(self.has(Choice::OverDataset), |kl| kl / "N")
            .when(self.has(Choice::OverBatchSize), |kl| kl / "B")
            .when(self.has(Choice::OverDataSize), |kl| kl / "D")
    }

    fn difference(&self, reconstruction: Expr, kl: Expr) -> Expr {
        let reconstruction = reconstruction.when(self.has(Choice::ReconstructionNegated), |term| -term);
        if self.has(Choice::KlAdded) { reconstruction + kl } else { reconstruction - kl }
    }

    fn importance_weighted(&self, log_weights: Expr) -> Expr {
        let (over, entries) = match chosen!(self, Average) {
            Some(Average::OfLogs) => return log_weights.mean(),
            Some(Average::OverBatch) => (Over::Batch, "B".into()),
            Some(Average::OverAll) => (Over::All, Expr::from("S") * "B"),
            None => (Over::Draws, "S".into()),
        };
        let count: Expr = if self.has(Choice::Habit(Habit::CountsEntries)) { entries } else { "S".into() };
        let flip = |value: Expr| value.when(self.has(Choice::LossesAsWeights), |value| -value);
        let log_sum = flip(log_weights).reduce(Reduction::LogSumExp, over);
        flip(log_sum.when(!self.has(Choice::NoLogCount), |sum| sum - count.log()).when(over != Over::All, Expr::mean))
    }
}
