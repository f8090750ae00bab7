//! Rows in a plane: alone, around a test point, or over decision regions.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Painter;
use super::axes::{Axis, BELOW, Frame};
use super::canvas::{self, Canvas, FONT, INK, MUTED, fit_text, text_width};
use super::marks::{Key, Legend, star};
use crate::knn::{Class, Region};
use crate::report::plot::{Scatter, Spot};

const WIDTH: f64 = 480.0;
const PANEL: Spot = [172.0, 172.0];
const LANES: usize = 12;

impl Painter<'_> {
    pub(super) fn scatter(&self, scatter: &Scatter) -> String {
        let mut classes: Vec<Class> = scatter
            .rows
            .iter()
            .map(|row| row.1)
            .chain(scatter.neighbours.iter().map(|row| row.1))
            .collect();
        classes.sort_unstable();
        classes.dedup();
        let frame = self.frame(scatter, &classes);
        let (on_a_line, is_panel) = (scatter.axes.len() == 1, scatter.panel.is_some());
        let first_lane = usize::from(!scatter.points.is_empty());
        let place = |spot: Spot, class: Option<Class>| {
            let lane = class.map_or(0, |class| {
                first_lane + classes.partition_point(|&other| other < class) % LANES
            });
            frame.place(if on_a_line {
                [spot[0], lane as f64]
            } else {
                spot
            })
        };
        let mut others: Vec<(Key, String)> = scatter
            .points
            .iter()
            .take(1)
            .map(|_| (Key::Star, self.words.get("test_point").into()))
            .collect();
        others.extend(
            scatter
                .outline
                .first()
                .map(|_| (Key::Line(MUTED), self.words.get("outline").into())),
        );
        let legend = (!is_panel)
            .then(|| Legend::new(&self.marks, classes.iter().copied(), others, frame.width()));

        canvas::draw(
            [
                frame.width(),
                frame.bottom + BELOW + legend.as_ref().map_or(0.0, Legend::height),
            ],
            |canvas| {
                if let Some((k, regions)) = &scatter.panel {
                    canvas.bold(
                        &self.words.k(*k),
                        [(frame.left + frame.right) / 2.0, 11.0],
                        HPos::Center,
                    );
                    regions
                        .iter()
                        .for_each(|region| self.region(canvas, &frame, region));
                } else {
                    frame.draw_grid(canvas);
                }
                for line in &scatter.outline {
                    let spots: Vec<Spot> = line.iter().map(|&spot| frame.place(spot)).collect();
                    let spots = match spots[..] {
                        [[x, _]] => vec![[x, frame.top], [x, frame.bottom]],
                        [from, to] => clip(&frame, from, to),
                        _ => spots,
                    };
                    if spots.len() > 2 {
                        canvas.fill(&spots, MUTED.mix(0.07));
                    }
                    canvas.line(&spots, MUTED.into(), 1.3);
                }
                frame.draw(canvas);

                let size = match scatter.rows.len() {
                    ..=40 => 5.0,
                    41..=200 => 3.8,
                    _ => 2.8,
                } * if is_panel { 0.7 } else { 1.0 };
                let rows: Vec<Spot> = scatter
                    .rows
                    .iter()
                    .map(|&(spot, class)| place(spot, Some(class)))
                    .collect();
                let points: Vec<Spot> = scatter
                    .points
                    .iter()
                    .map(|&spot| place(spot, None))
                    .collect();
                let near: Vec<Spot> = scatter
                    .neighbours
                    .iter()
                    .map(|&(spot, class, _)| place(spot, Some(class)))
                    .collect();
                let opacity = if !near.is_empty() {
                    0.55
                } else if rows.len() > 40 {
                    0.8
                } else {
                    1.0
                };
                rows.iter()
                    .zip(&scatter.rows)
                    .for_each(|(&at, row)| self.marks.draw(canvas, row.1, at, size, opacity));
                near.iter()
                    .for_each(|&at| canvas.line(&[points[0], at], INK.mix(0.6), 1.0));
                points
                    .iter()
                    .for_each(|&at| star(canvas, at, if is_panel { 7.0 } else { 11.0 }));
                near.iter()
                    .zip(&scatter.neighbours)
                    .rev()
                    .for_each(|(&at, row)| {
                        self.marks
                            .draw(canvas, row.1, at, (size + 1.0).max(5.0), 1.0)
                    });
                let named = scatter.neighbours.iter().chain(&scatter.left_out);
                let named: Vec<_> = named
                    .map(|(spot, class, name)| (place(*spot, Some(*class)), name.as_str()))
                    .collect();
                name_neighbours(canvas, &frame, scatter, &named, &rows, &points);
                legend
                    .iter()
                    .for_each(|legend| legend.draw(canvas, &self.marks, frame.bottom + BELOW));
            },
        )
    }

    fn frame(&self, scatter: &Scatter, classes: &[Class]) -> Frame {
        let (mut size, top) = if scatter.panel.is_some() {
            (PANEL, 26.0)
        } else {
            ([WIDTH, WIDTH / Scatter::ASPECT], 12.0)
        };
        let y = if let Some((name, range)) = scatter.axes.get(1) {
            Axis::up(name, *range, size[1], 0.0)
        } else {
            let name = |&class: &Class| {
                if classes.len() > LANES {
                    String::new()
                } else {
                    fit_text(self.marks.name(class), size[0] / 3.5)
                }
            };
            let point = scatter
                .points
                .first()
                .map(|_| self.words.get("test_point").to_owned());
            let lanes: Vec<String> = point
                .into_iter()
                .chain(classes.iter().take(LANES).map(name))
                .collect();
            size[1] = lanes.len() as f64 * if scatter.panel.is_some() { 26.0 } else { 46.0 };
            Axis::of_names(lanes)
        };
        Frame::new(
            Axis::across(&scatter.axes[0].0, scatter.axes[0].1, size[0], 0.0),
            y,
            top,
            size,
        )
    }

    /// plotters has no holes, so the rings are joined into one polygon by bridges without width.
    fn region(&self, canvas: &Canvas, frame: &Frame, region: &Region) {
        let mut joined = Vec::new();
        for ring in &region.rings {
            let corners = straighten(ring.iter().map(|&spot| frame.within(spot)).collect());
            joined.extend(corners.iter().chain(&corners[..1]));
            joined.push(joined[0]);
        }
        canvas.fill(&joined, self.marks.colour(region.class).mix(0.25));
    }
}

/// Leaves out the corners of a ring that turn by less than the eye can see.
fn straighten(ring: Vec<Spot>) -> Vec<Spot> {
    let mut kept = vec![ring[0]];
    for (at, &[x, y]) in ring.iter().enumerate().skip(1) {
        let ([ax, ay], [bx, by]) = (kept[kept.len() - 1], ring[(at + 1) % ring.len()]);
        if ((x - ax) * (by - ay) - (y - ay) * (bx - ax)).abs()
            > 0.04 * libm::hypot(bx - ax, by - ay)
        {
            kept.push([x, y]);
        }
    }
    kept
}

/// The part of a line that lies within the frame.
fn clip(frame: &Frame, from: Spot, to: Spot) -> Vec<Spot> {
    let (mut enters, mut leaves) = (0.0, 1.0);
    for (axis, ends) in [[frame.left, frame.right], [frame.top, frame.bottom]]
        .into_iter()
        .enumerate()
    {
        let [a, b] = ends.map(|end| (end - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (a.min(b).max(enters), a.max(b).min(leaves));
    }
    [enters, leaves]
        .iter()
        .filter(|_| enters < leaves)
        .map(|along| [0, 1].map(|axis| from[axis] + along * (to[axis] - from[axis])))
        .collect()
}

/// Puts each name where it covers least. Neighbours that lie together share one label.
fn name_neighbours(
    canvas: &Canvas,
    frame: &Frame,
    scatter: &Scatter,
    named: &[(Spot, &str)],
    rows: &[Spot],
    points: &[Spot],
) {
    let near: Vec<Spot> = named
        .iter()
        .take(scatter.neighbours.len())
        .map(|(at, _)| *at)
        .collect();
    let mut labels: Vec<(Spot, String)> = Vec::new();
    for &(at, name) in named.iter().filter(|(_, name)| !name.is_empty()) {
        match labels
            .iter_mut()
            .find(|(other, _)| libm::hypot(other[0] - at[0], other[1] - at[1]) < 7.0)
        {
            Some((_, names)) => *names += &format!(", {}", fit_text(name, 110.0)),
            None => labels.push((at, fit_text(name, 110.0))),
        }
    }
    let along = |to: Spot| {
        (1..24).map(move |step| {
            [0, 1]
                .map(|axis| points[0][axis] + f64::from(step) / 24.0 * (to[axis] - points[0][axis]))
        })
    };
    // Each thing in the way: its centre, its half-size, and the cost of covering it.
    let mut obstacles: Vec<(Spot, Spot, f64)> =
        rows.iter().map(|&at| (at, [4.0; 2], 10.0)).collect();
    obstacles.extend(
        near.iter()
            .map(|&at| (at, [6.0; 2], 100.0))
            .chain(points.iter().map(|&at| (at, [10.0; 2], 100.0))),
    );
    obstacles.extend(
        near.iter()
            .flat_map(|&to| along(to))
            .chain(
                scatter
                    .outline
                    .iter()
                    .flatten()
                    .map(|&spot| frame.place(spot)),
            )
            .map(|at| (at, [2.0; 2], 1.5)),
    );
    for (at, names) in labels {
        let names = fit_text(&names, 160.0);
        let half = [text_width(&names) * 0.55, FONT / 2.0];
        let sides = [
            [0.0, -1.0],
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.0, 1.0],
            [0.8, -0.8],
            [-0.8, -0.8],
            [0.8, 0.8],
            [-0.8, 0.8],
        ];
        let candidate = |(gap, side): (f64, Spot)| {
            let centre =
                [0, 1].map(|axis| at[axis] + side[axis] * gap + side[axis].round() * half[axis]);
            let covers = |(other, size, _): &&(Spot, Spot, f64)| {
                (0..2).all(|axis| (other[axis] - centre[axis]).abs() < size[axis] + half[axis])
            };
            let is_outside = centre[0] - half[0] < frame.left
                || centre[0] + half[0] > frame.right + 10.0
                || centre[1] < frame.top
                || centre[1] + half[1] > frame.bottom;
            (
                obstacles
                    .iter()
                    .filter(covers)
                    .map(|obstacle| obstacle.2)
                    .sum::<f64>()
                    + gap / 2.0
                    + 1e4 * f64::from(is_outside),
                centre,
                gap,
                side,
            )
        };
        let candidates = [8.0, 22.0, 38.0]
            .into_iter()
            .flat_map(|gap| sides.map(|side| (gap, side)));
        let (_, centre, gap, side) = candidates
            .map(candidate)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are places to try");
        if gap > 10.0 {
            canvas.line(
                &[7.0, gap - 1.0].map(|reach| [at[0] + side[0] * reach, at[1] + side[1] * reach]),
                MUTED.into(),
                0.6,
            );
        }
        canvas.bold(&names, centre, HPos::Center);
        obstacles.push((centre, [half[0] + 3.0, half[1] + 1.0], 1e3));
    }
}
