//! Rows on a large square grid, for a boundary to be drawn on by hand.

use super::Painter;
use super::axis::Axis;
use super::chart::{Layout, USUAL_MARGINS};
use super::legend::Legend;
use crate::report::plot::{Dimension, Scatter};
use crate::solve::Drawing;

/// About 14 cm in print.
const WIDTH: f64 = 620.0;
const SQUARE_ASPECT: f64 = 1.0;
const MARKER_SCALE: f64 = 1.2;

impl Painter<'_> {
    /// The layout does not depend on `regions`, so a key can be laid over a student's drawing.
    pub(super) fn grid(&self, scatter: &Scatter, regions: Option<&Drawing>) -> String {
        let mut arranged = self.arrange(scatter, WIDTH, SQUARE_ASPECT);

        // One rule for the ticks of both axes makes the cells square.
        let axis =
            |it: &Dimension| Axis::horizontal(&it.name, it.range, WIDTH - USUAL_MARGINS, 0.0);
        let y = scatter.y.as_ref().expect("a grid has two features");
        arranged.layout = Layout::new(axis(&scatter.x), axis(y), WIDTH, SQUARE_ASPECT);
        let layout = &arranged.layout;

        let entries = self.class_entries(arranged.classes.iter().copied());
        Legend::new(entries).under(layout.width(), layout.height(), |canvas| {
            let mut chart = layout.draw(canvas)?;
            if let Some(regions) = regions {
                self.drawing(&chart, regions)?;
            }
            self.dots(&mut chart, &arranged, MARKER_SCALE)
        })
    }
}
