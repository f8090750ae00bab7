//! Line charts over K: each class's total, or a score.

use plotters::prelude::*;

use super::Painter;
use super::axis::Axis;
use super::canvas::{Drawn, WIDTH, stroke};
use super::chart::{Chart, Layout, USUAL_MARGINS};
use super::legend::{Entry, Legend};
use super::marks::{Mark, STAR, Shape};
use super::palette::rgb;
use crate::dataset::Colour;
use crate::knn::ScoreName;
use crate::report::plot::{Curve, Measure, Subject, Sweep};
use crate::solve::Interval;

const ASPECT: f64 = 1.9;
const FRAME_WIDTH: f64 = WIDTH - USUAL_MARGINS;
/// Along a curve of more points than this, not all get a mark.
const MOST_MARKS: usize = 30;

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
            entries.push(Entry::marked(self.words.get("best_k"), STAR));
        }

        Legend::new(entries).under(layout.width(), layout.height(), |canvas| {
            let mut chart = layout.draw(canvas)?;
            for curve in sweep.curves.iter().rev() {
                self.curve(&mut chart, &sweep.ks, curve)?;
            }
            if let Some(best) = sweep.best {
                STAR.draw(chart.plotting_area(), best.into(), 4.8, 1.0)?;
            }
            Ok(())
        })
    }

    fn k_axis(&self, sweep: &Sweep) -> Axis {
        let ks = Interval::around(sweep.ks.iter().map(|&k| k as f64));
        let range = ks.widened((0.03 * ks.length()).max(0.4));

        let mut axis = Axis::horizontal(self.words.get("k"), range, FRAME_WIDTH, 1.0);
        axis.ticks.retain(|tick| tick.value >= 1.0);
        axis
    }

    fn measure_axis(&self, sweep: &Sweep) -> Axis {
        let values = Interval::around(sweep.curves.iter().flat_map(|c| &c.values).copied());
        let from_zero = Interval::new(0.0, values.high).widened(0.05 * values.high);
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
                    Interval::new(0.0, high).widened(0.05 * high),
                    0.0,
                )
            }
            Measure::Score(ScoreName::R2) => axis(
                "r2",
                values.widened((0.08 * values.length()).max(0.01)),
                0.001,
            ),
            Measure::Score(name) => {
                let range = values.widened((0.08 * values.length()).max(1.0));
                let mut axis = axis(name.key(), range, 0.1);
                axis.ticks
                    .retain(|tick| (0.0..=100.0).contains(&tick.value));
                axis
            }
        }
    }

    /// A curve's name and looks.
    fn entry(&self, subject: Subject) -> Entry {
        let dot = Mark {
            shape: Shape::Disc,
            colour: rgb(Colour::BLUE),
        };
        let mut entry = match subject {
            Subject::Class(c) => Entry::marked(self.palette.name(c), self.palette.mark(c)),
            Subject::HeldOut => Entry::marked(self.words.get("held_out"), dot),
            Subject::Folds => Entry::marked(self.words.get("fold_mean"), dot),
            Subject::Training => Entry {
                name: self.words.get("training").into(),
                ..Entry::default()
            },
        };
        entry.line = Some(entry.mark.map_or(rgb(Colour::ORANGE), |mark| mark.colour));
        entry
    }

    fn curve(&self, chart: &mut Chart, ks: &[usize], curve: &Curve) -> Drawn {
        let Entry { mark, line, .. } = self.entry(curve.subject);
        let ks = ks.iter().map(|&k| k as f64);
        let points: Vec<(f64, f64)> = ks.zip(curve.values.iter().copied()).collect();

        // A line through one point would not show.
        let path = match points[..] {
            [(k, value)] => vec![(k - 0.04, value), (k + 0.04, value)],
            _ => points.clone(),
        };
        chart.draw_series(line.map(|colour| PathElement::new(path, stroke(colour, 1.8))))?;

        let Some(mark) = mark else { return Ok(()) };
        for &at in points.iter().step_by(points.len().div_ceil(MOST_MARKS)) {
            mark.draw(chart.plotting_area(), at, 3.0, 1.0)?;
        }
        Ok(())
    }
}
