//! An author's prose or template as Tera gets it, with the way back to what they typed.

use std::ops::Range;

use super::{formulas, prose};
use crate::diagnostic::{Place, Spanned};
use crate::experiment::Images;
use crate::render::annotation::{self, Annotation, Origin};
use crate::render::edit::{Edit, Edited, lines};

pub struct Authored<'a> {
    /// What Tera knows it by.
    pub name: String,
    pub typed: &'a Spanned,
    pub is_prose: bool,
    /// The typed text with its annotations and the paths of its images.
    annotated: Edited,
    /// The same without its lines of tags.
    template: Edited,
}

impl<'a> Authored<'a> {
    /// `number` is its index among the author's texts.
    pub fn prose(typed: &'a Spanned, number: usize, images: &Images) -> Self {
        let edits = prose::edits(&typed.text, number as u32);
        Self {
            is_prose: true,
            ..Self::new(prose_name(typed), typed, edits, images)
        }
    }

    pub fn file(name: &str, typed: &'a Spanned, number: usize, images: &Images) -> Self {
        let edits = match name.ends_with(".md") {
            true => formula_origins(&typed.text, number as u32),
            false => Vec::new(),
        };
        Self::new(name.to_owned(), typed, edits, images)
    }

    fn new(name: String, typed: &'a Spanned, mut edits: Vec<Edit>, images: &Images) -> Self {
        let mentions = images.values().flat_map(|image| &image.mentions);
        let mentions = mentions.filter(|mention| mention.is_in(typed));
        edits.extend(
            mentions.map(|mention| Edit::replace(mention.span.clone(), &mention.replacement)),
        );

        let annotated = Edited::new(&annotation::blank_out(&typed.text), edits);
        let template = without_tag_lines(&annotated.text);
        Self {
            name,
            typed,
            is_prose: false,
            annotated,
            template,
        }
    }

    pub fn template(&self) -> &str {
        &self.template.text
    }

    /// Whether Tera has anything to do in it.
    pub fn has_tags(&self) -> bool {
        ["{{", "{%", "{#"]
            .iter()
            .any(|opening| self.template().contains(opening))
    }

    /// Where a stretch of [`Self::template`] was typed.
    pub fn place_of(&self, span: Range<usize>) -> Place {
        let typed = |offset| {
            self.annotated
                .original_offset(self.template.original_offset(offset))
        };
        self.typed.place_of(typed(span.start)..typed(span.end))
    }
}

/// A piece of prose goes by where it stands in the experiment.
pub fn prose_name(prose: &Spanned) -> String {
    let place = &prose.place;
    format!("prose/{}/{}.md", place.source.name, place.span.start)
}

/// A line that holds only tags or a comment leaves no line behind.
pub fn without_tag_lines(template: &str) -> Edited {
    let mut edits = Vec::new();
    let mut is_raw = false;
    for (start, line) in lines(template) {
        if line.contains("raw ")
            && let Some(at) = line.rfind("raw %}").max(line.rfind("raw -%}"))
        {
            is_raw = !line[..at].ends_with("end");
            continue;
        }
        if is_raw || !is_tags(line.trim()) {
            continue;
        }
        let end = start + line.len();
        edits.push(Edit::delete(start..end - line.trim_start().len()));
        edits.push(Edit::delete(start + line.trim_end().len()..end));
    }
    Edited::new(template, edits)
}

fn is_tags(line: &str) -> bool {
    if line.starts_with("{#") {
        return line.find("#}") == Some(line.len() - 2);
    }
    line.starts_with("{%")
        && line.ends_with("%}")
        && line.matches("%}").count() == line.matches("%}{%").count() + 1
}

/// Annotates where each formula of a template opens. Which dollars pair up shows only once it is
/// rendered, so every dollar that might open a formula gets an annotation.
fn formula_origins(template: &str, number: u32) -> Vec<Edit> {
    let origin = |at: usize, offset: usize| {
        let origin = Origin {
            text: number,
            offset: offset as u32,
        };
        Edit::insert(at, Annotation::Origin(origin).encode())
    };
    let blocks = template.match_indices("```math\n");
    let blocks = blocks.map(|(at, fence)| origin(at + fence.len() - 1, at + fence.len()));

    let dollars = template.match_indices('$').filter(|&(at, _)| {
        let after = &template[at + 1..];
        let is_display = after.starts_with('$') && !after[1..].starts_with(['"', '\'']);
        !template[..at].ends_with(['\\', '$']) && (is_display || opens_inline(after))
    });
    dollars
        .map(|(at, _)| origin(at, at))
        .chain(blocks)
        .collect()
}

/// Whether a dollar that `after` follows starts like a formula, or is closed on its line round one.
fn opens_inline(after: &str) -> bool {
    let end = after
        .find(['$', '\n'])
        .filter(|&end| after[end..].starts_with('$'));
    let inside = &after[..end.unwrap_or(0)];
    let is_closed_maths =
        inside.trim() == inside && inside.contains('\\') && !inside.starts_with(['"', '\'']);
    is_closed_maths || formulas::starts_like_maths(after)
}
