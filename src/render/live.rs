//! What the Explore page shows of one point: a figure, and the working beside it.

use serde::Serialize;

use super::context;
use super::html::{Body, Shell, escape};
use super::svg::Painter;
use super::template::Templates;
use crate::diagnostic::Result;
use crate::experiment::Experiment;
use crate::report::plot::Scene;
use crate::report::{Audience, Classified};
use crate::solve::{Interval, LiveMap, Plane, SolvedTrial};

/// A dragged point takes round values, at least this many along an axis.
const LEAST_STEPS: f64 = 40.0;

pub struct View {
    pub figure: String,
    pub axes: Vec<Axis>,
    pub working: String,
}

/// What the page needs to turn a position in the figure into a feature's value.
#[derive(Serialize)]
pub struct Axis {
    feature: usize,
    low: f64,
    high: f64,
    /// Where those two lie, in the figure's own units.
    low_at: f64,
    high_at: f64,
    step: f64,
}

impl Axis {
    fn new(feature: usize, values: Interval, positions: Interval) -> Self {
        Self {
            feature,
            low: values.low,
            high: values.high,
            low_at: positions.low,
            high_at: positions.high,
            step: libm::exp10(libm::log10(values.length() / LEAST_STEPS).floor()),
        }
    }
}

impl View {
    pub fn new(
        experiment: &Experiment,
        templates: &Templates,
        solved: SolvedTrial,
        map: &LiveMap,
        shows_verdict: bool,
    ) -> Result<Self> {
        let dataset = &experiment.dataset;
        let plane = Plane(map.key.section.axes().to_vec());
        let scene = Scene {
            dataset,
            plane: &plane,
        };
        let painter = Painter::new(dataset, &templates.words);

        let mut context = context(&Classified::new(experiment, solved));
        context.insert("shows_verdict", &shows_verdict);
        context.insert("axes", &plane.0.len());
        context.insert("mapped_rows", &map.drawing.as_ref().map(|_| map.rows));
        let document = templates.document("explore.md", &context)?;
        let working = Body::without_contents(&document, experiment).html;

        if plane.0.is_empty() {
            let figure = painter.draw(&scene.live_bars(solved));
            return Ok(Self {
                figure,
                axes: Vec::new(),
                working,
            });
        }

        // The map would give the verdict away.
        let drawing = map.drawing.as_ref().filter(|_| shows_verdict);
        let figure = painter.live(&scene.live(solved, &map.key.frame, shows_verdict), drawing);
        let axes = (0..plane.0.len())
            .map(|at| Axis::new(plane.0[at], map.key.frame[at], figure.frame[at]));
        Ok(Self {
            axes: axes.collect(),
            figure: figure.svg,
            working,
        })
    }
}

/// A page in the lab's own style.
pub fn page(experiment: &Experiment, templates: &Templates, html: String) -> Result<String> {
    let title = experiment.heading.title.as_deref();
    let body = Body {
        html,
        title: escape(title.unwrap_or(templates.words.get("explore"))),
        ..Body::default()
    };
    Ok(Shell::new(templates, Audience::Key, experiment)?.page(&body))
}
