//! Drawing each student's personal points.
//!
//! Sheets are marked weeks after they are dealt, perhaps by a later release. So every constant and
//! every use of the random stream here is fixed for good, and `tests/cli/class.rs` pins the result.
//! The roster plays no part in the plan, which is why the grid is always fine enough for a large class.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::experiment::Students;
use crate::knn::{Ballot, Classifier, Index, Query, Random, Searcher, decimal};

/// Points drawn to learn which sets of answers the data allow.
const SURVEY: usize = 3_000;
/// A set of answers that fewer surveyed points give is too rare to find for every student.
const RAREST: usize = 12;
/// The grid is refined until two students share a point less often than once in this many pairs.
const DISTINCT: f64 = 5_000.0;
/// The least gap between the K-th row and the next, as a share of their distance. The first that
/// enough points meet is used; 0 asks only that no tie can change the class.
const CLEARANCES: [f64; 3] = [0.01, 0.001, 0.0];

/// The prediction for each K, ascending. A class goes by its first row, which `classes` cannot reorder.
type Answers = Vec<usize>;

pub struct Dealt {
    /// For each student, their points.
    pub points: Vec<Vec<Vec<f64>>>,
    pub mixed: bool,
    pub guessable: bool,
}

/// `twin` counts the earlier tasks with the same settings.
pub fn deal(
    classifier: &Classifier,
    ks: &[usize],
    twin: usize,
    count: usize,
    students: &Students,
) -> Option<Dealt> {
    let (index, mut ks) = (Index::new(classifier), ks.to_vec());
    ks.sort_unstable();
    let mut first_rows = vec![0; classifier.samples.class_count()];
    classifier
        .samples
        .classes
        .iter()
        .enumerate()
        .rev()
        .for_each(|(row, &class)| first_rows[class as usize] = row);
    let mut dealer = Dealer {
        index: &index,
        ks: &ks,
        first_rows,
        grid: coarsest_grid(classifier),
    };
    let mut plan = dealer.survey()?;
    for _ in 0..8 {
        if plan.sharing * DISTINCT < 1.0 || !dealer.refine() {
            break;
        }
        plan = dealer.survey()?;
    }

    let method = classifier.method;
    let settings = serde_json::json!([
        ks,
        method.metric,
        method.p,
        method.scaling,
        method.weights,
        method.vote_ties,
        twin
    ]);
    let hand = |student: &crate::experiment::Student| {
        let key = xxhash_rust::xxh3::xxh3_128(
            serde_json::json!([students.seed, settings, student.id])
                .to_string()
                .as_bytes(),
        );
        let (mut random, mut judge) = (
            Random::with_key([0, 32, 64, 96].map(|shift| (key >> shift) as u32)),
            dealer.judge(),
        );
        let mut points: Vec<Vec<f64>> = Vec::new();
        for _ in 0..count {
            let mut ticket = random.fraction();
            let wanted = plan
                .shares
                .iter()
                .find(|(_, share)| {
                    ticket -= share;
                    ticket < 0.0
                })
                .unwrap_or(&plan.shares[0]);
            // Where the data have only a few points to give, one may have to come twice.
            let mut draws = (0..).map(|tries| (tries, dealer.draw(&mut random)));
            let fits = |(tries, point): &(usize, Vec<f64>)| {
                (*tries > 4 * SURVEY || !points.contains(point))
                    && judge(point).is_some_and(|(answers, clear)| {
                        clear <= plan.clearance && answers == wanted.0
                    })
            };
            let point = draws.find(fits).expect("the draws have no end").1;
            points.push(point);
        }
        points
    };
    let steady = |(answers, _): &(Answers, f64)| !changes(answers);
    Some(Dealt {
        points: students.roster.par_iter().map(hand).collect(),
        mixed: ks.len() > 1 && plan.shares.iter().any(steady),
        guessable: plan.shares.len() == 1,
    })
}

fn changes(answers: &Answers) -> bool {
    answers.iter().any(|class| *class != answers[0])
}

/// For each numeric feature that varies, the decimals of a step that is at most a tenth of its range.
/// A feature of a few whole numbers stays whole, unless the grid has to be refined.
fn coarsest_grid(classifier: &Classifier) -> Vec<Option<isize>> {
    let samples = classifier.samples;
    let decimals = |(feature, &(low, high)): (usize, &(f64, f64))| {
        let is_whole = || samples.column(feature).all(|value| value.fract() == 0.0);
        let decimals = || {
            -(0..)
                .map(|step| 51 - step)
                .find(|&exponent| decimal(high) - decimal(low) >= ten_to(exponent + 1))
                .expect("the range is positive")
        };
        (!samples.is_text[feature] && high > low).then(|| {
            if is_whole() {
                decimals().min(0)
            } else {
                decimals()
            }
        })
    };
    samples.ranges().iter().enumerate().map(decimals).collect()
}

fn ten_to(exponent: isize) -> crate::knn::Exact {
    crate::knn::Exact::from_parts(1.into(), exponent)
}

struct Plan {
    /// An index into `CLEARANCES`.
    clearance: usize,
    /// The share of students that each set of answers goes to.
    shares: Vec<(Answers, f64)>,
    /// The chance that two students get the same point.
    sharing: f64,
}

struct Dealer<'a> {
    index: &'a Index<'a>,
    ks: &'a [usize],
    /// For each class.
    first_rows: Vec<usize>,
    grid: Vec<Option<isize>>,
}

impl Dealer<'_> {
    /// A point near the line between two rows, on the grid and within the data's range.
    fn draw(&self, random: &mut Random) -> Vec<f64> {
        let samples = self.index.classifier.samples;
        let [a, b] = [(); 2].map(|()| samples.row(random.up_to(samples.rows() - 1)));
        let along = random.fraction();
        let value = |(feature, decimals): (usize, &Option<isize>)| {
            let ((low, high), chance) = (samples.ranges()[feature], random.fraction());
            let Some(decimals) = decimals else {
                return if chance < 0.5 { a[feature] } else { b[feature] };
            };
            let value = a[feature]
                + along * (b[feature] - a[feature])
                + (chance - 0.5) * 0.3 * (high - low);
            let reflected = value.max(2.0 * low - value).min(2.0 * high - value);
            let steps = (reflected * libm::exp10(*decimals as f64)).round();
            format!("{steps}e{}", -decimals)
                .parse::<f64>()
                .expect("a number and an exponent")
                .clamp(low, high)
                + 0.0
        };
        self.grid.iter().enumerate().map(value).collect()
    }

    /// Adds a decimal to the feature with the fewest steps. Returns false if none can take one.
    fn refine(&mut self) -> bool {
        let ranges = self.index.classifier.samples.ranges();
        let open = self
            .grid
            .iter_mut()
            .zip(ranges)
            .filter_map(|(decimals, &(low, high))| {
                let unit = libm::exp10(*decimals.as_ref()? as f64);
                (low.abs().max(high.abs()) * unit < 1e13)
                    .then_some(((high - low) * unit, decimals.as_mut()?))
            });
        let is_continuous = self.index.classifier.method.metric != crate::knn::Metric::Hamming;
        open.filter(|_| is_continuous)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, decimals)| *decimals += 1)
            .is_some()
    }

    /// Gives a point's answers and the first clearance that it meets, unless it rests on a tie.
    fn judge(&self) -> impl FnMut(&[f64]) -> Option<(Answers, usize)> {
        let classifier = self.index.classifier;
        let (mut searcher, mut ballot) = (
            Searcher::new(self.index, self.ks[self.ks.len() - 1] + 1),
            Ballot::default(),
        );
        move |point| {
            let ruler = Query::new(classifier, point);
            let ranking = searcher.search(&ruler);
            let distance = |at: usize| {
                ranking.neighbours.get(at).map(|near| {
                    ruler.distance(ruler.length(classifier.samples.row(near.row as usize)))
                })
            };
            let untied = ranking
                .neighbours
                .windows(2)
                .all(|pair| pair[0].level != pair[1].level);
            let (mut count, mut answers) = (ballot.open(&ruler, ranking), Vec::new());
            let mut gap = if untied && distance(0)? > 0.0 {
                f64::INFINITY
            } else {
                0.0
            };
            for &k in self.ks {
                count.advance(k);
                if count.rests_on_a_tie()
                    || (classifier.method.weights.power() > 0 && count.margin() < 0.02)
                {
                    return None;
                }
                gap = distance(k).map_or(gap, |next| {
                    gap.min(1.0 - distance(k - 1).unwrap_or(next) / next)
                });
                answers.push(self.first_rows[count.winner() as usize]);
            }
            Some((
                answers,
                CLEARANCES
                    .iter()
                    .position(|&clearance| gap >= clearance)
                    .unwrap_or(CLEARANCES.len() - 1),
            ))
        }
    }

    fn survey(&self) -> Option<Plan> {
        let mut random = Random::new(0);
        let points: Vec<Vec<f64>> = (0..SURVEY).map(|_| self.draw(&mut random)).collect();
        let judged: Vec<_> = points
            .par_iter()
            .with_min_len(64)
            .map_init(|| self.judge(), |judge, point| judge(point))
            .collect();
        let plan = |clearance: usize| {
            let mut found: BTreeMap<&Answers, Vec<&Vec<f64>>> = BTreeMap::new();
            for ((answers, _), point) in judged
                .iter()
                .zip(&points)
                .filter_map(|(judged, point)| judged.as_ref().zip(Some(point)))
                .filter(|((_, clear), _)| *clear <= clearance)
            {
                found.entry(answers).or_default().push(point);
            }
            // With many classes or K values every set of answers is rare, and then none is guessable.
            let common = found
                .values()
                .filter(|points| points.len() >= RAREST)
                .count();
            found.retain(|_, points| points.len() >= RAREST || (common < 2 && points.len() > 2));
            let shares = share_out(
                &found
                    .iter()
                    .map(|(answers, points)| (changes(answers), points.len()))
                    .collect::<Vec<_>>(),
            );
            let sharing = found
                .values_mut()
                .zip(&shares)
                .map(|(points, share)| share * share * coincidence(points))
                .sum();
            let shares: Vec<_> = found
                .into_keys()
                .cloned()
                .zip(shares)
                .filter(|(_, share)| *share > 0.0)
                .collect();
            (!shares.is_empty()).then_some(Plan {
                clearance,
                shares,
                sharing,
            })
        };
        (0..CLEARANCES.len())
            .filter_map(plan)
            .min_by_key(|plan| plan.shares.len() == 1)
    }
}

/// The share of pairs of these points that are equal.
fn coincidence(points: &mut [&Vec<f64>]) -> f64 {
    points.sort_by(|a, b| a.partial_cmp(b).expect("values are finite"));
    let pairs = |count: usize| (count * (count - 1)) as f64;
    points
        .chunk_by(|a, b| a == b)
        .map(|equal| pairs(equal.len()))
        .sum::<f64>()
        / pairs(points.len())
}

/// Shares for sets of answers, given whether each changes with K and how often it was found.
/// Those that change take all that they can without one going to more than half of the class.
fn share_out(found: &[(bool, usize)]) -> Vec<f64> {
    let changing = found.iter().filter(|(changes, _)| *changes).count();
    let for_changing = match changing {
        0 => 0.0,
        1 if found.len() > 1 => 0.45,
        _ => 1.0,
    };
    let share = |&(changes, count): &(bool, usize)| {
        let (whole, peers) = (
            if changes {
                for_changing
            } else {
                1.0 - for_changing
            },
            found.iter().filter(|other| other.0 == changes),
        );
        // Among a few sets all get the same; among many, a common one gets a little more.
        let weight = |count: usize| {
            if peers.clone().count() <= 4 {
                1.0
            } else {
                count.min(2 * RAREST) as f64
            }
        };
        whole * weight(count) / peers.clone().map(|peer| weight(peer.1)).sum::<f64>()
    };
    found.iter().map(share).collect()
}
