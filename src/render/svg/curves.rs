//! Line charts over K: each class's total, or a score.

use plotters::prelude::*;

use super::Painter;
use super::axis::Axis;
use super::canvas::{CURVE_WIDTH, Drawn, WIDTH, stroke};
use super::chart::{Chart, Layout, USUAL_MARGINS};
use super::legend::{Entry, Legend};
use super::markers::{CURVE_MARKER_SIZE, Marker, OPAQUE, STAR, Shape};
use super::palette::rgb;
use crate::dataset::Colour;
use crate::knn::ScoreName;
use crate::report::plot::{Curve, Measure, Subject, Sweep};
use crate::solve::Interval;

const ASPECT: f64 = 1.9;
const FRAME_WIDTH: f64 = WIDTH - USUAL_MARGINS;
/// Along a curve of more points than this, not all get a marker.
const MOST_MARKERS: usize = 30;
const BEST_K_SIZE: f64 = 4.8;
/// Half the length, in units of K, of the dash that stands for a curve of one point.
const HALF_DASH: f64 = 0.04;

// Margins keep the markers off the frame. These are shares of the values' range.
const K_MARGIN: f64 = 0.03;
const FROM_ZERO_MARGIN: f64 = 0.05;
const SCORE_MARGIN: f64 = 0.08;
// These are in the axis's units, so that equal values still get an axis of some length.
const LEAST_K_MARGIN: f64 = 0.4;
const LEAST_R2_MARGIN: f64 = 0.01;
const LEAST_PERCENT_MARGIN: f64 = 1.0;
// Scores are printed to these steps, so finer ticks would say nothing.
const LEAST_R2_STEP: f64 = 0.001;
const LEAST_PERCENT_STEP: f64 = 0.1;

impl Painter<'_> {
    pub(super) fn sweep(&self, sweep: &Sweep) -> String {
        let layout = Layout::new(self.k_axis(sweep), self.measure_axis(sweep), WIDTH, ASPECT);

        let classes = sweep
            .curves
            .iter()
            .filter_map(|curve| curve.subject.class());
        let mut entries = self.class_entries(classes);
        let others = sweep.curves.iter().filter(|c| c.subject.class().is_none());
        entries.extend(others.map(|curve| self.entry(curve.subject)));
        if sweep.best.is_some() {
            entries.push(Entry::with_marker(self.words.get("best_k"), STAR));
        }

        Legend::new(entries).under(layout.width(), layout.height(), |canvas| {
            let mut chart = layout.draw(canvas)?;
            for curve in sweep.curves.iter().rev() {
                self.curve(&mut chart, &sweep.ks, curve)?;
            }
            if let Some(best) = sweep.best {
                STAR.draw(chart.plotting_area(), best.into(), BEST_K_SIZE, OPAQUE)?;
            }
            Ok(())
        })
    }

    fn k_axis(&self, sweep: &Sweep) -> Axis {
        let ks = Interval::around(sweep.ks.iter().map(|&k| k as f64));
        let range = ks.widened((K_MARGIN * ks.length()).max(LEAST_K_MARGIN));

        let mut axis = Axis::horizontal(self.words.get("k"), range, FRAME_WIDTH, 1.0);
        axis.ticks.retain(|tick| tick.value >= 1.0);
        axis
    }

    fn measure_axis(&self, sweep: &Sweep) -> Axis {
        let values = Interval::around(sweep.curves.iter().flat_map(|c| &c.values).copied());
        let from_zero = Interval::new(0.0, values.high).widened(FROM_ZERO_MARGIN * values.high);
        let axis = |word: &str, range: Interval, least_step: f64| {
            Axis::vertical(
                self.words.get(word),
                range,
                FRAME_WIDTH / ASPECT,
                least_step,
            )
        };

        match sweep.measure {
            Measure::Votes => axis("votes", from_zero, 1.0),
            Measure::Weight => axis("weight", from_zero, 0.0),
            Measure::Score(name) if name.is_error() => {
                let high = if values.high > 0.0 { values.high } else { 1.0 };
                axis(
                    name.key(),
                    Interval::new(0.0, high).widened(FROM_ZERO_MARGIN * high),
                    0.0,
                )
            }
            Measure::Score(ScoreName::R2) => axis(
                "r2",
                values.widened((SCORE_MARGIN * values.length()).max(LEAST_R2_MARGIN)),
                LEAST_R2_STEP,
            ),
            Measure::Score(name) => {
                let range =
                    values.widened((SCORE_MARGIN * values.length()).max(LEAST_PERCENT_MARGIN));
                let mut axis = axis(name.key(), range, LEAST_PERCENT_STEP);
                axis.ticks
                    .retain(|tick| (0.0..=100.0).contains(&tick.value));
                axis
            }
        }
    }

    /// A curve's name and looks.
    fn entry(&self, subject: Subject) -> Entry {
        let dot = Marker {
            shape: Shape::Disc,
            colour: rgb(Colour::BLUE),
        };
        let mut entry = match subject {
            Subject::Class(c) => Entry::with_marker(self.palette.name(c), self.palette.marker(c)),
            Subject::HeldOut => Entry::with_marker(self.words.get("held_out"), dot),
            Subject::Folds => Entry::with_marker(self.words.get("fold_mean"), dot),
            Subject::Training => Entry {
                name: self.words.get("training").into(),
                ..Entry::default()
            },
        };
        entry.line = Some(
            entry
                .marker
                .map_or(rgb(Colour::ORANGE), |marker| marker.colour),
        );
        entry
    }

    fn curve(&self, chart: &mut Chart, ks: &[usize], curve: &Curve) -> Drawn {
        let Entry { marker, line, .. } = self.entry(curve.subject);
        let ks = ks.iter().map(|&k| k as f64);
        let points: Vec<(f64, f64)> = ks.zip(curve.values.iter().copied()).collect();

        // A line through one point would not show.
        let path = match points[..] {
            [(k, value)] => vec![(k - HALF_DASH, value), (k + HALF_DASH, value)],
            _ => points.clone(),
        };
        chart
            .draw_series(line.map(|colour| PathElement::new(path, stroke(colour, CURVE_WIDTH))))?;

        let Some(marker) = marker else { return Ok(()) };
        for &at in points.iter().step_by(points.len().div_ceil(MOST_MARKERS)) {
            marker.draw(chart.plotting_area(), at, CURVE_MARKER_SIZE, OPAQUE)?;
        }
        Ok(())
    }
}
