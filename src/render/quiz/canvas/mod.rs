//! A QTI 1.2 package in the dialect of Canvas. No question there mixes kinds of answers, so each
//! numbered question is an item, and a personal task's are groups from which Canvas picks one.

mod item;

use std::io::{Cursor, Write};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use self::item::Item;
use super::fragment::{self, Attachment};
use super::{Bank, Quiz, Variant, xml};
use crate::diagnostic::{Error, Result};

/// The package's folder of attachments.
const FILES: &str = "files/";
const ASSESSMENT: &str = "quiz.xml";
/// Canvas puts an apology in place of a text of over 16,384 characters, counted once it has added
/// quotes to attributes and lengthened the links.
const LONGEST_TEXT: usize = 14_000;

pub fn package(quiz: &Quiz) -> Result<Vec<u8>> {
    let id = identifier(quiz);
    let assessment = assessment(quiz, &id)?;

    let variants = quiz.banks.iter().flat_map(|bank| &bank.variants);
    let files = fragment::attachments(variants.flat_map(Variant::fragments));

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    add(&mut zip, "imsmanifest.xml", [manifest(&id, &files)]);
    add(&mut zip, ASSESSMENT, assessment);
    for file in files {
        add(&mut zip, &format!("{FILES}{}", file.name), [file.bytes()]);
    }
    Ok(zip.finish().expect("memory can be written").into_inner())
}

/// Without compression, dates or the system's name, so that every machine writes the same bytes.
fn add(
    zip: &mut ZipWriter<Cursor<Vec<u8>>>,
    path: &str,
    parts: impl IntoIterator<Item = impl AsRef<[u8]>>,
) {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .system(System::Unix);
    zip.start_file(path, options).expect("each path is new");
    for part in parts {
        zip.write_all(part.as_ref()).expect("memory can be written");
    }
}

/// Canvas can overwrite what has the same identifier, so two labs must not share one.
fn identifier(quiz: &Quiz) -> String {
    let mut hash = Xxh3::new();
    hash.update(quiz.title.as_bytes());
    for bank in &quiz.banks {
        hash.update(bank.variants[0].statement.html("").as_bytes());
    }
    format!("knnlab_{:016x}", hash.digest())
}

fn manifest(id: &str, files: &[&Attachment]) -> String {
    let resource = |id: &str, kind: &str, path: &str| {
        let path = xml::escape(path);
        format!(
            "<resource identifier=\"{id}\" type=\"{kind}\" href=\"{path}\"><file href=\"{path}\"/></resource>\n"
        )
    };
    let mut resources = resource(id, "imsqti_xmlv1p2", ASSESSMENT);
    for (at, file) in files.iter().enumerate() {
        let path = format!("{FILES}{}", file.name);
        resources += &resource(&format!("{id}_file{at}"), "webcontent", &path);
    }

    format!(
        "{}<manifest identifier=\"{id}_manifest\" xmlns=\"http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1\">\n\
         <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n\
         <organizations/>\n<resources>\n{resources}</resources>\n</manifest>\n",
        xml::DECLARATION
    )
}

/// The file, in pieces.
fn assessment(quiz: &Quiz, id: &str) -> Result<Vec<String>> {
    let title = xml::escape(&quiz.title);
    let mut parts = vec![format!(
        "{}<questestinterop xmlns=\"http://www.imsglobal.org/xsd/ims_qtiasiv1p2\">\n\
         <assessment ident=\"{id}\" title=\"{title}\">\n<section ident=\"root_section\">\n",
        xml::DECLARATION
    )];

    for (task, bank) in quiz.banks.iter().enumerate() {
        for field in 0..bank.variants[0].fields.len() {
            parts.extend(group(quiz, bank, field, &format!("{id}_{task}_{field}"))?);
        }
    }
    parts.push("</section>\n</assessment>\n</questestinterop>\n".into());
    Ok(parts)
}

/// The items of one field, within a group if there is more than one.
fn group(quiz: &Quiz, bank: &Bank, field: usize, id: &str) -> Result<Vec<String>> {
    let first = &bank.variants[0].fields[field];
    let heading = quiz.heading(bank, &[first]);

    let item = |(index, variant): (usize, &Variant)| {
        let item = Item {
            quiz,
            id: format!("{id}_{index}"),
            name: quiz.name(bank, &heading, index),
            text: variant.text(&heading, &variant.fields[field].prompt.html(FILES), FILES),
            review: variant.review.html(FILES),
            field: &variant.fields[field],
        };
        (item.text.chars().count() <= LONGEST_TEXT).then(|| item.write())
    };
    let items: Option<Vec<String>> = bank.variants.par_iter().enumerate().map(item).collect();
    let mut items = items.ok_or_else(|| too_long(quiz, &heading))?;

    if items.len() > 1 {
        let opening = format!(
            "<section ident=\"{id}\" title=\"{}\">\n<selection_ordering><selection>\
             <selection_number>1</selection_number>\
             <selection_extension><points_per_item>{}</points_per_item></selection_extension>\
             </selection></selection_ordering>\n",
            xml::escape(&heading),
            first.marks
        );
        items.insert(0, opening);
        items.push("</section>\n".into());
    }
    Ok(items)
}

fn too_long(quiz: &Quiz, heading: &str) -> Error {
    let problem = format!(
        "`{heading}` is too long for Canvas: with its data and formulas, it is over the limit of {LONGEST_TEXT} characters of HTML"
    );
    let remedy = "shorten the task's prose, or split the task";
    quiz.place.error(problem, remedy).into()
}
