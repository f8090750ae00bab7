//! The arithmetic, with no files and no sentences. Each layer uses only those before it:
//!
//! | Layer | Job |
//! |---|---|
//! | [`distance`] | Training rows, their scaling, and measuring from one point |
//! | [`metric`] | What defines each metric |
//! | [`search`] | The nearest rows and their distances. It knows nothing of what is predicted |
//! | [`predict`] | From those rows to a prediction: the tally or the mean, and their ties |
//! | [`evaluate`](mod@evaluate) | Predictions for held-out rows, and their scores |
//! | [`floats`] | Whether a Python program is sure to make the same predictions |
//!
//! Answers are right on paper and still fast, because each comparison is settled in the cheapest
//! of three kinds of number whose error bound decides it: the `f32` keys of the search, the `f64`
//! lengths of a [`Query`], and the long decimals of its exact form.
//!
//! *On paper* means in exact arithmetic on the numbers as they were typed.

mod cross_section;
mod curve;
mod distance;
mod evaluate;
mod exact;
pub mod floats;
mod method;
mod metric;
mod powers;
mod predict;
mod random;
mod regions;
mod samples;
mod search;
mod targets;
mod weights;

pub use cross_section::CrossSection;
pub use curve::curves;
pub use distance::{ExactScale, Geometry, Measurement, Norm, Query, Scaling};
pub use evaluate::{
    Confusion, Errors, Evaluation, Holdout, Partition, Prediction, Protocol, Score, ScoreName,
    Scoring, Share, TestedEstimate, evaluate, plain_folds, stratified_folds,
};
pub use exact::{Exact, decimal, digit_count, ten_to, to_f64};
pub use method::{Method, VoteTies};
pub use metric::{Latex, Metric};
pub use predict::{
    ClassCount, ClassTotal, ExactMean, ExactTally, Mean, Model, Predictor, Swap, Tally,
    TallyBuffers, TiedRows,
};
pub use random::{Random, spread_out};
pub use regions::{Region, fine_regions, regions};
pub use samples::{Class, Samples};
pub use search::{DistanceTies, Index, Queries, Ranking, Searcher};
pub use targets::Targets;
pub use weights::Weights;

#[cfg(test)]
mod tests;
