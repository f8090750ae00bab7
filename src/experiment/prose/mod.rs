//! The author's Markdown and templates.

mod images;
mod position;
mod svg;

use pulldown_cmark::Options;

pub use self::images::Images;
use super::file::Leaf;
use super::reader::Reader;
use crate::diagnostic::Spanned;
use crate::limits;
use crate::project::{File, is_catalogue};

/// The one Markdown dialect: GitHub's, with maths.
pub const MARKDOWN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);

/// A line of more words that ends in `.md` is a sentence, unless there is such a file.
const MOST_WORDS_IN_A_NAME: usize = 4;
/// How the names of templates end.
const TEMPLATE_ENDINGS: [&str; 5] = [".md", ".html", ".css", ".txt", "words.yaml"];

impl Reader<'_> {
    /// Markdown as given, or from the .md file that is given in its place.
    pub fn prose(&mut self, given: Option<&Spanned>, images: &mut Images) -> Option<Spanned> {
        let given = given?;
        let name = given.text.trim();
        let words = name.split(' ').count();

        if name.to_lowercase().ends_with(".md") && !name.contains('\n') {
            if words == 1 || self.project.has(name) {
                return self.text_file(&with_text(given, name.into()), images);
            }
            if words <= MOST_WORDS_IN_A_NAME {
                return self.refuse(
                    &given.place,
                    format!("there is no file `{name}`"),
                    "check the path, which starts from the experiment's folder; if this is a sentence, end it with a full stop",
                );
            }
        }
        self.images_in(given, "", images);
        Some(given.clone())
    }

    /// Each template in a folder, with its name.
    pub fn templates(
        &mut self,
        folder: &Option<Leaf<String>>,
        images: &mut Images,
    ) -> Option<Vec<(String, Spanned)>> {
        let folder = self.optional(folder)?;
        let names = self.errors.keep(self.project.list(folder))?;

        let is_misnamed = |name: &&String| name.starts_with("words.") && name.ends_with(".yml");
        if let Some(name) = names.iter().find(is_misnamed) {
            let problem = format!("`{}/{name}` would not be read", folder.text);
            let remedy = format!("rename it to `{}`", name.replace(".yml", ".yaml"));
            return self.refuse(&folder.place, problem, remedy);
        }

        let mut templates = Vec::new();
        for name in names.into_iter().filter(|name| is_template(name)) {
            let path = with_text(folder, format!("{}/{name}", folder.text));
            templates.extend(self.text_file(&path, images).map(|text| (name, text)));
        }
        Some(templates)
    }

    fn text_file(&mut self, path: &Spanned, images: &mut Images) -> Option<Spanned> {
        let file = self.project.read(path, limits::TEXT_BYTES);
        let source = self.errors.keep(file.and_then(File::into_source))?;
        let text = Spanned {
            text: source.text.replace("\r\n", "\n").replace('\r', "\n"),
            place: source.at(0..source.text.len()),
        };

        if path.text.to_lowercase().ends_with(".md") {
            let folder = path.text.trim_end_matches(|c| c != '/' && c != '\\');
            self.images_in(&text, folder, images);
        }
        Some(text)
    }
}

fn with_text(given: &Spanned, text: String) -> Spanned {
    let place = given.place.clone();
    Spanned { text, place }
}

/// A README is about the templates, and may quote them in ways that Tera refuses.
fn is_template(name: &str) -> bool {
    let is_readme = name.to_lowercase().starts_with("readme.");
    let has_ending = TEMPLATE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    is_catalogue(name) || (has_ending && !is_readme)
}
