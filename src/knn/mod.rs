//! The arithmetic, with no files and no text.
//!
//! Answers are right on paper and still fast, because each comparison is settled by the cheapest
//! of three means whose error bound decides it: the `f32` keys of [`search`], the `f64` lengths
//! of [`Query`], and the long decimals of [`ExactQuery`].

mod classifier;
mod evaluate;
mod exact;
mod method;
mod paper;
mod predictor;
mod ranking;
mod regions;
mod ruler;
mod samples;
mod scaling;
mod search;
mod splits;
mod vote;

pub use classifier::Classifier;
pub use evaluate::{Evaluation, Partition, Prediction, Score, evaluate};
pub use exact::{Exact, decimal, to_f64};
pub use method::{Method, Metric, Scaling, VoteTies, Weights};
pub use paper::{ExactQuery, Measurement};
pub use predictor::Predictor;
pub use ranking::{Neighbour, Ranking};
pub use regions::{Region, regions};
pub use ruler::Query;
pub use samples::{Class, Samples, spread_out};
pub use scaling::ExactScale;
pub use search::{Index, Searcher};
pub use splits::{Random, holdout, stratified_folds};
pub use vote::{Ballot, ClassTotal};

#[cfg(test)]
mod tests;
