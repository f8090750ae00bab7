//! Which column answers which question.

use super::{Asked, QUOTED_CHARS, Responses, marks, without_apostrophes};
use crate::diagnostic::{Diagnostic, Error, Result, shorten};
use crate::table::{Cells, is_number};
use crate::{limits, names};

/// What Moodle and Blackboard write for a question that was not answered.
const MOODLE_BLANK: &str = "-";
const BLACKBOARD_BLANK: &str = "<Unanswered>";

/// The word before a heading's number. A later variant says more surely that the column holds answers.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Prefix {
    None,
    Question,
    /// An export that has both repeats the question's text under `Question`.
    Answer,
}

const PREFIXES: [(&str, Prefix); 7] = [
    ("question", Prefix::Question),
    ("q", Prefix::Question),
    ("answer", Prefix::Answer),
    ("response", Prefix::Answer),
    ("pregunta", Prefix::Question),
    ("p", Prefix::Question),
    ("respuesta", Prefix::Answer),
];

/// The start of a heading such as `Q1 Class`, `Response 2` or `3.`.
#[derive(Clone, Copy)]
struct Numbering {
    number: usize,
    prefix: Prefix,
}

impl Numbering {
    fn of(heading: &str) -> Option<Self> {
        let heading = names::fold(heading);
        // These columns hold marks for a question, and not answers to it.
        if is_score_heading(&heading) || marks::question_marked_by_heading(&heading).is_some() {
            return None;
        }

        // A form may put its item's number first, as in `2. Q1`. Canvas puts an id there, which
        // is told from a question's number by its size.
        let after_item_number =
            heading.trim_start_matches(|c: char| c.is_ascii_digit() || " .:)-".contains(c));
        let at_start = Self::leading(&heading);
        let after_canvas_id = heading
            .split_once(": ")
            .filter(|_| at_start.is_some_and(|it| it.number > limits::QUESTIONS))
            .and_then(|(_, text)| Self::leading(text));
        Self::leading(after_item_number)
            .or(after_canvas_id)
            .or(at_start)
    }

    fn leading(text: &str) -> Option<Self> {
        let (rest, prefix) = PREFIXES
            .iter()
            .find_map(|(word, prefix)| Some((text.strip_prefix(word)?, *prefix)))
            .unwrap_or((text, Prefix::None));
        let rest = rest.trim_start_matches([' ', '#', '.', '_', '-', '(']);
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse().ok()?;

        // `1st` is no question's number.
        let is_ordinal = prefix == Prefix::None && after.starts_with(char::is_alphabetic);
        (!is_ordinal).then_some(Self { number, prefix })
    }
}

/// Google Forms has `Q1 [Score]`, Canvas has `1.0`, and Moodle's report of grades has `Q. 1 /1.00`.
fn is_score_heading(heading: &str) -> bool {
    let is_maximum =
        |text: &str| is_number(text) && text.trim_end_matches('.').contains(['.', ',']);
    heading.ends_with("[score]")
        || heading.ends_with("[feedback]")
        || is_maximum(heading)
        || heading
            .rsplit_once(" /")
            .is_some_and(|(_, end)| is_number(end))
}

/// Whether a cell heads a column of answers or of marks, which shows the row to be the header.
pub fn is_heading(cell: &str) -> bool {
    Numbering::of(cell).is_some_and(|numbering| numbering.prefix > Prefix::None)
        || marks::question_marked_by_heading(cell).is_some()
}

/// A column of answers.
struct AnswerColumn {
    column: usize,
    number: usize,
    /// The column that has the question's text in each row, as Moodle and Blackboard can give it.
    text_column: Option<usize>,
}

impl AnswerColumn {
    fn number_in_text(&self, cells: &Cells) -> Option<usize> {
        // A question may well begin `3 rows are…` or `Answer 2 of…`.
        let numbering = Numbering::of(&without_paragraphs(&cells[self.text_column?]))?;
        (numbering.prefix == Prefix::Question).then_some(numbering.number)
    }
}

pub struct AnswerColumns<'a> {
    columns: Vec<AnswerColumn>,
    asked: Asked<'a>,
    /// Whether the questions' own texts number them. The headings then only count a quiz's items,
    /// which may be shuffled for each student, or begin with one that asks for an id.
    numbered_by_text: bool,
}

impl<'a> AnswerColumns<'a> {
    pub fn find(
        responses: &Responses,
        asked: Asked<'a>,
        has_marks: bool,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        let columns = numbered_columns(responses.table.headings());
        let is_numbered_by_text = |cells: &Cells| {
            columns
                .iter()
                .any(|column| column.number_in_text(cells).is_some())
        };
        let mut found = Self {
            numbered_by_text: responses.rows.iter().any(is_numbered_by_text),
            columns,
            asked,
        };

        if !found.numbered_by_text {
            found.drop_unasked(responses, notices);
            found.check_one_for_each(responses)?;
        }

        let mut absent = asked.questions.to_vec();
        absent.retain(|question| !found.has(question.posed.number, responses));
        if absent.len() == asked.questions.len() && !has_marks {
            return Err(no_questions(responses).into());
        }

        // What is marked by hand may well be handed in on paper.
        absent.retain(|question| !question.is_by_hand());
        let absent: Vec<String> = absent
            .iter()
            .map(|it| format!("Q{}", it.posed.number))
            .collect();
        if !absent.is_empty() {
            let absent = names::list(&absent);
            notices.push(format!(
                "no column answers {absent}, which count as not answered"
            ));
        }
        Ok(found)
    }

    fn drop_unasked(&mut self, responses: &Responses, notices: &mut Vec<String>) {
        let asked = 1..=self.asked.questions.len();
        for unasked in self
            .columns
            .extract_if(.., |column| !asked.contains(&column.number))
        {
            notices.push(format!(
                "the sheets have no question {}, so the column `{}` is ignored",
                unasked.number,
                shorten(responses.heading(unasked.column), QUOTED_CHARS)
            ));
        }
    }

    fn check_one_for_each(&self, responses: &Responses) -> Result<()> {
        let mut errors = Error::default();
        for (index, column) in self.columns.iter().enumerate() {
            if self.columns[..index]
                .iter()
                .any(|earlier| earlier.number == column.number)
            {
                let place = responses
                    .table
                    .top_place
                    .find(responses.heading(column.column));
                let problem = format!("two columns answer question {}", column.number);
                errors.push(place.error(problem, "rename or delete one of them"));
            }
        }
        errors.check()
    }

    fn number(&self, column: &AnswerColumn, cells: &Cells) -> Option<usize> {
        if self.numbered_by_text {
            column.number_in_text(cells)
        } else {
            Some(column.number)
        }
    }

    fn has(&self, number: usize, responses: &Responses) -> bool {
        let mut columns = self.columns.iter();
        if !self.numbered_by_text {
            return columns.any(|column| column.number == number);
        }
        responses.rows.iter().any(|cells| {
            columns
                .clone()
                .any(|column| column.number_in_text(cells) == Some(number))
        })
    }

    /// The table's columns that hold neither an answer nor a question's text.
    pub fn others(&self, width: usize) -> Vec<usize> {
        let is_taken = |at: usize| {
            self.columns
                .iter()
                .any(|column| column.column == at || column.text_column == Some(at))
        };
        (0..width).filter(|&at| !is_taken(at)).collect()
    }

    /// A row's answer to each question, empty where there is none.
    pub fn answers(&self, cells: &Cells) -> Vec<String> {
        let mut answers = vec![String::new(); self.asked.questions.len()];
        for column in &self.columns {
            let index = self
                .number(column, cells)
                .and_then(|number| number.checked_sub(1));
            if let Some(answer) = index.and_then(|index| answers.get_mut(index)) {
                *answer = self.read_answer(&cells[column.column]);
            }
        }
        answers
    }

    fn read_answer(&self, cell: &str) -> String {
        let answer = without_apostrophes(&without_paragraphs(cell));
        let is_blank =
            answer == BLACKBOARD_BLANK || (answer == MOODLE_BLANK && !self.asked.has_dash_class);
        if is_blank { String::new() } else { answer }
    }
}

/// Of the columns with one number, those whose headings most surely mean answers.
fn numbered_columns(headings: &[String]) -> Vec<AnswerColumn> {
    let numberings: Vec<_> = headings
        .iter()
        .map(|heading| Numbering::of(heading))
        .collect();

    let answer_column = |column: usize| {
        let Numbering { number, prefix } = numberings[column]?;
        let prefix_of = |other: usize| {
            let same = numberings[other].filter(|numbering| numbering.number == number);
            same.map(|numbering| numbering.prefix)
        };
        if (0..headings.len()).any(|other| prefix_of(other) > Some(prefix)) {
            return None;
        }

        let text = (0..headings.len())
            .find(|&other| prefix == Prefix::Answer && prefix_of(other) == Some(Prefix::Question));
        Some(AnswerColumn {
            column,
            number,
            text_column: text,
        })
    };
    (0..headings.len()).filter_map(answer_column).collect()
}

/// Blackboard exports what was typed into its editor as HTML.
fn without_paragraphs(cell: &str) -> String {
    cell.replace("<p>", " ").replace("</p>", " ")
}

fn no_questions(responses: &Responses) -> Diagnostic {
    let remedy = "head the columns `Q1`, `Q2` and so on, as on the sheets; from Moodle, download the Responses report, and from Blackboard, the results By User";
    responses
        .table
        .top_place
        .error("no heading begins with a question's number", remedy)
}
