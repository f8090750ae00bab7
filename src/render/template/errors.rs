//! Tera's errors, and those of formulas, at the places where the author typed them.

use tera::{ErrorKind, ReportError};

use super::authored::Authored;
use super::{DEFAULT, Templates, built_in};
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::limits;
use crate::render::annotation::Origin;
use crate::render::document::BadMaths;
use crate::render::edit::lines;

const CHECK_THE_NAME: &str = "check the name; `knnlab templates` writes out the built-in templates";
const AVOID_RECURSION: &str = "see that no template or component calls itself without end";

impl Templates<'_> {
    /// Where the author wrote a template, or the experiment if it is built in.
    pub fn place(&self, name: &str) -> Place {
        match self.authored(name) {
            Some(authored) => authored.typed.place.clone(),
            None => self.experiment.source.at(0..0),
        }
    }

    /// The rest of the line that lies `line` lines below an origin.
    pub(super) fn place_below(&self, origin: Origin, line: usize) -> Option<Place> {
        let typed = self.authored.get(origin.text as usize)?.typed;
        let offset = origin.offset as usize;
        let (start, line) = lines(typed.text.get(offset..)?).take(line + 1).last()?;
        Some(typed.place_of(offset + start..offset + start + line.trim_end().len()))
    }

    /// `rendering` is the template that gave the document.
    pub(super) fn explain_maths(&self, bad: &BadMaths, rendering: &str) -> Diagnostic {
        let place = bad
            .origin
            .and_then(|origin| self.place_below(origin, bad.line));
        let place = place.map_or_else(|| self.place(rendering), |line| line.find(&bad.fault));
        place.error(&bad.problem, bad.remedy)
    }

    /// `problem` says which limit the rendering passed.
    pub(super) fn explain_runaway(&self, problem: &str, rendering: &str) -> Diagnostic {
        let subject = match self.authored(rendering) {
            Some(_) => "this text".to_owned(),
            None => format!("`{rendering}`, with your templates that it uses,"),
        };
        let remedy = "shorten its loops, and see that no component calls itself without end";
        self.place(rendering)
            .error(format!("{subject} {problem}"), remedy)
    }

    /// `rendering` is the template that was asked for, if they have all loaded.
    pub(super) fn explain(&self, error: &tera::Error, rendering: &str) -> Error {
        let diagnostic = match error.kind() {
            ErrorKind::SyntaxError(report) => self.explain_report(report, rendering, syntax_remedy),
            ErrorKind::RenderingError(report) => {
                self.explain_report(report, rendering, value_remedy)
            }
            ErrorKind::Io(_) => {
                let limit = limits::TEMPLATE_BYTES >> 20;
                let problem = format!("makes more text than the limit of {limit} MiB");
                self.explain_runaway(&problem, rendering)
            }
            ErrorKind::MissingParent { current, parent } => self
                .place(current)
                .find(parent)
                .error(error, CHECK_THE_NAME),
            ErrorKind::CircularExtend {
                tpl,
                inheritance_chain: chain,
            }
            | ErrorKind::CircularInclude {
                tpl,
                include_chain: chain,
            } => {
                let authored = chain.iter().find(|name| self.authored(name).is_some());
                let remedy = "to build on the built-in template, name it as `default/NAME`";
                self.place(authored.unwrap_or(tpl)).error(error, remedy)
            }
            _ => return self.explain_message(&error.to_string(), rendering),
        };
        diagnostic.into()
    }

    fn explain_report(
        &self,
        report: &ReportError,
        rendering: &str,
        remedy: fn(&str) -> &'static str,
    ) -> Diagnostic {
        let problem = report.message().lines().next().unwrap_or_default();
        let Some(authored) = self.authored(report.filename()) else {
            return self.place(rendering).error(
                format!("in `{}`: {problem}", report.filename()),
                "give the built-in template the values that it expects",
            );
        };
        let mut lines = authored.template().lines();
        let line = lines.nth(report.span().start_line.saturating_sub(1));
        let place = authored.place_of(report.span().range.clone());
        place.error(problem, remedy(line.unwrap_or_default()))
    }

    /// Tera gives unknown filters, components and templates as text alone: for each a line
    /// `error: …`, and under it `--> name:line:column`.
    fn explain_message(&self, message: &str, rendering: &str) -> Error {
        let mut errors = Error::default();
        for (problem, pointer) in message.lines().zip(message.lines().skip(1)) {
            let Some(problem) = problem.strip_prefix("error: ") else {
                continue;
            };
            if let Some(place) = self.place_of_pointer(pointer) {
                errors.push(place.error(problem, CHECK_THE_NAME));
            } else if let Some(diagnostic) = self.explain_missing_block(problem, pointer) {
                errors.push(diagnostic);
            }
        }
        if errors.diagnostics().is_empty() {
            let problem = message.lines().next().unwrap_or_default();
            let mut quoted = problem.split('`');
            let named = quoted.rfind(|name| self.authored(name).is_some());
            let remedy = if named.is_some() {
                "keep one of the two"
            } else {
                AVOID_RECURSION
            };
            errors.push(
                self.place(named.unwrap_or(rendering))
                    .error(problem, remedy),
            );
        }
        errors
    }

    /// A built-in template is at fault only if the author has replaced the one that it extends.
    fn explain_missing_block(&self, problem: &str, pointer: &str) -> Option<Diagnostic> {
        let (child, text) =
            built_in().find(|(name, _)| pointer.contains(&format!("{DEFAULT}{name}:")))?;
        let extends = |parent: &&Authored| text.contains(&format!("extends \"{}\"", parent.name));
        let parent = self.authored.iter().find(extends)?;
        let remedy = format!("keep that block, even if empty: `{child}` extends this template");
        Some(parent.typed.place.error(problem, remedy))
    }

    fn place_of_pointer(&self, pointer: &str) -> Option<Place> {
        let mut fields = pointer.trim_start().strip_prefix("--> ")?.rsplitn(3, ':');
        let column: usize = fields.next()?.parse().ok()?;
        let line: usize = fields.next()?.parse().ok()?;
        let authored = self.authored(fields.next()?)?;

        let (start, line) = lines(authored.template()).nth(line.checked_sub(1)?)?;
        let (at, _) = line.char_indices().take(column).last()?;
        Some(authored.place_of(start + at..start + at + 1))
    }
}

fn syntax_remedy(line: &str) -> &'static str {
    if line.contains('\u{A0}') {
        "within `{{ }}` and `{% %}`, replace each no-break space with an ordinary one"
    } else {
        "close every `{{ }}` and `{% %}`; to print such braces, put them in maths, in code, or between `{% raw %}` and `{% endraw %}`"
    }
}

fn value_remedy(line: &str) -> &'static str {
    if line.contains(".result") {
        "only an `answer`, a `solution` or a section with `handout: false` can quote a task's result, and only what that task itself works out"
    } else if line.contains("points.shown") {
        "check that the task has that point; the handout has no personal ones, so for those add `or \"your point\"`"
    } else {
        "check that this value exists for this experiment"
    }
}
