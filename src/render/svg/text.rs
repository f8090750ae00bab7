//! Measuring and shortening text. plotters measures it by its bytes, which misjudges most scripts.

use unicode_width::UnicodeWidthChar;

use super::canvas::FONT_SIZE;

/// No figure has room for more characters than this in a row.
const LONGEST_RUN: usize = 80;
const BOLD_WIDENING: f64 = 1.1;
/// The width in ems of a character beyond ASCII, by the columns that it takes in a terminal.
const EMS_BY_COLUMNS: [f64; 3] = [0.0, 0.72, 1.05];

/// In pixels: a generous guess, since the reader's font is unknown.
pub fn width(text: &str) -> f64 {
    let ems = |c: char| match c {
        'W' | 'M' | 'm' | 'w' | '@' | '%' | '…' => 0.98,
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | '-' | '(' | ')' => 0.4,
        _ if c.is_uppercase() => 0.76,
        _ if c.is_ascii() => 0.64,
        _ => EMS_BY_COLUMNS[c.width().unwrap_or(0).min(2)],
    };
    FONT_SIZE * text.chars().map(ems).sum::<f64>()
}

pub fn bold_width(text: &str) -> f64 {
    BOLD_WIDENING * width(text)
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f64 {
    let widths = texts.into_iter().map(|text| width(text));
    widths.fold(0.0, f64::max)
}

/// A name within `room` pixels. It keeps its start, and where it first differs from each of `others`.
pub fn fit(name: &str, others: &[&str], room: f64) -> String {
    // XML has no way to write these.
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let whole = name.replace(is_unwritable, " ");
    if width(&whole) <= room {
        return whole;
    }

    let mut anchors = vec![0];
    for other in others.iter().filter(|&&other| other != name) {
        let pairs = name.chars().zip(other.chars());
        anchors.push(pairs.take_while(|(ours, theirs)| ours == theirs).count());
    }

    let mut shortened = (1..LONGEST_RUN).map(|run| keep_around(&whole, &anchors, run));
    let shortest = shortened.next().unwrap_or_default();
    let fitting = shortened.take_while(|text| width(text) <= room);
    fitting.last().unwrap_or(shortest)
}

/// Keeps `run` characters from each anchor on and half as many before it, with ellipses between.
fn keep_around(text: &str, anchors: &[usize], run: usize) -> String {
    let mut kept = String::new();
    for (at, c) in text.chars().enumerate() {
        let is_near = |&anchor: &usize| at + run / 2 >= anchor && at < anchor + run;
        if anchors.iter().any(is_near) {
            kept.push(c);
        } else if !kept.ends_with('…') {
            kept.push('…');
        }
    }
    kept
}
