//! The tasks as a quiz for a course site: banks of variants, which each site's module writes in its own format.

mod canvas;
mod fragment;
mod moodle;
mod variants;
mod xml;

use std::sync::Arc;

use self::fragment::Fragment;
use self::variants::VariantWriter;
use super::Views;
use super::template::Words;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::{Place, Result, shorten};
use crate::experiment::Format;
use crate::judge::{Answers, Listed};
use crate::layout;
use crate::solve::Solution;

/// Characters of a title that a name keeps. Both sites store 255, and an escaped one takes up to five.
const TITLE_CHARS: usize = 40;

struct Quiz<'a> {
    title: String,
    banks: Vec<Bank>,
    words: &'a Words,
    /// Where the experiment asks for it.
    place: &'a Place,
}

/// One task. Its variants have the same questions, about other points.
struct Bank {
    /// Such as "Task 1: Your flower".
    title: String,
    /// A shared task has one.
    variants: Vec<Variant>,
}

struct Variant {
    /// The data, the method and the task. It is made from students' values alone.
    statement: Fragment,
    fields: Vec<Field>,
    /// The worked key.
    review: Fragment,
}

/// A question, and the place for its answer.
struct Field {
    /// A task without numbered questions has one field without a number, and without marks.
    number: Option<usize>,
    marks: f64,
    prompt: Fragment,
    response: Response,
}

enum Response {
    /// The site marks it. `choices` are the texts of the author's own multiple choice.
    Marked {
        answers: Answers,
        choices: Vec<Fragment>,
    },
    Written,
    Drawing,
}

impl Variant {
    /// A question's whole text. `prompts` is HTML, and `folder` is where the site keeps the attachments.
    fn text(&self, heading: &str, prompts: &str, folder: &str) -> String {
        let heading = fragment::text(heading);
        let statement = self.statement.html(folder);
        format!("<h4>{heading}</h4>\n{statement}\n{prompts}")
    }

    fn fragments(&self) -> impl Iterator<Item = &Fragment> {
        let of_fields = self.fields.iter().flat_map(|field| {
            let choices = match &field.response {
                Response::Marked { choices, .. } => &choices[..],
                Response::Written | Response::Drawing => &[],
            };
            choices.iter().chain([&field.prompt])
        });
        of_fields.chain([&self.statement, &self.review])
    }
}

impl Field {
    fn unnumbered() -> Self {
        Self {
            number: None,
            marks: 0.0,
            prompt: Fragment::default(),
            response: Response::Written,
        }
    }
}

impl Writer<'_> {
    /// The exports that the experiment asks for.
    pub(super) fn quizzes(&self, solution: &Solution, views: &Views) -> Result<Artifacts> {
        let experiment = self.experiment;
        let mut artifacts = Artifacts::default();
        if !experiment.has_quiz() {
            return Ok(artifacts);
        }

        let words = &*self.templates.words;
        let title = experiment.heading.title.as_deref();
        let quiz = Quiz {
            title: shorten(title.unwrap_or(words.get("quiz_untitled")), TITLE_CHARS),
            banks: VariantWriter::new(self, solution, views).banks()?,
            words,
            place: &experiment.formats_place,
        };

        let is_wanted = |format| experiment.formats.contains(&format);
        let (moodle, canvas) = rayon::join(
            || is_wanted(Format::Moodle).then(|| moodle::file(&quiz)),
            || is_wanted(Format::Canvas).then(|| canvas::package(&quiz)),
        );
        if let Some(file) = moodle {
            artifacts.add(layout::MOODLE_QUIZ.path.into(), file);
        }
        if let Some(package) = canvas {
            artifacts.share(layout::CANVAS_QUIZ.path.into(), Arc::new(package?));
        }
        Ok(artifacts)
    }
}

impl Quiz<'_> {
    /// Such as "Q1–Q4 Task 1: Your flower", for some of a bank's fields.
    fn heading(&self, bank: &Bank, fields: &[&Field]) -> String {
        let label = |number: &usize| self.words.say("question_number", &[("number", number)]);
        let numbers: Vec<usize> = fields.iter().filter_map(|field| field.number).collect();
        let runs = numbers.chunk_by(|before, after| before + 1 == *after);
        let runs = runs.map(|run| match run {
            [first, .., last] => format!("{}–{}", label(first), label(last)),
            _ => label(&run[0]),
        });

        let numbers = Vec::from_iter(runs).join(", ");
        format!("{numbers} {}", bank.title).trim().to_owned()
    }

    /// The feedback on an answer that a slip gives.
    fn cause<T>(&self, listed: &Listed<T>) -> Option<String> {
        let causes =
            (!listed.slips.is_empty()).then(|| super::causes(&listed.slips, self.words))?;
        Some(self.words.say("quiz_cause", &[("causes", &causes)]))
    }

    /// What the instructor sees in the list of questions. The numbers are padded, so that they sort.
    fn name(&self, bank: &Bank, heading: &str, variant: usize) -> String {
        if bank.variants.len() == 1 {
            return heading.to_owned();
        }
        let width = bank.variants.len().to_string().len();
        let number = format!("{:0width$}", variant + 1);
        self.words
            .say("quiz_variant", &[("name", &heading), ("number", &number)])
    }
}
