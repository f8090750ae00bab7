//! A stretch of a document as Markdown that Jupyter, VS Code and Colab all read as it was meant.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::images::Images;
use crate::render::document::{Part, Role, element, plain_text};
use crate::render::edit::{Edit, Edited};
use crate::render::html::escape;
use crate::render::inert::{escape_unsafe_tags, is_safe_link};

/// An invisible separator, since VS Code typesets no formula that touches a letter or digit.
const WORD_JOINER: &str = "&#8288;";

struct Rewriter<'a> {
    images: Images<'a>,
    markdown: &'a str,
    /// Where the stretch starts in the document.
    offset: usize,
    is_in_table: bool,
    edits: Vec<Edit>,
}

/// `parts` are whole blocks, and at least one.
pub fn text(parts: &[Part], images: Images) -> String {
    let markdown = &images.document.markdown;
    let span = parts[0].span.start..parts[parts.len() - 1].span.end;
    let mut rewriter = Rewriter {
        images,
        markdown,
        offset: span.start,
        is_in_table: false,
        edits: Vec::new(),
    };
    rewriter.rewrite(parts);

    let edited = Edited::new(&markdown[span], rewriter.edits);
    edited.text.trim_end().to_owned()
}

impl Rewriter<'_> {
    fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        let span = span.start - self.offset..span.end - self.offset;
        self.edits.push(Edit::replace(span, text));
    }

    fn rewrite(&mut self, mut parts: &[Part]) {
        while let [part, rest @ ..] = parts {
            if let Event::Start(tag) = &part.event {
                let (inside, after) = element(parts);
                self.element(tag, part, inside);
                parts = after;
            } else {
                self.leaf(part);
                parts = rest;
            }
        }
    }

    fn element(&mut self, tag: &Tag, start: &Part, inside: &[Part]) {
        let span = start.span.clone();
        match (tag, start.role) {
            (_, Some(Role::Formula(index))) => self.formula(index, span),
            (Tag::CodeBlock(_), _) => {}
            (Tag::Table(_), _) => {
                self.is_in_table = true;
                self.rewrite(inside);
                self.is_in_table = false;
            }
            (Tag::Image { dest_url, .. }, _) => {
                match self.images.tag(dest_url, &plain_text(inside)) {
                    Some(image) => self.replace(span, image),
                    None => self.enclose(span, inside, "", ""),
                }
            }
            (Tag::Link { dest_url, .. }, _) if !is_safe_link(dest_url) => {
                self.enclose(span, inside, "", "");
            }
            // Its definition may be in another cell, or between two.
            (
                Tag::Link {
                    link_type: LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut,
                    dest_url,
                    ..
                },
                _,
            ) => self.enclose(span, inside, "[", &format!("](<{dest_url}>)")),
            (Tag::FootnoteDefinition(label), _) => {
                self.enclose(span, inside, &(superscript(label) + " "), "\n\n");
            }
            _ => self.rewrite(inside),
        }
    }

    /// Replaces the markup on either side of what an element holds.
    fn enclose(&mut self, span: Range<usize>, inside: &[Part], opening: &str, closing: &str) {
        let (Some(first), Some(last)) = (inside.first(), inside.last()) else {
            return self.replace(span, "");
        };
        self.replace(span.start..self.with_escape(first.span.start), opening);
        self.rewrite(inside);
        self.replace(last.span.end..span.end, closing);
    }

    fn leaf(&mut self, part: &Part) {
        let span = part.span.clone();
        match (&part.event, part.role) {
            (_, Some(Role::Formula(index))) => self.formula(index, span),
            (Event::Html(html) | Event::InlineHtml(html), _) => {
                self.replace(span, escape_unsafe_tags(html))
            }
            (Event::FootnoteReference(label), _) => self.replace(span, superscript(label)),
            (Event::Text(text), _) => self.keep_from_maths(text, span),
            _ => {}
        }
    }

    /// Jupyter looks for maths before it reads Markdown and again after, when escapes are gone. It
    /// sees no sign that is written as a reference, and pairs none that has an element to itself.
    fn keep_from_maths(&mut self, text: &str, span: Range<usize>) {
        let is_reference = self.markdown[span.clone()] != *text;
        for (at, sign) in text.match_indices(['$', '\\']) {
            let start = span.start + at;
            let spelling = match is_reference {
                true => span.clone(),
                false => self.with_escape(start)..start + 1,
            };
            self.replace(spelling, format!("<span>&#{};</span>", sign.as_bytes()[0]));
        }
    }

    /// Where a character starts, counting any backslash that escapes it.
    fn with_escape(&self, at: usize) -> usize {
        let backslashes = at - self.markdown[..at].trim_end_matches('\\').len();
        at - backslashes % 2
    }

    /// Between dollars and on one line, which is the one notation that all three programs read.
    fn formula(&mut self, index: usize, span: Range<usize>) {
        let formula = &self.images.document.formulas[index];
        let mut latex = formula.on_one_line();
        if self.is_in_table {
            latex = latex.replace(r"\|", r"\Vert ").replace('|', r"\vert ");
        }

        let dollars = if formula.is_display { "$$" } else { "$" };
        let before = joiner(self.markdown[..span.start].chars().next_back());
        let after = joiner(self.markdown[span.end..].chars().next());
        let latex = latex.trim_end();
        self.replace(span, format!("{before}{dollars}{latex}{dollars}{after}"));
    }
}

fn joiner(neighbour: Option<char>) -> &'static str {
    match neighbour {
        Some(c) if c.is_alphanumeric() => WORD_JOINER,
        _ => "",
    }
}

/// Notebooks have no footnotes.
fn superscript(label: &str) -> String {
    format!("<sup>{}</sup>", escape(label))
}
