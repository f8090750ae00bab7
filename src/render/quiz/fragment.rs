//! A document as HTML within a site's own page, which has none of our styles.

use base64::prelude::{BASE64_STANDARD, Engine};
use xxhash_rust::xxh3::xxh3_64;

use super::xml;
use crate::artifacts::Content;
use crate::experiment::Experiment;
use crate::layout::Output;
use crate::render::document::Document;
use crate::render::edit::{Edit, Edited};
use crate::render::html::Body;
use crate::report::DataFiles;

/// Stands for the folder of the attachments, which each site names in its own way. No text holds it.
const FOLDER: char = '\0';

/// What the style sheet does on our own pages. Cells get no style, since Canvas limits a question's length.
const STYLES: [(&str, &str); 6] = [
    (
        "<table>",
        "<table border=\"1\" cellpadding=\"5\" style=\"border-collapse: collapse; border-color: #ccc; margin-bottom: 1em\">",
    ),
    (
        "<tr class=\"marked\">",
        "<tr style=\"background: #e9f3fb\">",
    ),
    ("<div class=\"table\">", "<div style=\"overflow-x: auto\">"),
    (
        "<span class=\"formula\">",
        "<span style=\"display: block; margin: 0.5em 0\">",
    ),
    // Without a maths font, a browser misplaces radicals. Each system has one of these.
    (
        "<math",
        "<math style=\"font-family: Cambria Math, STIX Two Math, Noto Sans Math, DejaVu Math TeX Gyre, math\"",
    ),
    ("<img ", "<img style=\"max-width: 100%; background: #fff\" "),
];

#[derive(Clone, Default)]
pub struct Fragment {
    html: String,
    pub attachments: Vec<Attachment>,
}

/// A figure, an image or a data file.
#[derive(Clone)]
pub struct Attachment {
    /// Files of one name are the same file.
    pub name: String,
    content: Content,
}

impl Attachment {
    /// Named by its content, since each variant has figures of its own under the same paths.
    fn image(path: &str, content: Content) -> Self {
        let extension = path.rsplit('.').next().unwrap_or_default();
        let name = format!("{:016x}.{extension}", xxh3_64((*content).as_ref()));
        Self { name, content }
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.content).as_ref()
    }
}

impl Fragment {
    pub fn new(document: Document, experiment: &Experiment, files: &DataFiles) -> Self {
        let mut fragment = Self {
            html: xml::inert(Body::with_linked_figures(&document, experiment).html.trim()),
            attachments: Vec::new(),
        };

        for (path, svg) in document.figures {
            fragment.attach("<img src", &path, Attachment::image(&path, svg));
        }
        for (path, image) in &experiment.images {
            if document.paths.contains(path) {
                let image = Attachment::image(path, image.bytes.clone());
                fragment.attach("<img src", path, image);
            }
        }
        for (name, text) in &files.files {
            if document.paths.contains(name) {
                let file = Attachment {
                    name: name.clone(),
                    content: text.clone(),
                };
                fragment.attach("<a href", name, file);
            }
        }

        fragment.html = styled(&fragment.html);
        fragment
    }

    /// `opening` is the tag and the attribute that refer to `path`.
    fn attach(&mut self, opening: &str, path: &str, attachment: Attachment) {
        let old = format!("{opening}=\"{path}\"");
        let new = format!("{opening}=\"{FOLDER}{}\"", attachment.name);
        self.html = self.html.replace(&old, &new);
        self.attachments.push(attachment);
    }

    /// With the attachments under `folder`, which ends in a slash.
    pub fn html(&self, folder: &str) -> String {
        self.html.replace(FOLDER, folder)
    }

    /// With its images inside it, for a place that can have no attachments.
    pub fn embedded(&self) -> String {
        let embed = |html: String, file: &Attachment| {
            let output = Output::at(&format!("figures/{}", file.name));
            let media_type = output.map_or("text/csv", |output| output.media_type);
            let content = BASE64_STANDARD.encode(file.bytes());
            let link = format!("{FOLDER}{}", file.name);
            html.replace(&link, &format!("data:{media_type};base64,{content}"))
        };
        self.attachments.iter().fold(self.html.clone(), embed)
    }

    /// The same without a paragraph around it, if it is only one.
    pub fn inline(mut self) -> Self {
        let inside = self.html.strip_prefix("<p>");
        let inside = inside.and_then(|rest| rest.strip_suffix("</p>"));
        if let Some(inside) = inside.filter(|inside| !inside.contains("<p>")) {
            self.html = inside.to_owned();
        }
        self
    }

    /// In bytes, with its attachments.
    pub fn size(&self) -> usize {
        let attached = self.attachments.iter().map(|file| file.bytes().len());
        self.html.len() + attached.sum::<usize>()
    }
}

/// HTML with the [`STYLES`] in its tags.
fn styled(html: &str) -> String {
    let mut edits = Vec::new();
    for start in memchr::memchr_iter(b'<', html.as_bytes()) {
        let style = STYLES
            .iter()
            .find(|(plain, _)| html[start..].starts_with(plain));
        edits.extend(
            style.map(|&(plain, styled)| Edit::replace(start..start + plain.len(), styled)),
        );
    }
    Edited::new(html, edits).text
}

/// The attachments of some fragments, each once and in the order of their names.
pub fn attachments<'a>(fragments: impl IntoIterator<Item = &'a Fragment>) -> Vec<&'a Attachment> {
    let all = fragments.into_iter().flat_map(|it| &it.attachments);
    let mut files = Vec::from_iter(all);
    files.sort_by_key(|file| &file.name);
    files.dedup_by_key(|file| &file.name);
    files
}

/// A text as HTML that stays text.
pub fn text(text: &str) -> String {
    xml::inert(&crate::render::html::escape(text))
}
