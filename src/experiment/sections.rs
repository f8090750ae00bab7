//! The `sections` key: which sections the report has, and in what order.

use super::file::{self, Leaf, Map};
use super::prose::Images;
use super::reader::{Reader, as_flag};
use crate::diagnostic::Spanned;
use crate::{limits, names};

/// The handout has those up to `tasks`.
const BUILT_IN: [&str; 13] = [
    "objective",
    "theory",
    "dataset",
    "algorithm",
    "example",
    "evaluation",
    "program",
    "output",
    "tasks",
    "regions",
    "observations",
    "insights",
    "result",
];

pub struct Section {
    pub name: String,
    pub title: Option<String>,
    /// The author's text, in place of the template of the same name.
    pub text: Option<Spanned>,
    pub in_handout: bool,
}

impl Reader<'_> {
    pub fn sections(
        &mut self,
        changes: Option<&Map<file::Section>>,
        images: &mut Images,
    ) -> Vec<Section> {
        let position = |sections: &[Section], name: &str| {
            sections.iter().position(|section| section.name == name)
        };
        let built_in = |(at, name): (usize, &&str)| Section {
            name: name.to_string(),
            title: None,
            text: None,
            in_handout: !BUILT_IN[..at].contains(&"tasks"),
        };
        let mut sections: Vec<Section> = BUILT_IN.iter().enumerate().map(built_in).collect();
        let mut dropped = Vec::new();
        let mut followers = Vec::new();
        for (key, change) in changes.iter().flat_map(|changes| &changes.0) {
            let key = self.typed(key);
            if sections.len() > limits::SECTIONS {
                self.refuse::<()>(
                    &key.place,
                    format!(
                        "there are more sections than the limit of {}",
                        limits::SECTIONS
                    ),
                    "merge some of them",
                );
                break;
            }
            let known = names::column(&BUILT_IN, &key.text).map(|at| BUILT_IN[at]);
            let name = known.map_or_else(|| names::tidy(&key.text), str::to_owned);
            let (text, placed) = match change {
                file::Section::Text(text) => (Some(self.typed(text)), None),
                file::Section::Placed(placed) => (self.optional(&placed.text), Some(placed)),
            };
            let (keep, title) = (
                text.and_then(|text| as_flag(&text.text)),
                placed.and_then(|placed| self.line(&placed.title)),
            );
            if known.is_none()
                && (text.is_none()
                    || keep.is_some()
                    || (title.is_none() && names::closest(&BUILT_IN, &name).is_some()))
            {
                let remedy = format!(
                    "{} (to add a section, give it a `title` and a `text`)",
                    names::suggest(&BUILT_IN, &name)
                );
                self.refuse::<()>(&key.place, format!("there is no section `{name}`"), remedy);
                continue;
            }
            if keep == Some(false) {
                dropped.push(name.clone());
            }
            let old = position(&sections, &name);
            let was_in_handout = old.map(|at| sections.remove(at).in_handout);
            let mut at = placed
                .and_then(|placed| self.place_among(&sections, &placed.after, &placed.before))
                .or(old)
                .unwrap_or(sections.len());
            // Several that follow one section keep the order that they are written in.
            if placed.is_some_and(|placed| placed.after.is_some()) {
                at += sections[at..]
                    .iter()
                    .take_while(|section| followers.contains(&section.name))
                    .count();
                followers.push(name.clone());
            }
            let before_tasks = position(&sections, "tasks").is_some_and(|tasks| at <= tasks);
            let in_handout = placed
                .and_then(|placed| self.flag(&placed.handout))
                .or(was_in_handout)
                .unwrap_or(before_tasks);
            let text = self.prose(text.filter(|_| keep.is_none()), images);
            if let Some(flag) = placed
                .and_then(|placed| self.optional(&placed.handout))
                .filter(|_| in_handout && name == "regions" && text.is_none())
            {
                self.refuse::<()>(
                    &flag.place,
                    "decision regions would give the answers away, so no handout has them",
                    "remove `handout`",
                );
            }
            sections.insert(
                at,
                Section {
                    name,
                    title,
                    text,
                    in_handout,
                },
            );
        }
        sections.retain(|section| !dropped.contains(&section.name));
        sections
    }

    fn place_among(
        &mut self,
        sections: &[Section],
        after: &Option<Leaf<String>>,
        before: &Option<Leaf<String>>,
    ) -> Option<usize> {
        let (other, offset) = match (self.optional(after), self.optional(before)) {
            (Some(_), Some(before)) => {
                return self.refuse(
                    &before.place,
                    "a section cannot have both `after` and `before`",
                    "keep one of them",
                );
            }
            (Some(after), None) => (after, 1),
            (None, before) => (before?, 0),
        };
        let known: Vec<&String> = sections.iter().map(|section| &section.name).collect();
        let found = names::column(&known, &other.text).map(|at| at + offset);
        found.or_else(|| {
            self.refuse(
                &other.place,
                format!("there is no other section `{}` so far", other.text),
                names::suggest(&known, &other.text),
            )
        })
    }
}
