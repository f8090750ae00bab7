//! Finding a student by an id or a name, as typed or as a person or a spreadsheet may have changed it.

use foldhash::HashMap;

use super::without_apostrophes;
use crate::names;

/// The students by their values in one of the roster's columns.
pub struct Register {
    exact: Index,
    loose: Index,
}

/// The students by one form of their values. A form that two students share names neither.
struct Index {
    form: fn(&str) -> String,
    students: HashMap<String, Option<usize>>,
}

impl Index {
    fn new(values: &[String], form: fn(&str) -> String) -> Self {
        let mut students = HashMap::default();
        for (student, value) in values.iter().enumerate() {
            students
                .entry(form(value))
                .and_modify(|shared| *shared = None)
                .or_insert(Some(student));
        }
        students.remove("");
        Self { form, students }
    }

    fn find(&self, typed: &str) -> Option<usize> {
        *self.students.get(&(self.form)(typed))?
    }
}

impl Register {
    pub fn of_ids(ids: &[String]) -> Self {
        Self {
            exact: Index::new(ids, names::tidy),
            loose: Index::new(ids, loose_id),
        }
    }

    pub fn of_names(names: &[String]) -> Self {
        Self {
            exact: Index::new(names, names::tidy),
            loose: Index::new(names, loose_name),
        }
    }

    pub fn find(&self, cell: &str) -> Option<usize> {
        let spellings = [&without_apostrophes(cell), cell];
        spellings
            .into_iter()
            .find_map(|typed| self.exact.find(typed).or_else(|| self.loose.find(typed)))
    }
}

/// Without letter case, spaces, leading zeros or a spreadsheet's `.0`.
fn loose_id(id: &str) -> String {
    let bare = names::fold(id).replace(' ', "");
    match bare.strip_suffix(".0").unwrap_or(&bare).parse::<u128>() {
        Ok(number) => number.to_string(),
        Err(_) => bare,
    }
}

/// The same for `Okafor, Ada` as for `ada okafor`.
fn loose_name(name: &str) -> String {
    let folded = names::fold(name).replace(',', " ");
    let mut words: Vec<&str> = folded.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ")
}
