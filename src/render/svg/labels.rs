//! Puts the neighbours' names where they cover least. All lengths are in pixels.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, FONT_SIZE, MUTED, Pixel, font, point, stroke};
use super::text;

/// Neighbours within this many pixels of each other share a label.
const SHARED_LABEL_DISTANCE: f64 = 7.0;
/// The widest that one name may be, and a label of several names.
const NAME_ROOM: f64 = 90.0;
const LABEL_ROOM: f64 = 140.0;
/// The distances that are tried between a marker and its label. All but the first need a leader line.
const OFFSETS: [f64; 3] = [7.0, 20.0, 34.0];
const DIRECTIONS: [Pixel; 8] = [
    [0.0, -1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [0.8, -0.8],
    [-0.8, -0.8],
    [0.8, 0.8],
    [-0.8, 0.8],
];
/// A line is avoided at this many points along it.
const LINE_STEPS: u32 = 24;

// What a placement costs: for each pixel of its offset, and for each thing that it covers.
const OFFSET_COST: f64 = 0.5;
const LINE_COST: f64 = 1.5;
const ROW_COST: f64 = 10.0;
const NEIGHBOUR_COST: f64 = 100.0;
const LABEL_COST: f64 = 1e3;
const OUTSIDE_COST: f64 = 1e4;

// Half the side of the square that a label avoids around each thing.
const LINE_CLEARANCE: f64 = 2.0;
const ROW_CLEARANCE: f64 = 4.0;
const NEIGHBOUR_CLEARANCE: f64 = 5.5;
const POINT_CLEARANCE: f64 = 9.0;
/// Kept free beside and above a label, so that two do not read as one.
const LABEL_PADDING: Pixel = [3.0, 1.0];
const LEADER_WIDTH: f64 = 0.6;

/// A rectangle that a label should not cover.
struct Obstacle {
    centre: Pixel,
    half_size: Pixel,
    cost: f64,
}

impl Obstacle {
    fn meets(&self, centre: Pixel, half_size: Pixel) -> bool {
        let overlaps =
            |i: usize| (self.centre[i] - centre[i]).abs() < self.half_size[i] + half_size[i];
        overlaps(0) & overlaps(1)
    }
}

struct Placement {
    centre: Pixel,
    direction: Pixel,
    offset: f64,
}

pub struct Labels {
    top_left: Pixel,
    bottom_right: Pixel,
    obstacles: Vec<Obstacle>,
}

impl Labels {
    pub fn within(top_left: Pixel, bottom_right: Pixel) -> Self {
        Self {
            top_left,
            bottom_right,
            obstacles: Vec::new(),
        }
    }

    fn avoid(&mut self, centre: Pixel, half_size: Pixel, cost: f64) {
        self.obstacles.push(Obstacle {
            centre,
            half_size,
            cost,
        });
    }

    pub fn avoid_row(&mut self, at: Pixel) {
        self.avoid(at, [ROW_CLEARANCE; 2], ROW_COST);
    }

    pub fn avoid_line_at(&mut self, at: Pixel) {
        self.avoid(at, [LINE_CLEARANCE; 2], LINE_COST);
    }

    /// A test point, its neighbours and the lines between them.
    pub fn avoid_point(&mut self, at: Pixel, neighbours: impl Iterator<Item = Pixel>) {
        self.avoid(at, [POINT_CLEARANCE; 2], NEIGHBOUR_COST);
        for neighbour in neighbours {
            self.avoid(neighbour, [NEIGHBOUR_CLEARANCE; 2], NEIGHBOUR_COST);
            for step in 1..LINE_STEPS {
                let share = f64::from(step) / f64::from(LINE_STEPS);
                self.avoid_line_at([0, 1].map(|i| at[i] + share * (neighbour[i] - at[i])));
            }
        }
    }

    pub fn draw(mut self, canvas: &Canvas, named: &[(Pixel, &str)]) -> Drawn {
        for (at, label) in merge_close_labels(named) {
            let label = text::fit(&label, &[], LABEL_ROOM);
            let half_size = [text::bold_width(&label) / 2.0, FONT_SIZE / 2.0];
            let placement = self.cheapest_placement(at, half_size);

            if placement.offset > OFFSETS[0] {
                let along =
                    |offset: f64| point([0, 1].map(|i| at[i] + placement.direction[i] * offset));
                let leader = [along(OFFSETS[0] - 1.0), along(placement.offset - 1.0)];
                canvas.draw(&PathElement::new(leader, stroke(MUTED, LEADER_WIDTH)))?;
            }
            let bold = font(FontStyle::Bold, HPos::Center);
            canvas.draw_text(&label, &bold, point(placement.centre))?;

            let padded = [0, 1].map(|i| half_size[i] + LABEL_PADDING[i]);
            self.avoid(placement.centre, padded, LABEL_COST);
        }
        Ok(())
    }

    fn cheapest_placement(&self, at: Pixel, half_size: Pixel) -> Placement {
        let placement = |offset: f64, direction: Pixel| Placement {
            centre: [0, 1]
                .map(|i| at[i] + direction[i] * offset + direction[i].round() * half_size[i]),
            direction,
            offset,
        };
        let placements = OFFSETS
            .iter()
            .flat_map(|&offset| DIRECTIONS.map(|d| placement(offset, d)));

        // No placement reaches further than this, so most obstacles can be passed over.
        let reach = half_size.map(|half| 2.0 * half + OFFSETS[OFFSETS.len() - 1] + 1.0);
        let near = self.obstacles.iter().filter(|it| it.meets(at, reach));
        let near: Vec<&Obstacle> = near.collect();

        let costed =
            placements.map(|placement| (self.cost(&placement, half_size, &near), placement));
        let cheapest = costed.min_by(|(a, _), (b, _)| a.total_cmp(b));
        cheapest
            .map(|(_, placement)| placement)
            .expect("there are places")
    }

    fn cost(&self, placement: &Placement, half_size: Pixel, obstacles: &[&Obstacle]) -> f64 {
        let centre = placement.centre;
        let is_outside = (0..2).any(|i| {
            centre[i] - half_size[i] < self.top_left[i]
                || centre[i] + half_size[i] > self.bottom_right[i]
        });

        let covered = obstacles.iter().filter(|it| it.meets(centre, half_size));
        covered.map(|obstacle| obstacle.cost).sum::<f64>()
            + OFFSET_COST * placement.offset
            + OUTSIDE_COST * f64::from(is_outside)
    }
}

fn merge_close_labels(named: &[(Pixel, &str)]) -> Vec<(Pixel, String)> {
    let names: Vec<&str> = named.iter().map(|&(_, name)| name).collect();

    let mut labels: Vec<(Pixel, String)> = Vec::new();
    for &(at, name) in named {
        let name = text::fit(name, &names, NAME_ROOM);
        let is_near = |[x, y]: Pixel| libm::hypot(x - at[0], y - at[1]) < SHARED_LABEL_DISTANCE;
        match labels.iter_mut().find(|(other, _)| is_near(*other)) {
            Some((_, label)) => *label += &format!(", {name}"),
            None => labels.push((at, name)),
        }
    }
    labels
}
