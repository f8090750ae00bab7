//! One self-contained page: a body in the shell of `page.html`.

mod body;
mod highlight;
mod maths;

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use tera::Context;

pub use self::body::Body;
pub use self::maths::BadMaths;
use super::template::Templates;
use crate::diagnostic::Result;
use crate::experiment::{Experiment, Heading, Images};
use crate::report::Audience;

/// Whatever a page holds, the browser runs no script and makes no request for it.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";

/// Without a font that has a MATH table, browsers misplace radicals and sums.
static MATHS_FONT: LazyLock<String> = LazyLock::new(|| {
    let font = BASE64_STANDARD.encode(include_bytes!("../../../assets/maths.woff2"));
    format!(
        "@font-face {{ font-family: \"Lab Maths\"; src: url(data:font/woff2;base64,{font}); }}\n"
    )
});

/// Marks the places in the shell that each page fills. No text file holds it.
const SLOT: char = '\0';

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The first thing in an author's shell or style sheet that could run or load something.
fn active_content(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let listed = [
        "<script",
        "<iframe",
        "<object",
        "<embed",
        "<link",
        "http-equiv",
        "javascript:",
    ]
    .into_iter()
    .find(|word| text.contains(word));
    let handlers = text
        .match_indices("on")
        .filter(|(at, _)| text[..*at].ends_with(|c: char| c.is_whitespace() || "/\"'".contains(c)));
    let mut handlers = handlers.map(|(at, _)| {
        text[at..].split_at(
            text[at..]
                .find(|c: char| !c.is_ascii_alphabetic())
                .unwrap_or(0),
        )
    });
    listed
        .or_else(|| {
            handlers
                .find(|(_, after)| after.trim_start().starts_with('='))
                .map(|(name, _)| name)
        })
        .map(str::to_owned)
}

/// All that one audience's pages share.
pub struct Shell<'a> {
    html: String,
    style: String,
    images: &'a Images,
}

impl<'a> Shell<'a> {
    pub fn new(
        templates: &Templates,
        audience: Audience,
        experiment: &'a Experiment,
    ) -> Result<Self> {
        let (
            mut context,
            Heading {
                course,
                number,
                author,
                date,
                ..
            },
        ) = (Context::new(), &experiment.heading);
        for (name, text) in [
            ("course", course),
            ("number", number),
            ("author", author),
            ("date", date),
        ] {
            context.insert(name, &text.as_deref().map(escape));
        }
        context.insert("audience", &audience);
        let style = templates.render("style.css", &context)?;
        for slot in ["title", "style", "contents", "body"] {
            context.insert(slot, &format!("{SLOT}{slot}{SLOT}"));
        }
        let shell = templates.render("page.html", &context)?;
        if let Some(word) = active_content(&shell).or_else(|| active_content(&style)) {
            return Err(templates
                .locate(&[&word])
                .error(
                    format!("a page cannot hold `{word}`"),
                    "remove it: pages run no script and load nothing",
                )
                .into());
        }
        let language = escape(templates.words.get("language"));
        let opening = format!(
            "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n"
        );
        if ["title", "style", "contents", "body"]
            .iter()
            .any(|slot| shell.matches(&format!("{SLOT}{slot}")).count() > 4)
        {
            return Err(templates
                .locate(&["body"])
                .error(
                    "`page.html` repeats a part of the page more than four times",
                    "print each part once",
                )
                .into());
        }
        Ok(Self {
            html: opening + &shell,
            style: style.replace("</", "<\\/"),
            images: &experiment.images,
        })
    }

    pub fn page(&self, body: &Body) -> String {
        let (mut html, mut image_style) = (std::borrow::Cow::from(&body.html), String::new());
        for (number, (path, (media_type, bytes))) in self.images.iter().enumerate() {
            let (tag, address) = (format!("<img src=\"{path}\""), || {
                format!(
                    "data:{media_type};base64,{}",
                    BASE64_STANDARD.encode(&bytes[..])
                )
            });
            match html.matches(&tag).count() {
                0 => {}
                1 => {
                    html = html
                        .replace(&tag, &format!("<img src=\"{}\"", address()))
                        .into()
                }
                // A logo on 300 sheets is stored once.
                _ => {
                    html = html
                        .replace(&tag, &format!("<img class=\"image-{number}\""))
                        .into();
                    image_style += &format!(".image-{number} {{ content: url({}); }}\n", address());
                }
            }
        }
        let mut parts: Vec<&str> = Vec::new();
        for part in self.html.split(SLOT) {
            match part {
                "title" => parts.push(&body.title),
                "contents" => parts.push(&body.contents),
                "body" => parts.push(&html),
                "style" => parts.extend([
                    self.style.as_str(),
                    &image_style,
                    if body.has_maths { &MATHS_FONT } else { "" },
                ]),
                _ => parts.push(part),
            }
        }
        parts.concat()
    }
}
