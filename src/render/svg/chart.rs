//! A plotters chart, with margins that fit its labels.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, MUTED, RULE, font, stroke, units};
use super::text;
use crate::solve::Interval;

const TOP_MARGIN: f64 = 8.0;
const RIGHT_MARGIN: f64 = 8.0;
/// Keeps the axes' names off the left and bottom edges.
const EDGE_MARGIN: f64 = 2.0;
/// Room for an axis's name, or for a line of ticks' labels.
const LINE_HEIGHT: f64 = 19.0;
const TICK_LENGTH: f64 = 3.5;
/// What margins usually take of a figure's width. Ticks are chosen before the margins are known.
pub const USUAL_MARGINS: f64 = 60.0;

pub type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;

/// Where a chart's axes and frame go, in pixels.
pub struct Layout {
    x: Axis,
    y: Axis,
    left: f64,
    right: f64,
    pub frame_width: f64,
    pub frame_height: f64,
    pub has_grid: bool,
}

impl Layout {
    /// A figure of this width, unless its labels would leave the frame less than half of it.
    pub fn new(x: Axis, y: Axis, width: f64, aspect: f64) -> Self {
        let name_room = if y.name.is_empty() { 0.0 } else { LINE_HEIGHT };
        let mut left = name_room + y.widest_label() + 2.0 * TICK_LENGTH + EDGE_MARGIN;
        let mut right = RIGHT_MARGIN;

        // A long label near either end of the x axis overhangs the frame.
        let least_width = width / 2.0;
        for tick in &x.ticks {
            let half = text::width(&tick.label) / 2.0;
            let share = x.range.share(tick.value);
            left = left.max(half - share * least_width);
            right = right.max(half - (1.0 - share) * least_width);
        }

        let frame_width = (width - left - right).max(least_width);
        Self {
            x,
            y,
            left,
            right,
            frame_width,
            frame_height: frame_width / aspect,
            has_grid: true,
        }
    }

    pub fn width(&self) -> f64 {
        // Rounding undoes the error of subtracting the margins and adding them again.
        (self.left + self.frame_width + self.right).round()
    }

    pub fn height(&self) -> f64 {
        TOP_MARGIN + self.frame_height + 2.0 * LINE_HEIGHT + EDGE_MARGIN
    }

    /// Where the low and the high end of each axis lie, in the canvas's units.
    pub fn frame(&self) -> [Interval; 2] {
        let span = |low, high| Interval::new(units(low).into(), units(high).into());
        [
            span(self.left, self.left + self.frame_width),
            span(TOP_MARGIN + self.frame_height, TOP_MARGIN),
        ]
    }

    /// Draws the grid and axes, and gives the chart to draw series in.
    pub fn draw<'a, 'b>(&self, canvas: &'a Canvas<'b>) -> Drawn<Chart<'a, 'b>> {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(units(TOP_MARGIN))
            .margin_right(units(self.right))
            .margin_left(units(EDGE_MARGIN))
            .y_label_area_size(units(self.left - EDGE_MARGIN))
            .x_label_area_size(units(2.0 * LINE_HEIGHT + EDGE_MARGIN))
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;

        let names = [self.x.name.as_str(), &self.y.name];
        let plain = font(FontStyle::Normal, HPos::Center);
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(stroke(RULE, 1.0))
            .axis_style(stroke(MUTED, 1.0))
            .set_all_tick_mark_size(units(TICK_LENGTH))
            .label_style(plain.color(&MUTED))
            .axis_desc_style(plain)
            .x_desc(text::fit(names[0], &names, self.frame_width))
            .y_desc(text::fit(names[1], &names, self.frame_height));
        if !self.has_grid {
            mesh.disable_mesh();
        }
        mesh.draw()?;

        Ok(chart)
    }
}
