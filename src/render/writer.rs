//! One audience's values into a document.

use std::sync::Arc;

use rayon::prelude::*;
use tera::{Context, Value};

use super::annotation::{self, Annotation};
use super::document::Document;
use super::program::Program;
use super::svg::Painter;
use super::template::Templates;
use super::{Figures, exercise, map};
use crate::diagnostic::{Error, Result, Spanned};
use crate::experiment::{AuthorQuestion, Experiment, Section};
use crate::report::Audience;
use crate::report::plot::{Figure, Plots};

pub struct Writer<'a> {
    pub experiment: &'a Experiment,
    pub templates: &'a Templates<'a>,
    pub painter: Painter<'a>,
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
        let code = errors.keep(exercise::code(self.templates, audience, &context));
        context.insert_value("exercise_code", code.unwrap_or_else(Value::none));
        if matches!(audience, Audience::Report | Audience::Handout) {
            errors.keep(self.add_listings(&mut context));
            context.insert_value("sections", self.sections(audience, &context, &mut errors));
        }
        errors.check()?;

        let name = match audience {
            Audience::Report => "report.md",
            Audience::Handout => "handout.md",
            Audience::Sheet => "sheet.md",
            Audience::Key => "key.md",
        };
        let mut document = self.templates.document(name, &context)?;
        document.figures = self.draw(plots, &document);
        Ok(document)
    }

    /// The plots that a document uses.
    pub(super) fn draw(&self, plots: &Plots, document: &Document) -> Figures {
        let used: Vec<_> = plots
            .0
            .iter()
            .filter(|(path, _)| document.paths.contains(path.as_str()))
            .collect();
        let svg = |figure: &Figure| {
            let draw = || Arc::new(self.painter.draw(&figure.plot));
            Arc::clone(figure.svg.get_or_init(draw))
        };
        used.into_par_iter()
            .map(|(path, figure)| (path.clone(), svg(figure)))
            .collect()
    }

    /// The program and its output. They are no Markdown, so nothing in them is escaped as such.
    fn add_listings(&self, context: &mut Context) -> Result<()> {
        let Some(program) = Program::write(self.templates, context)? else {
            return Ok(());
        };

        context.insert("parts", &program.parts);
        for (name, annotation) in [
            ("program", Annotation::Program),
            ("output", Annotation::Output),
        ] {
            let text = self.templates.render(&format!("{name}.txt"), context)?;
            let listing = annotation.encode() + &annotation::blank_out(text.trim());
            context.insert_value(name, Value::safe_string(&listing));
        }
        Ok(())
    }

    /// The dataset's description and each task's prompt, questions and, where answers may be seen, solutions.
    pub(super) fn prose(&self, audience: Audience, context: &Context, errors: &mut Error) -> Value {
        let has_answers = matches!(audience, Audience::Report | Audience::Key);
        let description = self.prose_value(self.experiment.description.as_ref(), context, errors);

        let mut prompts = Vec::new();
        let mut solutions = Vec::new();
        let mut questions = Vec::new();
        let views = context
            .get("tasks")
            .and_then(Value::as_array)
            .unwrap_or_default();
        let mut context = context.clone();
        for (task, view) in self.experiment.tasks.iter().zip(views) {
            context.insert_value("task", view.clone());
            let solution = task.solution.as_ref().filter(|_| has_answers);
            prompts.push(self.prose_value(task.prompt.as_ref(), &context, errors));
            solutions.push(self.prose_value(solution, &context, errors));

            let authored = task.questions.iter();
            let authored =
                authored.map(|question| self.question(question, has_answers, &context, errors));
            questions.push(Value::from(authored.collect::<Vec<_>>()));
        }

        map([
            ("description", description),
            ("prompts", prompts.into()),
            ("solutions", solutions.into()),
            ("questions", questions.into()),
        ])
    }

    fn question(
        &self,
        question: &AuthorQuestion,
        has_answers: bool,
        context: &Context,
        errors: &mut Error,
    ) -> Value {
        let choices = question.choices().iter();
        let choices = choices.map(|choice| self.prose_value(Some(choice), context, errors));
        let choices: Vec<Value> = choices.collect();
        let solution = question.solution.as_ref().filter(|_| has_answers);

        map([
            (
                "text",
                self.prose_value(Some(&question.text), context, errors),
            ),
            ("choices", choices.into()),
            ("solution", self.prose_value(solution, context, errors)),
        ])
    }

    /// A piece of prose as a value, which is empty if there is none.
    fn prose_value(&self, text: Option<&Spanned>, context: &Context, errors: &mut Error) -> Value {
        let rendered = text.and_then(|text| errors.keep(self.templates.prose(text, context)));
        Value::safe_string(&rendered.unwrap_or_default())
    }

    /// The sections that have something to say.
    fn sections(&self, audience: Audience, context: &Context, errors: &mut Error) -> Value {
        let all = self.experiment.sections.iter();
        let mut sections = Vec::new();
        for section in all.filter(|section| section.in_handout || audience == Audience::Report) {
            let body = errors.keep(self.body(section, context)).unwrap_or_default();
            if !body.trim().is_empty() {
                sections.push(map([
                    ("name", section.name.as_str().into()),
                    ("title", self.title(section).into()),
                    ("body", Value::safe_string(body.trim())),
                ]));
            }
        }
        sections.into()
    }

    fn body(&self, section: &Section, context: &Context) -> Result<String> {
        let text = self.text(section, context)?;

        // The note is no part of `output.md`, so that it stands under an author's own too.
        let differences = context
            .get("listing")
            .and_then(|listing| listing.get_from_path("differences"));
        if section.name == "output" && differences.is_some_and(Value::is_truthy) {
            let note = self.templates.render("output_note.md", context)?;
            return Ok(format!("{text}\n\n{note}"));
        }
        Ok(text)
    }

    fn text(&self, section: &Section, context: &Context) -> Result<String> {
        let built_in = || {
            self.templates
                .render(&format!("{}.md", section.name), context)
        };
        let Some(text) = &section.text else {
            return built_in();
        };
        let authored = self.templates.prose(text, context)?;
        // Text for the tasks opens them, rather than replacing them.
        if section.name == "tasks" {
            return Ok(format!("{authored}\n\n{}", built_in()?));
        }
        Ok(authored)
    }

    /// The author's title, or the built-in one, or else the section's name.
    fn title(&self, section: &Section) -> String {
        let built_in = self.templates.words.title(&section.name);
        if let Some(title) = section.title.as_deref().or(built_in) {
            return title.to_owned();
        }
        let mut letters = section.name.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        capital.chain(letters).collect::<String>().replace('_', " ")
    }
}
