//! A regression's estimates against the true values.

use plotters::prelude::*;

use super::Painter;
use super::axis::Axis;
use super::canvas::{MUTED, OUTLINE_WIDTH, WIDTH, stroke};
use super::chart::{Layout, USUAL_MARGINS};
use super::legend::{Entry, Legend};
use super::markers::{Marker, Shape};
use super::palette::rgb;
use super::scatter::dot_size;
use crate::dataset::Colour;
use crate::report::plot::{Position, Scatter};
use crate::solve::Interval;

const OPACITY: f64 = 0.7;

impl Painter<'_> {
    pub(super) fn estimates(&self, rows: &[Position]) -> String {
        let range = Interval::around(rows.iter().flatten().copied()).padded();
        let name = |key: &str| self.words.say(key, &[("target", &self.label)]);
        let length = WIDTH - USUAL_MARGINS;
        let x = Axis::horizontal(&name("axis_true"), range, length, 0.0);
        let y = Axis::vertical(
            &name("axis_predicted"),
            range,
            length / Scatter::ASPECT,
            0.0,
        );
        let layout = Layout::new(x, y, WIDTH, Scatter::ASPECT);

        let marker = Marker {
            shape: Shape::Disc,
            colour: rgb(Colour::BLUE),
        };
        let entries = vec![
            Entry::with_marker(self.words.get("held_out"), marker),
            Entry {
                name: self.words.get("no_error").into(),
                marker: None,
                line: Some(MUTED),
            },
        ];

        Legend::new(entries).under(layout.width(), layout.height(), |canvas| {
            let mut chart = layout.draw(canvas)?;
            let diagonal = [(range.low, range.low), (range.high, range.high)];
            chart.draw_series([PathElement::new(diagonal, stroke(MUTED, OUTLINE_WIDTH))])?;

            for &at in rows {
                marker.draw(
                    chart.plotting_area(),
                    at.into(),
                    dot_size(rows.len()),
                    OPACITY,
                )?;
            }
            Ok(())
        })
    }
}
