//! The estimate along a single feature: the curve that a regression fits.

use super::{CrossSection, Model, Predictor, spread_out};

/// Even steps across the frame. Each is well under a pixel, so that a jump looks upright.
const STEPS: usize = 1_500;
/// Under weights the curve peaks at each row, so it is also taken at up to this many rows.
const MOST_ROWS: usize = 500;

/// The corners of the curve from `low` to `high`, for each of `ks`, which ascend. It has one at each
/// of the `points`.
pub fn curves(
    model: &Model,
    section: &CrossSection,
    (low, high): (f64, f64),
    points: &[f64],
    ks: &[usize],
) -> Vec<Vec<[f64; 2]>> {
    let samples = model.samples;
    let even = (0..=STEPS).map(|step| low + (high - low) * step as f64 / STEPS as f64);
    let mut xs: Vec<f64> = even.chain(points.iter().copied()).collect();
    if model.method.weights.depend_on_distance() {
        let rows = spread_out(samples.rows(), MOST_ROWS);
        xs.extend(
            rows.into_iter()
                .map(|row| samples.row(row)[section.axes()[0]]),
        );
    }
    xs.sort_unstable_by(f64::total_cmp);

    let index = model.index();
    let mut predictor = Predictor::new(model, &index, ks);
    let mut curves = vec![Vec::new(); ks.len()];
    let mut point = Vec::new();
    for x in xs {
        section.locate(&[x], &mut point);
        let mut each = curves.iter_mut();
        predictor.estimate(&point, |estimate| {
            let curve = each.next().expect("there is a curve for each K");
            curve.push([x, estimate]);
        });
    }
    curves
}
