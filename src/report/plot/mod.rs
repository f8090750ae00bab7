//! What each figure shows, in the data's own units. `render::svg` draws it.

mod charts;
mod grid;
mod live;
mod neighbourhood;
mod outline;
mod regions;
mod scene;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use self::grid::grid;
pub use self::live::LiveScatter;
pub use self::regions::Regions;
pub use self::scene::{Scene, View};
use crate::knn::{Class, ScoreName};
use crate::solve::{Drawing, Interval};

/// The plots that a document may show, by path. Only those that it does show are drawn.
#[derive(Clone, Default)]
pub struct Plots(pub BTreeMap<String, Arc<Figure>>);

/// A plot, and its SVG once some document has shown it.
pub struct Figure {
    pub plot: Plot,
    pub svg: OnceLock<Arc<String>>,
}

impl Plots {
    pub(super) fn add(&mut self, name: &str, plot: Plot) -> String {
        let path = crate::layout::REPORT_FIGURE.named(name);
        let svg = OnceLock::new();
        self.0.insert(path.clone(), Arc::new(Figure { plot, svg }));
        path
    }
}

pub enum Plot {
    Scatter(Scatter),
    Map(Map),
    /// All the rows in a square frame, to draw a boundary on or with the regions that it separates.
    Grid {
        scatter: Scatter,
        regions: Option<Arc<Drawing>>,
    },
    /// The nearest rows' distances, of which the first `voters` vote.
    Distances {
        bars: Vec<Bar>,
        voters: usize,
    },
    Tallies(Vec<Tally>),
    Sweep(Sweep),
    /// Tested rows, with the true value across and its estimate up.
    Estimates(Vec<Position>),
    /// What the markers of a set of maps stand for.
    Legend {
        classes: Vec<Class>,
        has_points: bool,
    },
}

pub struct Bar {
    /// A row's name. Without one, the bar is named for its class.
    pub name: Option<String>,
    pub class: Class,
    pub length: f64,
    /// The length as the report writes it.
    pub value: String,
}

/// The classes' totals at one K, the winner's first.
pub struct Tally {
    pub k: usize,
    pub bars: Vec<Bar>,
}

/// Curves of one measure against K.
pub struct Sweep {
    pub ks: Vec<usize>,
    pub measure: Measure,
    /// The first is drawn on top.
    pub curves: Vec<Curve>,
    /// The best K and its value.
    pub best: Option<Position>,
}

#[derive(Clone, Copy)]
pub enum Measure {
    Votes,
    Weight,
    /// A share is in per cent.
    Score(ScoreName),
}

pub struct Curve {
    pub subject: Subject,
    /// For each K.
    pub values: Vec<f64>,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Class(Class),
    HeldOut,
    /// The mean over the folds that tune K.
    Folds,
    Training,
}

impl Subject {
    pub fn class(self) -> Option<Class> {
        match self {
            Self::Class(class) => Some(class),
            Self::HeldOut | Self::Folds | Self::Training => None,
        }
    }
}

/// The x and y coordinates.
pub type Position = [f64; 2];

#[derive(Default)]
pub struct Dimension {
    pub name: String,
    pub range: Interval,
}

/// A row in a plot.
pub struct Dot {
    pub at: Position,
    pub class: Class,
}

pub struct Neighbour {
    pub dot: Dot,
    /// Given where there is room for names.
    pub name: Option<String>,
}

/// Rows in a plane.
#[derive(Default)]
pub struct Scatter {
    pub x: Dimension,
    /// Without one, each class gets a horizontal strip.
    pub y: Option<Dimension>,
    /// Whether `y` is the target, so that the rows need no shades to show it.
    pub shows_target: bool,
    pub rows: Vec<Dot>,
    pub points: Vec<Position>,
    /// The neighbours of the only point, nearest first.
    pub neighbours: Vec<Neighbour>,
    /// Rows that tie with the last neighbour but do not vote. They get a name and no line.
    pub left_out: Vec<Neighbour>,
    /// Lines within the frame that bound the neighbourhood.
    pub outline: Vec<Vec<Position>>,
}

impl Scatter {
    /// The width of the frame over its height.
    pub const ASPECT: f64 = 1.4;
}

/// Decision regions, or a fitted curve, under the rows.
pub struct Map {
    pub scatter: Scatter,
    /// Each K that gives this drawing.
    pub ks: Vec<usize>,
    pub drawing: Arc<Drawing>,
    /// Whether no other map stands beside it.
    pub is_alone: bool,
}
