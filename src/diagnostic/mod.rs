//! A problem with its file, line, the text at fault and the remedy.

mod source;

use std::fmt::{self, Display};
use std::sync::Arc;

use self::source::Excerpt;
pub use self::source::{Place, Source, Spanned, line_breaks};

/// No more mistakes than this are shown, since more are usually one mistake repeated.
pub const MOST_SHOWN: usize = 20;
/// A message is cut to this length, since it can quote a cell of any length.
const MESSAGE_CHARS: usize = 700;

pub type Result<T> = std::result::Result<T, Error>;

/// Cuts a text to `most` characters and marks the cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// Replaces control characters, so that a file's text cannot send escape codes to the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn message(text: impl Display) -> String {
    printable(&shorten(&text.to_string(), MESSAGE_CHARS))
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
        Self {
            file: printable(file).into(),
            excerpt: None,
            problem: message(problem),
            remedy: message(remedy),
        }
    }

    /// The line at fault, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }
}

impl Place {
    pub fn error(&self, problem: impl Display, remedy: impl Display) -> Diagnostic {
        Diagnostic {
            excerpt: Some(Box::new(self.excerpt())),
            ..Diagnostic::in_file(&self.source.name, problem, remedy)
        }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "error: {}", self.problem)?;
        match &self.excerpt {
            None => writeln!(f, "  --> {}", self.file)?,
            Some(excerpt) => writeln!(f, "  --> {}:{}\n{excerpt}", self.file, excerpt.line)?,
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

    /// The first problem and its remedy, on one line.
    pub(crate) fn summary(&self) -> String {
        let first = self.0.first();
        first.map_or_else(String::new, |first| {
            format!("{}: {}", first.problem, first.remedy)
        })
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
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                for diagnostic in error.into().0 {
                    self.push(diagnostic);
                }
                None
            }
        }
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
        let shown = self.0.iter().take(MOST_SHOWN);
        let messages: Vec<String> = shown.map(Diagnostic::to_string).collect();
        f.write_str(&messages.join("\n"))?;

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
