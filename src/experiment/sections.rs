//! The `sections` key: which sections the report has, in what order, and which students see.

use super::file::{self, Map, PlacedSection};
use super::prose::Images;
use super::reader::{Reader, as_flag};
use crate::diagnostic::Spanned;
use crate::{limits, names};

const TASKS: &str = "tasks";
const IN_HANDOUT: [&str; 9] = [
    "objective",
    "theory",
    "dataset",
    "algorithm",
    "example",
    "evaluation",
    "program",
    "output",
    TASKS,
];
const IN_REPORT_ONLY: [&str; 4] = ["regions", "observations", "insights", "result"];

pub struct Section {
    pub name: String,
    pub title: Option<String>,
    /// The author's text, in place of the template of the same name.
    pub text: Option<Spanned>,
    pub in_handout: bool,
}

/// A section as read so far. Later keys can still move it, or those around it.
#[derive(Default)]
struct Draft {
    name: String,
    title: Option<String>,
    text: Option<Spanned>,
    /// `None` leaves it to where the section ends up.
    in_handout: Option<bool>,
    /// A dropped section still serves to place others.
    is_dropped: bool,
    has_after: bool,
}

fn built_in_names() -> Vec<&'static str> {
    [&IN_HANDOUT[..], &IN_REPORT_ONLY].concat()
}

fn built_in(name: &str) -> Draft {
    Draft {
        name: name.to_owned(),
        in_handout: Some(IN_HANDOUT.contains(&name)),
        ..Draft::default()
    }
}

/// An added section may hold answers, so by default students see it only if it stands before the
/// tasks and follows a section that they see.
fn finish(drafts: Vec<Draft>) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut is_before_tasks = true;
    let mut follows_handout = true;
    for draft in drafts {
        let in_handout = draft
            .in_handout
            .unwrap_or(is_before_tasks && follows_handout);
        is_before_tasks &= draft.name != TASKS;
        follows_handout = in_handout;

        if !draft.is_dropped {
            sections.push(Section {
                name: draft.name,
                title: draft.title,
                text: draft.text,
                in_handout,
            });
        }
    }
    sections
}

impl Reader<'_> {
    pub fn sections(
        &mut self,
        changes: Option<&Map<file::Section>>,
        images: &mut Images,
    ) -> Vec<Section> {
        let mut drafts: Vec<Draft> = built_in_names().into_iter().map(built_in).collect();
        for (key, change) in changes.iter().flat_map(|changes| &changes.0) {
            let key = self.typed(key);
            if drafts.len() > limits::SECTIONS {
                let problem = format!(
                    "there are more sections than the limit of {}",
                    limits::SECTIONS
                );
                self.mistake(&key.place, problem, "merge some of them");
                break;
            }

            if let Some(draft) = self.draft(key, change, images) {
                self.insert_section(&mut drafts, draft, change.placed());
            }
        }
        finish(drafts)
    }

    fn draft(
        &mut self,
        key: &Spanned,
        change: &file::Section,
        images: &mut Images,
    ) -> Option<Draft> {
        let text = match change {
            file::Section::Text(text) => Some(self.typed(text)),
            file::Section::Placed(placed) => self.optional(&placed.text),
        };
        let switch = text.and_then(|text| as_flag(&text.text));
        let prose = text.filter(|_| switch.is_none());
        let title = change.placed().and_then(|placed| self.line(&placed.title));

        let known = built_in_names();
        let mut draft = match names::column(&known, &key.text) {
            Some(at) => built_in(known[at]),
            None => {
                let name = names::tidy(&key.text);
                let is_misspelt = title.is_none() && names::closest(&known, &name).is_some();
                if prose.is_none() || is_misspelt {
                    let remedy = format!(
                        "{} (to add a section, give it a `title` and a `text`)",
                        names::suggest(&known, &name)
                    );
                    return self.refuse(
                        &key.place,
                        format!("there is no section `{name}`"),
                        remedy,
                    );
                }
                Draft {
                    name,
                    ..Draft::default()
                }
            }
        };
        draft.title = title;
        draft.text = self.prose(prose, images);
        draft.is_dropped = switch == Some(false);

        if let Some(placed) = change.placed() {
            draft.has_after = placed.after.is_some();
            draft.in_handout = self.flag(&placed.handout).or(draft.in_handout);
            let shows_regions = draft.name == "regions" && draft.text.is_none();
            if shows_regions && draft.in_handout == Some(true) {
                self.mistake(
                    &self.optional(&placed.handout)?.place,
                    "decision regions would give the answers away, so no handout has them",
                    "remove `handout`",
                );
            }
        }
        Some(draft)
    }

    /// Puts a section where its keys say, or else where it was, or else last.
    fn insert_section(
        &mut self,
        drafts: &mut Vec<Draft>,
        draft: Draft,
        placed: Option<&PlacedSection>,
    ) {
        let old_position = drafts.iter().position(|other| other.name == draft.name);
        if let Some(at) = old_position {
            drafts.remove(at);
        }

        let position = placed
            .and_then(|placed| self.stated_position(drafts, placed))
            .or(old_position)
            .unwrap_or(drafts.len());
        drafts.insert(position, draft);
    }

    fn stated_position(&mut self, drafts: &[Draft], placed: &PlacedSection) -> Option<usize> {
        match (self.optional(&placed.after), self.optional(&placed.before)) {
            (None, None) => None,
            (None, Some(before)) => self.find_section(drafts, before),
            (Some(after), None) => {
                // Several that follow one section keep the order that they are written in.
                let next = self.find_section(drafts, after)? + 1;
                let followers = drafts[next..].iter().take_while(|draft| draft.has_after);
                Some(next + followers.count())
            }
            (Some(_), Some(before)) => self.refuse(
                &before.place,
                "a section cannot have both `after` and `before`",
                "keep one of them",
            ),
        }
    }

    fn find_section(&mut self, drafts: &[Draft], name: &Spanned) -> Option<usize> {
        let known: Vec<&String> = drafts.iter().map(|draft| &draft.name).collect();
        names::column(&known, &name.text).or_else(|| {
            self.refuse(
                &name.place,
                format!("there is no other section `{}` so far", name.text),
                names::suggest(&known, &name.text),
            )
        })
    }
}
