//! One audience's values into Markdown, its figures, and its HTML.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tera::{Context, Value};

use super::html::{BadMaths, Body};
use super::svg::Painter;
use super::template::Templates;
use super::{Figures, map};
use crate::diagnostic::{Error, Result, Spanned};
use crate::experiment::Experiment;
use crate::report::Audience;
use crate::report::plot::Plots;

pub struct Document {
    pub markdown: String,
    pub figures: Figures,
    pub body: Body,
}

pub struct Writer<'a> {
    pub experiment: &'a Experiment,
    pub templates: &'a Templates<'a>,
    pub painter: Painter<'a>,
}

/// At most one empty line in a row, outside code.
fn tidy(markdown: &str) -> String {
    let (mut tidied, mut in_code) = (String::with_capacity(markdown.len()), false);
    for line in markdown.trim().lines() {
        in_code ^= line.starts_with("```");
        if in_code || !line.trim().is_empty() {
            tidied.extend([line, "\n"]);
        } else if !tidied.ends_with("\n\n") {
            tidied.push('\n');
        }
    }
    tidied
}

impl Writer<'_> {
    /// `context` holds a `Lab` for this audience.
    pub fn write(
        &self,
        audience: Audience,
        mut context: Context,
        plots: &Plots,
    ) -> Result<Document> {
        let mut errors = Error::default();
        context.insert("audience", &audience);
        context.insert_value("prose", self.prose(audience, &context, &mut errors));
        let is_whole = matches!(audience, Audience::Report | Audience::Handout);
        if is_whole {
            // These are no Markdown, so nothing in them is escaped as such.
            for name in ["program", "output"]
                .into_iter()
                .filter(|_| context.get("listing").is_some_and(Value::is_truthy))
                .collect::<Vec<_>>()
            {
                let text = errors
                    .keep(self.templates.render(&format!("{name}.txt"), &context))
                    .unwrap_or_default();
                context.insert_value(name, Value::safe_string(text.trim()));
            }
            context.insert_value("sections", self.sections(audience, &context, &mut errors));
        }
        errors.check()?;
        let name = match audience {
            Audience::Report => "report.md",
            Audience::Handout => "handout.md",
            Audience::Sheet => "sheet.md",
            Audience::Key => "key.md",
        };
        let markdown = tidy(&self.templates.render(name, &context)?);
        let shown: Vec<_> = plots
            .0
            .iter()
            .filter(|(path, _)| markdown.contains(path.as_str()))
            .collect();
        let figures: BTreeMap<_, _> = shown
            .into_par_iter()
            .map(|(path, plot)| (path.clone(), self.painter.draw(plot)))
            .collect();
        let body = Body::new(&markdown, &figures, &self.experiment.images, is_whole).map_err(
            |BadMaths { latex, fault, problem }| {
                let place = self.templates.locate(&[
                    latex.lines().next().unwrap_or_default(),
                    &fault,
                    latex.split(' ').next().unwrap_or_default(),
                ]);
                place.find(&fault).error(
                    format!("this formula cannot be typeset: {problem}"),
                    r"mend the LaTeX, or write it without that command; for a plain dollar sign, write `\$`",
                )
            },
        )?;
        Ok(Document {
            markdown,
            figures,
            body,
        })
    }

    /// The dataset's description and each task's prompt and, where answers may be seen, solution.
    fn prose(&self, audience: Audience, context: &Context, errors: &mut Error) -> Value {
        let mut render = |text: Option<&Spanned>, task: Option<&Value>| {
            let rendered = text.and_then(|text| {
                let mut context = context.clone();
                task.into_iter()
                    .for_each(|task| context.insert_value("task", task.clone()));
                errors.keep(self.templates.prose(text, &context))
            });
            Value::safe_string(&rendered.unwrap_or_default())
        };
        let has_answers = matches!(audience, Audience::Report | Audience::Key);
        let tasks = || {
            self.experiment.tasks.iter().zip(
                context
                    .get("tasks")
                    .and_then(Value::as_array)
                    .unwrap_or_default(),
            )
        };
        map([
            (
                "description",
                render(self.experiment.description.as_ref(), None),
            ),
            (
                "prompts",
                tasks()
                    .map(|(task, values)| render(task.prompt.as_ref(), Some(values)))
                    .collect::<Vec<_>>()
                    .into(),
            ),
            (
                "solutions",
                tasks()
                    .map(|(task, values)| {
                        render(task.solution.as_ref().filter(|_| has_answers), Some(values))
                    })
                    .collect::<Vec<_>>()
                    .into(),
            ),
        ])
    }

    /// The sections that have something to say.
    fn sections(&self, audience: Audience, context: &Context, errors: &mut Error) -> Value {
        let mut sections = Vec::new();
        for section in self
            .experiment
            .sections
            .iter()
            .filter(|section| section.in_handout || audience == Audience::Report)
        {
            let built_in = || {
                self.templates
                    .render(&format!("{}.md", section.name), context)
            };
            let body = match &section.text {
                Some(text) if section.name == "tasks" => self
                    .templates
                    .prose(text, context)
                    .and_then(|opening| Ok(format!("{opening}\n\n{}", built_in()?))),
                Some(text) => self.templates.prose(text, context),
                None => built_in(),
            };
            if let Some(body) = errors.keep(body).filter(|body| !body.trim().is_empty()) {
                let from_name = || {
                    section
                        .name
                        .chars()
                        .take(1)
                        .flat_map(char::to_uppercase)
                        .chain(section.name.chars().skip(1))
                        .collect::<String>()
                        .replace('_', " ")
                };
                let title = section
                    .title
                    .as_deref()
                    .or(self.templates.words.title(&section.name))
                    .map_or_else(from_name, str::to_owned);
                sections.push(map([
                    ("name", section.name.as_str().into()),
                    ("title", title.into()),
                    ("body", Value::safe_string(body.trim())),
                ]));
            }
        }
        sections.into()
    }
}
