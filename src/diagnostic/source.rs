//! Texts that users wrote, and places in them.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;

/// Bytes that an excerpt keeps on either side of where a fault starts. A damaged file can be one
/// line of many megabytes.
const EXCERPT_REACH: usize = 500;

/// A named text that diagnostics can point into.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: Arc<String>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        Self {
            name: name.into(),
            text: Arc::new(text),
        }
    }

    pub fn at(&self, span: Range<usize>) -> Place {
        Place {
            source: self.clone(),
            span,
        }
    }
}

/// Where something was typed: a range of bytes in a source.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Source,
    pub span: Range<usize>,
}

/// The line that a place starts in.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Excerpt {
    /// From 1.
    pub line: usize,
    pub text: String,
    /// Within `text`.
    pub fault: Range<usize>,
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(self.fault.clone()));
        let group = Group::with_level(Level::ERROR).element(snippet);
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl Place {
    /// Narrows the place to the first `text` within it, if there is one.
    pub fn find(&self, text: &str) -> Place {
        let within = self.source.text.get(self.span.clone()).unwrap_or_default();
        match within.find(text) {
            Some(offset) if !text.is_empty() => {
                let start = self.span.start + offset;
                self.source.at(start..start + text.len())
            }
            _ => self.clone(),
        }
    }

    pub(super) fn excerpt(&self) -> Excerpt {
        const LINE_ENDS: [char; 2] = ['\n', '\r'];
        let text = self.source.text.as_str();
        let start = text.floor_char_boundary(self.span.start);

        let behind = &text[text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH))..start];
        let before = printable(behind.rsplit(LINE_ENDS).next().unwrap_or_default());
        let ahead = &text[start..text.floor_char_boundary(start + EXCERPT_REACH)];
        let rest = ahead.split(LINE_ENDS).next().unwrap_or_default();
        let (fault, after) = rest.split_at(rest.floor_char_boundary(self.span.len()));
        let fault = printable(fault);

        Excerpt {
            line: line_breaks(&text[..start]) + 1,
            fault: before.len()..before.len() + fault.len(),
            text: [before, fault, printable(after)].concat(),
        }
    }
}

/// Counts line ends of any convention.
pub fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
        .count()
}

/// Something that the user typed, and where.
#[derive(Clone, Debug)]
pub struct Spanned {
    pub text: String,
    pub place: Place,
}

impl Spanned {
    /// Text that stands in no file, such as the value of a command-line option.
    pub fn alone(name: &str, text: &str) -> Self {
        Self {
            text: text.to_owned(),
            place: Source::new(name, text.to_owned()).at(0..text.len()),
        }
    }
}
