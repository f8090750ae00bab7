//! What a lab's test points show about KNN, each with the first point that shows it.

use schemars::JsonSchema;
use serde::Serialize;

use super::predictions::{changes_with_k, rests_on_tie};
use crate::dataset::Dataset;
use crate::knn::{DistanceTies, Method, Weights};
use crate::solve::{SolvedTrial, Working};

const EVEN: usize = 0;
const ODD: usize = 1;

/// One of `insights`.
#[derive(Serialize, JsonSchema)]
pub struct Insight {
    /// `NAME` is the entry `insight_NAME` of `words.yaml`.
    name: &'static str,
    /// The point that shows it, in brackets.
    point: String,
    /// The K at which it does.
    k: usize,
    /// How many rows take part there.
    size: usize,
    /// The prediction there.
    prediction: String,
    /// The smallest K that the point is tried with.
    first_k: usize,
    /// The prediction there.
    first_prediction: String,
}

/// A point of some trial. Its K values go by their positions in the working.
struct Case<'a> {
    dataset: &'a Dataset,
    working: &'a Working,
    method: Method,
    /// By rising K.
    positions: Vec<usize>,
}

/// The position of the K at which a point shows something, if it does.
type Finder = fn(&Case) -> Option<usize>;

const FINDERS: [(&str, Finder); 6] = [
    ("k_decides", first_change),
    ("k_steady", last_of_a_steady_sweep),
    ("large_k", most_rows_taken),
    ("ties", decisive_tie),
    ("odd_k", tie_at_even_k),
    ("odd_k_fails", tie_at_odd_k),
];

pub fn insights(dataset: &Dataset, trials: &[SolvedTrial]) -> Vec<Insight> {
    let mut cases = Vec::new();
    for solved in trials {
        let workings = solved.workings().iter();
        cases.extend(workings.map(|working| Case::new(dataset, solved, working)));
    }

    let first_case = |(name, find): (&'static str, Finder)| {
        let mut cases = cases.iter();
        cases.find_map(|case| Some(case.insight(name, find(case)?)))
    };
    FINDERS.into_iter().filter_map(first_case).collect()
}

impl<'a> Case<'a> {
    fn new(dataset: &'a Dataset, solved: &SolvedTrial, working: &'a Working) -> Self {
        let ks = &solved.trial.ks;
        let mut positions: Vec<usize> = (0..ks.len()).collect();
        positions.sort_by_key(|&at| ks[at]);

        Self {
            dataset,
            working,
            method: solved.trial.method,
            positions,
        }
    }

    fn insight(&self, name: &'static str, at: usize) -> Insight {
        let first = self.positions[0];

        Insight {
            name,
            point: self.working.point.to_string(),
            k: self.working.neighbourhood(at).k,
            size: self.working.neighbourhood(at).size,
            prediction: self.working.prediction_text(self.dataset, at),
            first_k: self.working.neighbourhood(first).k,
            first_prediction: self.working.prediction_text(self.dataset, first),
        }
    }

    fn has_equal_votes(&self) -> bool {
        self.method.weights == Weights::Uniform
    }

    fn first(&self, holds: impl Fn(usize) -> bool) -> Option<usize> {
        self.positions.iter().copied().find(|&at| holds(at))
    }

    /// The first tied vote among just K equal votes, where K has this parity.
    fn tied_vote(&self, parity: usize) -> Option<usize> {
        self.first(|at| {
            self.working.votes.get(at).is_some_and(|vote| {
                let is_plain = self.has_equal_votes() && vote.size == vote.k;
                is_plain && vote.leaders.len() > 1 && vote.k % 2 == parity
            })
        })
    }
}

fn first_change(case: &Case) -> Option<usize> {
    case.first(|at| case.working.differs(case.positions[0], at))
}

fn last_of_a_steady_sweep(case: &Case) -> Option<usize> {
    let is_sweep = case.positions.len() > 1 && case.dataset.classes.len() > 1;
    let is_steady = !changes_with_k(case.working) && !rests_on_tie(case.working);
    // Beside an exact match, the further rows have no weight, and so put it to no test.
    let is_tested = case.has_equal_votes() || case.working.rows[0].measurement.float > 0.0;
    let last = case.positions.last().copied();
    last.filter(|_| is_sweep && is_steady && is_tested)
}

/// The largest K, if it takes over two thirds of the rows and all count alike.
fn most_rows_taken(case: &Case) -> Option<usize> {
    let last = *case.positions.last()?;
    let takes_most = 3 * case.working.neighbourhood(last).k > 2 * case.dataset.rows();
    (takes_most && case.has_equal_votes()).then_some(last)
}

fn decisive_tie(case: &Case) -> Option<usize> {
    case.first(|at| case.working.rests_on_a_tie(at))
}

fn tie_at_even_k(case: &Case) -> Option<usize> {
    // Where all tied rows vote, an odd K need not give an odd number of votes.
    let takes_just_k = case.method.distance_ties == DistanceTies::RowOrder;
    case.tied_vote(EVEN)
        .filter(|_| takes_just_k && case.dataset.classes.len() == 2)
}

fn tie_at_odd_k(case: &Case) -> Option<usize> {
    case.tied_vote(ODD)
}
