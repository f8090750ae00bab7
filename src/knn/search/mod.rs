//! Finding the nearest rows without measuring them all.
//!
//! The tree and the scan are filters. They compare *keys*: `f32` numbers that rise with distance,
//! such as a sum of squares before its root. They keep every point that the keys' error bound
//! cannot rule out, and [`Ranking`] then orders those. So the result is that of
//! [`Ranking::of_all`], whatever the processor or the number of threads.

mod all;
mod blocks;
mod index;
mod kernel;
mod key_error;
mod projection;
mod quantised;
mod ranking;
mod scan;
mod searcher;
mod shortlist;
mod tiles;
mod tree;

pub use index::{Index, Queries};
pub use ranking::{DistanceTies, Neighbour, Ranking, TruncatedTie};
pub use searcher::{Request, Searcher};

/// Told each further share of the work that is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);
