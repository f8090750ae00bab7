//! The arithmetic, with no files and no text.
//!
//! Answers are right on paper and still fast, because each comparison is settled by the cheapest
//! of three means whose error bound decides it: the `f32` keys of [`search`], the `f64` lengths
//! of [`Ruler`], and the long decimals of [`Paper`].

mod classifier;
mod evaluate;
mod exact;
mod method;
mod paper;
mod ranking;
mod regions;
mod ruler;
mod samples;
mod scaling;
mod search;
mod splits;
mod vote;

pub use classifier::Classifier;
pub use evaluate::{Evaluation, Plan, Score, evaluate};
pub use exact::{Exact, decimal, to_f64};
pub use method::{Method, Metric, Scaling, VoteTies, Weights};
pub use paper::{Measurement, Paper};
pub use ranking::{Neighbour, Ranking};
pub use regions::{Region, regions};
pub use ruler::Ruler;
pub use samples::{Class, Samples, spread_out};
pub use search::{Index, Searcher};
pub use splits::{Random, holdout, stratified_folds};
pub use vote::Ballot;

#[cfg(test)]
mod tests;
