//! The marks that the instructor types beside the answers, under headings such as `Q5 marks`.

use super::{Asked, QUOTED_CHARS, Responses};
use crate::diagnostic::{Error, Result, shorten};
use crate::names;
use crate::table::DecimalMark;

const BEGINNINGS: [&str; 4] = ["question", "q", "pregunta", "p"];
const ENDINGS: [&str; 3] = ["marks", "mark", "nota"];

/// The question whose marks a heading announces. Nothing else may stand in it, since students fill
/// the columns whose headings go on with a question's text.
pub fn question_marked_by_heading(heading: &str) -> Option<usize> {
    let bare = names::letters(heading);
    let name = ENDINGS.iter().find_map(|it| bare.strip_suffix(it))?;
    let digits = BEGINNINGS.iter().find_map(|it| name.strip_prefix(it))?;

    // `Q1 (2 marks)` is a question's own heading.
    let numbers = heading.split(|c: char| !c.is_ascii_digit());
    let has_one_number = numbers.filter(|number| !number.is_empty()).count() == 1;
    digits.parse().ok().filter(|_| has_one_number)
}

struct MarkColumn {
    column: usize,
    /// The question's index on the sheet.
    question: usize,
    /// What the question is worth.
    most: f64,
}

pub struct MarkColumns<'a> {
    responses: &'a Responses<'a>,
    columns: Vec<MarkColumn>,
    questions: usize,
}

impl<'a> MarkColumns<'a> {
    pub fn find(responses: &'a Responses<'a>, asked: Asked) -> Result<Self> {
        let mut columns = Vec::new();
        for (column, heading) in responses.table.headings().iter().enumerate() {
            let Some(number) = question_marked_by_heading(heading) else {
                continue;
            };
            let Some(question) = asked
                .questions
                .iter()
                .position(|it| it.posed.number == number)
            else {
                let problem = format!("the sheets have no question {number} to give marks for");
                let place = responses.table.top_place.find(heading);
                return Err(place.error(problem, "correct the number").into());
            };
            columns.push(MarkColumn {
                column,
                question,
                most: asked.questions[question].posed.marks,
            });
        }

        Ok(Self {
            responses,
            columns,
            questions: asked.questions.len(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn has(&self, column: usize) -> bool {
        self.columns.iter().any(|it| it.column == column)
    }

    pub fn any_in(&self, row: usize) -> bool {
        let cells = &self.responses.rows[row];
        self.columns.iter().any(|it| !cells[it.column].is_empty())
    }

    /// The mark for each question that has one in any of one student's rows.
    pub fn read(&self, rows: &[usize], errors: &mut Error) -> Vec<Option<f64>> {
        let mut marks = vec![None; self.questions];
        for column in &self.columns {
            for &row in rows {
                let earlier = marks[column.question];
                if !errors.is_full()
                    && let Some(mark) = errors.keep(self.mark(row, column, earlier))
                {
                    marks[column.question] = mark;
                }
            }
        }
        marks
    }

    fn mark(&self, row: usize, column: &MarkColumn, earlier: Option<f64>) -> Result<Option<f64>> {
        let cell = &*self.responses.rows[row][column.column];
        if cell.is_empty() {
            return Ok(earlier);
        }
        let place = || self.responses.table.cell_place(row, column.column);
        let most = column.most;

        let mark = DecimalMark::Point.parse(&cell.replace(',', "."));
        let Some(mark) = mark.filter(|mark| (0.0..=most).contains(mark)) else {
            let problem = format!("`{}` is no mark out of {most}", shorten(cell, QUOTED_CHARS));
            let remedy = format!("type a number from 0 to {most}, or leave the cell empty for now");
            return Err(place().error(problem, remedy).into());
        };
        if earlier.is_some_and(|earlier| earlier != mark) {
            let problem = "this student already has another mark for this question";
            return Err(place().error(problem, "delete one of them").into());
        }
        Ok(Some(mark.abs()))
    }
}
