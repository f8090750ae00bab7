//! What the instructor should know about the marks, beyond the table of answers.

use super::MarkedSheet;
use super::submissions::notice;
use crate::experiment::Experiment;
use crate::solve::Question;

pub fn notices(
    experiment: &Experiment,
    sheets: &[MarkedSheet],
    questions: &[&Question],
) -> impl Iterator<Item = String> {
    let notices = [
        unreadable(sheets),
        pending(sheets, questions),
        unmarked_tasks(experiment),
    ];
    notices.into_iter().flatten()
}

fn unreadable(sheets: &[MarkedSheet]) -> Option<String> {
    let mut answers = Vec::new();
    for MarkedSheet { student, marks, .. } in sheets {
        for mark in marks.iter().filter(|mark| mark.is_unreadable) {
            answers.push(format!(
                "`{}` Q{} `{}`",
                student.id, mark.number, mark.given
            ));
        }
    }
    notice("answers that could not be read, and get 0", &answers)
}

fn pending(sheets: &[MarkedSheet], questions: &[&Question]) -> Option<String> {
    let mut columns = Vec::new();
    for (at, question) in questions.iter().enumerate() {
        let pending = sheets.iter().filter(|it| it.marks[at].earned.is_none());
        let count = pending.count();
        if count > 0 {
            let number = question.posed.number;
            columns.push(format!("`Q{number} marks` ({count} of {})", sheets.len()));
        }
    }
    notice(
        "marks that are pending until you type them into these columns of the answers",
        &columns,
    )
}

fn unmarked_tasks(experiment: &Experiment) -> Option<String> {
    let unmarked = experiment
        .tasks
        .iter()
        .filter(|it| it.question_count() == 0);
    let names = unmarked.map(|task| match &task.title {
        Some(title) => format!("task {} ({title})", task.id.number()),
        None => format!("task {}", task.id.number()),
    });
    notice(
        "tasks that carry no marks, for want of `ask` or `questions`",
        &Vec::from_iter(names),
    )
}
