//! Marking a table of students' answers.

mod judge;
mod submissions;

use rayon::prelude::*;
use serde::Serialize;

use self::judge::{Judge, Slip};
use self::submissions::Submissions;
use crate::diagnostic::{Diagnostic, Result, shorten};
use crate::experiment::Experiment;
use crate::knn::Classifier;
use crate::project::File;
use crate::render::template::Templates;
use crate::report::{answer, write_csv};
use crate::solve::{questions, work_out};

/// One question of one student, as `feedback.txt` gets it.
#[derive(Serialize)]
struct Mark {
    number: usize,
    given: String,
    answer: String,
    correct: bool,
    /// Whether the answer is not the key's, but as good.
    on_a_tie: bool,
    slips: Vec<Slip>,
}

pub struct Marks {
    pub csv: String,
    /// What the instructor should know about the table of answers.
    pub notices: Vec<String>,
}

pub fn grade(experiment: &Experiment, answers: File) -> Result<Marks> {
    let no_class = || {
        Diagnostic::in_file(
            &experiment.source.name,
            "this experiment has no students to mark",
            "add `students` with a `roster` and a `seed`",
        )
    };
    let (roster, questions) = (&experiment.students.as_ref().ok_or_else(no_class)?.roster, questions(experiment));
    let Submissions { by_student, notices } = Submissions::read(answers, roster, questions.len())?;
    let (templates, deals) = (Templates::new(experiment)?, experiment.deal()?);
    let shared = |task: &crate::experiment::Task| {
        work_out(
            &Classifier::new(&experiment.dataset.samples, task.trial.method),
            &task.trial.points,
            &task.trial.ks,
            usize::MAX,
            &|_| (),
        )
    };
    let shared: Vec<_> = experiment.tasks.iter().map(shared).collect();
    let judges: Vec<Judge> = experiment.tasks.iter().map(|task| Judge::new(experiment, &task.trial)).collect();

    let row = |(student, (attempts, given)): (usize, &(usize, Vec<String>))| -> Result<Vec<String>> {
        let mark = |(question, given): (&crate::solve::Question, &String)| {
            let workings = deals[question.task].as_ref().map_or(&shared[question.task], |deal| &deal.hands[student]);
            let (judge, answer, (working, vote)) =
                (&judges[question.task], answer(experiment, question, workings), question.subject(workings));
            let is_the_key = *given == answer || judge.is_exactly(question.ask, given, working, vote);
            let correct = is_the_key || judge.is_defensible(question.ask, given, working, vote);
            let slips =
                if correct || given.is_empty() { Vec::new() } else { judge.slips(question.ask, given, working, vote) };
            Mark {
                number: question.number,
                given: shorten(given, 60),
                answer,
                correct,
                on_a_tie: correct && !is_the_key,
                slips,
            }
        };
        let marks: Vec<Mark> = questions.iter().zip(given).map(mark).collect();
        let feedback = templates.render("feedback.txt", &tera::context! { attempts, marks => &marks })?;
        let score = marks.iter().filter(|mark| mark.correct).count();
        Ok(vec![
            roster[student].id.clone(),
            score.to_string(),
            questions.len().to_string(),
            crate::diagnostic::printable(&crate::names::tidy(&feedback)),
        ])
    };
    let rows = by_student.par_iter().enumerate().map(row).collect::<Result<Vec<_>>>()?;
    let header = ["student", "score", "out_of", "feedback"].map(str::to_owned).to_vec();
    Ok(Marks { csv: write_csv([header].into_iter().chain(rows)), notices })
}
