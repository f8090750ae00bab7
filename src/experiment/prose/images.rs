//! The images that the author's texts show.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::MARKDOWN;
use crate::diagnostic::{Place, Spanned};
use crate::experiment::reader::Reader;
use crate::layout::{self, Output};
use crate::limits;

/// By the path of their copies in the output.
pub type Images = BTreeMap<String, Image>;

pub struct Image {
    pub media_type: &'static str,
    pub bytes: Arc<Vec<u8>>,
    pub mentions: Vec<Mention>,
}

/// The part of a text that gives an image's address, and what points at the copy instead.
pub struct Mention {
    /// Where the whole text stands.
    text: Place,
    pub span: Range<usize>,
    pub replacement: String,
}

impl Mention {
    pub fn is_in(&self, text: &Spanned) -> bool {
        self.text.span == text.place.span && self.text.source.name == text.place.source.name
    }
}

/// An image as Markdown shows it.
struct ImageLink {
    address: String,
    title: String,
    /// From the bracket that closes its description.
    ending: Range<usize>,
}

impl Reader<'_> {
    /// Reads the images that a text shows. Their paths start from `folder`.
    pub(super) fn images_in(&mut self, text: &Spanned, folder: &str, images: &mut Images) {
        let mut copies: BTreeMap<String, Option<String>> = BTreeMap::new();
        // A template computes the address of a plot.
        for link in image_links(&text.text)
            .into_iter()
            .filter(|it| !it.address.contains("{{"))
        {
            if self.errors.is_full() {
                return;
            }
            let copy = copies.entry(link.address.clone()).or_insert_with(|| {
                let place = text.place_of(link.ending.clone()).find(&link.address);
                self.linked_image(&link.address, folder, place, images)
            });
            let Some(copy) = copy else { continue };

            let title = match link.title.as_str() {
                "" => String::new(),
                title => format!(" \"{}\"", title.replace('"', "&quot;")),
            };
            let image = images.get_mut(copy).expect("it has been read");
            image.mentions.push(Mention {
                text: text.place.clone(),
                span: link.ending,
                replacement: format!("]({copy}{title})"),
            });
        }
    }

    fn linked_image(
        &mut self,
        address: &str,
        folder: &str,
        place: Place,
        images: &mut Images,
    ) -> Option<String> {
        if address.contains(':') || address.starts_with("//") {
            return self.refuse(
                &place,
                "a page must work offline, so it cannot show an image from an address",
                "save the image beside the experiment, and give its path",
            );
        }
        let text = format!("{folder}{}", address.replace("%20", " "));
        self.image(&Spanned { text, place }, images)
    }

    /// Reads an image and returns its path in the output.
    pub fn image(&mut self, path: &Spanned, images: &mut Images) -> Option<String> {
        let file = self.project.read(path, limits::IMAGE_BYTES);
        let mut bytes = self.errors.keep(file)?.bytes;
        let Some(format) = format_of(&bytes) else {
            return self.refuse(
                &path.place,
                format!(
                    "`{}` is not an image that a page can safely hold",
                    path.text
                ),
                "use PNG, JPEG, GIF, WebP, or SVG without scripts",
            );
        };
        // An SVG is text, whose line ends depend on the checkout.
        if format.media_type == layout::SVG {
            bytes = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").into();
        }

        let hash = xxhash_rust::xxh3::xxh3_64(&bytes) as u32;
        let copy = format.named(&format!("image-{hash:08x}"));
        images.entry(copy.clone()).or_insert(Image {
            media_type: format.media_type,
            bytes: Arc::new(bytes),
            mentions: Vec::new(),
        });
        Some(copy)
    }
}

fn image_links(markdown: &str) -> Vec<ImageLink> {
    let mut found = Vec::new();
    let mut open = Vec::new();
    let mut parsed_to = 0;
    for (event, span) in Parser::new_ext(markdown, MARKDOWN).into_offset_iter() {
        match event {
            Event::Start(Tag::Image {
                dest_url, title, ..
            }) => {
                open.push((dest_url, title));
                parsed_to = span.start + "![".len();
                continue;
            }
            Event::End(TagEnd::Image) => {
                let (address, title) = open.pop().expect("what ends has started");
                found.push(ImageLink {
                    address: address.into_string(),
                    title: title.into_string(),
                    ending: parsed_to..span.end,
                });
            }
            _ => {}
        }
        parsed_to = span.end;
    }
    found
}

/// The set of files that an image's copy joins, by its content.
fn format_of(bytes: &[u8]) -> Option<Output> {
    if bytes.starts_with(b"\x89PNG") {
        Some(layout::REPORT_PNG)
    } else if bytes.starts_with(b"\xFF\xD8\xFF") {
        Some(layout::REPORT_JPEG)
    } else if bytes.starts_with(b"GIF8") {
        Some(layout::REPORT_GIF)
    } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") {
        Some(layout::REPORT_WEBP)
    } else {
        super::svg::is_inert(bytes).then_some(layout::REPORT_FIGURE)
    }
}
