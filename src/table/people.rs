//! The columns that say who a row is about, in rosters and in students' answers.

use super::time::is_timestamp;
use super::{Cells, Table, is_number};
use crate::diagnostic::Spanned;
use crate::names;

/// A heading with one of these words is about something other than the student.
const OTHER_SUBJECTS: [&str; 28] = [
    "section",
    "sections",
    "group",
    "groups",
    "team",
    "course",
    "question",
    "item",
    "quiz",
    "attempt",
    "response",
    "submission",
    "points",
    "score",
    "grade",
    "total",
    "correct",
    "incorrect",
    "feedback",
    "partner",
    "teacher",
    "instructor",
    "tutor",
    "advisor",
    "parent",
    "guardian",
    "father",
    "mother",
];
/// Whole headings, as [`names::letters`] gives them, of a column that numbers the rows.
const SERIAL_HEADINGS: [&str; 17] = [
    "no",
    "nr",
    "n",
    "sn",
    "sno",
    "slno",
    "srno",
    "serial",
    "serialno",
    "serialnumber",
    "row",
    "rowid",
    "rowno",
    "index",
    "idx",
    "responseid",
    "responsenumber",
];
/// Words that mean a student's number by themselves.
const ID_WORDS: [&str; 16] = [
    "id",
    "userid",
    "sisid",
    "netid",
    "idnumber",
    "orgdefinedid",
    "uid",
    "usn",
    "prn",
    "roll",
    "rollno",
    "rollnumber",
    "regno",
    "studentnumber",
    "studentno",
    "matrikelnummer",
];
/// Words that mean a student's number together with `number` or `no`.
const NUMBERED_WORDS: [&str; 10] = [
    "student",
    "candidate",
    "matriculation",
    "matric",
    "registration",
    "register",
    "reg",
    "enrolment",
    "enrollment",
    "admission",
];
const WHOLE_NAMES: [&str; 7] = [
    "name",
    "studentname",
    "studentsname",
    "fullname",
    "displayname",
    "nameofstudent",
    "nameofthestudent",
];
const GIVEN_NAMES: [&str; 4] = ["firstname", "givenname", "forename", "first"];
const FAMILY_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "last"];
/// A longer cell is a question or a note, whatever words it has.
const LONGEST_HEADING: usize = 80;

/// What a heading says of a column that identifies students, from the best for a roster's id to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IdKind {
    /// Just `id`.
    Id,
    /// Just `student id`.
    StudentId,
    /// `ID number`, `Roll No`, `SIS User ID` and the like.
    Number,
    Login,
    /// Just `student`, which in some tables holds names.
    Student,
    Email,
}

impl IdKind {
    pub fn of(heading: &str) -> Option<Self> {
        if heading.len() > LONGEST_HEADING || is_about_another(heading) || is_serial(heading) {
            return None;
        }

        let words = words(heading);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        match names::letters(heading).as_str() {
            "id" => Some(Self::Id),
            "studentid" => Some(Self::StudentId),
            "student" => Some(Self::Student),
            _ if has(&["email", "mail"]) => Some(Self::Email),
            "username" => Some(Self::Login),
            _ if has(&["username", "login"]) => Some(Self::Login),
            _ if has(&ID_WORDS) => Some(Self::Number),
            _ if has(&NUMBERED_WORDS) && has(&["number", "no", "nr", "num", "code"]) => {
                Some(Self::Number)
            }
            _ => None,
        }
    }
}

/// A heading's words in lower case. `SectionIDs` has two, but `eMail` has one.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in heading.chars() {
        let ends_word = spaced
            .chars()
            .rev()
            .take_while(|c| c.is_lowercase())
            .count()
            > 1;
        if c.is_uppercase() && ends_word {
            spaced.push(' ');
        }
        spaced.push(c);
    }

    let folded = names::fold(&spaced);
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.map(str::to_owned).collect()
}

/// Whether a heading is like `Section ID`, `Partner's name` or `Points - Student ID`.
pub fn is_about_another(heading: &str) -> bool {
    words(heading)
        .iter()
        .any(|word| OTHER_SUBJECTS.contains(&word.as_str()))
}

fn is_serial(heading: &str) -> bool {
    heading == "#" || SERIAL_HEADINGS.contains(&names::letters(heading).as_str())
}

/// Whether a cell could head a column of students' ids or names.
pub fn is_heading(cell: &str) -> bool {
    let letters = names::letters(cell);
    let mut name_headings = WHOLE_NAMES.iter().chain(&GIVEN_NAMES).chain(&FAMILY_NAMES);
    IdKind::of(cell).is_some() || name_headings.any(|heading| *heading == letters)
}

/// The column of whole names, or else those of given and family names.
pub fn name_columns(table: &Table) -> Vec<usize> {
    let find = |known: &[&str]| {
        let mut headings = table.headings().iter();
        headings.position(|heading| known.contains(&names::letters(heading).as_str()))
    };

    // Beside `Surname` alone, `Name` is the other part.
    let parts = match [find(&GIVEN_NAMES), find(&FAMILY_NAMES), find(&WHOLE_NAMES)] {
        [Some(_), Some(_), Some(whole)] | [None, None, Some(whole)] => [Some(whole), None],
        [given, family, whole] => [given.or(whole), family.or(whole)],
    };
    parts.into_iter().flatten().collect()
}

/// Whether a column's cells are 1, 2, 3, … or 0, 1, 2, …, in any order. They may still be students' numbers.
pub fn counts_rows(table: &Table, column: usize) -> bool {
    let numbers = (0..table.len()).map(|row| table.row(row)[column].parse::<usize>().ok());
    let Some(mut numbers) = numbers.collect::<Option<Vec<_>>>() else {
        return false;
    };
    numbers.sort_unstable();
    numbers.iter().copied().eq(0..table.len()) || numbers.iter().copied().eq(1..=table.len())
}

/// Whether a column is there only to number the rows, whatever numbers are left in it.
pub fn is_counter(table: &Table, column: usize) -> bool {
    let heading = &table.headings()[column];
    is_serial(heading) || (column == 0 && is_from_microsoft_forms(table))
}

/// In every language, Microsoft Forms begins with the response's `ID`, and then its start and its end.
fn is_from_microsoft_forms(table: &Table) -> bool {
    let [id, start, _, ..] = table.headings() else {
        return false;
    };
    let has_two_times =
        || table.len() > 0 && table.row(0)[1..3].iter().all(|cell| is_timestamp(cell));
    id.eq_ignore_ascii_case("id") && (start.eq_ignore_ascii_case("start time") || has_two_times())
}

/// Whether a cell is the heading that a user named. A number is rather a column's position.
pub fn is_named_by(cell: &str, named: &Spanned) -> bool {
    !is_number(cell) && names::column(&[cell], &named.text).is_some()
}

/// A name from its parts in a row.
pub fn name(cells: &Cells, columns: &[usize]) -> String {
    let parts: Vec<&str> = columns.iter().map(|&column| &*cells[column]).collect();
    names::tidy(&parts.join(" "))
}
