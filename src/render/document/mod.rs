//! A rendered template, parsed once and with its meaning stated: what every format is made from.

pub mod comments;
mod maths;
mod parse;

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

pub use self::maths::BadMaths;
use super::Figures;
use super::annotation::{Annotations, Origin};

pub struct Document {
    /// Without annotations or comments. Every span is a stretch of this.
    pub markdown: String,
    /// In reading order. An element is a start, what it holds, and an end.
    pub parts: Vec<Part>,
    pub formulas: Vec<Formula>,
    /// The path of everything that it shows or links to.
    pub paths: BTreeSet<String>,
    /// The plots among those, once they are drawn.
    pub figures: Figures,
}

pub struct Part {
    pub event: Event<'static>,
    pub span: Range<usize>,
    /// An element's start and its end both have it.
    pub role: Option<Role>,
}

/// What a part means, where Markdown cannot say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Underscores that are a line to write on.
    Blank,
    /// A paragraph of nothing but images.
    Figure,
    /// The paragraph that explains the figure before it.
    Caption,
    HighlightedRow,
    /// The heading cell of a column that stays in view while its table scrolls.
    PinnedColumn,
    TableToFillIn,
    CellToFillIn,
    /// The code block of the lab's program.
    Program,
    /// The code block of what the program prints.
    Output,
    /// A code block that is a cell of its own in a notebook.
    Cell,
    /// Maths in any notation, a `math` code block included, by its index in [`Document::formulas`].
    Formula(usize),
}

pub struct Formula {
    pub latex: String,
    pub mathml: String,
    /// Whether it is set on a line of its own.
    pub is_display: bool,
    /// Where the author typed it, unless it is built in.
    origin: Option<Origin>,
}

impl Formula {
    /// For MathJax and KaTeX, which lack some commands of LaTeX's packages.
    pub fn for_mathjax(&self) -> String {
        let latex = self.latex.replace(r"\mathbbm{", r"\mathbb{");
        latex.replace(r"\mathds{", r"\mathbb{")
    }

    /// The same, without line ends.
    pub fn on_one_line(&self) -> String {
        let latex = self.for_mathjax();
        let lines: Vec<&str> = latex.trim().lines().map(without_comment).collect();
        lines.join(" ")
    }
}

/// A LaTeX comment would swallow the lines that are joined to it.
fn without_comment(line: &str) -> &str {
    let mut signs = line.match_indices('%').map(|(at, _)| at);
    let comment = signs.find(|&at| !line[..at].ends_with('\\'));
    line[..comment.unwrap_or(line.len())].trim()
}

impl Document {
    pub fn new(rendered: &str) -> Result<Self, BadMaths> {
        let (markdown, annotations) = Annotations::extract(&tidy(&comments::remove(rendered)));
        let mut document = parse::document(markdown, &annotations)?;
        maths::typeset(&mut document.formulas)?;
        Ok(document)
    }

    /// The text of the first code block in this role.
    pub fn code(&self, role: Role) -> Option<String> {
        let start = self.parts.iter().position(|part| part.role == Some(role))?;
        Some(plain_text(element(&self.parts[start..]).0))
    }
}

/// The parts within the element that `parts` opens with, and those after it.
pub fn element(parts: &[Part]) -> (&[Part], &[Part]) {
    let mut depth = 0;
    let end = parts.iter().position(|part| {
        match part.event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    let end = end.expect("the parser closes every element");
    (&parts[1..end], &parts[end + 1..])
}

/// What some parts say, without their formatting.
pub fn plain_text(parts: &[Part]) -> String {
    let texts = parts.iter().map(|part| match &part.event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    });
    texts.collect()
}

/// How many images some parts show, if they hold nothing else.
pub fn image_count(mut parts: &[Part]) -> Option<usize> {
    let mut count = 0;
    while let [first, rest @ ..] = parts {
        parts = match first.event {
            Event::Start(Tag::Image { .. }) => {
                count += 1;
                element(parts).1
            }
            Event::SoftBreak => rest,
            _ => return None,
        };
    }
    Some(count)
}

/// Leaves at most one empty line in a row, outside code.
fn tidy(markdown: &str) -> String {
    let mut tidied = String::with_capacity(markdown.len());
    let mut open_fence = None;
    for line in markdown.trim().lines() {
        open_fence = match open_fence {
            None => fence(line),
            Some(open) => (!closes(line, open)).then_some(open),
        };
        if open_fence.is_some() || !line.trim().is_empty() {
            tidied.extend([line, "\n"]);
        } else if !tidied.ends_with("\n\n") {
            tidied.push('\n');
        }
    }
    tidied
}

/// The backticks or tildes with which a line opens a code block.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let sign = line.chars().next().filter(|sign| "`~".contains(*sign))?;
    let info = line.trim_start_matches(sign);
    let fence = &line[..line.len() - info.len()];
    (fence.len() >= "```".len() && !info.contains('`')).then_some(fence)
}

fn closes(line: &str, open_fence: &str) -> bool {
    fence(line).is_some_and(|fence| fence.starts_with(open_fence) && fence == line.trim())
}
