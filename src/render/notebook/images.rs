//! Images as HTML that holds their bytes, so that a notebook needs no file of figures.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pulldown_cmark::{Event, Tag};

use super::cell::Cell;
use crate::experiment::Experiment;
use crate::layout;
use crate::render::document::{Document, Part, element, plain_text};
use crate::render::html::escape;

/// In pixels, as on the page.
const LOGO_HEIGHT: usize = 56;

#[derive(Clone, Copy)]
pub struct Images<'a> {
    pub document: &'a Document,
    pub experiment: &'a Experiment,
}

struct Image<'a> {
    media_type: &'a str,
    bytes: &'a [u8],
}

impl Images<'_> {
    /// The cell of a paragraph of images, unless a Markdown cell can show them all.
    pub fn figure(&self, parts: &[Part]) -> Option<Cell> {
        let mut tags = Vec::new();
        let mut descriptions = Vec::new();
        let mut has_svg = false;
        for (at, part) in parts.iter().enumerate() {
            if let Event::Start(Tag::Image { dest_url, .. }) = &part.event {
                let description = plain_text(element(&parts[at..]).0);
                has_svg |= self.is_svg(dest_url);
                tags.extend(self.tag(dest_url, &description));
                descriptions.push(description);
            }
        }

        has_svg.then(|| Cell::Figure {
            html: tags.join(" "),
            description: descriptions.join("\n"),
        })
    }

    /// None for an image that is neither a plot nor a file of the author's.
    pub fn tag(&self, path: &str, description: &str) -> Option<String> {
        let Image { media_type, bytes } = self.find(path)?;
        let address = format!("data:{media_type};base64,{}", STANDARD.encode(bytes));

        // A notebook looks for maths, and for the bars of a table, even within a tag.
        let alt = escape(description).replace('$', "&#36;");
        let alt = alt.replace('\\', "&#92;").replace('|', "&#124;");

        let is_logo = self.experiment.heading.logo.as_deref() == Some(path);
        let height = is_logo.then(|| format!(" height=\"{LOGO_HEIGHT}\""));
        let height = height.unwrap_or_default();
        Some(format!("<img alt=\"{alt}\"{height} src=\"{address}\">"))
    }

    fn is_svg(&self, path: &str) -> bool {
        let image = self.find(path);
        image.is_some_and(|image| image.media_type == layout::SVG)
    }

    fn find(&self, path: &str) -> Option<Image<'_>> {
        if let Some(svg) = self.document.figures.get(path) {
            return Some(Image {
                media_type: layout::SVG,
                bytes: svg.as_bytes(),
            });
        }
        self.experiment.images.get(path).map(|image| Image {
            media_type: image.media_type,
            bytes: &image.bytes,
        })
    }
}
