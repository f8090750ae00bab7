//! The figure of a test point among its neighbours.

use super::outline::Ball;
use super::scene::{MOST_ROWS, Scene, Selection, View, is_within};
use super::{Bar, Neighbour, Plot, Plots, Position, Scatter};
use crate::knn::{Exact, ExactScale, Method, to_f64};
use crate::report::digits::Digits;
use crate::solve::{Interval, Ranked, Working};

/// Among more rows than this, a neighbourhood is too small to see without closing in.
const WHOLE_VIEW_ROWS: usize = 60;
/// What a close-up shows on each side of the neighbours, as a share of their extent.
const CLOSE_UP_MARGIN: f64 = 0.6;
/// Where they have no extent, as a share of the whole axis.
const LEAST_CLOSE_UP_MARGIN: f64 = 0.1;
/// More lines or names than these would hide one another.
const MOST_JOINED: usize = 60;
const MOST_NAMED: usize = 15;

impl Scene<'_> {
    /// A point with the neighbours of its largest K.
    pub fn neighbourhood(
        &self,
        method: Method,
        scales: &[Option<ExactScale>],
        working: &Working,
        digits: Digits,
        name: &str,
        plots: &mut Plots,
    ) -> View {
        let k = working.neighbours().len();

        // A count of mismatches ignores where a value lies, and one axis of several shows too little.
        let has_plane = self.plane.0.len() == 2 || self.shows_all_features();
        let (plot, view) = if has_plane && method.is_continuous() {
            self.around_point(method, scales, working)
        } else {
            self.distances(working, k, digits)
        };

        let path = plots.add(&format!("{name}-neighbours"), plot);
        View {
            path,
            k: working.widest().size,
            ..view
        }
    }

    pub(super) fn shows_all_features(&self) -> bool {
        self.plane.0.len() == self.dataset.features.len()
    }

    pub(super) fn distances(&self, working: &Working, k: usize, digits: Digits) -> (Plot, View) {
        let bar = |ranked: &Ranked| Bar {
            name: Some(self.dataset.row_name(ranked.row)),
            class: ranked.class,
            length: ranked.measurement.float,
            value: digits.show(&ranked.measurement.distance),
        };
        let bars: Vec<Bar> = working.rows[..working.shown].iter().map(bar).collect();

        let view = View {
            rows: self.dataset.rows(),
            drawn: bars.len(),
            ..View::default()
        };
        (Plot::Distances { bars, voters: k }, view)
    }

    fn around_point(
        &self,
        method: Method,
        scales: &[Option<ExactScale>],
        working: &Working,
    ) -> (Plot, View) {
        let ball = self.ball(method, scales, working);
        let mut frame = self.frame(ball.point, working.neighbours());
        let mut outline = Vec::new();
        if self.shows_all_features() && ball.can_be_drawn(&frame) {
            frame = ball.equal_scale_frame(&frame);
            outline = ball.outline(&frame);
        } else {
            frame = frame.into_iter().map(Interval::padded).collect();
        }

        let (scatter, view) = self.with_neighbours(working, &frame, outline);
        (Plot::Scatter(scatter), view)
    }

    /// The points that are as near as the last neighbour.
    pub(super) fn ball(
        &self,
        method: Method,
        scales: &[Option<ExactScale>],
        working: &Working,
    ) -> Ball {
        let farthest = working.neighbours().last();
        Ball {
            method,
            point: self.plane.position(&working.point.values),
            radius: farthest.map_or(0.0, |row| row.measurement.float),
            origin: self.scale(scales, |scale| &scale.centre, 0.0),
            spread: self.scale(scales, |scale| &scale.spread, 1.0),
        }
    }

    /// The rows in a frame, with the point joined to its neighbours.
    pub(super) fn with_neighbours(
        &self,
        working: &Working,
        frame: &[Interval],
        outline: Vec<Vec<Position>>,
    ) -> (Scatter, View) {
        let point = self.plane.position(&working.point.values);
        let voters = working.neighbours();
        let k = voters.len();

        let joined: Vec<usize> = voters.iter().take(MOST_JOINED).map(|v| v.row).collect();
        let neighbour = |&row: &usize| Neighbour {
            dot: self.dot(row),
            name: (k <= MOST_NAMED).then(|| self.dataset.row_name(row)),
        };
        let (scatter, view) = self.scatter(&Selection {
            frame,
            among: None,
            drawn_separately: &joined,
            most: MOST_ROWS,
        });
        let scatter = Scatter {
            points: vec![self.point_position(working, point)],
            neighbours: joined.iter().map(neighbour).collect(),
            left_out: self.left_out(working, k, frame),
            outline,
            ..scatter
        };

        let view = View {
            joined: joined.len(),
            left_out: scatter.left_out.len(),
            has_outline: !scatter.outline.is_empty(),
            ..view
        };
        (scatter, view)
    }

    /// Where the point is drawn: against the target, at the height of its estimate.
    fn point_position(&self, working: &Working, point: Position) -> Position {
        let widest = working.estimates.iter().max_by_key(|estimate| estimate.k);
        match widest.filter(|_| self.target_axis().is_some()) {
            Some(estimate) => [point[0], to_f64(&estimate.value)],
            None => point,
        }
    }

    /// One part of each axis's scaling, or `unscaled` where it has none.
    fn scale(
        &self,
        scales: &[Option<ExactScale>],
        part: fn(&ExactScale) -> &Exact,
        unscaled: f64,
    ) -> Position {
        [0, 1].map(|axis| {
            let scale = self.plane.0.get(axis).and_then(|&at| scales[at].as_ref());
            scale.map_or(unscaled, |scale| to_f64(part(scale)))
        })
    }

    /// The point and all the rows or, among many, its surroundings.
    fn frame(&self, point: Position, voters: &[Ranked]) -> Vec<Interval> {
        let mut frame = self.plane.extent(self.dataset, &[point]);
        if self.dataset.rows() <= WHOLE_VIEW_ROWS {
            return frame;
        }

        for (axis, whole) in frame.iter_mut().enumerate() {
            let values = voters.iter().map(|voter| self.dot(voter.row).at[axis]);
            let near = Interval::around(values).including(point[axis]);
            let wanted = near.widened(if near.length() > 0.0 {
                CLOSE_UP_MARGIN * near.length()
            } else {
                LEAST_CLOSE_UP_MARGIN * whole.length()
            });
            *whole = Interval::new(wanted.low.max(whole.low), wanted.high.min(whole.high));
        }
        frame
    }

    /// The rows that tie for the last place and do not vote, with their names in brackets.
    fn left_out(&self, working: &Working, k: usize, frame: &[Interval]) -> Vec<Neighbour> {
        let last_rank = working.rows[k - 1].dense_rank;
        let tied = working.rows[k..]
            .iter()
            .take_while(|r| r.dense_rank == last_rank);

        let neighbour = |ranked: &Ranked| Neighbour {
            dot: self.dot(ranked.row),
            name: Some(format!("({})", self.dataset.row_name(ranked.row))),
        };
        let named = tied.take(MOST_NAMED.saturating_sub(k)).map(neighbour);
        named.filter(|row| is_within(frame, row.dot.at)).collect()
    }
}
