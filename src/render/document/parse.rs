//! Markdown's events and a template's annotations into a document's parts.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::{BadMaths, Document, Formula, Part, Role, image_count, plain_text};
use crate::experiment::MARKDOWN;
use crate::render::annotation::{Annotation, Annotations};

struct Builder<'a> {
    markdown: &'a str,
    annotations: &'a Annotations,
    /// The underscores of each blank, in order.
    blanks: Vec<Range<usize>>,
    parts: Vec<Part>,
    /// The index of the start of each element that has not ended yet.
    open: Vec<usize>,
    formulas: Vec<Formula>,
    paths: BTreeSet<String>,
}

pub fn document(markdown: String, annotations: &Annotations) -> Result<Document, BadMaths> {
    let blanks = annotations
        .within(..)
        .filter(|(_, annotation)| *annotation == Annotation::Blank);
    let blanks = blanks.map(|(start, _)| {
        let rest = markdown[start..].trim_start_matches('_');
        start..markdown.len() - rest.len()
    });
    let mut builder = Builder {
        markdown: &markdown,
        annotations,
        blanks: blanks.collect(),
        parts: Vec::new(),
        open: Vec::new(),
        formulas: Vec::new(),
        paths: BTreeSet::new(),
    };
    for (event, span) in Parser::new_ext(&markdown, MARKDOWN).into_offset_iter() {
        builder.add(event, span)?;
    }
    Ok(Document {
        parts: builder.parts,
        formulas: builder.formulas,
        paths: builder.paths,
        figures: Default::default(),
        markdown,
    })
}

impl Builder<'_> {
    fn add(&mut self, event: Event, span: Range<usize>) -> Result<(), BadMaths> {
        let role = match &event {
            Event::Start(tag) => {
                if let Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. } = tag {
                    self.paths.insert(dest_url.to_string());
                }
                self.open.push(self.parts.len());
                None
            }
            Event::End(_) => {
                let start = self.open.pop().expect("what ends has started");
                self.parts[start].role = self.role_of_element(start);
                self.parts[start].role
            }
            Event::Text(text) if !self.is_in_code() => return self.add_text(text, span),
            // Markdown reads a blank on a line of its own as a rule.
            Event::Rule if self.annotations.has(Annotation::Blank, span.clone()) => {
                let line = self.markdown[span.clone()].trim_end();
                self.add(Event::Start(Tag::Paragraph), span.clone())?;
                self.add_text(line, span.start..span.start + line.len())?;
                return self.add(Event::End(TagEnd::Paragraph), span);
            }
            Event::InlineMath(latex) => {
                // GitHub's own notation has backticks within the dollars.
                let quoted = latex.strip_prefix('`').and_then(|s| s.strip_suffix('`'));
                Some(self.add_formula(quoted.unwrap_or(latex), false, &span))
            }
            Event::DisplayMath(latex) => Some(self.add_formula(latex, true, &span)),
            _ => None,
        };
        let event = event.into_static();
        self.parts.push(Part { event, span, role });
        Ok(())
    }

    fn is_in_code(&self) -> bool {
        let parent = self.open.last().map(|&start| &self.parts[start].event);
        matches!(parent, Some(Event::Start(Tag::CodeBlock(_))))
    }

    fn is_in_heading_row(&self) -> bool {
        let parent = self.open.last().map(|&start| &self.parts[start].event);
        matches!(parent, Some(Event::Start(Tag::TableHead)))
    }

    /// The role of the element that starts at `start` and holds all the parts since.
    fn role_of_element(&mut self, start: usize) -> Option<Role> {
        let span = self.parts[start].span.clone();
        let inside = &self.parts[start + 1..];
        let has = |annotation| self.annotations.has(annotation, span.clone());
        let Event::Start(tag) = &self.parts[start].event else {
            return None;
        };
        match tag {
            Tag::Paragraph if image_count(inside).is_some() => Some(Role::Figure),
            Tag::Paragraph if has(Annotation::Caption) => {
                let before = self.parts[..start].last()?;
                (before.role == Some(Role::Figure)).then_some(Role::Caption)
            }
            Tag::Table(_) if has(Annotation::FillIn) => Some(Role::TableToFillIn),
            Tag::TableRow if has(Annotation::Row) => Some(Role::HighlightedRow),
            Tag::TableCell if has(Annotation::Row) && self.is_in_heading_row() => {
                Some(Role::PinnedColumn)
            }
            // An empty cell may span nothing at all.
            Tag::TableCell
                if self
                    .annotations
                    .has(Annotation::FillIn, span.start..=span.end) =>
            {
                Some(Role::CellToFillIn)
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) if &**language == "math" => {
                Some(self.add_formula(&plain_text(inside), true, &span))
            }
            Tag::CodeBlock(_) if has(Annotation::Program) => Some(Role::Program),
            Tag::CodeBlock(_) if has(Annotation::Output) => Some(Role::Output),
            Tag::CodeBlock(_) if has(Annotation::Cell) => Some(Role::Cell),
            _ => None,
        }
    }

    fn add_formula(&mut self, latex: &str, is_display: bool, span: &Range<usize>) -> Role {
        self.formulas.push(Formula {
            latex: latex.to_owned(),
            mathml: String::new(),
            is_display,
            origin: self.annotations.origin(span.clone()),
        });
        Role::Formula(self.formulas.len() - 1)
    }

    /// Adds text, with each blank in it as a part of its own.
    fn add_text(&mut self, text: &str, span: Range<usize>) -> Result<(), BadMaths> {
        // The author opened a formula here, yet Markdown reads it as text.
        if let Some(origin) = self.annotations.origin(span.clone()) {
            return Err(BadMaths::unclosed(origin));
        }
        // A character reference is not spelt as it reads, and is no blank.
        if text.len() != span.len() {
            self.push_text(text, span, None);
            return Ok(());
        }

        let mut start = span.start;
        while start < span.end {
            let next = self.blanks.partition_point(|blank| blank.end <= start);
            let (end, role) = match self.blanks.get(next) {
                Some(blank) if blank.start <= start => (blank.end, Some(Role::Blank)),
                Some(blank) => (blank.start, None),
                None => (span.end, None),
            };
            let end = end.min(span.end);
            self.push_text(
                &text[start - span.start..end - span.start],
                start..end,
                role,
            );
            start = end;
        }
        Ok(())
    }

    /// The parser gives underscores one by one, so those of a blank are joined here.
    fn push_text(&mut self, text: &str, mut span: Range<usize>, role: Option<Role>) {
        let mut text = text;
        let is_same_blank = |last: &mut Part| role.is_some() && last.role == role;
        if let Some(last) = self.parts.pop_if(is_same_blank) {
            span.start = last.span.start;
            text = &self.markdown[span.clone()];
        }
        let event = Event::Text(text.into()).into_static();
        self.parts.push(Part { event, span, role });
    }
}
