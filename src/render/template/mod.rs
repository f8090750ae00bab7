//! The built-in templates, the author's, and the author's prose, in one tera.

mod escape;
mod fuel;
mod mark;
mod prose;
mod spelling;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult, Value};

pub use self::escape::ISOLATE;
pub use self::prose::{defuse, is_safe_link};
pub use self::words::Words;
use crate::diagnostic::{Diagnostic, Error, Place, Result, Spanned};
use crate::experiment::Experiment;
use crate::names;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Under this prefix a built-in template stays within reach of its override.
const DEFAULT: &str = "default/";
const WORDS: &str = words::FILE;

/// Each built-in template's name and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .files()
        .filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

/// The JSON Schema of the values that templates get.
pub fn values_schema() -> serde_json::Value {
    spelling::SCHEMA.clone()
}

pub struct Templates<'a> {
    tera: Tera,
    pub words: Arc<Words>,
    experiment: &'a Experiment,
    /// By template name: what the author wrote, and what tera was given.
    authored: BTreeMap<String, (&'a Spanned, String)>,
}

/// A piece of prose goes by where it stands in the experiment.
fn prose_name(prose: &Spanned) -> String {
    format!(
        "prose/{}/{}.md",
        prose.place.source.name, prose.place.span.start
    )
}

/// A line that holds only tags leaves no line behind. Its line end moves into the last tag, so that
/// errors keep their line numbers.
fn drop_tag_lines(text: &str) -> String {
    let mut changed = String::with_capacity(text.len());
    for line in text.replace("\r\n", "\n").split_inclusive('\n') {
        let tags = line.trim();
        let is_tags = tags.starts_with("{%")
            && tags.ends_with("%}")
            && tags.matches("%}").count() == tags.matches("%}{%").count() + 1
            && !tags.contains("raw %}");
        if is_tags || (tags.starts_with("{#") && tags.find("#}") == Some(tags.len() - 2)) {
            let (open, close) = tags.split_at(
                tags.len()
                    - if tags[..tags.len() - 2].ends_with('-') {
                        3
                    } else {
                        2
                    },
            );
            changed.extend([open, "\n", close]);
        } else {
            changed += line;
        }
    }
    changed
}

fn engine() -> Tera {
    let mut tera = Tera::new();
    tera.set_fallback_prefixes([DEFAULT])
        .expect("there are no templates yet");
    tera.autoescape_on([".md"]);
    tera.set_escape_fn(escape::markdown);
    let text = |value: &Value| {
        if value.is_undefined() || value.is_none() {
            Err(tera::Error::message("this value is missing"))
        } else {
            Ok(value.to_string())
        }
    };
    tera.register_filter(
        "tex",
        move |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<Value> {
            Ok(Value::safe_string(&escape::tex(
                &text(value)?,
                arguments.get("wrap")?.unwrap_or(false),
            )))
        },
    );
    tera.register_filter("code", move |value: &Value, _: Kwargs, _: &State| {
        text(value).map(|text| Value::safe_string(&text.replace('`', "'")))
    });
    tera.register_filter("python", move |value: &Value, _: Kwargs, _: &State| {
        text(value).map(|text| escape::python(&text))
    });
    tera.register_filter("replace", fuel::replace);
    tera.register_filter("join", fuel::join);
    tera.register_filter("paid", fuel::paid);
    mark::register(&mut tera);
    tera.register_function("spend", fuel::spend);
    tera
}

impl<'a> Templates<'a> {
    pub fn new(experiment: &'a Experiment) -> Result<Self> {
        let own_words = experiment
            .templates
            .iter()
            .find(|(name, _)| name == WORDS)
            .map(|(_, file)| &file.place.source);
        let words = Arc::new(Words::new(own_words)?);
        let files = experiment
            .templates
            .iter()
            .filter(|(name, _)| name != WORDS)
            .map(|(name, file)| (name.clone(), (file, file.text.clone())));
        let mut authored: BTreeMap<_, _> = files
            .chain(
                experiment
                    .prose()
                    .map(|text| (prose_name(text), (text, prose::to_template(&text.text)))),
            )
            .collect();

        let mut errors = Error::default();
        let bound: BTreeSet<String> = authored
            .values()
            .flat_map(|(_, template)| spelling::bound_names(template))
            .collect();
        let built_in_names: Vec<&str> = built_in().map(|(name, _)| name).collect();
        for (name, file) in &experiment.templates {
            // A file of components is never named, and any other is named where it is included.
            let is_used = built_in_names.contains(&name.as_str())
                || bound.contains(name)
                || file.text.contains("endcomponent");
            if let Some(meant) = names::closest(&built_in_names, name).filter(|_| !is_used) {
                errors.push(Diagnostic::in_file(
                    &file.place.source.name,
                    format!("no template is called `{name}`"),
                    format!("did you mean `{meant}`?"),
                ));
            }
        }
        for (author, template) in authored
            .values_mut()
            .filter(|(_, template)| template.contains('{'))
        {
            spelling::check(template, author, &bound, &mut errors);
            *template = fuel::meter(&drop_tag_lines(template));
        }
        errors.check()?;

        let mut tera = engine();
        words::register(&mut tera, &words);
        let defaults: Vec<_> = built_in()
            .filter(|(name, _)| *name != WORDS)
            .map(|(name, text)| (format!("{DEFAULT}{name}"), drop_tag_lines(text)))
            .collect();
        let added = tera.add_raw_templates(
            defaults
                .iter()
                .map(|(name, text)| (name, text))
                .chain(authored.iter().map(|(name, (_, text))| (name, text))),
        );
        let templates = Self {
            tera,
            words,
            experiment,
            authored,
        };
        added.map_err(|error| templates.explain(&error, ""))?;
        Ok(templates)
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String> {
        let mut text = fuel::Bounded::default();
        fuel::refill();
        self.tera
            .render_to(name, context, &mut text)
            .map_err(|error| self.explain(&error, name))?;
        Ok(mark::strip(
            &String::from_utf8(text.0).expect("tera writes text"),
        ))
    }

    /// Markdown that a template can print as it is.
    pub fn prose(&self, text: &Spanned, context: &Context) -> Result<String> {
        let unclosed = || {
            text.place.find("```").error(
                "a code block in this text is never closed",
                "end it with a line of three backticks",
            )
        };
        Ok(prose::settle(&self.render(&prose_name(text), context)?).ok_or_else(unclosed)?)
    }

    /// Where the author wrote one of some texts: the first that can be found.
    pub fn locate(&self, texts: &[&str]) -> Place {
        let find = |text: &&str| {
            self.authored
                .values()
                .find(|(author, _)| !text.is_empty() && author.text.contains(text))
                .map(|(author, _)| author.place.find(text))
        };
        texts
            .iter()
            .find_map(find)
            .unwrap_or_else(|| self.experiment.source.at(0..0))
    }

    fn explain(&self, error: &tera::Error, rendering: &str) -> Diagnostic {
        let whole = |name: &str| {
            self.authored.get(name).map_or_else(
                || self.experiment.source.at(0..0),
                |(author, _)| author.place.clone(),
            )
        };
        let report = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => report,
            ErrorKind::Io(_) => {
                return whole(rendering).error(fuel::too_long(), "print less, or shorten the loop");
            }
            _ => {
                let message = error.to_string();
                let problem = message
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches("error: ");
                let quoted: Vec<&str> = problem.split(['`', '\'']).skip(1).step_by(2).collect();
                if quoted.is_empty() {
                    return whole(rendering).error(
                        problem,
                        "see that no template or component calls itself without end",
                    );
                }
                return self.locate(&quoted).error(
                    problem,
                    "check the name; `knnlab templates` writes out the built-in templates",
                );
            }
        };
        let Some((author, template)) = self.authored.get(report.filename()) else {
            return whole(rendering).error(
                format!("in `{}`: {}", report.filename(), report.message()),
                "give the built-in template the values that it expects",
            );
        };
        let fault = template
            .get(report.span().range.clone())
            .unwrap_or_default();
        let line = author
            .text
            .lines()
            .nth(report.span().start_line.saturating_sub(1))
            .unwrap_or_default()
            .trim();
        let place = author
            .place
            .find(if line.contains(fault) || !author.text.contains(fault) {
                line
            } else {
                fault
            })
            .find(fault);
        let tag_start = template[..report.span().range.start.min(template.len())]
            .rfind('{')
            .unwrap_or(0);
        let remedy = if matches!(error.kind(), ErrorKind::SyntaxError(_)) && line.contains('\u{A0}')
        {
            "within `{{ }}` and `{% %}`, replace each no-break space with an ordinary one"
        } else if matches!(error.kind(), ErrorKind::SyntaxError(_)) {
            "close every `{{ }}` and `{% %}`; to print such braces, put them in maths, in code, or between `{% raw %}` and `{% endraw %}`"
        } else if template[tag_start..]
            .split('}')
            .next()
            .is_some_and(|tag| tag.contains(".result"))
        {
            "students see this text, so it cannot quote a task's result; move that to the task's `solution`, or to a section with `handout: false`"
        } else {
            "check that this value exists for this experiment, and that loops end soon"
        };
        place.error(report.message().lines().next().unwrap_or_default(), remedy)
    }
}
