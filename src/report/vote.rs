//! One vote: its tally, and the ties that it rests on.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::boundary::{Boundary, Extension, NAMED_ROWS, row_names};
use super::digits::Digits;
use crate::dataset::Dataset;
use crate::knn::{Class, ClassTotal, Exact, Method, Weights};
use crate::solve::{self, Ranked};

const TALLIED_CLASSES: usize = 8;

/// The vote of the K nearest rows.
#[derive(Serialize, JsonSchema)]
pub struct Vote {
    /// K.
    pub k: usize,
    /// The class that wins.
    prediction: String,
    /// `unanimous`, `tied` or `won`.
    outcome: &'static str,
    /// The class in second place, if it got anything.
    runner_up: Option<String>,
    /// The names of the rows that vote.
    voters: Partial<String>,
    /// The classes that have a voter, largest total first.
    tally: Partial<Total>,
    /// Whether some class's rounded weights do not add up to its rounded total.
    has_rounded_sum: bool,
    /// The winner's total and the runner-up's, such as `2–1`.
    score: String,
    /// Whether no other class got anything.
    unanimous: bool,
    /// The classes that share the largest total, if there are several.
    level: Vec<String>,
    /// The name of the winner's nearest row.
    nearest: String,
    /// Whether a row of another leading class is just as near, so that row order decides.
    nearest_is_tied: bool,
    /// The rows as far as the K-th, if some of them are left out.
    boundary: Option<Boundary>,
    /// The same, if they all vote and so make more than K voters.
    extension: Option<Extension>,
    /// The classes that could win if the ties were broken another way.
    others: Vec<String>,
    /// Another choice among the tied rows that changes the outcome.
    swap: Option<Swap>,
}

/// A class in a tally.
#[derive(Serialize, JsonSchema)]
struct Total {
    /// The class.
    class: String,
    /// Its votes, or the sum of its weights.
    total: String,
    /// The same, after the weights that make it up if they are few: `0.50 + 0.25 = 0.75`.
    sum: String,
    /// The names of its voters.
    rows: Partial<String>,
    /// Their weights.
    weights: Partial<String>,
    #[serde(skip)]
    is_rounded: bool,
}

/// A class's nearest voter.
struct NearestVoter {
    row: usize,
    dense_rank: u32,
}

/// Another way to break a tie.
#[derive(Serialize, JsonSchema)]
struct Swap {
    /// The rows that would vote.
    taken: Partial<String>,
    /// The rows that they would replace.
    dropped: Partial<String>,
    /// The class that would gain.
    class: String,
    /// Whether it would win, rather than draw level.
    outright: bool,
    /// The class that would then be predicted.
    winner: String,
}

/// What the votes on one point share.
pub struct Voting<'a> {
    pub dataset: &'a Dataset,
    pub method: Method,
    pub working: &'a solve::Working,
    pub distances: Digits,
    pub weights: Digits,
}

impl Voting<'_> {
    pub fn view(&self, vote: &solve::Vote) -> Vote {
        let voters = vote.among(&self.working.rows);
        let standings = vote.standings();
        let tally = standings.iter().map(|entry| self.total(entry, vote));
        let tally = Partial::of(tally, TALLIED_CLASSES);

        let runner_up = standings.get(1).filter(|rival| rival.total != Exact::ZERO);
        let against = runner_up.map_or("0".into(), |rival| self.weights.show(&rival.total));
        let is_tied = vote.leaders.len() > 1;

        let nearest = self.nearest_voter(vote, vote.winner);
        let is_as_near = |&rival: &Class| {
            rival != vote.winner && self.nearest_voter(vote, rival).dense_rank == nearest.dense_rank
        };

        Vote {
            k: vote.k,
            prediction: self.class(vote.winner),
            outcome: match runner_up {
                None => "unanimous",
                Some(_) if is_tied => "tied",
                Some(_) => "won",
            },
            runner_up: runner_up.map(|rival| self.class(rival.class)),
            voters: row_names(self.dataset, voters.iter().map(|row| &row.row), vote.size),
            has_rounded_sum: tally.shown.iter().any(|total| total.is_rounded),
            score: format!("{}–{against}", tally.shown[0].total),
            tally,
            unanimous: runner_up.is_none(),
            level: self.classes(if is_tied { &vote.leaders } else { &[] }),
            nearest: self.dataset.row_name(nearest.row),
            nearest_is_tied: vote.leaders.iter().any(is_as_near),
            boundary: Boundary::new(self.dataset, self.working, vote, self.distances),
            extension: Extension::new(self.dataset, self.working, vote, self.distances),
            others: self.classes(&vote.others),
            swap: vote.swap.as_ref().map(|swap| self.swap(swap)),
        }
    }

    fn nearest_voter(&self, vote: &solve::Vote, class: Class) -> NearestVoter {
        let voters = vote.among(&self.working.rows);
        if let Some(&Ranked {
            row, dense_rank, ..
        }) = voters.iter().find(|row| row.class == class)
        {
            return NearestVoter { row, dense_rank };
        }

        let unlisted = vote.unlisted.iter().find(|count| count.class == class);
        NearestVoter {
            row: unlisted.expect("a leader has a voter").first_row as usize,
            dense_rank: voters[vote.k - 1].dense_rank,
        }
    }

    fn total(&self, ClassTotal { class, total }: &ClassTotal, vote: &solve::Vote) -> Total {
        let voters = vote.among(&self.working.rows);
        let unlisted = vote.unlisted.iter().find(|count| count.class == *class);
        let unlisted_rows = unlisted.map_or(0, |count| count.rows as usize);
        let class_voters: Vec<&Ranked> = voters.iter().filter(|row| row.class == *class).collect();
        let weights = || class_voters.iter().map(|row| &row.weight);
        let shown_weights = Partial::of(weights().map(|w| self.weights.show(w)), NAMED_ROWS);
        let shown_total = self.weights.show(total);

        let is_written_out = self.method.weights != Weights::Uniform
            && unlisted_rows == 0
            && (2..=NAMED_ROWS).contains(&class_voters.len());
        let is_rounded = is_written_out && !self.weights.adds_up(weights(), total);
        let sum = if is_written_out {
            let sign = if is_rounded { '≈' } else { '=' };
            format!("{} {sign} {shown_total}", shown_weights.shown.join(" + "))
        } else {
            shown_total.clone()
        };

        let mut named: Vec<usize> = class_voters.iter().map(|voter| voter.row).collect();
        if named.is_empty() {
            named.push(self.nearest_voter(vote, *class).row);
        }

        Total {
            class: self.class(*class),
            total: shown_total,
            sum,
            rows: row_names(self.dataset, &named, class_voters.len() + unlisted_rows),
            weights: shown_weights,
            is_rounded,
        }
    }

    fn swap(&self, swap: &solve::Swap) -> Swap {
        Swap {
            taken: row_names(self.dataset, &swap.taken, swap.taken.len()),
            dropped: row_names(self.dataset, &swap.dropped, swap.dropped.len()),
            class: self.class(swap.class),
            outright: swap.outright,
            winner: self.class(swap.winner),
        }
    }

    fn class(&self, class: Class) -> String {
        self.dataset.class_name(class).into()
    }

    fn classes(&self, classes: &[Class]) -> Vec<String> {
        let named = classes.iter().take(TALLIED_CLASSES);
        named.map(|&class| self.class(class)).collect()
    }
}
