//! Which of an author's tags and links may stay what they are.

/// The tags that prose may use. None takes an attribute.
const TAGS: [&str; 12] = [
    "br", "sub", "sup", "kbd", "b", "i", "u", "em", "strong", "mark", "details", "summary",
];
/// None of those tags is longer, with its brackets.
const LONGEST_TAG: usize = 12;

/// Whether an address has no scheme, or one that runs no code.
pub fn is_safe_link(address: &str) -> bool {
    let start = address.split(['/', '?', '#']).next().unwrap_or_default();
    start.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].contains(&scheme.to_lowercase().as_str())
    })
}

/// HTML in which only the harmless tags are still tags.
pub fn escape_unsafe_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_harmless = piece.split_once('>').is_some_and(|(tag, _)| {
            tag.len() < LONGEST_TAG && TAGS.contains(&tag.trim_matches(['/', ' ']))
        });
        escaped += if is_harmless { "<" } else { "&lt;" };
        escaped += piece;
    }
    escaped
}
