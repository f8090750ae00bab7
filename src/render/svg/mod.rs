//! Plots into SVG. plotters draws the charts, from our ticks, colours and markers.

mod axis;
mod bars;
mod canvas;
mod chart;
mod curves;
mod estimates;
mod grid;
mod labels;
mod legend;
mod map;
mod markers;
mod palette;
mod scatter;
mod text;

use self::legend::Legend;
use self::palette::Palette;
use super::template::Words;
use crate::dataset::Dataset;
use crate::report::plot::Plot;

pub struct Painter<'a> {
    palette: Palette<'a>,
    words: &'a Words,
    /// The heading of the column to predict.
    label: &'a str,
}

impl<'a> Painter<'a> {
    pub fn new(dataset: &'a Dataset, words: &'a Words) -> Self {
        let label = match dataset.origin.has_headings {
            true => dataset.label.as_str(),
            false => words.get("unnamed_label"),
        };

        Self {
            palette: Palette::new(dataset, label, words),
            label,
            words,
        }
    }

    pub fn draw(&self, plot: &Plot) -> String {
        match plot {
            Plot::Scatter(scatter) => self.scatter(scatter),
            Plot::Map(map) => self.map(map),
            Plot::Grid { scatter, regions } => self.grid(scatter, regions.as_deref()),
            Plot::Distances { bars, voters } => self.distances(bars, *voters),
            Plot::Tallies(tallies) => self.tallies(tallies),
            Plot::Sweep(sweep) => self.sweep(sweep),
            Plot::Estimates(rows) => self.estimates(rows),
            Plot::Legend {
                classes,
                has_points,
            } => {
                let mut entries = self.class_entries(classes.iter().copied());
                entries.extend(has_points.then(|| self.test_point_entry()));

                Legend::new(entries).under(canvas::WIDTH, 0.0, |_| Ok(()))
            }
        }
    }
}
