//! Choosing which rows a plot takes in.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Dimension, Dot, Plot, Plots, Position, Scatter};
use crate::dataset::Dataset;
use crate::knn::spread_out;
use crate::solve::{Interval, Plane};

/// More rows than this would hide one another.
pub(super) const MOST_ROWS: usize = 500;

/// A dataset and the features that its plots use as axes.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub dataset: &'a Dataset,
    pub plane: &'a Plane,
}

/// A figure of rows, and what its caption must own up to.
#[derive(Default, Serialize, JsonSchema)]
pub struct View {
    /// Its path.
    pub(super) path: String,
    /// The features along its axes. Without any, it shows the distances as bars.
    pub(super) axes: Vec<String>,
    /// Whether its upright axis is the target.
    pub(super) shows_target: bool,
    /// Whether there are features that it does not show.
    pub(super) is_partial: bool,
    /// Whether it shows only the surroundings of the point.
    pub(super) is_close_up: bool,
    /// How many rows lie in its frame.
    pub(super) rows: usize,
    /// How many of them it draws.
    pub(super) drawn: usize,
    /// The K whose neighbours it marks.
    pub(super) k: usize,
    /// How many of them it joins to the point.
    pub(super) joined: usize,
    /// How many rows it names that tie for the last place and do not vote.
    pub(super) left_out: usize,
    /// Whether it outlines the neighbourhood.
    pub(super) has_outline: bool,
}

/// Which rows to draw.
pub(super) struct Selection<'a> {
    /// An interval for each axis.
    pub frame: &'a [Interval],
    /// The rows to choose from, if not all.
    pub among: Option<&'a [usize]>,
    /// Rows that are drawn in another way.
    pub drawn_separately: &'a [usize],
    pub most: usize,
}

pub(super) fn is_within(frame: &[Interval], at: Position) -> bool {
    frame
        .iter()
        .zip(at)
        .all(|(axis, value)| axis.contains(value))
}

impl Scene<'_> {
    /// All the rows.
    pub fn overview(&self, plots: &mut Plots) -> Option<View> {
        self.plane.0.first()?;

        let extent = self.plane.extent(self.dataset, &[]);
        let frame: Vec<Interval> = extent.into_iter().map(Interval::padded).collect();
        let (scatter, view) = self.scatter(&Selection {
            frame: &frame,
            among: None,
            drawn_separately: &[],
            most: MOST_ROWS,
        });

        let path = plots.add("dataset", Plot::Scatter(scatter));
        Some(View { path, ..view })
    }

    /// Beside a single feature, a regression's target takes the upright axis.
    pub(super) fn target_axis(&self) -> Option<Dimension> {
        let targets = self.dataset.samples.targets.as_ref()?;
        (self.plane.0.len() == 1).then(|| Dimension {
            name: self.dataset.label.clone(),
            range: Interval::new(targets.low, targets.high).padded(),
        })
    }

    pub(super) fn dot(&self, row: usize) -> Dot {
        let samples = &self.dataset.samples;
        let mut at = self.plane.position(samples.row(row));
        if self.target_axis().is_some() {
            at[1] = samples.target(row);
        }
        Dot {
            at,
            class: samples.classes[row],
        }
    }

    /// The selected rows, and a view of them that has no path yet.
    pub(super) fn scatter(&self, selection: &Selection) -> (Scatter, View) {
        let frame = selection.frame;
        let extent = self.plane.extent(self.dataset, &[]);
        let is_cut =
            |(ours, all): (&Interval, &Interval)| ours.low > all.low || ours.high < all.high;
        let is_close_up = frame.iter().zip(&extent).any(is_cut);

        // Most plots take in every row, and then no list of them is needed.
        let listed = (is_close_up || selection.among.is_some()).then(|| self.rows_in(selection));
        let count = listed.as_ref().map_or(self.dataset.rows(), Vec::len);
        let sample = spread_out(count, selection.most).into_iter();
        let rows = sample.map(|at| listed.as_ref().map_or(at, |rows| rows[at]));
        let rows = rows.filter(|row| !selection.drawn_separately.contains(row));

        let features = self.plane.0.iter().map(|&at| &self.dataset.features[at]);
        let names: Vec<String> = features.map(|feature| feature.name.clone()).collect();
        let dimension = |axis: usize| Dimension {
            name: names[axis].clone(),
            range: frame[axis],
        };
        let scatter = Scatter {
            x: dimension(0),
            y: (frame.len() > 1)
                .then(|| dimension(1))
                .or(self.target_axis()),
            shows_target: self.target_axis().is_some(),
            rows: rows.map(|row| self.dot(row)).collect(),
            ..Scatter::default()
        };

        let view = View {
            is_partial: names.len() < self.dataset.features.len(),
            axes: names,
            shows_target: scatter.shows_target,
            is_close_up,
            rows: count,
            drawn: scatter.rows.len() + selection.drawn_separately.len(),
            ..View::default()
        };
        (scatter, view)
    }

    fn rows_in(&self, selection: &Selection) -> Vec<usize> {
        let is_in_frame = |row: &usize| is_within(selection.frame, self.dot(*row).at);
        match selection.among {
            Some(rows) => rows.iter().copied().filter(is_in_frame).collect(),
            None => (0..self.dataset.rows()).filter(is_in_frame).collect(),
        }
    }
}
