//! Rows in a plane or along a line, alone or around a test point.
//!
//! Along a line, each class gets a lane: a horizontal strip of the chart.

use plotters::prelude::*;

use super::axis::{Axis, Tick};
use super::canvas::{Canvas, Drawn, INK, MUTED, OUTLINE_WIDTH, UNITS_PER_PIXEL, WIDTH, stroke};
use super::chart::{Chart, Layout, USUAL_MARGINS};
use super::labels::Labels;
use super::legend::{Entry, Legend};
use super::markers::{Marker, OPAQUE, STAR, Shape};
use super::palette::rgb;
use super::{Painter, text};
use crate::dataset::Colour;
use crate::knn::Class;
use crate::report::plot::{Dot, LiveScatter, Position, Scatter};
use crate::solve::{Drawing, Interval};

/// Along a line, classes beyond this many share lanes, which then have no names.
const MOST_LANES: usize = 12;
const LANE_HEIGHT: f64 = 30.0;
/// More rows than this overlap, so they are drawn smaller and translucent.
const FEW_ROWS: usize = 40;
const MANY_ROWS: usize = 200;
const POINT_SIZE: f64 = 5.3;
const NEIGHBOUR_SIZE: f64 = 4.8;
const OVERLAPPING_OPACITY: f64 = 0.8;
/// The other rows fade, so that the neighbours stand out.
const BACKGROUND_OPACITY: f64 = 0.55;
const NEIGHBOURHOOD_OPACITY: f64 = 0.07;
// The line from a test point to each neighbour.
const LINK_OPACITY: f64 = 0.6;
const LINK_WIDTH: f64 = 0.9;
/// A figure is at least this many times as wide as a lane's name.
const WIDTH_PER_LANE_NAME: f64 = 3.5;

/// The page scales it up further, text and all, to fill a projector.
const LIVE_WIDTH: f64 = 520.0;

pub struct LiveFigure {
    pub svg: String,
    /// Where the low and the high end of each axis lie in it.
    pub frame: [Interval; 2],
}

/// A scatter with its chart's layout.
pub struct Arranged<'a> {
    scatter: &'a Scatter,
    /// The classes that it shows, in their order.
    pub classes: Vec<Class>,
    pub layout: Layout,
}

impl Arranged<'_> {
    /// Along a line, test points get the first lane and each class one of its own.
    fn coordinates(&self, at: Position, class: Option<Class>) -> (f64, f64) {
        if self.scatter.y.is_some() {
            return at.into();
        }
        let first_lane = usize::from(!self.scatter.points.is_empty());
        let position = self.classes.iter().position(|&other| Some(other) == class);
        let lane = position.map_or(0, |position| first_lane + position % MOST_LANES);
        (at[0], lane as f64)
    }

    fn dot(&self, dot: &Dot) -> (f64, f64) {
        self.coordinates(dot.at, Some(dot.class))
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let points = self.scatter.points.iter();
        points.map(|&at| self.coordinates(at, None))
    }

    /// A line of the outline. Along a line it is one value, drawn across all lanes.
    fn path(&self, chart: &Chart, line: &[Position]) -> Vec<(f64, f64)> {
        match *line {
            [[x, _]] => vec![(x, chart.y_range().start), (x, chart.y_range().end)],
            _ => line.iter().map(|&at| at.into()).collect(),
        }
    }
}

impl Painter<'_> {
    pub(super) fn scatter(&self, scatter: &Scatter) -> String {
        self.over_backdrop(&self.arrange(scatter, WIDTH, Scatter::ASPECT), None)
    }

    /// A large scatter to point at.
    pub fn live(&self, live: &LiveScatter, backdrop: Option<&Drawing>) -> LiveFigure {
        let mut arranged = self.arrange(&live.scatter, LIVE_WIDTH, live.aspect);
        arranged.layout.has_grid = backdrop.is_none();
        LiveFigure {
            svg: self.over_backdrop(&arranged, backdrop),
            frame: arranged.layout.frame(),
        }
    }

    fn over_backdrop(&self, arranged: &Arranged, backdrop: Option<&Drawing>) -> String {
        let Arranged {
            scatter, layout, ..
        } = arranged;

        let mut entries = self.class_entries(arranged.classes.iter().copied());
        entries.extend(scatter.points.first().map(|_| self.test_point_entry()));
        entries.extend(scatter.outline.first().map(|_| Entry {
            name: self.words.get("outline").into(),
            marker: None,
            line: Some(MUTED),
        }));

        Legend::new(entries).under(layout.width(), layout.height(), |canvas| {
            let mut chart = layout.draw(canvas)?;
            if let Some(drawing) = backdrop {
                self.drawing(&chart, drawing)?;
            }
            for line in &scatter.outline {
                let path = arranged.path(&chart, line);
                if path.len() > 2 {
                    chart.draw_series([Polygon::new(
                        path.clone(),
                        MUTED.mix(NEIGHBOURHOOD_OPACITY),
                    )])?;
                }
                chart.draw_series([PathElement::new(path, stroke(MUTED, OUTLINE_WIDTH))])?;
            }

            self.dots(&mut chart, arranged, 1.0)?;
            name_neighbours(canvas, &chart, arranged)
        })
    }

    pub(super) fn arrange<'a>(
        &self,
        scatter: &'a Scatter,
        width: f64,
        aspect: f64,
    ) -> Arranged<'a> {
        let neighbours = scatter.neighbours.iter().map(|named| &named.dot);
        let dots = scatter.rows.iter().chain(neighbours);
        let with_markers = dots.filter(|_| !scatter.shows_target);
        let classes = self.palette.in_order(with_markers.map(|dot| dot.class));

        let length = width - USUAL_MARGINS;
        let horizontal = |length| Axis::horizontal(&scatter.x.name, scatter.x.range, length, 0.0);
        let layout = if let Some(y) = &scatter.y {
            let name = if scatter.shows_target {
                self.label
            } else {
                &y.name
            };
            let y = Axis::vertical(name, y.range, length / aspect, 0.0);
            Layout::new(horizontal(length), y, width, aspect)
        } else {
            let lanes = self.lanes(scatter, &classes, width / WIDTH_PER_LANE_NAME);
            let frame_height = lanes.ticks.len() as f64 * LANE_HEIGHT;
            let x = horizontal(length.min(width - lanes.widest_label()));
            let mut layout = Layout::new(x, lanes, width, aspect);
            layout.frame_height = frame_height;
            layout
        };

        Arranged {
            scatter,
            classes,
            layout,
        }
    }

    fn lanes(&self, scatter: &Scatter, classes: &[Class], room: f64) -> Axis {
        let mut names: Vec<&str> = classes.iter().map(|&c| self.palette.name(c)).collect();
        if names.len() > MOST_LANES {
            names = vec![""; MOST_LANES];
        }
        if !scatter.points.is_empty() {
            names.insert(0, self.words.get("test_point"));
        }

        let tick = |(lane, name): (usize, &&str)| Tick {
            value: lane as f64,
            label: text::fit(name, &names, room),
        };
        Axis::of_lanes(names.iter().enumerate().map(tick).collect())
    }

    /// The rows, the test points, and the neighbours joined to their point.
    pub(super) fn dots(&self, chart: &mut Chart, arranged: &Arranged, scale: f64) -> Drawn {
        let scatter = arranged.scatter;
        let area = chart.plotting_area();
        let plain = Marker {
            shape: Shape::Disc,
            colour: rgb(Colour::BLUE),
        };
        let draw = |dot: &Dot, size: f64, opacity: f64| {
            let marker = if scatter.shows_target {
                plain
            } else {
                self.palette.marker(dot.class)
            };
            marker.draw(area, arranged.dot(dot), scale * size, opacity)
        };

        let size = dot_size(scatter.rows.len());
        let opacity = match scatter.rows.len() {
            _ if !scatter.neighbours.is_empty() => BACKGROUND_OPACITY,
            rows if rows > FEW_ROWS => OVERLAPPING_OPACITY,
            _ => OPAQUE,
        };
        for row in &scatter.rows {
            draw(row, size, opacity)?;
        }

        for point in arranged.points() {
            for neighbour in &scatter.neighbours {
                let ends = [point, arranged.dot(&neighbour.dot)];
                area.draw(&PathElement::new(
                    ends,
                    stroke(INK.mix(LINK_OPACITY), LINK_WIDTH),
                ))?;
            }
            STAR.draw(area, point, scale * POINT_SIZE, OPAQUE)?;
        }

        // The nearest go on top.
        for neighbour in scatter.neighbours.iter().rev() {
            draw(&neighbour.dot, NEIGHBOUR_SIZE, OPAQUE)?;
        }
        Ok(())
    }
}

/// The radius of a row's marker, in pixels.
pub(super) fn dot_size(rows: usize) -> f64 {
    match rows {
        _ if rows <= FEW_ROWS => 4.4,
        _ if rows <= MANY_ROWS => 3.2,
        _ => 2.4,
    }
}

fn name_neighbours(canvas: &Canvas, chart: &Chart, arranged: &Arranged) -> Drawn {
    let scatter = arranged.scatter;
    let to_pixel = |at: (i32, i32)| [at.0, at.1].map(|units| f64::from(units) / UNITS_PER_PIXEL);
    let pixel = |at: (f64, f64)| to_pixel(chart.backend_coord(&at));

    let (across, down) = chart.plotting_area().get_pixel_range();
    let mut labels = Labels::within(
        to_pixel((across.start, down.start)),
        to_pixel((across.end, down.end)),
    );

    for row in &scatter.rows {
        labels.avoid_row(pixel(arranged.dot(row)));
    }
    for &at in scatter
        .outline
        .iter()
        .flatten()
        .filter(|_| !scatter.shows_target)
    {
        labels.avoid_line_at(pixel(at.into()));
    }
    for point in arranged.points().map(pixel) {
        let neighbours = scatter.neighbours.iter();
        labels.avoid_point(point, neighbours.map(|n| pixel(arranged.dot(&n.dot))));
    }

    let named = scatter.neighbours.iter().chain(&scatter.left_out);
    let named = named.filter_map(|n| Some((pixel(arranged.dot(&n.dot)), n.name.as_deref()?)));
    labels.draw(canvas, &named.collect::<Vec<_>>())
}
