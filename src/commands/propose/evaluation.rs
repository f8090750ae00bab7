//! The proposal's `evaluate`, and the rule for equal distances that makes its scores mean something.

use super::Basis;
use super::draft::Draft;
use super::steps::{USUAL_K, has_uneven_ranges};
use crate::dataset::Dataset;
use crate::knn::{Method, Partition, Protocol, Scaling, ScoreName, evaluate, spread_out};
use crate::solve::RowOrder;

/// The largest K to score, as long as it is no more than half the rows.
const LARGEST_K: usize = 25;
/// Fewer rows than this are too few to set some aside.
const FEWEST_ROWS_TO_TUNE: usize = 50;
/// One row in this many is tested, and as many folds choose K.
const PARTS: usize = 5;
/// A sample of this many values shows whether row order matters, in a moment.
const SAMPLED_VALUES: usize = 20_000;
const MOST_SAMPLED_ROWS: usize = 2_000;

pub fn evaluation(basis: &Basis, draft: &mut Draft) {
    let dataset = &basis.dataset;
    let rows = dataset.rows();
    if rows == 1 {
        return;
    }

    draft.line("");
    draft.line("# Which K does best on rows that the model has not seen?");
    draft.line("evaluate:");
    if can_tune(dataset) {
        draft.line(&format!("  test_size: {}", 1.0 / PARTS as f64));
        draft.line("  seed: 42");
        if can_stratify(dataset) {
            draft.line("  stratify: true");
        }
        draft.line(&format!(
            "  tune: {{folds: {PARTS}}}  # The training rows choose K, and only that K is tested."
        ));
    } else {
        draft.line("  method: leave_one_out  # Or folds, holdout, test_rows or test_file.");
    }
    draft.line(&format!("  k: 1..{}", LARGEST_K.min(rows / 2)));
}

/// Stratified folds need a class with a training row for each of them.
fn can_tune(dataset: &Dataset) -> bool {
    let training_rows = dataset.rows() - dataset.rows().div_ceil(PARTS);
    dataset.rows() >= FEWEST_ROWS_TO_TUNE && training_rows >= PARTS * dataset.classes.len()
}

fn can_stratify(dataset: &Dataset) -> bool {
    !dataset.is_regression() && !dataset.samples.class_sizes().contains(&1)
}

pub fn distance_ties(basis: &Basis, draft: &mut Draft) {
    if basis.row_order_decides {
        let reason = "row order would decide many predictions";
        draft.line(&format!("distance_ties: all  # Otherwise, {reason}."));
        draft.tell(
            "Ties",
            &format!("all equally near rows take part, since {reason}"),
        );
    }
}

/// Whether, on a sample, so many distances tie that the order of the rows would decide the scores.
pub fn row_order_decides(dataset: &Dataset) -> bool {
    if dataset.rows() < FEWEST_ROWS_TO_TUNE {
        return false;
    }

    let width = dataset.features.len();
    let size = (SAMPLED_VALUES / width).clamp(FEWEST_ROWS_TO_TUNE, MOST_SAMPLED_ROWS);
    let features: Vec<usize> = (0..width).collect();
    let samples = dataset
        .samples
        .select(&spread_out(dataset.rows(), size), &features);

    let mut method = Method::default();
    if has_uneven_ranges(dataset) {
        method.scaling = Scaling::Zscore;
    }
    let mut protocol = Protocol::new(&Partition::LeaveOneOut, &[USUAL_K]);
    if dataset.is_regression() {
        protocol.scoring.name = ScoreName::Rmse;
    }

    let evaluation = evaluate(&samples, method, protocol, &|_| ());
    RowOrder::find(&samples, method, protocol, &evaluation).is_some()
}
