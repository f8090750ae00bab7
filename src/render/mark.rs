//! What a template states about its Markdown, such as that some underscores are a blank.
//!
//! A mark travels through the templates as control characters, and is taken out before the Markdown
//! is parsed or written. Data and authors' texts lose these characters on their way in, so they
//! cannot forge one.

use std::ops::RangeBounds;

use tera::{Kwargs, State, Tera, TeraResult, Value};

/// Underscores in a blank, unless the template says otherwise: room for a word or a number.
const BLANK_WIDTH: usize = 16;
/// A longer blank would not fit on a line.
const WIDEST_BLANK: usize = 200;

/// The character of each mark that carries no number.
const CHARACTERS: [(Mark, char); 7] = [
    (Mark::Blank, '\u{1}'),
    (Mark::Row, '\u{2}'),
    (Mark::FillIn, '\u{3}'),
    (Mark::Caption, '\u{4}'),
    (Mark::Program, '\u{5}'),
    (Mark::Output, '\u{6}'),
    (Mark::Cell, '\u{E}'),
];
/// Opens an [`Origin`], whose two numbers follow as eight hexadecimal digits each.
const ORIGIN: char = '\u{7}';
/// The digits are the sixteen control characters from this one on.
const ZERO: u8 = 0x10;
/// Stands for a `{` of prose that Tera is not to read.
pub const BRACE: &str = "\u{8}";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// The underscores that follow are a line to write on.
    Blank,
    /// This table row stands out.
    Row,
    /// This table cell is to be filled in.
    FillIn,
    /// This paragraph is the caption of the figure before it.
    Caption,
    /// This code block is the lab's program.
    Program,
    /// This code block is what the program prints.
    Output,
    /// This code block is a cell of a notebook.
    Cell,
    /// This formula or code block was typed there.
    Origin(Origin),
}

/// A byte of one of the author's texts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub text: u32,
    pub offset: u32,
}

impl Mark {
    pub fn encode(self) -> String {
        let Self::Origin(origin) = self else {
            let entry = CHARACTERS.iter().find(|(mark, _)| *mark == self);
            return entry.expect("every other mark is listed").1.into();
        };
        let number = u64::from(origin.text) << 32 | u64::from(origin.offset);
        let digits = (0..16).rev().map(|at| (number >> (4 * at)) as u8 & 0xF);
        let digits = digits.map(|digit| char::from(ZERO + digit));
        [ORIGIN].into_iter().chain(digits).collect()
    }

    /// The mark that a text opens with.
    fn decode(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix(ORIGIN) else {
            let entry = CHARACTERS.iter().find(|(_, c)| text.starts_with(*c));
            return entry.map(|(mark, _)| *mark);
        };
        let digits = digits.as_bytes().get(..16)?.iter();
        let number = digits.fold(0, |number, digit| number << 4 | u64::from(digit & 0xF));
        Some(Self::Origin(Origin {
            text: (number >> 32) as u32,
            offset: number as u32,
        }))
    }
}

/// Whether marks are written with this character.
pub fn is_reserved(c: char) -> bool {
    matches!(c, '\u{1}'..='\u{8}' | '\u{E}' | '\u{10}'..='\u{1F}')
}

/// A text that can pass for no mark, with every other character where it was.
pub fn neutral(text: &str) -> String {
    text.replace(is_reserved, " ")
}

/// Gives templates the functions that write marks.
pub fn register(tera: &mut Tera) {
    tera.register_function("blank", blank);
    for (name, mark) in [
        ("marked", Mark::Row),
        ("fill_in", Mark::FillIn),
        ("caption", Mark::Caption),
        ("cell", Mark::Cell),
    ] {
        let text = Value::safe_string(&mark.encode());
        tera.register_function(name, move |_: Kwargs, _: &State| text.clone());
    }
}

fn blank(arguments: Kwargs, _: &State) -> TeraResult<Value> {
    let width = arguments.get("width")?.unwrap_or(BLANK_WIDTH);
    let line = "_".repeat(width.clamp(1, WIDEST_BLANK));
    Ok(Value::safe_string(&(Mark::Blank.encode() + &line)))
}

/// The marks of a text, each with its offset, in order.
pub struct Marks(Vec<(usize, Mark)>);

impl Marks {
    /// Parts a rendered template into its text and its marks.
    pub fn extract(mut rest: &str) -> (String, Self) {
        let mut text = String::with_capacity(rest.len());
        let mut marks = Vec::new();
        while let Some(at) = rest.bytes().position(|byte| is_reserved(byte.into())) {
            text += &rest[..at];
            marks.extend(Mark::decode(&rest[at..]).map(|mark| (text.len(), mark)));
            rest = &rest[at + 1..];
        }
        (text + rest, Self(marks))
    }

    /// The marks in a stretch of the text, with their offsets.
    pub fn within(&self, span: impl RangeBounds<usize>) -> impl Iterator<Item = (usize, Mark)> {
        let onwards = (span.start_bound().cloned(), std::ops::Bound::Unbounded);
        let first = self.0.partition_point(|(at, _)| !onwards.contains(at));
        let marks = self.0[first..].iter().copied();
        marks.take_while(move |(at, _)| span.contains(at))
    }

    pub fn has(&self, wanted: Mark, span: impl RangeBounds<usize>) -> bool {
        self.within(span).any(|(_, mark)| mark == wanted)
    }

    /// The first origin in a stretch of the text.
    pub fn origin(&self, span: impl RangeBounds<usize>) -> Option<Origin> {
        self.within(span).find_map(|(_, mark)| match mark {
            Mark::Origin(origin) => Some(origin),
            _ => None,
        })
    }
}
