//! Bar charts: the tallies of votes, and the distances of the nearest rows.
//!
//! A lane is the horizontal strip that holds one bar.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Tick};
use super::canvas::{self, Canvas, Drawn, MUTED, WIDTH, font, point, stroke, units};
use super::legend::Legend;
use super::markers::{KEY_MARKER_SIZE, OPAQUE};
use super::{Painter, text};
use crate::report::plot::{Bar, Tally};
use crate::solve::Interval;

const LANE_HEIGHT: f64 = 19.0;
/// The gap between two tallies, and half of a bar's thickness, in lanes.
const TALLY_GAP: f64 = 0.35;
const HALF_BAR: f64 = 0.33;
const MARGIN: f64 = 4.0;
const NAME_ROOM: f64 = 140.0;
/// Between a bar's name and its start.
const MARKER_ROOM: f64 = 20.0;
const FAINT_OPACITY: f64 = 0.5;

struct Lane<'a> {
    /// In lanes from the first.
    position: f64,
    bar: &'a Bar,
    /// Whether it is a loser's, or a row's that does not vote.
    is_faint: bool,
}

/// The middle of a lane, in pixels from the top.
fn middle(position: f64) -> f64 {
    MARGIN + (position + 0.5) * LANE_HEIGHT
}

fn height(lanes: &[Lane]) -> f64 {
    lanes.last().map_or(0.0, |last| middle(last.position + 0.5)) + MARGIN
}

impl Painter<'_> {
    pub(super) fn tallies(&self, tallies: &[Tally]) -> String {
        let mut lanes = Vec::new();
        let mut headings = Vec::new();
        let mut position = 0.0;
        for tally in tallies {
            headings.push((self.words.k(tally.k), middle(position)));
            for (rank, bar) in tally.bars.iter().enumerate() {
                lanes.push(Lane {
                    position,
                    bar,
                    is_faint: rank > 0,
                });
                position += 1.0;
            }
            position += TALLY_GAP;
        }

        canvas::document(WIDTH, height(&lanes), |canvas| {
            let bold = font(FontStyle::Bold, HPos::Left);
            let mut indent: f64 = 0.0;
            for (heading, y) in &headings {
                canvas.draw_text(heading, &bold, point([MARGIN, *y]))?;
                indent = indent.max(text::bold_width(heading) + 3.0 * MARGIN);
            }
            self.bars(canvas, &lanes, indent)
        })
    }

    pub(super) fn distances(&self, bars: &[Bar], voters: usize) -> String {
        // The lane after the last voter's holds a rule.
        let lane = |(rank, bar)| Lane {
            position: (rank + usize::from(rank >= voters)) as f64,
            bar,
            is_faint: rank >= voters,
        };
        let lanes: Vec<Lane> = bars.iter().enumerate().map(lane).collect();
        let legend = Legend::new(self.class_entries(bars.iter().map(|bar| bar.class)));

        legend.under(WIDTH, height(&lanes), |canvas| {
            if voters < bars.len() {
                let k = self.words.k(voters);
                let y = middle(voters as f64);
                let end = WIDTH - 3.0 * MARGIN - text::bold_width(&k);
                let rule = [point([MARGIN, y]), point([end, y])];
                canvas.draw(&PathElement::new(rule, stroke(MUTED, 1.0)))?;

                let bold = font(FontStyle::Bold, HPos::Right);
                canvas.draw_text(&k, &bold, point([WIDTH - MARGIN, y]))?;
            }
            self.bars(canvas, &lanes, MARGIN)
        })
    }

    fn bar_name<'a>(&'a self, bar: &'a Bar) -> &'a str {
        bar.name.as_deref().unwrap_or(self.palette.name(bar.class))
    }

    /// Each lane has a name, its class's marker, a bar and the bar's value.
    fn bars(&self, canvas: &Canvas, lanes: &[Lane], indent: f64) -> Drawn {
        let names: Vec<&str> = lanes.iter().map(|lane| self.bar_name(lane.bar)).collect();
        let tick = |lane: &Lane| Tick {
            value: lane.position,
            label: text::fit(self.bar_name(lane.bar), &names, NAME_ROOM),
        };
        let y = Axis::of_lanes(lanes.iter().map(tick).collect());
        let left = indent + y.widest_label();

        // The x axis counts pixels, since the markers and values need their room at any scale.
        let x = Axis {
            range: Interval::new(-MARKER_ROOM, WIDTH - left - MARKER_ROOM),
            ..Axis::default()
        };
        let value_room = text::widest(lanes.iter().map(|lane| &lane.bar.value)) + 2.0 * MARGIN;
        let bar_room = (x.range.high - value_room).max(MARKER_ROOM);
        let lengths = lanes.iter().map(|lane| lane.bar.length);
        let longest = lengths.fold(f64::MIN_POSITIVE, f64::max);

        let plain = font(FontStyle::Normal, HPos::Left);
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(units(MARGIN))
            .margin_bottom(units(MARGIN))
            .y_label_area_size(units(left))
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size(0)
            .label_style(plain.clone())
            .draw()?;

        let area = chart.plotting_area();
        for lane in lanes {
            let marker = self.palette.marker(lane.bar.class);
            marker.draw(
                area,
                (-MARKER_ROOM / 2.0, lane.position),
                KEY_MARKER_SIZE,
                OPAQUE,
            )?;

            let end = 1.0 + bar_room * (lane.bar.length / longest);
            let corners = [
                (0.0, lane.position - HALF_BAR),
                (end, lane.position + HALF_BAR),
            ];
            let opacity = if lane.is_faint { FAINT_OPACITY } else { OPAQUE };
            area.draw(&Rectangle::new(
                corners,
                marker.colour.mix(opacity).filled(),
            ))?;

            let after_bar = (end + MARGIN, lane.position);
            area.draw(&Text::new(lane.bar.value.as_str(), after_bar, &plain))?;
        }
        Ok(())
    }
}
