//! Whether a program that computes in floats is sure to predict what is right on paper.
//!
//! [`noise`] bounds how far such a program's distances can be off, [`order`] finds the rows that it
//! could then rank another way, and [`vote`] asks whether any such ranking changes the winner.
//! In regression, [`mean`] asks how far it moves the estimate.

mod mean;
mod noise;
mod order;
mod vote;
mod weights;

use serde::Serialize;

pub use self::noise::Noise;
use self::order::Order;
use super::distance::{Query, TrainingSet};
use super::evaluate::{Partition, Rounds, Testable, validate};
use super::method::Method;
use super::predict::{Model, TallyBuffers};
use super::samples::Samples;
use super::search::{Ranking, Request};

/// Rows past the largest K that are ranked, so that most ties with the K-th are seen whole.
const FURTHER_ROWS: usize = 24;

/// How a program finds the nearest rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    /// A stable sort of the distances as they come.
    Plain,
    /// The same after rounding them to this many decimals.
    Rounded(i32),
    /// Any of scikit-learn's searches, which leave equal distances in no set order.
    ScikitLearn,
}

/// Why a program may not agree with the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Doubt {
    Tie,
    Rounding,
    Undefined,
    Unchecked,
}

/// The predictions at one K that a program may make otherwise.
#[derive(Clone, Copy, Default)]
pub struct Doubtful {
    pub count: usize,
    pub doubt: Option<Doubt>,
    /// In regression, the most that any of the other estimates can be off.
    pub error: f64,
}

impl Doubtful {
    fn one(doubt: Option<Doubt>) -> Self {
        Self {
            count: doubt.iter().len(),
            doubt,
            error: 0.0,
        }
    }

    pub fn unchecked(count: usize) -> Self {
        Self {
            count,
            ..Self::one(Some(Doubt::Unchecked))
        }
    }

    /// Takes in `times` predictions like `other`.
    pub fn add(&mut self, other: Self, times: usize) {
        self.count += other.count * times;
        self.doubt = self.doubt.max(other.doubt);
        self.error = self.error.max(other.error);
    }
}

/// What a program makes of one test point.
pub struct PointCheck {
    pub noise: Noise,
    /// The first position in the ranking that another row could take.
    pub first_unsure: Option<usize>,
    /// The nearest rows' distances to the last bit, where the arithmetic is so short as to fix them.
    pub floats: Option<Vec<f64>>,
    /// One for each K.
    pub doubts: Vec<Doubtful>,
}

/// A model, with the program that stands in for it.
pub struct Checker<'a> {
    model: Model<'a>,
    arithmetic: Arithmetic,
    /// Ascending.
    ks: &'a [usize],
}

impl<'a> Checker<'a> {
    pub fn new(model: Model<'a>, arithmetic: Arithmetic, ks: &'a [usize]) -> Self {
        Self {
            model,
            arithmetic,
            ks,
        }
    }

    pub fn check(&self, point: &[f64]) -> PointCheck {
        let query = self.model.query(point);
        let ranking = Ranking::of_all(&query, depth(self.ks));
        let order = self.order(&query, &ranking);
        let rows = ranking.neighbours.iter();

        PointCheck {
            noise: order.noise,
            first_unsure: order.unsure.first().map(|run| run.positions.start),
            floats: rows.map(|near| order.replay(near.row)).collect(),
            doubts: self.doubts(&order, &mut TallyBuffers::default()),
        }
    }

    fn doubts(&self, order: &Order, buffers: &mut TallyBuffers) -> Vec<Doubtful> {
        match self.model.samples.targets {
            None => vote::doubts(&self.model, order, self.ks, buffers),
            Some(_) => mean::doubts(&self.model, order, self.ks),
        }
    }

    fn order<'q>(&self, query: &'q Query, ranking: &'q Ranking) -> Order<'q> {
        let method = self.model.method;
        let largest_k = self.ks[self.ks.len() - 1];
        let noise = Noise::new(query, method, self.arithmetic, largest_k);
        Order::new(query, ranking, method, noise, depth(self.ks))
    }
}

fn depth(ks: &[usize]) -> usize {
    ks[ks.len() - 1] + FURTHER_ROWS
}

/// For each K, the tested rows whose prediction is in doubt. `ks` ascend.
pub fn check_evaluation(
    samples: &Samples,
    method: Method,
    partition: &Partition,
    ks: &[usize],
    arithmetic: Arithmetic,
) -> Vec<Doubtful> {
    let train = |rows: &[u32]| Checker::new(Model::on_rows(samples, rows, method), arithmetic, ks);
    let rounds = Rounds {
        features: samples,
        partition,
        ks: &[depth(ks)],
        scores_training_rows: false,
    };
    let validation = validate(train, rounds, &|_| ());

    let mut totals = vec![Doubtful::default(); ks.len()];
    for batch in validation.tested {
        for (total, of_batch) in totals.iter_mut().zip(batch.doubtful) {
            total.add(of_batch, 1);
        }
    }
    totals
}

/// Whether the program's arithmetic is that of the paper on these rows, so that nothing needs checking.
pub fn is_exact(samples: &Samples, method: Method, arithmetic: Arithmetic) -> bool {
    arithmetic == Arithmetic::Plain
        && samples.targets.is_none()
        && !method.weights.depend_on_distance()
        && noise::has_whole_sums(samples, method, &[])
}

#[derive(Default)]
pub struct Batch {
    doubtful: Vec<Doubtful>,
    buffers: TallyBuffers,
}

impl Testable for Checker<'_> {
    type Batch = Batch;
    type Target = ();

    fn training(&self) -> &TrainingSet<'_> {
        &self.model.training
    }

    fn request(&self, depth: usize) -> Request {
        Request {
            needs_lengths: true,
            ..self.model.request(depth)
        }
    }

    /// Which rows are in doubt does not depend on their own class or target.
    fn target(&self, _row: u32) {}

    fn score(
        &self,
        batch: &mut Batch,
        query: &Query,
        ranking: &Ranking,
        _depth: &[usize],
        rows: &[u32],
    ) {
        let order = self.order(query, ranking);
        let doubts = self.doubts(&order, &mut batch.buffers);

        batch.doubtful.resize(self.ks.len(), Doubtful::default());
        for (doubtful, doubt) in batch.doubtful.iter_mut().zip(doubts) {
            doubtful.add(doubt, rows.len());
        }
    }
}
