//! What a template states about its Markdown, such as that some underscores are a blank.
//!
//! An annotation travels through the templates as control characters, and is taken out before the
//! Markdown is parsed or written. Data and authors' texts lose these characters on their way in, so
//! they cannot forge one.

use std::ops::RangeBounds;

use tera::{Kwargs, State, Tera, TeraResult, Value};

/// Underscores in a blank, unless the template says otherwise: room for a word or a number.
const BLANK_WIDTH: usize = 16;
/// A longer blank would not fit on a line.
const WIDEST_BLANK: usize = 200;

/// The character of each annotation that carries no number.
const CHARACTERS: [(Annotation, char); 7] = [
    (Annotation::Blank, '\u{1}'),
    (Annotation::Row, '\u{2}'),
    (Annotation::FillIn, '\u{3}'),
    (Annotation::Caption, '\u{4}'),
    (Annotation::Program, '\u{5}'),
    (Annotation::Output, '\u{6}'),
    (Annotation::Cell, '\u{E}'),
];
/// Opens an [`Origin`], whose two numbers follow as eight hexadecimal digits each.
const ORIGIN: char = '\u{7}';
/// The digits are the sixteen control characters from this one on.
const ZERO: u8 = 0x10;
const ORIGIN_DIGITS: usize = 16;
/// Stands for a `{` of prose that Tera is not to read.
pub const BRACE: &str = "\u{8}";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Annotation {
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
    /// Where the author typed this formula or code block.
    Origin(Origin),
}

/// A position in what the author typed: the index of a text, and a byte offset in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub text: u32,
    pub offset: u32,
}

impl Annotation {
    pub fn encode(self) -> String {
        let Self::Origin(origin) = self else {
            let entry = CHARACTERS
                .iter()
                .find(|(annotation, _)| *annotation == self);
            return entry.expect("every other mark is listed").1.into();
        };
        let number = u64::from(origin.text) << 32 | u64::from(origin.offset);
        let digits = (0..ORIGIN_DIGITS)
            .rev()
            .map(|at| (number >> (4 * at)) as u8 & 0xF);
        let digits = digits.map(|digit| char::from(ZERO + digit));
        [ORIGIN].into_iter().chain(digits).collect()
    }

    /// The annotation that a text opens with.
    fn decode(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix(ORIGIN) else {
            let entry = CHARACTERS.iter().find(|(_, c)| text.starts_with(*c));
            return entry.map(|(annotation, _)| *annotation);
        };
        let digits = digits.as_bytes().get(..ORIGIN_DIGITS)?.iter();
        let number = digits.fold(0, |number, digit| number << 4 | u64::from(digit & 0xF));
        Some(Self::Origin(Origin {
            text: (number >> 32) as u32,
            offset: number as u32,
        }))
    }
}

/// Whether annotations are written with this character.
pub fn is_reserved(c: char) -> bool {
    matches!(c, '\u{1}'..='\u{8}' | '\u{E}' | '\u{10}'..='\u{1F}')
}

/// Replaces each reserved character with a space, so the text forges nothing and keeps its offsets.
pub fn blank_out(text: &str) -> String {
    text.replace(is_reserved, " ")
}

/// Gives templates the functions that write annotations.
pub fn register(tera: &mut Tera) {
    tera.register_function("blank", blank);
    for (name, annotation) in [
        ("marked", Annotation::Row),
        ("fill_in", Annotation::FillIn),
        ("caption", Annotation::Caption),
        ("cell", Annotation::Cell),
    ] {
        let text = Value::safe_string(&annotation.encode());
        tera.register_function(name, move |_: Kwargs, _: &State| text.clone());
    }
}

fn blank(arguments: Kwargs, _: &State) -> TeraResult<Value> {
    let width = arguments.get("width")?.unwrap_or(BLANK_WIDTH);
    let line = "_".repeat(width.clamp(1, WIDEST_BLANK));
    Ok(Value::safe_string(&(Annotation::Blank.encode() + &line)))
}

/// The annotations of a text, each with its offset, in order.
pub struct Annotations(Vec<(usize, Annotation)>);

impl Annotations {
    /// Splits a rendered template into its text and its annotations.
    pub fn extract(mut rest: &str) -> (String, Self) {
        let mut text = String::with_capacity(rest.len());
        let mut annotations = Vec::new();
        while let Some(at) = rest.bytes().position(|byte| is_reserved(byte.into())) {
            text += &rest[..at];
            annotations
                .extend(Annotation::decode(&rest[at..]).map(|annotation| (text.len(), annotation)));
            rest = &rest[at + 1..];
        }
        (text + rest, Self(annotations))
    }

    /// The annotations in a stretch of the text, with their offsets.
    pub fn within(
        &self,
        span: impl RangeBounds<usize>,
    ) -> impl Iterator<Item = (usize, Annotation)> {
        let onwards = (span.start_bound().cloned(), std::ops::Bound::Unbounded);
        let first = self.0.partition_point(|(at, _)| !onwards.contains(at));
        let annotations = self.0[first..].iter().copied();
        annotations.take_while(move |(at, _)| span.contains(at))
    }

    pub fn has(&self, wanted: Annotation, span: impl RangeBounds<usize>) -> bool {
        self.within(span)
            .any(|(_, annotation)| annotation == wanted)
    }

    /// The first origin in a stretch of the text.
    pub fn origin(&self, span: impl RangeBounds<usize>) -> Option<Origin> {
        self.within(span)
            .find_map(|(_, annotation)| match annotation {
                Annotation::Origin(origin) => Some(origin),
                _ => None,
            })
    }
}
