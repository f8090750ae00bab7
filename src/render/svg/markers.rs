//! The shapes that stand for rows and points.

use std::f64::consts::TAU;

use plotters::coord::CoordTranslate;
use plotters::prelude::*;

use super::canvas::{Drawn, INK, point, units};

/// The radius, in pixels, of a marker beside a name.
pub const KEY_MARKER_SIZE: f64 = 4.5;
/// The radius of a marker on a curve, in a chart and in its legend alike.
pub const CURVE_MARKER_SIZE: f64 = 3.0;
pub const OPAQUE: f64 = 1.0;

#[derive(Clone, Copy)]
pub enum Shape {
    Disc,
    /// Its corners take their distances from `radii` in turn. `turn` is a share of a circle.
    Polygon {
        corners: usize,
        turn: f64,
        radii: &'static [f64],
    },
}

const fn polygon(corners: usize, turn: f64, radii: &'static [f64]) -> Shape {
    Shape::Polygon {
        corners,
        turn,
        radii,
    }
}

/// The radii are chosen so that the shapes look equally large.
pub const CLASS_SHAPES: [Shape; 8] = [
    Shape::Disc,
    polygon(4, 0.125, &[1.27]),                   // square
    polygon(3, 0.0, &[1.35]),                     // triangle
    polygon(4, 0.0, &[1.35, 1.0]),                // diamond
    polygon(3, 0.5, &[1.35]),                     // triangle on its tip
    polygon(12, -1.0 / 24.0, &[1.25, 1.25, 0.5]), // plus
    polygon(12, 1.0 / 12.0, &[1.25, 1.25, 0.5]),  // cross
    polygon(5, 0.0, &[1.15]),                     // pentagon
];

#[derive(Clone, Copy)]
pub struct Marker {
    pub shape: Shape,
    pub colour: RGBColor,
}

/// A test point, or the best K. It is larger than a row's marker of the same size.
pub const STAR: Marker = Marker {
    shape: polygon(10, 0.0, &[1.8, 0.8]),
    colour: INK,
};

impl Marker {
    /// `size` is about its radius, in pixels.
    pub fn draw<Coordinates: CoordTranslate>(
        self,
        area: &DrawingArea<SVGBackend, Coordinates>,
        at: Coordinates::From,
        size: f64,
        opacity: f64,
    ) -> Drawn {
        let centre = EmptyElement::at(at);
        let style = self.colour.mix(opacity).filled();
        let Shape::Polygon {
            corners,
            turn,
            radii,
        } = self.shape
        else {
            return area.draw(&(centre + Circle::new((0, 0), units(size), style)));
        };

        let corner = |at: usize| {
            let (sine, cosine) = libm::sincos(TAU * (at as f64 / corners as f64 + turn));
            let radius = size * radii[at % radii.len()];
            point([radius * sine, -radius * cosine])
        };
        let outline: Vec<_> = (0..corners).map(corner).collect();
        area.draw(&(centre + Polygon::new(outline, style)))
    }
}
