//! The estimates that other choices among tied rows give, each of which earns a question's marks.

use crate::knn::{Targets, to_f64};
use crate::solve::Interval;
use crate::solve::working::{Estimate, Working};

/// More sums than this lie so close that any number between the extremes passes for one of them.
const MOST_SUMS: usize = 2_000;

/// `tied_out` are all the rows that the tie leaves out.
pub fn other_estimates(
    targets: &Targets,
    working: &Working,
    estimate: &Estimate,
    tied_out: &[usize],
) -> Vec<Interval> {
    if !estimate.rests_on_a_tie() {
        return Vec::new();
    }

    let rows = estimate.tied_in.iter().chain(tied_out);
    let tied: Vec<f64> = rows.map(|&row| targets.values[row]).collect();
    let taken = estimate.tied_in.len();
    let Some(sums) = sums_of(taken, &tied) else {
        return vec![Interval::new(
            to_f64(&estimate.lowest),
            to_f64(&estimate.highest),
        )];
    };

    let key_sum: f64 = tied[..taken].iter().sum();
    let share = to_f64(&working.rows[estimate.k - 1].weight) / to_f64(&estimate.total_weight);
    let key_value = to_f64(&estimate.value);
    let with_sum = |sum: f64| Interval::around([key_value + share * (sum - key_sum)]);
    sums.into_iter().map(with_sum).collect()
}

/// Each sum of `count` of the values. `None` if there are too many.
fn sums_of(count: usize, values: &[f64]) -> Option<Vec<f64>> {
    // For each number of values, the sums that those seen so far allow.
    let mut sums = vec![Vec::new(); count + 1];
    sums[0].push(0.0);

    for (seen, value) in values.iter().enumerate() {
        let still_needed = count.saturating_sub(values.len() - seen);
        for taken in (still_needed..count.min(seen + 1)).rev() {
            let longer: Vec<f64> = sums[taken].iter().map(|sum| sum + value).collect();
            let known = &mut sums[taken + 1];
            known.extend(longer);
            known.sort_by(f64::total_cmp);
            known.dedup();

            if known.len() > MOST_SUMS {
                return None;
            }
        }
    }
    sums.pop()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_each_value_at_most_once() {
        let sums = sums_of(2, &[1.0, 10.0, 10.0, 100.0]);
        assert_eq!(sums, Some(vec![11.0, 20.0, 101.0, 110.0]));

        let powers: Vec<f64> = (0..30).map(|power| f64::from(1 << power)).collect();
        assert_eq!(sums_of(15, &powers), None);
    }
}
