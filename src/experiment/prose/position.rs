//! Where in its file a part of a text was typed.

use std::ops::Range;

use crate::diagnostic::{Place, Spanned};

/// How many characters of the file may stand for none of the text: a quote and two `\u` escapes.
const MOST_SKIPPED: usize = 13;

impl Spanned {
    /// The place of a stretch of the text. YAML indents, folds and quotes a text, and a file may
    /// have other line ends, but the visible characters keep their order: so those are paired off.
    pub fn place_of(&self, span: Range<usize>) -> Place {
        let source = &self.place.source;
        let typed = &source.text[self.place.span.clone()];
        let mut in_file = visible(typed);

        let mut start = None;
        let mut last = 0..0;
        for (at, character) in visible(&self.text) {
            if start.is_some() && at >= span.end {
                break;
            }
            let mut ahead = in_file.clone().take(MOST_SKIPPED + 1);
            let skipped = ahead.position(|(_, typed)| typed == character);
            if let Some((found, _)) = skipped.and_then(|skipped| in_file.nth(skipped)) {
                last = found..found + character.len_utf8();
            }
            if at >= span.start {
                start.get_or_insert(last.start);
            }
        }

        let offset = self.place.span.start;
        source.at(offset + start.unwrap_or(last.start)..offset + last.end)
    }
}

fn visible(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    text.char_indices().filter(|(_, c)| !c.is_whitespace())
}
