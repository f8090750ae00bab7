//! A document as one self-contained page: a body within a shell, which is the HTML that `page.html`
//! puts around it.

mod active;
mod blocks;
mod body;
mod highlight;
mod wrap;

use std::borrow::Cow;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use tera::Context;

use self::active::ActiveContent;
pub use self::body::Body;
use super::document::comments::comment_end;
use super::template::Templates;
use crate::diagnostic::Result;
use crate::experiment::{Experiment, Images};
use crate::report::Audience;

/// Whatever a page holds, the browser runs no script and makes no request for it.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";

/// What MathML needs, whatever the style sheet: a font with a MATH table, without which browsers
/// misplace radicals and sums, and the rules that math-core asks of a page. Those even out the
/// cells of arrays, and draw what only Firefox draws by itself, such as `\cancel`.
static MATHS_STYLE: LazyLock<String> = LazyLock::new(|| {
    let font = BASE64_STANDARD.encode(include_bytes!("../../../assets/maths.woff2"));
    let source = format!("url(data:font/woff2;base64,{font})");
    let rules = include_str!("maths.css");
    format!("@font-face {{ font-family: \"Lab Maths\"; src: {source}; }}\n{rules}")
});

/// The placeholders in the shell that each page fills.
const SLOTS: [&str; 4] = ["title", "style", "contents", "body"];
/// Stands on either side of a slot's name. No text file holds it.
const SLOT_EDGE: char = '\0';
/// A shell that printed the body over and over would multiply the size of every page.
const MOST_REPEATS: usize = 4;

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
        let heading = &experiment.heading;
        let mut context = Context::new();
        for (name, text) in [
            ("course", &heading.course),
            ("number", &heading.number),
            ("author", &heading.author),
            ("date", &heading.date),
        ] {
            context.insert(name, &text.as_deref().map(escape));
        }
        context.insert("audience", &audience);

        let style = templates.render("style.css", &context)?;
        refuse_active(&style, "style.css", templates, experiment)?;

        for slot in SLOTS {
            context.insert(slot, &format!("{SLOT_EDGE}{slot}{SLOT_EDGE}"));
        }
        let shell = without_comments(&templates.render("page.html", &context)?);
        refuse_active(&shell, "page.html", templates, experiment)?;
        refuse_repeats(&shell, templates)?;

        let language = escape(templates.words.get("language"));
        let opening = format!(
            "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n"
        );
        Ok(Self {
            html: opening + &shell,
            style: style.replace("</", "<\\/"),
            images: &experiment.images,
        })
    }

    pub fn page(&self, body: &Body) -> String {
        let embedded = Embedded::new(&body.html, self.images);
        let maths_style = if body.has_maths {
            MATHS_STYLE.as_str()
        } else {
            ""
        };

        let mut parts: Vec<&str> = Vec::new();
        for part in self.html.split(SLOT_EDGE) {
            match part {
                "title" => parts.push(&body.title),
                "contents" => parts.push(&body.contents),
                "body" => parts.push(&embedded.html),
                "style" => parts.extend([maths_style, &self.style, &embedded.style]),
                _ => parts.push(part),
            }
        }
        parts.concat()
    }
}

/// A body that holds its images rather than their paths.
struct Embedded<'a> {
    html: Cow<'a, str>,
    /// The images that it shows more than once: a logo on 300 sheets is stored once.
    style: String,
}

impl<'a> Embedded<'a> {
    fn new(html: &'a str, images: &Images) -> Self {
        let mut html = Cow::from(html);
        let mut style = String::new();
        for (number, (path, image)) in images.iter().enumerate() {
            let tag = format!("<img src=\"{path}\"");
            let uses = html.matches(&tag).count();
            if uses == 0 {
                continue;
            }

            let content = BASE64_STANDARD.encode(&image.bytes[..]);
            let address = format!("data:{};base64,{content}", image.media_type);
            let new_tag = if uses == 1 {
                format!("<img src=\"{address}\"")
            } else {
                style += &format!(".image-{number} {{ content: url({address}); }}\n");
                format!("<img class=\"image-{number}\"")
            };
            html = html.replace(&tag, &new_tag).into();
        }
        Self { html, style }
    }
}

/// A comment may hold what students are not to see.
fn without_comments(mut html: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = html.find("<!--") {
        kept += &html[..start];
        html = &html[comment_end(html, start)..];
    }
    kept + html
}

/// `rendered` is what the template `name` gave.
fn refuse_active(
    rendered: &str,
    name: &str,
    templates: &Templates,
    experiment: &Experiment,
) -> Result<()> {
    let Some(active) = ActiveContent::find(rendered) else {
        return Ok(());
    };
    // To point at it, search the author's templates of this file type, since one may include another.
    let extension = name.rsplit('.').next().unwrap_or_default();
    let files = experiment.templates.iter();
    let mut files = files.filter(|(name, _)| name.ends_with(extension));
    let typed = files.find_map(|(_, file)| {
        let active = ActiveContent::find(&file.text)?;
        Some(active.error(&file.place_of(active.span.clone())))
    });
    Err(typed
        .unwrap_or_else(|| active.error(&templates.place(name)))
        .into())
}

fn refuse_repeats(shell: &str, templates: &Templates) -> Result<()> {
    let repeats = |slot: &&str| shell.split(SLOT_EDGE).filter(|part| part == slot).count();
    if SLOTS
        .iter()
        .map(repeats)
        .all(|repeats| repeats <= MOST_REPEATS)
    {
        return Ok(());
    }
    let problem = format!("`page.html` repeats a part of the page more than {MOST_REPEATS} times");
    Err(templates
        .place("page.html")
        .error(problem, "print each part once")
        .into())
}
