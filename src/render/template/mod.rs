//! The built-in templates, the author's, and the author's prose, in one Tera.

mod authored;
mod errors;
mod escape;
mod formulas;
mod prose;
mod typos;
mod values;
mod watchdog;
mod words;

use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};
use tera::{Context, Tera, TeraResult};

use self::authored::{Authored, prose_name, without_tag_lines};
pub use self::escape::ISOLATE;
use self::prose::UnclosedCode;
pub use self::watchdog::Allocator;
pub use self::words::{Words, lacking};
use super::annotation;
use super::document::Document;
use crate::diagnostic::{Diagnostic, Result, Spanned};
use crate::experiment::Experiment;
use crate::project::is_catalogue;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Under this prefix a built-in template stays within reach of its override.
const DEFAULT: &str = "default/";

/// Each built-in template's name and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .files()
        .filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

/// The JSON Schema of the values that templates get.
pub fn values_schema() -> serde_json::Value {
    values::SCHEMA.clone()
}

pub struct Templates<'a> {
    tera: Arc<Tera>,
    pub words: Arc<Words>,
    experiment: &'a Experiment,
    /// The author's templates and then their prose. An origin's `text` is an index into this.
    authored: Vec<Authored<'a>>,
    /// The first rendering that had to be stopped. No other is tried after it.
    runaway: OnceLock<Diagnostic>,
}

impl<'a> Templates<'a> {
    pub fn new(experiment: &'a Experiment) -> Result<Self> {
        let authored = authored_texts(experiment);

        let mut tera = Tera::new();
        tera.set_fallback_prefixes([DEFAULT])
            .expect("there are no templates yet");
        escape::register(&mut tera);
        annotation::register(&mut tera);
        // Parsing needs only the filters' names, so it does not wait for the words to be read.
        words::register(&mut tera, &Arc::default());

        let defaults = built_in().filter(|(name, _)| !is_catalogue(name));
        let defaults = defaults.map(|(name, text)| {
            // Git may have checked them out with CRLF.
            let template = without_tag_lines(&text.replace('\r', "")).text;
            (format!("{DEFAULT}{name}"), template)
        });
        let by_author = authored
            .iter()
            .map(|text| (text.name.clone(), text.template().to_owned()));
        let loaded = tera.add_raw_templates(defaults.chain(by_author));

        let mut words = Words::new(experiment.language.as_ref(), &experiment.templates)?;
        if experiment.dataset.is_regression() {
            words = words.for_regression();
        }
        let words = Arc::new(words);
        words::register(&mut tera, &words);

        let templates = Self {
            tera: Arc::new(tera),
            words,
            experiment,
            authored,
            runaway: OnceLock::new(),
        };
        loaded.map_err(|error| templates.explain(&error, ""))?;
        templates.refuse_typos()?;
        Ok(templates)
    }

    /// Freeing the parsed templates would hold up the files.
    pub fn drop_in_background(self) {
        let tera = self.tera;
        rayon::spawn(|| drop(tera));
    }

    fn authored(&self, name: &str) -> Option<&Authored<'a>> {
        self.authored.iter().find(|authored| authored.name == name)
    }

    /// A template's text. That of a `.md` template still holds its annotations.
    pub fn render(&self, name: &str, context: &Context) -> Result<String> {
        // Any template may come to call one of the author's.
        if self
            .authored
            .iter()
            .any(|text| !text.is_prose && text.has_tags())
        {
            return self.render_watched(name, context);
        }
        render_bounded(&self.tera, name, context).map_err(|error| self.explain(&error, name))
    }

    fn render_watched(&self, name: &str, context: &Context) -> Result<String> {
        if let Some(earlier) = self.runaway.get() {
            return Err(earlier.clone().into());
        }
        let tera = Arc::clone(&self.tera);
        let owned_name = name.to_owned();
        let context = context.clone();
        match watchdog::watch(move || render_bounded(&tera, &owned_name, &context)) {
            Ok(rendered) => rendered.map_err(|error| self.explain(&error, name)),
            Err(problem) => {
                let first = self
                    .runaway
                    .get_or_init(|| self.explain_runaway(&problem, name));
                Err(first.clone().into())
            }
        }
    }

    /// What a `.md` template writes, ready for any format.
    pub fn document(&self, name: &str, context: &Context) -> Result<Document> {
        let rendered = self.render(name, context)?;
        Document::new(&rendered).map_err(|bad| self.explain_maths(&bad, name).into())
    }

    /// Markdown that a template can print as it is.
    pub fn prose(&self, text: &Spanned, context: &Context) -> Result<String> {
        let name = prose_name(text);
        let authored = self.authored(&name).expect("all prose has been loaded");
        let finished = match authored.has_tags() {
            true => prose::finish(&self.render_watched(&name, context)?),
            false => prose::finish(authored.template()),
        };
        finished.map_err(|UnclosedCode(origin)| {
            let place = origin.and_then(|origin| self.place_below(origin, 0));
            let place = place.unwrap_or_else(|| text.place.clone());
            let remedy = "end it with a line of three backticks";
            place
                .error("this code block is never closed", remedy)
                .into()
        })
    }
}

fn authored_texts(experiment: &Experiment) -> Vec<Authored<'_>> {
    let mut texts = Vec::new();
    for (name, file) in experiment
        .templates
        .iter()
        .filter(|(name, _)| !is_catalogue(name))
    {
        texts.push(Authored::file(name, file, texts.len(), &experiment.images));
    }
    for prose in experiment.prose() {
        texts.push(Authored::prose(prose, texts.len(), &experiment.images));
    }
    texts
}

fn render_bounded(tera: &Tera, name: &str, context: &Context) -> TeraResult<String> {
    let mut text = watchdog::Bounded::default();
    tera.render_to(name, context, &mut text)?;
    Ok(String::from_utf8(text.0).expect("Tera writes text"))
}
