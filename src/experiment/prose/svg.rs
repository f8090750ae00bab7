//! Whether an SVG is safe to copy. Within a page it runs no script, but its copy in `figures` can
//! be opened by itself.

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::names;

const ACTIVE_ELEMENTS: [&str; 4] = ["script", "iframe", "embed", "object"];
/// Where Illustrator uses entities of its own. These run nothing, whatever the entity holds.
const PASSIVE_ATTRIBUTES: [&str; 3] = ["xmlns", "style", "requiredExtensions"];

/// The document type is not read, so nothing that it declares may put anything into the picture.
pub fn is_inert(bytes: &[u8]) -> bool {
    let Ok(text) = std::str::from_utf8(bytes) else {
        return false;
    };
    let mut reader = Reader::from_str(text);
    let mut is_svg = None;
    loop {
        let is_harmless = match reader.read_event() {
            Ok(Event::Eof) => return is_svg == Some(true) && !text.contains("<!ATTLIST"),
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                is_svg.get_or_insert(tag.local_name().as_ref() == "svg");
                is_inert_tag(&tag)
            }
            Ok(Event::GeneralRef(entity)) => {
                entity.is_char_ref() || escape::resolve_xml_entity(&entity).is_some()
            }
            Ok(Event::PI(_)) | Err(_) => false,
            Ok(_) => true,
        };
        if !is_harmless {
            return false;
        }
    }
}

fn is_inert_tag(tag: &BytesStart) -> bool {
    let mut attributes = tag.attributes();
    !ACTIVE_ELEMENTS.contains(&tag.local_name().as_ref())
        && attributes.all(|attribute| attribute.is_ok_and(|it| is_inert_attribute(&it)))
}

fn is_inert_attribute(attribute: &Attribute) -> bool {
    if attribute.key.local_name().as_ref().starts_with("on") {
        return false;
    }
    match attribute.normalized_value(XmlVersion::Implicit1_0) {
        Ok(value) => !names::letters(&value).contains("javascript"),
        Err(_) => {
            let prefix = attribute.key.as_ref().split(':').next().unwrap_or_default();
            PASSIVE_ATTRIBUTES.contains(&prefix)
        }
    }
}
