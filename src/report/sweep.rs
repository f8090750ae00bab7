//! One test point's votes over all its K values.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::digits::Digits;
use super::plot::{Plot, Plots};
use super::vote::{Vote, Voting};
use crate::dataset::Dataset;
use crate::knn::{Method, Weights, to_f64};
use crate::solve;

/// Of more K values than this, only those where something happens are listed.
const EVERY_K: usize = 12;
const MOST_VOTES: usize = 40;
const LISTED_FLIPS: usize = 5;
/// In a longer sweep, the ties that change nothing share one sentence.
const EVERY_TIE: usize = 4;
const WEIGHT_DIGITS: isize = 3;

#[derive(Serialize, JsonSchema)]
pub struct Sweep {
    /// The votes, by rising K. Of a long sweep, the ends and those where the class changes or rests on a tie.
    votes: Partial<Vote>,
    /// Each K at which the class differs from the one before.
    flips: Partial<Flip>,
    /// The stretches of K that give one class.
    runs: Partial<Stretch>,
    /// The vote that was won most narrowly.
    closest: Vote,
    /// How many of all the votes rest on a tie that could change the class.
    decisive_ties: usize,
    /// In a long sweep, the K values whose tie for the last place could not.
    harmless_ties: Vec<usize>,
    /// The path of a plot of the tallies.
    tally_figure: String,
    #[serde(skip)]
    pub weights: Digits,
}

/// A change of class as K grows.
#[derive(Serialize, JsonSchema)]
struct Flip {
    /// The first K with the new class.
    k: usize,
    /// The class before.
    before: String,
    /// The new class.
    after: String,
}

/// Successive K values that give one class.
#[derive(Serialize, JsonSchema)]
struct Stretch {
    /// The class.
    class: String,
    /// The K values, ascending.
    ks: Vec<usize>,
}

impl Sweep {
    pub fn new(
        dataset: &Dataset,
        method: Method,
        working: &solve::Working,
        distances: Digits,
        name: &str,
        plots: &mut Plots,
    ) -> Self {
        let all = working.ascending();
        let listed = listed(&all);
        let voting = Voting {
            dataset,
            method,
            working,
            distances,
            weights: weight_digits(method, working, &listed),
        };
        let votes: Vec<Vote> = listed.iter().map(|vote| voting.view(vote)).collect();

        let runs: Vec<_> = all.chunk_by(|a, b| a.winner == b.winner).collect();
        let class = |run: &[&solve::Vote]| dataset.class_name(run[0].winner).to_owned();
        let flips = runs.windows(2).map(|pair| Flip {
            k: pair[1][0].k,
            before: class(pair[0]),
            after: class(pair[1]),
        });
        let stretches = runs.iter().map(|run| Stretch {
            class: class(run),
            ks: run.iter().map(|vote| vote.k).collect(),
        });

        let plot = Plot::tallies(&all, method, voting.weights);
        Self {
            flips: Partial::of(flips, LISTED_FLIPS),
            runs: Partial::of(stretches, LISTED_FLIPS + 1),
            closest: voting.view(closest(&all)),
            decisive_ties: all.iter().filter(|vote| !vote.others.is_empty()).count(),
            harmless_ties: harmless_ties(&all),
            votes: Partial::new(votes, all.len()),
            tally_figure: plots.add(&format!("{name}-votes"), plot),
            weights: voting.weights,
        }
    }
}

fn listed<'a>(all: &[&'a solve::Vote]) -> Vec<&'a solve::Vote> {
    let is_notable =
        |&at: &usize| at == 0 || all[at].winner != all[at - 1].winner || !all[at].others.is_empty();
    let last = all.len() - 1;

    (0..last)
        .filter(|at| all.len() <= EVERY_K || is_notable(at))
        .take(MOST_VOTES - 1)
        .chain([last])
        .map(|at| all[at])
        .collect()
}

/// Enough decimals that no winner seems only to draw.
fn weight_digits(method: Method, working: &solve::Working, listed: &[&solve::Vote]) -> Digits {
    let voters = working.neighbours().iter().take(working.shown);
    let mut digits = Digits::readable(voters.map(|row| &row.weight), WEIGHT_DIGITS);

    if method.weights != Weights::Uniform {
        for vote in listed {
            let leaders = vote.standings().into_iter().take(2);
            let telling = Digits::distinguishing(leaders.map(|leader| &leader.total), 1);
            digits.decimals = digits.decimals.max(telling.decimals);
        }
    }
    digits
}

/// The vote that was won most narrowly, at the smallest K among equals.
fn closest<'a>(all: &[&'a solve::Vote]) -> &'a solve::Vote {
    let votes = all.iter().rev().map(|&vote| (closeness(vote), vote));
    let closest = votes.max_by(|(a, _), (b, _)| a.total_cmp(b));
    closest.map(|(_, vote)| vote).expect("there is a K")
}

/// The runner-up's total as a share of the winner's.
fn closeness(vote: &solve::Vote) -> f64 {
    match vote.standings()[..] {
        [winner, rival, ..] => to_f64(&rival.total) / to_f64(&winner.total),
        _ => 0.0,
    }
}

fn harmless_ties(votes: &[&solve::Vote]) -> Vec<usize> {
    if votes.len() <= EVERY_TIE {
        return Vec::new();
    }

    let harmless = votes
        .iter()
        .filter(|vote| vote.tied_out_count > 0 && vote.others.is_empty());
    harmless.map(|vote| vote.k).collect()
}
