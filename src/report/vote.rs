//! One test point's votes over all its K values, with the ties that they rest on.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::digits::Digits;
use super::plot::{Plot, Plots};
use crate::dataset::Dataset;
use crate::knn::{Class, ClassTotal, Exact, Method, to_f64};
use crate::solve;

/// Of more K values than this, only those where something happens are listed.
const EVERY_K: usize = 30;
const MOST_VOTES: usize = 40;
const TALLIED_CLASSES: usize = 8;
const NAMED_ROWS: usize = 8;

#[derive(Serialize, JsonSchema)]
pub struct Sweep {
    /// The votes, by rising K. Of a long sweep, the ends and those where the class changes or rests on a tie.
    votes: Partial<Vote>,
    /// Each K at which the class differs from the one before.
    flips: Partial<Flip>,
    /// The vote that was won most narrowly.
    closest: Vote,
    /// How many of all the votes rest on a tie that could change the class.
    decisive_ties: usize,
    /// The path of a plot of the tallies.
    tally_figure: String,
    #[serde(skip)]
    pub weights: Digits,
}

/// The vote of the K nearest rows.
#[derive(Serialize, JsonSchema)]
struct Vote {
    /// K.
    k: usize,
    /// The class that wins.
    prediction: String,
    /// The names of the rows that vote.
    voters: Partial<String>,
    /// The classes that have a voter, largest total first.
    tally: Partial<Total>,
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
    /// The names of its voters.
    rows: Partial<String>,
    /// Their weights.
    weights: Partial<String>,
}

/// A tie for the last places among the K.
#[derive(Serialize, JsonSchema)]
struct Boundary {
    /// The distance that they share.
    distance: String,
    /// How many places they compete for.
    places: usize,
    /// The names of all the tied rows.
    rows: Partial<String>,
    /// Those that vote.
    voting: Partial<String>,
    /// Those that do not.
    left_out: Partial<String>,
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

/// The runner-up's total as a share of the winner's.
fn closeness(vote: &solve::Vote) -> f64 {
    let totals = vote
        .tally
        .iter()
        .map(|entry| (entry.class == vote.winner, to_f64(&entry.total)));
    let (winner, rival) = totals.fold((0.0, 0.0), |(winner, rival), (wins, total)| {
        if wins {
            (total, rival)
        } else {
            (winner, total.max(rival))
        }
    });
    rival / winner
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
        let flips_at = |at: usize| at > 0 && at < all.len() && all[at].winner != all[at - 1].winner;
        let matters = |&at: &usize| {
            all.len() <= EVERY_K || at == 0 || flips_at(at) || !all[at].others.is_empty()
        };
        let mut listed: Vec<&solve::Vote> = (0..all.len() - 1)
            .filter(matters)
            .take(MOST_VOTES - 1)
            .map(|at| all[at])
            .collect();
        listed.extend(all.last());

        // Enough decimals that no winner seems only to draw.
        let voters = &working.rows[..working.shown.min(all[all.len() - 1].k)];
        let mut weights = Digits::readable(voters.iter().map(|row| &row.weight), 3);
        for vote in listed.iter().filter(|_| method.weights.power() > 0) {
            let leading =
                Digits::telling(vote.standings().iter().take(2).map(|entry| &entry.total), 1);
            weights.decimals = weights.decimals.max(leading.decimals);
        }
        let view = |vote: &solve::Vote| Vote::new(dataset, working, vote, distances, weights);
        let flip = |at: usize| Flip {
            k: all[at].k,
            before: dataset.class_name(all[at - 1].winner).into(),
            after: dataset.class_name(all[at].winner).into(),
        };
        let closest = all
            .iter()
            .rev()
            .map(|vote| (closeness(vote), vote))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there is a K")
            .1;
        Self {
            votes: Partial {
                more: all.len() - listed.len(),
                shown: listed.into_iter().map(view).collect(),
            },
            flips: Partial::of(
                (0..all.len())
                    .filter(|&at| flips_at(at))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .map(flip),
                5,
            ),
            closest: view(closest),
            decisive_ties: all.iter().filter(|vote| !vote.others.is_empty()).count(),
            tally_figure: plots.add(
                &format!("{name}-votes"),
                Plot::tallies(&all, method, weights),
            ),
            weights,
        }
    }
}

impl Vote {
    fn new(
        dataset: &Dataset,
        working: &solve::Working,
        vote: &solve::Vote,
        distances: Digits,
        weights: Digits,
    ) -> Self {
        let voters = &working.rows[..vote.k];
        let names =
            |rows: &[usize]| Partial::of(rows.iter().map(|&row| dataset.row_name(row)), NAMED_ROWS);
        let classes = |classes: &[Class]| {
            classes
                .iter()
                .take(TALLIED_CLASSES)
                .map(|&class| dataset.class_name(class).to_owned())
                .collect()
        };
        let total = |ClassTotal { class, total }: &ClassTotal| {
            let own: Vec<_> = voters.iter().filter(|row| row.class == *class).collect();
            Total {
                class: dataset.class_name(*class).into(),
                total: weights.show(total),
                rows: Partial::of(own.iter().map(|row| dataset.row_name(row.row)), NAMED_ROWS),
                weights: Partial::of(own.iter().map(|row| weights.show(&row.weight)), NAMED_ROWS),
            }
        };
        let standings = vote.standings();
        let runner_up = standings
            .get(1)
            .map(|entry| &entry.total)
            .filter(|total| **total != Exact::ZERO);
        let nearest = voters
            .iter()
            .find(|row| row.class == vote.winner)
            .expect("the winner has a voter");
        let with_unnamed = |rows: Partial<String>| Partial {
            more: rows.more + vote.tied_out_count - vote.tied_out.len(),
            ..rows
        };
        // Rows that would have had no say are not worth a note.
        let boundary =
            (vote.tied_out_count > 0 && voters[vote.k - 1].weight != Exact::ZERO).then(|| {
                Boundary {
                    distance: distances.show(&voters[vote.k - 1].measurement.distance),
                    places: vote.tied_in.len(),
                    rows: with_unnamed(names(&[&vote.tied_in[..], &vote.tied_out].concat())),
                    voting: names(&vote.tied_in),
                    left_out: with_unnamed(names(&vote.tied_out)),
                }
            });
        let swap = |swap: &solve::Swap| Swap {
            taken: names(&swap.taken),
            dropped: names(&swap.dropped),
            class: dataset.class_name(swap.class).into(),
            outright: swap.outright,
        };
        Self {
            k: vote.k,
            prediction: dataset.class_name(vote.winner).into(),
            voters: Partial::of(
                voters.iter().map(|row| dataset.row_name(row.row)),
                NAMED_ROWS,
            ),
            score: format!(
                "{}–{}",
                weights.show(&standings[0].total),
                runner_up.map_or_else(|| "0".into(), |total| weights.show(total))
            ),
            unanimous: runner_up.is_none(),
            tally: Partial::of(standings.into_iter().map(total), TALLIED_CLASSES),
            level: if vote.leaders.len() > 1 {
                classes(&vote.leaders)
            } else {
                Vec::new()
            },
            nearest: dataset.row_name(nearest.row),
            nearest_is_tied: voters.iter().any(|row| {
                row.level == nearest.level
                    && row.class != vote.winner
                    && vote.leaders.contains(&row.class)
            }),
            boundary,
            others: classes(&vote.others),
            swap: vote.swap.as_ref().map(swap),
        }
    }
}
