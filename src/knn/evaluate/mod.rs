//! Scoring predictions for rows that were not trained on, for every K from one search.
//!
//! [`validation`] decides which rows meet which, whatever is predicted. A kind of prediction
//! implements its `Model`, as [`accuracy`] does for classes.

mod accuracy;
mod splits;
mod validation;

pub use accuracy::{Evaluation, Prediction, Score, evaluate};
pub use splits::{Partition, holdout, stratified_folds};
pub(super) use validation::{Model, validate};
