//! Explore: a live figure of one lab. The page sends its controls, and the engine answers each move.

mod form;
mod state;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use self::state::State;
use crate::diagnostic::Result;
use crate::experiment::Experiment;
use crate::project::Project;
use crate::render::html::escape;
use crate::render::live;
use crate::render::template::Templates;
use crate::solve::{LiveMap, LiveMapKey, SolvedTrial, TrialResult};

pub const SCRIPT: &str = include_str!("explore.js");

pub struct Explorer {
    file: PathBuf,
    root: Option<PathBuf>,
    /// Read when first explored, since most previews never are.
    experiment: OnceLock<Result<Experiment>>,
    /// Dragging the point leaves the map as it is, and the map is most of the work.
    last_map: Mutex<Option<Arc<LiveMap>>>,
}

impl Explorer {
    pub fn new(file: &Path, root: Option<&Path>) -> Self {
        Self {
            file: file.to_owned(),
            root: root.map(Path::to_owned),
            experiment: OnceLock::new(),
            last_map: Mutex::default(),
        }
    }

    fn experiment(&self) -> Result<&Experiment> {
        let loaded = self.experiment.get_or_init(|| {
            let project = Project::around(&self.file, self.root.as_deref());
            Experiment::load_in(&self.file, &project)
        });
        loaded.as_ref().map_err(Clone::clone)
    }

    /// The controls, set as in the worked example, and the view that they give.
    pub fn page(&self) -> Result<String> {
        let experiment = self.experiment()?;
        let templates = Templates::new(experiment)?;
        let state = State::opening(experiment);

        let body = format!(
            "<style>{}</style>\n{}\n{}\n<script src=\"/.explore.js\"></script>\n",
            include_str!("explore.css"),
            form::controls(&experiment.dataset, &state, &templates.words),
            self.draw(experiment, &templates, &state)?,
        );
        live::page(experiment, &templates, body)
    }

    /// The parts of the page that follow the controls. `query` is the form, as a browser encodes it.
    pub fn view(&self, query: &str) -> Result<String> {
        let experiment = self.experiment()?;
        let state = State::parse(experiment, query)?;
        self.draw(experiment, &Templates::new(experiment)?, &state)
    }

    fn draw(
        &self,
        experiment: &Experiment,
        templates: &Templates,
        state: &State,
    ) -> Result<String> {
        let trial = &state.trial;
        let (result, map) = rayon::join(
            || TrialResult::new(&experiment.dataset, trial, &|_| ()),
            || self.map(experiment, state),
        );
        let solved = SolvedTrial {
            trial,
            result: &result,
        };
        let view = live::View::new(experiment, templates, solved, &map, state.shows_verdict)?;

        Ok(format!(
            "<div id=\"explore-figure\" tabindex=\"0\" role=\"application\" aria-label=\"{}\" data-axes=\"{}\">{}</div>\n\
             <div id=\"explore-working\">{}</div>\n<pre id=\"explore-task\" hidden>{}</pre>",
            escape(templates.words.get("explore_figure")),
            escape(&serde_json::json!(view.axes).to_string()),
            view.figure,
            view.working,
            escape(&state.as_task()),
        ))
    }

    fn map(&self, experiment: &Experiment, state: &State) -> Arc<LiveMap> {
        let last = || self.last_map.lock().expect("swapping a map does not panic");
        let key = LiveMapKey::new(&experiment.dataset, &state.trial, &state.plane);
        if let Some(map) = last().as_ref().filter(|map| map.key == key) {
            return map.clone();
        }

        let map = Arc::new(LiveMap::new(&experiment.dataset, key));
        *last() = Some(map.clone());
        map
    }
}
