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
/// Canvas shows an error instead of a text of over 16,384 characters, counted once it has added
/// quotes to attributes and lengthened the links.
const LONGEST_TEXT: usize = 14_000;

pub fn package(quiz: &Quiz) -> Result<Vec<u8>> {
    let id = identifier(quiz);
    let variants = quiz.banks.iter().flat_map(|bank| &bank.variants);
    let files = fragment::attachments(variants.flat_map(Variant::fragments));

    let mut package = Package::new(quiz);
    package.start("imsmanifest.xml");
    package.write(manifest(&id, &files));
    package.start(ASSESSMENT);
    write_assessment(&mut package, quiz, &id)?;
    for file in files {
        package.start(&format!("{FILES}{}", file.name));
        package.write(file.bytes());
    }
    Ok(package.finish())
}

struct Package(ZipWriter<Cursor<Vec<u8>>>);

impl Package {
    /// With room from the start, since growing would copy tens of megabytes several times.
    fn new(quiz: &Quiz) -> Self {
        let variants = quiz.banks.iter().flat_map(|bank| &bank.variants);
        let bytes = Vec::with_capacity(variants.map(Variant::size).sum());
        Self(ZipWriter::new(Cursor::new(bytes)))
    }

    /// Without compression, dates or the system's name, so that every machine writes the same bytes.
    fn start(&mut self, path: &str) {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .system(System::Unix);
        self.0.start_file(path, options).expect("each path is new");
    }

    fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.0
            .write_all(bytes.as_ref())
            .expect("memory can be written");
    }

    fn finish(self) -> Vec<u8> {
        self.0.finish().expect("memory can be written").into_inner()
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

/// A group at a time, so that the items are never all held twice.
fn write_assessment(package: &mut Package, quiz: &Quiz, id: &str) -> Result<()> {
    let title = xml::escape(&quiz.title);
    package.write(format!(
        "{}<questestinterop xmlns=\"http://www.imsglobal.org/xsd/ims_qtiasiv1p2\">\n\
         <assessment ident=\"{id}\" title=\"{title}\">\n<section ident=\"root_section\">\n",
        xml::DECLARATION
    ));

    for (task, bank) in quiz.banks.iter().enumerate() {
        for field in 0..bank.variants[0].fields.len() {
            for part in group(quiz, bank, field, &format!("{id}_{task}_{field}"))? {
                package.write(part);
            }
        }
    }
    package.write("</section>\n</assessment>\n</questestinterop>\n");
    Ok(())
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
