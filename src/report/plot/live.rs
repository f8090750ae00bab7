//! The figure of a point that is being moved. Unlike a report's, its frame holds still.

use std::ops::Range;

use super::scene::Scene;
use super::{Plot, Position, Scatter};
use crate::solve::{Interval, SolvedTrial, distance_digits};

/// Within these ratios of width to height, a frame that keeps a circle round still fills a screen.
const EQUAL_SCALE_ASPECTS: Range<f64> = 0.8..2.0;

pub struct LiveScatter {
    pub scatter: Scatter,
    /// The width of its frame over the height.
    pub aspect: f64,
}

impl Scene<'_> {
    /// The trial's one point among the rows.
    pub fn live(
        &self,
        SolvedTrial { trial, result }: SolvedTrial,
        frame: &[Interval],
        shows_verdict: bool,
    ) -> LiveScatter {
        let working = &result.workings[0];
        let ball = self.ball(trial.method, &result.scaling.scales, working);

        // A plane through the point cuts a ball in a curve of the same radius, but not so a cone.
        let is_outline_valid = !trial.method.measures_angle() || self.shows_all_features();
        let mut outline = Vec::new();
        if is_outline_valid && ball.has_outline(frame) {
            outline = ball.outline(frame);
            outline
                .iter_mut()
                .flatten()
                .for_each(|corner| clamp(corner, frame));
        }

        let (mut scatter, _) = self.with_neighbours(working, frame, outline);
        if let Some(target) = self.target_axis().filter(|_| !shows_verdict) {
            // Its height would give the estimate away.
            scatter.points[0][1] = target.range.low;
        }

        let aspect = match ball.scaled_lengths(frame)[..] {
            [across, up] if EQUAL_SCALE_ASPECTS.contains(&(across / up)) => across / up,
            _ => Scatter::ASPECT,
        };
        LiveScatter { scatter, aspect }
    }

    /// For a dataset with no numeric feature to move along.
    pub fn live_bars(&self, SolvedTrial { trial, result }: SolvedTrial) -> Plot {
        let working = &result.workings[0];
        let digits = distance_digits(working, trial.method);
        let (plot, _) = self.distances(working, working.neighbours().len(), digits);
        plot
    }
}

fn clamp(position: &mut Position, frame: &[Interval]) {
    for (value, axis) in position.iter_mut().zip(frame) {
        *value = value.clamp(axis.low, axis.high);
    }
}
