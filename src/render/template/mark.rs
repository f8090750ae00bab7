//! What a template states about its Markdown, such as that some underscores are a blank.
//!
//! A mark travels through the templates as control characters, and is taken out before the Markdown
//! is parsed or written. Data and authors' texts lose these characters on their way in, so they
//! cannot forge one.

use tera::{Kwargs, State, Tera, TeraResult, Value};

/// Underscores in a blank, unless the template says otherwise: room for a word or a number.
const BLANK_WIDTH: usize = 16;
/// A longer blank would not fit on a line.
const WIDEST_BLANK: usize = 200;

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
}

impl Mark {
    fn character(self) -> char {
        match self {
            Self::Blank => '\u{1}',
            Self::Row => '\u{2}',
            Self::FillIn => '\u{3}',
            Self::Caption => '\u{4}',
        }
    }
}

/// Gives templates the functions that write marks.
pub fn register(tera: &mut Tera) {
    tera.register_function("blank", blank);
    for (name, mark) in [
        ("marked", Mark::Row),
        ("fill_in", Mark::FillIn),
        ("caption", Mark::Caption),
    ] {
        let text = Value::safe_string(&mark.character().to_string());
        tera.register_function(name, move |_: Kwargs, _: &State| text.clone());
    }
}

fn blank(arguments: Kwargs, _: &State) -> TeraResult<Value> {
    let width = arguments.get("width")?.unwrap_or(BLANK_WIDTH);
    let line = "_".repeat(width.clamp(1, WIDEST_BLANK));
    Ok(Value::safe_string(&format!(
        "{}{line}",
        Mark::Blank.character()
    )))
}

/// The text without its marks.
pub fn strip(text: &str) -> String {
    text.replace(|c| matches!(c, '\u{1}'..='\u{4}'), "")
}
