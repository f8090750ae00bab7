//! Marking a table of students' answers.

mod judge;
mod submissions;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::judge::{Judge, Slip};
use self::submissions::Submissions;
use crate::diagnostic::{Diagnostic, Result, shorten};
use crate::experiment::Experiment;
use crate::knn::Classifier;
use crate::project::File;
use crate::render::template::Templates;
use crate::report::{answer, class_results, write_csv};
use crate::solve::{Deal, questions, work_out};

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

/// Refuses to mark students against other points than their sheets have.
fn check_same_points(experiment: &Experiment, deals: &[Option<Deal>], built: &File) -> Result<()> {
    #[derive(Deserialize)]
    struct Class {
        students: Vec<Hand>,
    }
    #[derive(Deserialize)]
    struct Hand {
        id: String,
        classifications: Vec<Asked>,
    }
    #[derive(Deserialize, PartialEq)]
    struct Asked {
        task: usize,
        point: serde_json::Value,
        k: usize,
    }
    let hands = |json: &[u8]| serde_json::from_slice(json).map_or(Vec::new(), |class: Class| class.students);
    let then: foldhash::HashMap<_, _> =
        hands(&built.bytes).into_iter().map(|hand| (hand.id, hand.classifications)).collect();
    let now = hands(class_results(experiment, deals).as_bytes());
    match now.iter().find(|hand| then.get(&hand.id).is_some_and(|asked| *asked != hand.classifications)) {
        None => Ok(()),
        Some(Hand { id, .. }) => Err(Diagnostic::in_file(
            &built.name,
            format!("the experiment has changed since it was built: the sheet of `{id}` has other questions"),
            "restore the experiment and its data as they were handed out; if no sheet was handed out, build again",
        )
        .into()),
    }
}

/// `built` is the class's `results.json` from the last build, if there was one.
pub fn grade(experiment: &Experiment, answers: File, built: Option<File>) -> Result<Marks> {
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
    built.map_or(Ok(()), |built| check_same_points(experiment, &deals, &built))?;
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
