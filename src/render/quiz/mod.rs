//! The tasks as a quiz for a course site, which each site's module writes in its own format.
//!
//! A variant is a task with one student's points, and a bank holds all the variants of a task.

pub mod canvas;
mod fragment;
pub mod moodle;
mod pieces;
mod variants;
mod xml;

use self::fragment::Fragment;
pub use self::variants::QuizWriter;
use super::template::Words;
use crate::diagnostic::Place;
use crate::experiment::TaskId;
use crate::judge::{Answers, Listed};

pub struct Quiz<'a> {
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

pub struct Variant {
    task: TaskId,
    /// The data, the method and the task. It is made from students' values alone.
    statement: Fragment,
    fields: Vec<Field>,
    /// The worked key.
    review: Fragment,
}

/// A question, and how it is answered.
struct Field {
    /// A task without numbered questions has one field without a number, and without marks.
    number: Option<usize>,
    marks: f64,
    prompt: Fragment,
    response: Response,
}

enum Response {
    /// The site marks it. `choices` are the texts of the author's own multiple choice.
    AutoMarked {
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

    /// In bytes. An export may repeat a variant's text and files for each of its questions.
    fn size(&self) -> usize {
        self.fragments().map(Fragment::size).sum::<usize>() * self.fields.len()
    }

    fn fragments(&self) -> impl Iterator<Item = &Fragment> {
        let of_fields = self.fields.iter().flat_map(|field| {
            let choices = match &field.response {
                Response::AutoMarked { choices, .. } => &choices[..],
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

    /// The feedback on a wrong answer that a known slip, such as forgetting to scale, explains.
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
