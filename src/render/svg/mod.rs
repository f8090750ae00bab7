//! Plots into SVG.

mod axes;
mod canvas;
mod charts;
mod marks;
mod scatter;

use self::marks::{Key, Legend, Marks};
use super::template::Words;
use crate::dataset::ClassName;
use crate::report::plot::Plot;

pub struct Painter<'a> {
    marks: Marks<'a>,
    words: &'a Words,
}

impl<'a> Painter<'a> {
    pub fn new(classes: &'a [ClassName], words: &'a Words) -> Self {
        Self {
            marks: Marks::new(classes),
            words,
        }
    }

    pub fn draw(&self, plot: &Plot) -> String {
        match plot {
            Plot::Scatter(scatter) => self.scatter(scatter),
            Plot::Distances { rows, voters } => self.distances(rows, *voters),
            Plot::Tallies(groups) => self.tallies(groups),
            Plot::Totals {
                ks,
                series,
                weighted,
            } => self.totals(ks, series, *weighted),
            Plot::Accuracy {
                ks,
                held_out,
                training,
                best,
            } => self.accuracy(ks, held_out, training, *best),
            Plot::Legend {
                classes,
                has_points,
            } => {
                const WIDTH: f64 = 480.0;
                let point =
                    has_points.then(|| (Key::Star, self.words.get("test_point").to_owned()));
                let legend = Legend::new(
                    &self.marks,
                    classes.iter().copied(),
                    point.into_iter().collect(),
                    WIDTH,
                );
                canvas::draw([WIDTH, legend.height()], |canvas| {
                    legend.draw(canvas, &self.marks, 2.0)
                })
            }
        }
    }
}
