//! Finding the formulas in prose, in each notation that authors paste, and telling them from prices.

use std::ops::Range;

/// The environments that LaTeX takes without dollars round them, each also with a star.
const ENVIRONMENTS: [&str; 6] = [
    "equation",
    "align",
    "gather",
    "multline",
    "eqnarray",
    "displaymath",
];
/// Characters that formulas have and sentences do not.
const MATHS_SIGNS: [char; 4] = ['\\', '=', '^', '_'];
/// No real formula has more dollars within its `\text`, and the bound keeps the search linear.
const MOST_INNER_DOLLARS: usize = 16;

/// Bytes after a delimiter that are enough to tell what it opens.
const LOOKAHEAD_BYTES: usize = 40;

/// What a backslash or a dollar in prose opens.
pub enum Opening {
    Formula(Formula),
    /// A delimiter of this many bytes that is meant to open a formula, but has no partner.
    Unclosed(usize),
    /// This many bytes of ordinary text, such as a currency sign.
    Text(usize),
}

pub struct Formula {
    /// With its delimiters.
    pub span: Range<usize>,
    /// Without them, and without space at either end.
    pub latex: Range<usize>,
    pub is_display: bool,
}

impl Formula {
    fn new(text: &str, span: Range<usize>, delimiter: usize, is_display: bool) -> Self {
        let start = span.start + delimiter;
        let inside = &text[start..span.end - delimiter];
        let start = start + inside.len() - inside.trim_start().len();
        let latex = start..start + inside.trim().len();
        Self {
            span,
            latex,
            is_display,
        }
    }
}

/// What the backslash or dollar at `at` opens.
pub fn opening(text: &str, at: usize) -> Opening {
    let rest = &text[at..];
    match rest.get(..2) {
        Some("$$") => double_dollar(text, at),
        Some(r"\(") => bracket(text, at, r"\)"),
        Some(r"\[") => bracket(text, at, r"\]"),
        _ if rest.starts_with('$') => single_dollar(text, at),
        _ => environment(text, at).unwrap_or_else(|| {
            let escaped = rest[1..].chars().next();
            Opening::Text(1 + escaped.map_or(0, char::len_utf8))
        }),
    }
}

/// Whether what follows an opening delimiter starts as a formula does, and not as a price.
pub fn starts_like_maths(after: &str) -> bool {
    let mut words = first_words(after).split(' ');
    let first = words.next().unwrap_or_default();
    let first = first.lines().next().unwrap_or_default();
    let is_variable = first.len() == 1 && first.starts_with(char::is_alphabetic);
    let is_equated = !first.is_empty() && words.next() == Some("=");
    let is_template = first.starts_with("{{") || first.starts_with(['"', '\'']);
    !is_template && (is_variable || is_equated || first.contains(MATHS_SIGNS))
}

fn first_words(text: &str) -> &str {
    &text[..text.floor_char_boundary(LOOKAHEAD_BYTES)]
}

fn environment(text: &str, at: usize) -> Option<Opening> {
    let (name, _) = first_words(&text[at..])
        .strip_prefix(r"\begin{")?
        .split_once('}')?;
    if !ENVIRONMENTS.contains(&name.trim_end_matches('*')) {
        return None;
    }
    let begin = format!(r"\begin{{{name}}}");
    let end = format!(r"\end{{{name}}}");
    Some(match closed(text, at, &begin, &end) {
        Some(span) => Opening::Formula(Formula::new(text, span, 0, true)),
        None => Opening::Unclosed(1),
    })
}

/// From an opening delimiter through its partner, which must come before the next such opening.
fn closed(text: &str, at: usize, open: &str, close: &str) -> Option<Range<usize>> {
    let start = at + open.len();
    let mut openings = text[start..]
        .match_indices(open)
        .map(|(next, _)| start + next);
    // `\\[2pt]` is a line break.
    let next = openings.find(|&next| !text[..next].ends_with('\\'));
    let length = text[start..next.unwrap_or(text.len())].find(close)?;
    Some(at..start + length + close.len())
}

/// `\(` and `\[` are also how Markdown escapes a bracket, as in `\[1\]`.
fn bracket(text: &str, at: usize, close: &str) -> Opening {
    let is_display = close == r"\]";
    let Some(span) = closed(text, at, &text[at..at + 2], close) else {
        let after = first_words(&text[at + 2..]).trim_start();
        let first_word = after.split(' ').next().unwrap_or_default();
        return match starts_like_maths(after) && !first_word.contains([')', ']']) {
            true => Opening::Unclosed(2),
            false => Opening::Text(2),
        };
    };
    let inside = &text[at + 2..span.end - 2];
    let is_maths = !is_display || inside.contains(MATHS_SIGNS) || inside.contains(['+', '\n']);
    match is_maths && !inside.trim().is_empty() {
        true => Opening::Formula(Formula::new(text, span, 2, is_display)),
        false => Opening::Text(2),
    }
}

fn double_dollar(text: &str, at: usize) -> Opening {
    let after = &text[at + 2..];
    // A price class, as in `$, $$ or $$$`.
    if after.starts_with(['$', ',', '.', ';', ')']) {
        return Opening::Text(2 + after.len() - after.trim_start_matches('$').len());
    }
    let Some((inside, rest)) = after.split_once("$$") else {
        let is_meant =
            at == 0 || text[..at].ends_with('\n') || starts_like_maths(after.trim_start());
        return if is_meant {
            Opening::Unclosed(2)
        } else {
            Opening::Text(2)
        };
    };

    // Past an empty line the next dollars open another formula, unless both pairs stand alone.
    let stand_alone = inside.starts_with('\n')
        && inside.ends_with('\n')
        && (rest.is_empty() || rest.starts_with('\n'));
    let has_empty_line = inside.lines().skip(1).any(|line| line.is_empty());
    if inside.trim().is_empty() || (rest.starts_with('$') && !inside.contains(MATHS_SIGNS)) {
        Opening::Text(2)
    } else if has_empty_line && !stand_alone {
        Opening::Unclosed(2)
    } else {
        Opening::Formula(Formula::new(text, at..text.len() - rest.len(), 2, true))
    }
}

fn single_dollar(text: &str, at: usize) -> Opening {
    let before = &text[..at];
    let after = &text[at + 1..];
    let formula = |end, delimiter| Opening::Formula(Formula::new(text, at..end, delimiter, false));

    // GitHub's own notation.
    if let Some((latex, rest)) = after.strip_prefix('`').and_then(|it| it.split_once('`'))
        && rest.starts_with('$')
        && !latex.trim().is_empty()
    {
        return formula(text.len() - rest.len() + 1, 2);
    }

    // `35$` and `($)` are currency, but `10$^2$` is LaTeX.
    let follows_number = before.ends_with(|c: char| c.is_ascii_digit());
    let starts_term = after.starts_with(|c: char| c.is_alphabetic() || MATHS_SIGNS.contains(&c));
    if (follows_number && !starts_term) || after.starts_with([')', ',', ';']) {
        return Opening::Text(1);
    }

    let starts_word = before.is_empty() || before.ends_with([' ', '\n', '(', '*']);
    match closing_dollar(after) {
        Some(length) if is_formula(&after[..length], &after[length + 1..], starts_word) => {
            formula(at + length + 2, 1)
        }
        _ if starts_word && starts_like_maths(after) => Opening::Unclosed(1),
        _ => Opening::Text(1),
    }
}

/// The offset of the next dollar outside braces, if one comes before the paragraph may end.
fn closing_dollar(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut inner_dollars = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'$' if depth <= 0 => return Some(at),
            b'$' if inner_dollars == MOST_INNER_DOLLARS => return None,
            b'$' => inner_dollars += 1,
            b'\n' if may_start_block(&text[at + 1..]) => return None,
            _ => {}
        }
    }
    None
}

fn may_start_block(line: &str) -> bool {
    let line = line.trim_start_matches(' ');
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_item =
        line.starts_with("- ") || line.starts_with("* ") || after_number.starts_with(". ");
    is_item || line.starts_with(['\n', '#', '|'])
}

/// Whether the text between two dollars is a formula, given what follows the second.
fn is_formula(inside: &str, after: &str, starts_word: bool) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    match (
        inside.starts_with(char::is_whitespace),
        inside.ends_with(char::is_whitespace),
    ) {
        // Prices, as in `$5-$10`, but not `$\times$3`.
        (false, false) => !after.starts_with(is_digit) || inside.contains(MATHS_SIGNS),
        // `$ x^2 $`, but not `5 $ or 6 $`.
        (true, true) => {
            let is_maths = inside.contains(MATHS_SIGNS) || inside.trim().chars().count() == 1;
            starts_word && is_maths && !inside.contains('\n')
        }
        _ => false,
    }
}
