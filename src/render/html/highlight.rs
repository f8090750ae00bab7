//! Colouring Python. A general highlighter takes longer to load its grammar than a whole lab to build.

use super::escape;

const KEYWORDS: [&str; 28] = [
    "and", "as", "assert", "break", "class", "continue", "def", "elif", "else", "except", "False",
    "for", "from", "if", "import", "in", "is", "lambda", "None", "not", "or", "pass", "return",
    "True", "try", "while", "with", "yield",
];

struct Token<'a> {
    text: &'a str,
    /// Its class in the style sheet, if it is coloured.
    class: Option<&'static str>,
}

pub fn python(mut code: &str) -> String {
    let mut html = String::new();
    let mut last_word = "";
    while let Some(token) = next_token(code, last_word) {
        let text = escape(token.text);
        match token.class {
            Some(class) => html += &format!("<span class=\"{class}\">{text}</span>"),
            None => html += &text,
        }
        if token.text != " " {
            last_word = token.text;
        }
        code = &code[token.text.len()..];
    }
    html
}

fn next_token<'a>(code: &'a str, last_word: &str) -> Option<Token<'a>> {
    let first = code.chars().next()?;
    let token = |length, class| Token {
        text: &code[..length],
        class,
    };
    Some(match first {
        '#' => token(code.find('\n').unwrap_or(code.len()), Some("comment")),
        '"' | '\'' => token(string_length(code), Some("string")),
        '0'..='9' => token(number_length(code), Some("number")),
        _ if first.is_alphabetic() || first == '_' => word(code, last_word),
        _ => token(first.len_utf8(), None),
    })
}

fn word<'a>(code: &'a str, last_word: &str) -> Token<'a> {
    let end = code.find(|c: char| !c.is_alphanumeric() && c != '_');
    let text = &code[..end.unwrap_or(code.len())];
    let class = if KEYWORDS.contains(&text) {
        Some("keyword")
    } else {
        (last_word == "def").then_some("function")
    };
    Token { text, class }
}

fn number_length(code: &str) -> usize {
    let end = code.char_indices().find(|&(at, c)| {
        let is_sign_of_exponent = "+-".contains(c) && code[..at].ends_with('e');
        !c.is_ascii_alphanumeric() && c != '.' && !is_sign_of_exponent
    });
    end.map_or(code.len(), |(at, _)| at)
}

fn string_length(code: &str) -> usize {
    let quote = if code.starts_with("\"\"\"") || code.starts_with("'''") {
        &code[..3]
    } else {
        &code[..1]
    };
    let mut chars = code.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if code[at..].starts_with(quote) {
            return at + quote.len();
        } else if c == '\n' && quote.len() == 1 {
            return at;
        }
    }
    code.len()
}
