//! The outline of a neighbourhood: the points that are as far as the K-th neighbour.

use std::f64::consts::TAU;
use std::ops::Range;

use super::{Position, Scatter};
use crate::knn::{Geometry, Method, Norm};
use crate::solve::Interval;

/// A multiple of eight, so that a square's and a diamond's corners are among them.
const CORNERS: u32 = 72;
/// Beyond these ratios of the data's width to their height, equal scales would flatten them.
const DRAWABLE_ASPECTS: Range<f64> = 0.35..5.0;

/// The points within `radius` of a test point.
pub struct Ball {
    pub method: Method,
    pub point: Position,
    /// In scaled units.
    pub radius: f64,
    /// Where the scaled features are 0.
    pub origin: Position,
    /// The length of one scaled unit along each axis.
    pub spread: Position,
}

impl Ball {
    pub fn has_outline(&self, frame: &[Interval]) -> bool {
        let has_shape = match self.method.geometry() {
            Some(Geometry::Norm(_)) => true,
            Some(Geometry::Angle) => frame.len() == 2 && self.point != self.origin,
            Some(Geometry::Mismatches) | None => false,
        };
        has_shape && self.radius > 0.0
    }

    /// Whether it has an outline that can be shown with equal scales on both axes.
    pub fn can_be_drawn(&self, frame: &[Interval]) -> bool {
        let fits = match self.scaled_lengths(frame)[..] {
            [across, up] => DRAWABLE_ASPECTS.contains(&(across / up)),
            _ => true,
        };
        fits && self.has_outline(frame)
    }

    /// A padded frame with room for the outline, in which a unit is as long across as it is up.
    pub fn equal_scale_frame(&self, frame: &[Interval]) -> Vec<Interval> {
        let mut frame = frame.to_vec();
        for (axis, interval) in frame.iter_mut().enumerate() {
            if self.method.norm().is_some() {
                let reach = self.radius * self.spread[axis];
                let centre = self.point[axis];
                *interval = interval.including(centre - reach).including(centre + reach);
            }
            *interval = interval.padded();
        }

        if let [across, up] = self.scaled_lengths(&frame)[..] {
            let lacking = [up * Scatter::ASPECT - across, across / Scatter::ASPECT - up];
            for (axis, interval) in frame.iter_mut().enumerate() {
                *interval = interval.widened(lacking[axis].max(0.0) * self.spread[axis] / 2.0);
            }
        }
        frame
    }

    /// Two rays for an angle, two ends along a line, or else one closed curve.
    pub fn outline(&self, frame: &[Interval]) -> Vec<Vec<Position>> {
        let Some(norm) = self.method.norm() else {
            return self.rays(frame);
        };
        if frame.len() == 1 {
            let end = |side: f64| vec![self.offset([side * self.radius, 0.0])];
            return vec![end(-1.0), end(1.0)];
        }
        vec![(0..=CORNERS).map(|step| self.corner(norm, step)).collect()]
    }

    pub fn scaled_lengths(&self, frame: &[Interval]) -> Vec<f64> {
        let axes = frame.iter().zip(self.spread);
        axes.map(|(axis, spread)| axis.length() / spread).collect()
    }

    /// From the point, by scaled units.
    fn offset(&self, by: Position) -> Position {
        [0, 1].map(|axis| self.point[axis] + by[axis] * self.spread[axis])
    }

    fn corner(&self, norm: Norm, step: u32) -> Position {
        let (y, x) = libm::sincos(TAU * f64::from(step) / f64::from(CORNERS));
        let length = norm.of([x, y]);
        self.offset([x, y].map(|part| self.radius * part / length))
    }

    fn rays(&self, frame: &[Interval]) -> Vec<Vec<Position>> {
        let [x, y] = [0, 1].map(|axis| (self.point[axis] - self.origin[axis]) / self.spread[axis]);
        let bearing = libm::atan2(y, x);
        let opening = libm::acos((1.0 - self.radius).max(-1.0));

        let ray = |angle: f64| {
            let (sine, cosine) = libm::sincos(angle);
            let direction = [cosine * self.spread[0], sine * self.spread[1]];
            clip_ray(frame, self.origin, direction)
        };
        let angles = [bearing - opening, bearing + opening];
        angles.into_iter().filter_map(ray).collect()
    }
}

/// The ends of the part of a ray that lies within a frame.
fn clip_ray(frame: &[Interval], from: Position, direction: Position) -> Option<Vec<Position>> {
    let mut enters = 0.0_f64;
    let mut leaves = f64::INFINITY;
    for (axis, interval) in frame.iter().enumerate() {
        let [a, b] = [interval.low, interval.high].map(|end| (end - from[axis]) / direction[axis]);
        enters = enters.max(a.min(b));
        leaves = leaves.min(a.max(b));
    }

    let along = |length: f64| [0, 1].map(|axis| from[axis] + length * direction[axis]);
    (enters < leaves).then(|| vec![along(enters), along(leaves)])
}
