//! The last step of solving: the answers to the author's own questions.
//!
//! They may quote computed values, as prose does, so they are settled once all else is known.

use pulldown_cmark::{Event, Parser};
use rayon::prelude::*;
use tera::Context;

use crate::diagnostic::{Error, Result, Spanned};
use crate::experiment::{AuthorQuestion, Experiment, Form, MARKDOWN, Subject, Task};
use crate::names;
use crate::render::context;
use crate::render::template::{ISOLATE, Templates};
use crate::report::plot::Plots;
use crate::report::{self, DataFiles, Lab};
use crate::solve::{Accepted, PosedQuestion, Progress, Question, Solution, further_questions};
use crate::table::DecimalMark;

impl Experiment {
    /// Classifies, evaluates, deals the personal points and answers the questions.
    ///
    /// # Errors
    ///
    /// If the data leave no room for personal points, or a question's `answer` does not fit it.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&|_| ())
    }

    pub(crate) fn solve_with(&self, progress: Progress) -> Result<Solution> {
        let mut solution = Solution::new(self, progress)?;

        let mut questions = self.tasks.iter().flat_map(|task| &task.questions);
        let quoter = questions
            .any(needs_rendering)
            .then(|| Quoter::new(self, &solution));
        let quoter = quoter.transpose()?;

        let mut errors = Error::default();
        for task in self.tasks.iter().filter(|task| !task.questions.is_empty()) {
            let answer = |student| answer_task(self, &solution, quoter.as_ref(), task, student);
            let variants = (0..solution.variants(task.id)).into_par_iter();
            // Collected in order, so that the mistake reported is always the first student's.
            let answered: Vec<Result<_>> = variants.map(answer).collect();

            if let Some(answered) = errors.keep(answered.into_iter().collect()) {
                solution.add_questions(task.id, answered);
            }
        }
        errors.into_result(solution)
    }
}

/// Fills the computed values into a question's template tags.
struct Quoter<'a> {
    templates: Templates<'a>,
    files: DataFiles,
    /// With the whole worked example, and no task's outcome: another task's may differ by student.
    lab: Context,
}

impl<'a> Quoter<'a> {
    fn new(experiment: &'a Experiment, solution: &Solution) -> Result<Self> {
        let files = DataFiles::new(experiment);
        let example = solution.solved(&experiment.example);
        let lab = Lab::for_students(experiment, example, &solution.plane, &files);

        Ok(Self {
            templates: Templates::new(experiment)?,
            lab: context(&lab),
            files,
        })
    }
}

fn has_template_tags(text: &Spanned) -> bool {
    text.text.contains("{{") || text.text.contains("{%")
}

/// Whether a choice or the answer quotes a value, or holds a comment that no one may see.
fn needs_rendering(question: &AuthorQuestion) -> bool {
    let mut texts = question.choices().iter().chain(question.answer());
    texts.any(|it| has_template_tags(it) || it.text.contains("{#") || it.text.contains("<!--"))
}

/// A task's own questions as one student gets them.
fn answer_task(
    experiment: &Experiment,
    solution: &Solution,
    quoter: Option<&Quoter>,
    task: &Task,
    student: usize,
) -> Result<Vec<Question>> {
    let quoter = quoter.filter(|_| task.questions.iter().any(needs_rendering));
    let values = quoter.map(|Quoter { files, lab, .. }| {
        let plots = &mut Plots::default();
        let view = report::Task::solved(experiment, solution, task.id, student, files, plots);
        let mut values = lab.clone();
        values.insert("task", &view);
        values
    });
    let read = |text: &Spanned| match quoter.zip(values.as_ref()) {
        Some((quoter, values)) => Ok(plain_text(&quoter.templates.prose(text, values)?)),
        None => Ok(plain_text(&text.text)),
    };

    let mut errors = Error::default();
    let mut questions = Vec::new();
    for posed in further_questions(experiment, task.id) {
        if let Subject::Authored(at) = posed.subject {
            questions.extend(errors.keep(answer(posed, &task.questions[at], read)));
        }
    }
    errors.into_result(questions)
}

/// `read` gives a text as a reader sees it.
fn answer(
    posed: PosedQuestion,
    question: &AuthorQuestion,
    read: impl Fn(&Spanned) -> Result<String>,
) -> Result<Question> {
    let read = |text: &Spanned| non_empty(text, read(text)?);

    match &question.form {
        Form::Written => Ok(Question::by_hand(posed)),
        Form::Number { answer, within } => number_question(posed, answer, read(answer)?, *within),
        Form::Choice { choices, answer } => {
            let texts = choices.iter().map(&read).collect::<Result<Vec<_>>>()?;
            let right = right_choice(choices, &texts, answer, &read(answer)?)?;

            let letters = question.letters();
            let key = match letters.get(right) {
                Some(letter) => format!("({letter}) {}", texts[right]),
                None => texts[right].clone(),
            };
            let accepted = Accepted::Choice {
                right,
                texts,
                letters,
            };
            Ok(Question::unworked(posed, key, accepted))
        }
    }
}

fn non_empty(typed: &Spanned, text: String) -> Result<String> {
    if !text.is_empty() {
        return Ok(text);
    }
    let remedy = match has_template_tags(typed) {
        true => {
            "quote a value that the task has; it has a prediction only with `test_points`, `personal_points` or `ask`"
        }
        false => "give it some words; a picture needs them between its square brackets",
    };
    Err(typed.place.error("this is empty", remedy).into())
}

fn number_question(
    posed: PosedQuestion,
    answer: &Spanned,
    key: String,
    within: Option<f64>,
) -> Result<Question> {
    let Some(value) = DecimalMark::Point.parse(&key) else {
        let problem = format!("the answer `{key}` is not a number");
        let remedy = "give a number such as `0.25`, or add `choices`; for a written answer, call it `solution`";
        return Err(answer.place.error(problem, remedy).into());
    };

    // A quoted value has been rounded for the page, and whoever keeps more digits is right too.
    let rounding = || {
        if has_template_tags(answer) {
            half_unit(&key)
        } else {
            0.0
        }
    };
    let accepted = Accepted::Number {
        value,
        within: within.unwrap_or_else(rounding),
        on_a_tie: Vec::new(),
    };
    Ok(Question::unworked(posed, key, accepted))
}

/// Half of what a number's last decimal is worth. A number without decimals is exact.
fn half_unit(number: &str) -> f64 {
    let (digits, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let exponent: f64 = exponent.parse().unwrap_or_default();
    digits.split_once('.').map_or(0.0, |(_, decimals)| {
        libm::exp10(exponent - decimals.len() as f64) / 2.0
    })
}

fn right_choice(
    choices: &[Spanned],
    texts: &[String],
    answer: &Spanned,
    answer_text: &str,
) -> Result<usize> {
    if let Some(at) = (1..texts.len()).find(|&at| texts[..at].contains(&texts[at])) {
        let problem = format!("two choices read `{}`", texts[at]);
        let place = &choices[at].place;
        return Err(place.error(problem, "make them differ").into());
    }

    names::position(texts, answer_text).ok_or_else(|| {
        let problem = format!("the answer `{answer_text}` is none of the choices");
        let remedy = names::suggest(texts, answer_text);
        answer.place.error(problem, remedy).into()
    })
}

/// Markdown as a student would retype it.
fn plain_text(markdown: &str) -> String {
    // The first word keeps a text such as `-` or `1.` from being read as a list.
    const OPENING: &str = "text ";
    let line = OPENING.to_owned() + &names::tidy(markdown);

    let mut text = String::new();
    for event in Parser::new_ext(&line, MARKDOWN) {
        if let Event::Text(part)
        | Event::Code(part)
        | Event::InlineMath(part)
        | Event::DisplayMath(part)
        | Event::InlineHtml(part) = event
        {
            text += &part;
        }
    }
    text.retain(|c| !c.is_control() && !ISOLATE.contains(&c));
    names::tidy(text.get(OPENING.len()..).unwrap_or_default())
}
