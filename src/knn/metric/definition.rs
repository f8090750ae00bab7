//! Everything that the rest of the program knows about a metric.

use crate::knn::distance::Formula;

/// Its name in [`super::Metric`] must be scikit-learn's, which that library's program passes on.
pub struct Definition {
    /// Its arithmetic, given the experiment's `p`.
    pub formula: fn(Option<f64>) -> Box<dyn Formula>,
    /// Whether the experiment must give a `p`.
    pub takes_exponent: bool,
    /// The words for the table's columns before the distance: the sum's, then any length's.
    pub columns: &'static [&'static str],
    pub latex: Latex,
    /// The body of `def distance(X, point)`, where the point may be a plain list. It can use the
    /// `$exponent`, each row's `$differences` and their sizes, the `$gaps`. A comment is the key of
    /// an entry in the words.
    pub numpy: &'static str,
}

/// How it is written. A `$name` stands for a number, and `$(name)` for one in brackets if it is
/// negative. Any pattern may use the `$exponent`.
pub struct Latex {
    /// The distance between `x` and `q`, for the theory.
    pub general: &'static str,
    /// The same, where two features make it plainer.
    pub in_a_plane: Option<&'static str>,
    /// One feature's part, from `$row` and `$point`.
    pub part: &'static str,
    /// The same, from the feature's `$term` in the measurement.
    pub worked_part: &'static str,
    /// What stands between two parts.
    pub joint: &'static str,
    /// The distance, from all the `$parts`.
    pub whole: &'static str,
    /// The distance from the parts' `$sum`, if it is a root of that.
    pub root: Option<&'static str>,
}
