//! Lab reports, handouts and keys for K-nearest-neighbours labs, from one YAML file.
//!
//! Data flows one way, and only the two ends touch the disk:
//!
//! ```text
//! files ─▶ Experiment ─▶ Solution ─▶ views ─▶ Markdown ─▶ Document ─▶ Artifacts ─▶ folder
//! ```
//!
//! ```
//! let experiment = knnlab::Experiment::load("experiments/fruit.yaml")?;
//! let solution = experiment.solve()?;
//! assert!(solution.unmet_expectations().is_none());
//!
//! let files = experiment.render(&solution)?;
//! let report = String::from_utf8_lossy(files.get("report.md").unwrap());
//! assert!(report.contains("5.000999900019995"));
//! # Ok::<(), knnlab::Error>(())
//! ```
//!
//! A course repository guards its checked-in reports with one line: see [`assert_current`].

#![warn(missing_docs)]

mod answer_key;
mod artifacts;
mod commands;
mod dataset;
mod diagnostic;
mod digits;
mod experiment;
mod grade;
mod judge;
mod knn;
mod latex;
mod layout;
mod limits;
mod names;
mod output;
mod pdf;
mod project;
mod record;
mod render;
mod report;
mod solve;
mod table;
mod yaml;

pub use artifacts::Artifacts;
pub use commands::assert_current;
#[doc(hidden)]
pub use commands::main;
pub use diagnostic::{Diagnostic, Error};
pub use experiment::Experiment;
#[doc(hidden)]
pub use render::template::Allocator;
pub use solve::Solution;
