//! Finding what, in an author's `page.html` or `style.css`, would run or load something.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Place};

const FORBIDDEN: [&str; 8] = [
    "<script",
    "<iframe",
    "<object",
    "<embed",
    "<link",
    "http-equiv",
    "javascript:",
    "@import",
];

/// Markup that would run or load something, which a page cannot hold.
pub struct ActiveContent {
    pub span: Range<usize>,
    text: String,
    remedy: &'static str,
}

impl ActiveContent {
    pub fn find(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let (span, remedy) = match forbidden_word(&text).or_else(|| event_handler(&text)) {
            Some(span) => (span, "remove it: pages run no script and load nothing"),
            None => (
                loaded_address(&text)?,
                "pages load nothing: show an image with `logo` or in a `.md` template, or write it out as a `data:` address",
            ),
        };
        let text = text[span.clone()].to_owned();
        Some(Self { span, text, remedy })
    }

    pub fn error(&self, place: &Place) -> Diagnostic {
        place.error(format!("a page cannot hold `{}`", self.text), self.remedy)
    }
}

fn forbidden_word(text: &str) -> Option<Range<usize>> {
    let mut words = FORBIDDEN.iter();
    words.find_map(|word| text.find(word).map(|at| at..at + word.len()))
}

/// The name of an attribute such as `onload`.
fn event_handler(text: &str) -> Option<Range<usize>> {
    let starts_attribute =
        |at: &usize| text[..*at].ends_with(|c: char| c.is_whitespace() || "/\"'".contains(c));
    let starts = text.match_indices("on").map(|(at, _)| at);
    starts.filter(starts_attribute).find_map(|start| {
        let after = text[start..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        after
            .trim_start()
            .starts_with('=')
            .then(|| start..text.len() - after.len())
    })
}

/// The address of an image or a font, which the page's policy would keep from showing.
fn loaded_address(text: &str) -> Option<Range<usize>> {
    let openings = text
        .match_indices(" src=")
        .chain(text.match_indices("url("));
    openings.into_iter().find_map(|(at, opening)| {
        let address = text[at + opening.len()..].trim_start_matches([' ', '"', '\'']);
        let is_within_page = address.starts_with("data:") || address.starts_with('#');
        let start = text.len() - address.len();
        let length = address.find(['"', '\'', ')', '>', '\n']).unwrap_or(0);
        (!is_within_page).then_some(start..start + length)
    })
}
