//! An author's Markdown as a template, with LaTeX and code left as they were pasted.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::formulas::{self, Formula, Opening};
use crate::experiment::MARKDOWN;
use crate::render::annotation::{Annotation, Annotations, BRACE, Origin};
use crate::render::document::comments;
use crate::render::edit::{Edit, Edited};
use crate::render::inert::{escape_unsafe_tags, is_safe_link};

/// The filters that a value gets in maths and in code. The tab tells them from the author's own.
const IN_MATHS: &str = "\t| tex";
const IN_CODE: &str = "\t| code";
/// How far a search looks for the end of a value or the start of a line, so that it stays linear.
const SEARCH_BYTES: usize = 2_000;
/// Markdown starts no list or heading on a line that is indented this far.
const CODE_INDENT: usize = 4;

/// The changes that make a template of the author's text number `number`.
pub fn edits(text: &str, number: u32) -> Vec<Edit> {
    let mut editor = Editor {
        text,
        number,
        edits: Vec::new(),
    };
    // Tables are off, so that a bar in code does not hide the code.
    let events = Parser::new_ext(text, Options::ENABLE_FOOTNOTES).into_offset_iter();
    let mut at = 0;
    for (event, span) in events.filter(|(event, _)| is_code(event)) {
        at = editor.running_text(at..span.start);
        // Code that starts within a formula is part of that formula.
        if at == span.start {
            at = span.end;
            editor.code(&event, span);
        }
    }
    editor.running_text(at..text.len());
    editor.edits
}

fn is_code(event: &Event) -> bool {
    match event {
        Event::Start(Tag::Link { link_type, .. }) => *link_type == LinkType::Autolink,
        _ => matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))),
    }
}

struct Editor<'a> {
    text: &'a str,
    number: u32,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    fn origin(&self, offset: usize) -> String {
        let origin = Origin {
            text: self.number,
            offset: offset as u32,
        };
        Annotation::Origin(origin).encode()
    }

    /// Edits a stretch between code, and returns where it ends: later, if a formula runs on.
    fn running_text(&mut self, span: Range<usize>) -> usize {
        let mut at = span.start;
        while let Some(skipped) = self
            .text
            .get(at..span.end)
            .and_then(|it| it.find(['\\', '$', '{']))
        {
            at += skipped;
            at += if self.text[at..].starts_with('{') {
                self.brace(at)
            } else {
                self.delimiter(at)
            };
        }
        at.max(span.end)
    }

    /// `{#id}` after a heading is no comment, and must not swallow the text after it.
    fn brace(&mut self, at: usize) -> usize {
        if let Some(after) = self.text[at..].strip_prefix("{#") {
            let first_brace = after[..after.floor_char_boundary(SEARCH_BYTES)].find('}');
            let is_closed = first_brace.is_some_and(|end| after[..end].ends_with('#'));
            if !is_closed && !after.starts_with([' ', '\n', '-']) {
                self.edits.push(Edit::replace(at..at + 1, BRACE));
            }
        }
        1
    }

    /// Edits whatever a backslash or a dollar opens, and returns its length.
    fn delimiter(&mut self, at: usize) -> usize {
        match formulas::opening(self.text, at) {
            Opening::Formula(formula) => {
                self.formula(&formula);
                formula.span.len()
            }
            // The origin makes the document report the formula, unless it is within a comment.
            Opening::Unclosed(length) => {
                let dollar = format!(r"\{}$", self.origin(at));
                self.edits.push(Edit::replace(at..at + length, dollar));
                length
            }
            Opening::Text(length) => {
                if self.could_open_maths(at..at + length) {
                    self.edits
                        .push(Edit::replace(at..at + length, r"\$".repeat(length)));
                }
                length
            }
        }
    }

    /// Whether Markdown could pair some plain dollars with a later one.
    fn could_open_maths(&self, dollars: Range<usize>) -> bool {
        let after = &self.text[dollars.end..];
        if !self.text[dollars.clone()].starts_with('$') {
            return false;
        }
        let line = self.line_before(dollars.start);
        // A string within a tag is escaped when it is printed.
        let is_in_tag =
            line.rfind("{{ ").max(line.rfind("{%")) > line.rfind("}}").max(line.rfind("%}"));
        (dollars.len() > 1 || !after.starts_with([' ', '\n'])) && after.contains('$') && !is_in_tag
    }

    fn line_before(&self, at: usize) -> &'a str {
        let near = &self.text[self
            .text
            .floor_char_boundary(at.saturating_sub(SEARCH_BYTES))
            ..at];
        near.rsplit('\n').next().unwrap_or_default()
    }

    /// Puts a formula between Markdown's dollars, with its origin.
    fn formula(&mut self, formula: &Formula) {
        let Formula {
            span,
            latex,
            is_display,
        } = formula;
        let dollars = if *is_display { "$$" } else { "$" };
        let opening = format!("{dollars}{}", self.origin(latex.start));
        self.edits
            .push(Edit::replace(span.start..latex.start, opening));

        let values = self.verbatim(latex.clone(), IN_MATHS);
        self.keep_in_one_block(formula, &values);
        self.edits.push(Edit::replace(latex.end..span.end, dollars));
    }

    /// No bar of a formula may end a table's cell, and no line of it may start a list or a heading.
    fn keep_in_one_block(&mut self, formula: &Formula, values: &[Range<usize>]) {
        let line = self.line_before(formula.span.start);
        let is_in_table = line.trim_start().starts_with('|');
        let is_quoted = line.trim_start().starts_with('>');

        let latex = &self.text[formula.latex.clone()];
        for (offset, found) in latex.match_indices(['|', '\n']) {
            let at = formula.latex.start + offset;
            if found == "\n" {
                let is_margin = |c: char| c.is_whitespace() || (is_quoted && c == '>');
                let next = latex[offset..].trim_start_matches(is_margin);
                // A line that is indented this far can only go on with the paragraph.
                let indent = " ".repeat(line.len() + CODE_INDENT);
                let span = at..formula.latex.end - next.len();
                self.edits.push(Edit::replace(span, format!("\n{indent}")));
            } else if is_in_table && !values.iter().any(|value| value.contains(&at)) {
                self.edits.push(match latex[..offset].ends_with('\\') {
                    true => Edit::replace(at..at + 1, "Vert{}"),
                    false => Edit::replace(at..at + 1, r"\vert{}"),
                });
            }
        }
    }

    fn code(&mut self, event: &Event, span: Range<usize>) {
        let mut filter = IN_CODE;
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let first_line = self.text[span.clone()].lines().next().unwrap_or_default();
            let line_end = span.start + first_line.len();
            let is_maths = &**language == "math";
            let origin = self.origin(if is_maths { line_end + 1 } else { span.start });
            self.edits.push(Edit::insert(line_end, origin));
            filter = if is_maths { IN_MATHS } else { IN_CODE };
        }
        self.verbatim(span, filter);
    }

    /// Hides the braces of maths or code from Tera, but for its values, whose spans it returns.
    fn verbatim(&mut self, span: Range<usize>, filter: &str) -> Vec<Range<usize>> {
        let mut values = Vec::new();
        let mut at = span.start;
        while let Some(skipped) = self.text[at..span.end].find('{') {
            at += skipped;
            if let Some(value) = value_at(&self.text[at..span.end]) {
                let end = at + "{{ ".len() + value.len();
                if !value.contains("| tex") {
                    self.edits.push(Edit::insert(end, filter));
                }
                values.push(at..end);
                at = end;
            } else {
                if self.text[at + 1..].starts_with(['{', '%', '#']) {
                    self.edits.push(Edit::replace(at..at + 1, BRACE));
                }
                at += 1;
            }
        }
        values
    }
}

/// Within maths and code, only a name between spaces, as in `{{ example.k }}`, is a value.
fn value_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{ ")?;
    let (value, _) = inside[..inside.floor_char_boundary(SEARCH_BYTES)].split_once(" }}")?;
    let name = value.split(" | ").next()?;
    let is_name = name.len() > 2
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.[]".contains(c));
    is_name.then_some(value)
}

/// A code block that is left open, which would swallow the rest of the report.
pub struct UnclosedCode(pub Option<Origin>);

/// Rendered prose as Markdown that ends where it ends: without HTML comments, and with other HTML
/// and unsafe links as plain text.
pub fn finish(rendered: &str) -> Result<String, UnclosedCode> {
    // The filters are still there where Tera took a value as raw text.
    let mut text = rendered
        .replace(BRACE, "{")
        .replace(IN_MATHS, "")
        .replace(IN_CODE, "");
    if text.contains("<!--") {
        text = Edited::new(&text, comments::html_comments(&text)).text;
    }
    // Links go first, since disabling one can expose a tag within it.
    for find in [unsafe_links, unsafe_tags] {
        text = Edited::new(&text, find(&text)).text;
    }

    // A code block is unclosed if it swallows a paragraph that is added after it.
    let followed = format!("{text}\n\nend");
    match Parser::new_ext(&followed, MARKDOWN)
        .into_offset_iter()
        .last()
    {
        Some((Event::End(TagEnd::CodeBlock), span)) => {
            let (_, annotations) = Annotations::extract(&followed[span]);
            Err(UnclosedCode(annotations.origin(..)))
        }
        _ => Ok(text.trim().to_owned()),
    }
}

/// Disables each unsafe link by escaping its opening bracket.
fn unsafe_links(markdown: &str) -> Vec<Edit> {
    let events = Parser::new_ext(markdown, MARKDOWN).into_offset_iter();
    let edits = events.filter_map(|(event, span)| match event {
        Event::Start(Tag::Link { dest_url, .. }) if !is_safe_link(&dest_url) => {
            Some(Edit::insert(span.start, r"\"))
        }
        _ => None,
    });
    edits.collect()
}

fn unsafe_tags(markdown: &str) -> Vec<Edit> {
    let events = Parser::new_ext(markdown, MARKDOWN).into_offset_iter();
    let html = events
        .filter(|(event, _)| matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)));
    html.map(|(_, span)| Edit::replace(span.clone(), escape_unsafe_tags(&markdown[span])))
        .collect()
}
