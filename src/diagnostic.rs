//! A problem with its file, line, the text at fault and the remedy.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

/// More mistakes than this are one mistake repeated.
pub const MOST_SHOWN: usize = 20;
/// Characters of a long line that are shown on either side of the fault.
const CONTEXT: usize = 50;

pub type Result<T> = std::result::Result<T, Error>;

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

/// A stretch of a source, in bytes.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Source,
    pub span: Range<usize>,
}

impl Place {
    pub fn error(&self, problem: impl Display, remedy: impl Display) -> Diagnostic {
        Diagnostic {
            excerpt: Some(Box::new(self.excerpt())),
            ..Diagnostic::in_file(&self.source.name, problem, remedy)
        }
    }

    /// Narrows the place to the first `text` within it, if there is one.
    pub fn find(&self, text: &str) -> Place {
        let within = self.source.text.get(self.span.clone()).unwrap_or_default();
        match within.find(text).filter(|_| !text.is_empty()) {
            Some(at) => self
                .source
                .at(self.span.start + at..self.span.start + at + text.len()),
            None => self.clone(),
        }
    }

    fn excerpt(&self) -> Excerpt {
        let text = self.source.text.as_str();
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = text[start..]
            .find(['\n', '\r'])
            .map_or(text.len(), |at| start + at);
        let end = text
            .floor_char_boundary(self.span.end)
            .clamp(start, line_end);
        let before = &text[line_start..start];
        let hidden = before.chars().count().saturating_sub(CONTEXT);
        let before: String = "…"
            .chars()
            .take(hidden)
            .chain(before.chars().skip(hidden))
            .collect();
        Excerpt {
            line: line_breaks(&text[..start]) + 1,
            before: printable(&before),
            fault: printable(&shorten(&text[start..end], CONTEXT)),
            after: printable(&shorten(&text[end..line_end], CONTEXT)),
        }
    }
}

/// Counts line ends of any convention.
pub fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .count()
}

/// Cuts a text to `most` characters and marks the cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// A file's text must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line: usize,
    before: String,
    fault: String,
    after: String,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    file: Arc<str>,
    excerpt: Option<Box<Excerpt>>,
    problem: String,
    remedy: String,
}

impl Diagnostic {
    /// A problem with a file as a whole.
    pub(crate) fn in_file(file: &str, problem: impl Display, remedy: impl Display) -> Self {
        let tidy = |text: &dyn Display| printable(&shorten(&text.to_string(), 700));
        Self {
            file: file.into(),
            excerpt: None,
            problem: tidy(&problem),
            remedy: tidy(&remedy),
        }
    }

    /// The line at fault, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "error: {}", self.problem)?;
        match self.excerpt.as_deref() {
            None => writeln!(f, "  --> {}", printable(&self.file))?,
            Some(Excerpt {
                line,
                before,
                fault,
                after,
            }) => {
                writeln!(f, "  --> {}:{line}", printable(&self.file))?;
                writeln!(f, "{line:>5} | {before}{fault}{after}")?;
                let gutter = " ".repeat(line.to_string().len().max(5));
                writeln!(
                    f,
                    "{gutter} | {}{}",
                    " ".repeat(before.width()),
                    "^".repeat(fault.width().max(1))
                )?;
            }
        }
        writeln!(f, "  help: {}", self.remedy)
    }
}

/// All the mistakes found in one pass. It displays as the command line prints it.
#[derive(Clone, Default)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// The mistakes, in the order found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() && !self.0.contains(&diagnostic) {
            self.0.push(diagnostic);
        }
    }

    /// Keeps a result's value, or notes its mistakes so that checking can go on.
    pub(crate) fn keep<T>(
        &mut self,
        result: std::result::Result<T, impl Into<Error>>,
    ) -> Option<T> {
        result
            .map_err(|error| {
                error
                    .into()
                    .0
                    .into_iter()
                    .for_each(|diagnostic| self.push(diagnostic))
            })
            .ok()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() > MOST_SHOWN
    }

    /// Ends a pass: fails if a mistake was noted.
    pub(crate) fn check(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }

    /// Ends a pass with its value, unless a mistake was noted.
    pub(crate) fn into_result<T>(self, value: T) -> Result<T> {
        self.check().map(|()| value)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self
            .0
            .iter()
            .take(MOST_SHOWN)
            .map(Diagnostic::to_string)
            .collect();
        f.write_str(&shown.join("\n"))?;
        if self.is_full() {
            writeln!(f, "\nStopped after {MOST_SHOWN} mistakes.")?;
        }
        Ok(())
    }
}

// `unwrap` in a caller's test should print the readable form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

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
