//! Marking a table of students' answers.

mod judge;
mod submissions;

use rayon::prelude::*;
use serde::Serialize;

use self::judge::{Judge, Slip};
pub use self::submissions::Export;
use self::submissions::{Asked, Submission, Submissions};
use crate::diagnostic::{Diagnostic, Result, shorten};
use crate::experiment::{Ask, Experiment, Student};

use crate::project::File;
use crate::render::stamp;
use crate::render::template::Templates;
use crate::report::{answer, write_csv};
use crate::solve::{Solution, questions};

/// One question of one student, as `feedback.txt` gets it.
#[derive(Serialize)]
struct Mark {
    number: usize,
    given: String,
    answer: String,
    correct: bool,
    /// Whether it is no class, no number or no list of rows at all.
    is_unreadable: bool,
    /// Whether the answer is not the key's, but as good.
    on_a_tie: bool,
    slips: Vec<Slip>,
}

pub struct Marks {
    pub csv: String,
    /// What the instructor should know about the table of answers.
    pub notices: Vec<String>,
}

const UNCONFIRMED: &str = "no built sheets were found, so it is not confirmed that they had these points; name their folder with `--out`";

/// Refuses to mark students against other questions than their sheets have.
fn check_same_questions(
    experiment: &Experiment,
    solution: &Solution,
    roster: &[Student],
    sheets: &File,
) -> Result<()> {
    match stamp::first_changed(experiment, solution, roster, &String::from_utf8_lossy(&sheets.bytes)) {
        None => Ok(()),
        Some(Student { id, .. }) => Err(Diagnostic::in_file(
            &sheets.name,
            format!("the experiment has changed since it was built: the sheet of `{id}` has other questions"),
            "restore the experiment and its data as they were handed out; if no sheet was handed out, build again",
        )
        .into()),
    }
}

/// `sheets` is `sheets.html` from the last build, if there was one.
pub fn grade(experiment: &Experiment, answers: Export, sheets: Option<File>) -> Result<Marks> {
    let no_class = || {
        Diagnostic::in_file(
            &experiment.source.name,
            "this experiment has no students to mark",
            "add `students` with a `roster` and a `seed`",
        )
    };
    let (roster, questions) = (
        &experiment.students.as_ref().ok_or_else(no_class)?.roster,
        questions(experiment),
    );
    let students = experiment.students.as_ref().ok_or_else(no_class)?;
    let Submissions {
        by_student,
        mut notices,
    } = Submissions::read(answers, students, Asked::new(experiment, questions.len()))?;
    let templates = Templates::new(experiment)?;
    let solution = experiment.solve()?;
    match sheets {
        Some(sheets) => check_same_questions(experiment, &solution, roster, &sheets)?,
        None if experiment.tasks.iter().any(|task| task.personal.is_some()) => {
            notices.push(UNCONFIRMED.into())
        }
        None => {}
    }

    let judges: std::collections::BTreeMap<_, Judge> = experiment
        .tasks
        .iter()
        .map(|task| (task.id, Judge::new(experiment, &task.trial)))
        .collect();

    let row = |(
        student,
        Submission {
            attempts,
            answers: given,
            ..
        },
    ): (usize, &Submission)|
     -> Result<(Vec<String>, Vec<String>)> {
        let mark = |(question, given): (&crate::solve::Question, &String)| {
            let workings = solution.workings(question.task, student);
            let (judge, answer, (working, vote)) = (
                &judges[&question.task],
                answer(experiment, question, workings),
                question.subject(workings),
            );
            let is_the_key =
                *given == answer || judge.is_exactly(question.ask, given, working, vote);
            let correct = is_the_key || judge.is_defensible(question.ask, given, working, vote);
            let slips = if correct || given.is_empty() {
                Vec::new()
            } else {
                judge.slips(question.ask, given, working, vote)
            };
            // The key's own rounding could make a near miss look right.
            let distance = working.rows[vote.k - 1].measurement.float;
            let is_near_miss = !correct
                && question.ask == Ask::Distance
                && Judge::number(given)
                    .is_some_and(|(number, _)| (number - distance).abs() < 0.01 * distance);
            let answer = if is_near_miss {
                format!("{distance:.5e}")
                    .parse()
                    .unwrap_or(distance)
                    .to_string()
            } else {
                answer
            };
            Mark {
                is_unreadable: !correct
                    && !given.is_empty()
                    && !judge.can_read(question.ask, given),
                number: question.number,
                given: shorten(given, 60),
                answer,
                correct,
                on_a_tie: correct && !is_the_key,
                slips,
            }
        };
        let marks: Vec<Mark> = questions.iter().zip(given).map(mark).collect();
        let feedback = templates.render(
            "feedback.txt",
            &tera::context! { attempts, marks => &marks },
        )?;
        let score = marks.iter().filter(|mark| mark.correct).count();
        let (id, feedback) = (
            &roster[student].id,
            crate::diagnostic::printable(&crate::names::tidy(&feedback)),
        );
        let unreadable = marks
            .iter()
            .filter(|mark| mark.is_unreadable)
            .map(|mark| format!("`{id}` Q{} `{}`", mark.number, mark.given));
        Ok((
            vec![
                id.clone(),
                score.to_string(),
                questions.len().to_string(),
                feedback,
            ],
            unreadable.collect(),
        ))
    };
    let (rows, unreadable): (Vec<_>, Vec<_>) = by_student
        .par_iter()
        .enumerate()
        .map(row)
        .collect::<Result<_>>()?;
    let unreadable = unreadable.concat();
    if !unreadable.is_empty() {
        notices.push(format!(
            "answers that could not be read, and get 0: {}",
            unreadable.join(", ")
        ));
    }
    let header = ["student", "score", "out_of", "feedback"]
        .map(str::to_owned)
        .to_vec();
    Ok(Marks {
        csv: write_csv([header].into_iter().chain(rows)),
        notices,
    })
}
