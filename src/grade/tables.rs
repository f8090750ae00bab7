//! The marks as tables: one to read, and one for a course site to import.

use super::MarkedSheet;
use crate::experiment::{Students, total_marks};
use crate::report::write_csv;
use crate::solve::Question;

/// Canvas takes each column's maximum from the row that begins with this. Moodle would refuse it.
const CANVAS_MAXIMA: &str = "Points Possible";

fn out_of(questions: &[&Question]) -> f64 {
    total_marks(questions.iter().map(|question| question.posed.marks))
}

/// The columns `pending` and `late` stand only where they can say something.
pub fn marks(sheets: &[MarkedSheet], questions: &[&Question], has_deadline: bool) -> String {
    let has_pending = questions.iter().any(|question| question.is_by_hand());

    let mut header = vec!["student", "score", "out_of", "feedback"];
    header.extend(has_pending.then_some("pending"));
    header.extend(has_deadline.then_some("late"));
    let mut rows = vec![header.into_iter().map(str::to_owned).collect()];

    for sheet in sheets {
        let mut row = vec![
            sheet.student.id.clone(),
            sheet.score().to_string(),
            out_of(questions).to_string(),
            sheet.feedback.clone(),
        ];
        let pending = total_marks(sheet.pending().map(|mark| mark.out_of));
        row.extend(has_pending.then(|| pending.to_string()));
        row.extend(has_deadline.then(|| sheet.submission.late.clone().unwrap_or_default()));
        rows.push(row);
    }
    write_csv(rows)
}

/// A course site matches columns to its items by name, so each heading begins with `lab`.
pub fn gradebook(
    sheets: &[MarkedSheet],
    questions: &[&Question],
    students: &Students,
    lab: &str,
) -> String {
    let columns = &students.gradebook.columns;

    let mut header: Vec<String> = columns.iter().map(|it| it.heading.clone()).collect();
    header.push(format!("{lab} total"));
    header.extend(
        questions
            .iter()
            .map(|it| format!("{lab} Q{}", it.posed.number)),
    );
    let mut rows = vec![header];

    if students.gradebook.is_canvas {
        let mut row = vec![String::new(); columns.len()];
        row[0] = CANVAS_MAXIMA.into();
        row.push(out_of(questions).to_string());
        row.extend(questions.iter().map(|it| it.posed.marks.to_string()));
        rows.push(row);
    }

    // Both sites take an empty cell for no grade, and a total is none until it is whole.
    let cell = |marks: Option<f64>| marks.map(|it| it.to_string()).unwrap_or_default();
    for (at, sheet) in sheets.iter().enumerate() {
        let mut row: Vec<String> = columns.iter().map(|it| it.values[at].clone()).collect();
        row.push(cell(
            sheet.pending().next().is_none().then(|| sheet.score()),
        ));
        row.extend(sheet.marks.iter().map(|mark| cell(mark.earned)));
        rows.push(row);
    }
    write_csv(rows)
}
