use super::cases::Case;
use super::definition::ByHand;
use crate::dataset::Point;
use crate::knn::{Model, Predictor, to_f64};
use crate::solve::{Working, work_out};

const KS: [usize; 4] = [1, 2, 3, 6];

/// The cases under both rules for rows as far as the K-th.
fn cases(count: u32, rows: usize) -> impl Iterator<Item = (u32, Case)> {
    (0..count).map(move |seed| {
        let case = Case::invent(seed, rows, 2).with_targets(seed);
        (
            seed,
            if seed % 2 == 0 {
                case
            } else {
                case.taking_all_ties()
            },
        )
    })
}

/// The working with the first row as the test point.
fn working(model: &Model) -> Working {
    let point = Point::new(&[], model.samples.row(0).to_vec());
    work_out(model, &[point], &KS, 0, &|_| ()).remove(0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, seed: u32) {
    let is_near = (found - expected).abs() <= tolerance + f64::EPSILON * expected.abs();
    assert!(is_near, "seed {seed}: {found} is not {expected}");
}

#[test]
fn the_mean_in_floats_is_that_on_paper() {
    for (seed, Case { samples, method }) in cases(150, 40) {
        let training: Vec<u32> = (1..40).collect();
        let model = Model::on_rows(&samples, &training, method);
        let by_hand = ByHand::new(&model, &training, samples.row(0));

        let index = model.index();
        let mut estimates = Vec::new();
        Predictor::new(&model, &index, &KS).estimate(samples.row(0), |it| estimates.push(it));

        // Lengths among features near 1.7e10 keep only some five digits, and so do their weights.
        let tolerance = if method.weights.depend_on_distance() {
            1e-4
        } else {
            1e-12
        };
        for (k, estimate) in KS.into_iter().zip(estimates) {
            assert_near(estimate, by_hand.estimate(k), tolerance, seed);
        }
    }
}

#[test]
fn a_tie_moves_an_estimate_as_far_as_some_choice_of_rows_does() {
    let mut moved = 0;
    for (seed, Case { samples, method }) in cases(200, 10) {
        let training: Vec<u32> = (1..10).collect();
        let model = Model::on_rows(&samples, &training, method);
        let by_hand = ByHand::new(&model, &training, samples.row(0));

        for estimate in &working(&model).estimates {
            let mut possible = by_hand.possible_estimates(estimate.k);
            possible.sort_by(f64::total_cmp);

            assert_near(
                to_f64(&estimate.value),
                by_hand.estimate(estimate.k),
                1e-30,
                seed,
            );
            assert_near(to_f64(&estimate.lowest), possible[0], 1e-30, seed);
            assert_near(
                to_f64(&estimate.highest),
                possible[possible.len() - 1],
                1e-30,
                seed,
            );
            moved += usize::from(estimate.rests_on_a_tie());
        }
    }
    assert!(moved > 50, "only {moved} estimates rest on a tie");
}
