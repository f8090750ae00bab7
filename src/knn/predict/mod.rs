//! From the nearest rows to a prediction.
//!
//! The [`ExactTally`] is the vote as on paper, and gives the totals that are shown. A [`Tally`]
//! names the winner for every K in floats, and turns to the exact one when they are too close.
//! In regression, [`ExactMean`] and [`Mean`] do the same jobs.

mod exact_tally;
mod mean;
mod model;
mod predictor;
mod swap;
mod tally;
mod ties;
mod votes;

pub use exact_tally::{ClassTotal, ExactTally};
pub use mean::{ExactMean, Mean};
pub use model::{ClassCount, Model};
pub use predictor::Predictor;
pub use swap::{Swap, TiedRows};
pub use tally::{Tally, TallyBuffers};
