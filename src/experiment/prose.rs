//! The author's Markdown and templates, and the images that they show.

use std::collections::BTreeMap;
use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::file::Leaf;
use super::reader::Reader;
use crate::diagnostic::Spanned;
use crate::limits;
use crate::project::File;

/// The one Markdown dialect: GitHub's, with maths.
pub const MARKDOWN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);

/// Each image's media type and content, by its path in the output.
pub type Images = BTreeMap<String, (&'static str, Arc<Vec<u8>>)>;

impl Reader<'_> {
    /// Markdown as given, or from the .md file that is given in its place.
    pub fn prose(&mut self, given: Option<&Spanned>, images: &mut Images) -> Option<Spanned> {
        let given = given?;
        let name = given.text.trim();
        let is_path = name.to_lowercase().ends_with(".md")
            && !name.contains('\n')
            && (!name.contains(' ') || self.project.has(name));
        if is_path {
            self.text_file(
                &Spanned {
                    text: name.into(),
                    ..given.clone()
                },
                images,
            )
        } else {
            Some(self.with_images(given.clone(), "", images))
        }
    }

    pub fn templates(
        &mut self,
        folder: &Option<Leaf<String>>,
        images: &mut Images,
    ) -> Option<Vec<(String, Spanned)>> {
        let folder = self.optional(folder)?;
        let is_template = |name: &String| {
            [".md", ".html", ".css", "words.yaml", ".txt"]
                .iter()
                .any(|ending| name.ends_with(ending))
        };
        let names = self.errors.keep(self.project.list(folder))?;
        let read = |name: String| {
            self.text_file(
                &Spanned {
                    text: format!("{}/{name}", folder.text),
                    ..folder.clone()
                },
                images,
            )
            .map(|text| (name, text))
        };
        Some(
            names
                .into_iter()
                .filter(is_template)
                .filter_map(read)
                .collect(),
        )
    }

    fn text_file(&mut self, path: &Spanned, images: &mut Images) -> Option<Spanned> {
        let source = self.errors.keep(
            self.project
                .read(path, limits::TEXT_BYTES)
                .and_then(File::into_source),
        )?;
        let text = Spanned {
            text: source.text.replace("\r\n", "\n").replace('\r', "\n"),
            place: source.at(0..source.text.len()),
        };
        let folder = &path.text[..path.text.rfind(['/', '\\']).map_or(0, |at| at + 1)];
        Some(if path.text.to_lowercase().ends_with(".md") {
            self.with_images(text, folder, images)
        } else {
            text
        })
    }

    /// Reads the images that a text shows, and points it at their copies in the output.
    fn with_images(&mut self, mut prose: Spanned, folder: &str, images: &mut Images) -> Spanned {
        let shown = |event| {
            if let Event::Start(Tag::Image { dest_url, .. }) = event {
                Some(dest_url.into_string())
            } else {
                None
            }
        };
        let mut addresses: Vec<String> = Parser::new_ext(&prose.text, MARKDOWN)
            .filter_map(shown)
            .filter(|address| !address.contains("{{"))
            .collect();
        addresses.sort();
        addresses.dedup();
        for address in addresses {
            let place = prose.place.find(&address);
            let copy = if address.contains(':') || address.starts_with("//") {
                self.refuse(
                    &place,
                    "a page must work offline, so it cannot show an image from an address",
                    "save the image beside the experiment, and give its path",
                )
            } else {
                self.image(
                    &Spanned {
                        text: format!("{folder}{}", address.replace("%20", " ")),
                        place,
                    },
                    images,
                )
            };
            for opening in ["](", "](<", "]: ", "]: <"]
                .into_iter()
                .filter(|_| copy.is_some())
            {
                prose.text = prose.text.replace(
                    &format!("{opening}{address}"),
                    &format!("{opening}{}", copy.as_deref().unwrap_or_default()),
                );
            }
        }
        prose
    }

    /// Reads an image and returns its path in the output.
    pub fn image(&mut self, path: &Spanned, images: &mut Images) -> Option<String> {
        let bytes = self
            .errors
            .keep(self.project.read(path, limits::IMAGE_BYTES))?
            .bytes;
        let (extension, media_type) = match &bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => ("png", "image/png"),
            [0xFF, 0xD8, 0xFF, ..] => ("jpg", "image/jpeg"),
            [b'G', b'I', b'F', b'8', ..] => ("gif", "image/gif"),
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'E',
                b'B',
                b'P',
                ..,
            ] => ("webp", "image/webp"),
            _ if is_inert_svg(&bytes) => ("svg", "image/svg+xml"),
            _ => {
                return self.refuse(
                    &path.place,
                    format!(
                        "`{}` is not an image that a page can safely hold",
                        path.text
                    ),
                    "use PNG, JPEG, GIF, WebP, or SVG without scripts",
                );
            }
        };
        // An SVG is text, whose line ends depend on the checkout.
        let bytes = if extension == "svg" {
            String::from_utf8_lossy(&bytes)
                .replace("\r\n", "\n")
                .into_bytes()
        } else {
            bytes
        };
        let copy = format!(
            "figures/image-{:08x}.{extension}",
            xxhash_rust::xxh3::xxh3_64(&bytes) as u32
        );
        images.insert(copy.clone(), (media_type, Arc::new(bytes)));
        Some(copy)
    }
}

/// Within a page an SVG image runs no script, but its copy in `figures` can be opened by itself.
fn is_inert_svg(bytes: &[u8]) -> bool {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: 1_000_000,
        ..Default::default()
    };
    let text = std::str::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains("<!ATTLIST"));
    let Some(svg) =
        text.and_then(|text| roxmltree::Document::parse_with_options(text, options).ok())
    else {
        return false;
    };
    let runs = |node: roxmltree::Node| {
        let is_handler = |attribute: roxmltree::Attribute| {
            attribute.name().starts_with("on")
                || crate::names::letters(attribute.value()).contains("javascript")
        };
        node.is_pi()
            || ["script", "iframe", "embed", "object"].contains(&node.tag_name().name())
            || node.attributes().any(is_handler)
    };
    svg.root_element().has_tag_name("svg") && !svg.descendants().any(runs)
}
