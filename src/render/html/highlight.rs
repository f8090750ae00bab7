//! Colouring Python. A general highlighter takes longer to load its grammar than a whole lab to build.

use super::escape;

const KEYWORDS: [&str; 28] = [
    "and", "as", "assert", "break", "class", "continue", "def", "elif", "else", "except", "False",
    "for", "from", "if", "import", "in", "is", "lambda", "None", "not", "or", "pass", "return",
    "True", "try", "while", "with", "yield",
];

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

pub fn python(mut code: &str) -> String {
    let (mut html, mut defining) = (String::new(), false);
    while let Some(first) = code.chars().next() {
        let run = |goes_on: &dyn Fn(usize, char) -> bool| {
            code.char_indices()
                .find(|&(at, c)| !goes_on(at, c))
                .map_or(code.len(), |(at, _)| at)
        };
        let (length, class) = match first {
            '#' => (run(&|_, c| c != '\n'), "comment"),
            '"' | '\'' => (string_length(code), "string"),
            '0'..='9' => (
                run(&|at, c| {
                    c.is_ascii_alphanumeric()
                        || c == '.'
                        || ("+-".contains(c) && code[..at].ends_with('e'))
                }),
                "number",
            ),
            _ if first.is_alphabetic() || first == '_' => {
                let word = &code[..run(&|_, c| c.is_alphanumeric() || c == '_')];
                let class = if KEYWORDS.contains(&word) {
                    "keyword"
                } else if defining {
                    "function"
                } else {
                    ""
                };
                defining = word == "def";
                (word.len(), class)
            }
            _ => (first.len_utf8(), ""),
        };
        let token = escape(&code[..length]);
        html += &if class.is_empty() {
            token
        } else {
            format!("<span class=\"{class}\">{token}</span>")
        };
        code = &code[length..];
    }
    html
}
