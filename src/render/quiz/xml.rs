//! Users' text in XML.

use crate::render::html;

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

const ASCII_CODES: usize = 128;

/// XML cannot hold these, even as references.
fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}

/// For an attribute or an element.
pub fn escape(text: &str) -> String {
    html::escape(text).replace(is_forbidden, " ")
}

/// HTML that can stand in a CDATA section, and in which a site finds nothing to act on. Moodle reads
/// `{` as the start of a field and `(y)` as an emoticon, and both sites read `\(` and `$$` as maths.
pub fn inert(html: &str) -> String {
    references(html, "{)\\$]")
}

/// The text with each of some ASCII characters as a numeric reference.
pub fn references(text: &str, characters: &str) -> String {
    let mut is_listed = [false; ASCII_CODES];
    for byte in characters.bytes() {
        is_listed[usize::from(byte)] = true;
    }

    let is_plain = |c: char| is_listed.get(c as usize) != Some(&true) && !is_forbidden(c);

    let mut written = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, c) in text.char_indices().filter(|&(_, c)| !is_plain(c)) {
        written += &text[copied..at];
        match is_forbidden(c) {
            true => written.push(' '),
            false => written += &format!("&#{};", u32::from(c)),
        }
        copied = at + c.len_utf8();
    }
    written + &text[copied..]
}
