//! What dealing again would change for students who already have a sheet.
//!
//! The descriptions quote no answer, since the log of a build can be public.

use foldhash::{HashMap, HashSet};

use super::{Common, Record, Sheet};
use crate::experiment::Student;
use crate::names;

/// Ids that a description names.
const NAMED_IDS: usize = 3;
/// The share by which a number can differ from its `1.23E+11`, as a spreadsheet saves it.
const SCIENTIFIC_LOSS: f64 = 5e-3;
/// The same for a number of more than the 15 digits that a spreadsheet keeps.
const PRECISION_LOSS: f64 = 1e-14;

impl Record {
    /// Each way in which `now` departs from this record. A student who joins or leaves is no change.
    pub fn changes(&self, now: &Self) -> Vec<String> {
        let mut changes = self.common.changes(&now.common);

        let ids_where = |differs: fn(&Sheet, &Sheet) -> bool| -> Vec<&str> {
            let is_changed = |id: &&String| {
                let dealt = self.sheets.get(*id);
                dealt.is_some_and(|dealt| differs(dealt, &now.sheets[*id]))
            };
            now.sheets
                .keys()
                .filter(is_changed)
                .map(String::as_str)
                .collect()
        };
        let points = ids_where(|dealt, now| dealt.points != now.points);
        changes.extend(affecting("the points differ", &points));
        let answers = ids_where(|dealt, now| dealt.answers != now.answers);
        changes.extend(affecting("the answers differ", &answers));

        changes.extend(changed_ids(&self.students(), &now.students()));
        changes
    }

    fn students(&self) -> Vec<Student> {
        let student = |(id, sheet): (&String, &Sheet)| Student {
            id: id.clone(),
            name: sheet.name.clone(),
        };
        self.sheets.iter().map(student).collect()
    }
}

impl Common {
    fn changes(&self, now: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        if self.data != now.data {
            changes.push(if self.data.rows != now.data.rows {
                let rows = names::count(self.data.rows, "row");
                format!("the data had {rows}, and now have {}", now.data.rows)
            } else if self.data.features != now.data.features {
                let features = names::count(self.data.features, "feature");
                format!(
                    "the data had {features}, and now have {}",
                    now.data.features
                )
            } else {
                "the data differ in a value, a class, a name or the order of the rows".into()
            });
        }

        if self.questions.len() != now.questions.len() {
            let questions = names::count(self.questions.len(), "question");
            let count_now = now.questions.len();
            changes.push(format!("a sheet had {questions}, and now has {count_now}"));
        }
        let mut pairs = self.questions.iter().zip(&now.questions);
        if let Some((dealt, now)) = pairs.find(|(dealt, now)| dealt != now) {
            changes.push(format!("`{dealt}` is now `{now}`"));
        }
        changes
    }
}

/// Such as "the points differ for 24 students (`S01`, `S02`, `S04`, …)".
pub(super) fn affecting(change: &str, ids: &[&str]) -> Option<String> {
    let students = names::count(ids.len(), "student");
    let named = names::list(&ids[..ids.len().min(NAMED_IDS)]);
    let more = if ids.len() > NAMED_IDS { ", …" } else { "" };
    (!ids.is_empty()).then(|| format!("{change} for {students} ({named}{more})"))
}

/// A student under a new id looks like one who left and one who came, and would get a second sheet.
pub(super) fn changed_ids(dealt: &[Student], now: &[Student]) -> Option<String> {
    let departed: Vec<Identity> = missing_from(now, dealt).map(Identity::new).collect();
    let mut namesakes: HashMap<String, usize> = HashMap::default();
    for name in now.iter().filter_map(|student| student.name.as_deref()) {
        *namesakes.entry(names::letters(name)).or_default() += 1;
    }

    let mut changed = missing_from(dealt, now).filter_map(|student| {
        let mut new = Identity::new(student);
        // A name that several students have, such as a placeholder, tells nothing.
        new.name = new.name.filter(|name| namesakes[name] == 1);
        let old = departed.iter().find(|old| new.may_have_been(old))?;
        Some(format!("the id `{}` is now `{}`", old.id, new.id))
    });
    let Some(first) = changed.next() else {
        let is_replaced = !dealt.is_empty() && departed.len() == dealt.len();
        return is_replaced.then(|| "no id that has a sheet is on the roster any more".into());
    };
    Some(match changed.count() {
        0 => first,
        more => format!("{first}, and likewise for {more} more"),
    })
}

/// Those of `students` whose id `roster` does not have.
fn missing_from<'a>(
    roster: &'a [Student],
    students: &'a [Student],
) -> impl Iterator<Item = &'a Student> {
    let ids: HashSet<&String> = roster.iter().map(|student| &student.id).collect();
    students.iter().filter(move |it| !ids.contains(&it.id))
}

/// What survives of a student when a person or a spreadsheet rewrites the roster.
struct Identity<'a> {
    id: &'a str,
    /// Without letter case, punctuation and the zeros that lead a number.
    bare_id: String,
    number: Option<f64>,
    /// The share of `number` that the spelling of the id may have lost.
    loss: f64,
    name: Option<String>,
}

impl<'a> Identity<'a> {
    fn new(student: &'a Student) -> Self {
        let mut bare_id = String::new();
        for c in names::letters(&student.id).chars() {
            if c != '0' || bare_id.ends_with(|last: char| last.is_ascii_digit()) {
                bare_id.push(c);
            }
        }
        let is_scientific = student.id.to_lowercase().contains("e+");
        let name = student.name.as_deref().map(names::letters);

        Self {
            id: &student.id,
            bare_id,
            number: student.id.parse().ok().filter(|it: &f64| it.is_finite()),
            loss: if is_scientific {
                SCIENTIFIC_LOSS
            } else {
                PRECISION_LOSS
            },
            name: name.filter(|name| !name.is_empty()),
        }
    }

    fn may_have_been(&self, old: &Self) -> bool {
        let numbers = self.number.zip(old.number);
        self.bare_id == old.bare_id
            || numbers.is_some_and(|(new, old)| (new - old).abs() <= self.loss * old.abs())
            || (self.name.is_some() && self.name == old.name)
    }
}
