//! A table that comes zipped, as Google Forms and many data repositories give it.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipResult;

use crate::diagnostic::{Diagnostic, Result};
use crate::project::File;
use crate::{limits, names};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// Workbooks are zip archives too. An Excel file has the first of these parts, and an ODS file the second.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "content.xml"];

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(bytes: &[u8]) -> Option<Archive<'_>> {
    if !bytes.starts_with(SIGNATURE) {
        return None;
    }
    ZipArchive::new(Cursor::new(bytes)).ok()
}

/// The one file within an archive. Any other kind of file comes back as it is.
pub fn unpack(file: File) -> Result<File> {
    let Some(mut archive) = open(&file.bytes).filter(|archive| !is_workbook(archive)) else {
        return Ok(file);
    };
    let refusal = |problem: String| {
        Diagnostic::in_file(&file.name, problem, "unpack it, and name the table itself")
    };

    let members = members(&archive);
    let [member] = &members[..] else {
        let count = names::count(members.len(), "file");
        let problem = format!(
            "this archive holds {count}, not one: {}",
            names::list(&members)
        );
        return Err(refusal(problem).into());
    };

    let bytes = extract(&mut archive, member)
        .map_err(|error| refusal(format!("this archive cannot be read: {error}")))?;
    Ok(File {
        name: format!("{} ({member})", file.name),
        bytes,
    })
}

fn is_workbook(archive: &Archive) -> bool {
    WORKBOOK_PARTS
        .iter()
        .any(|part| archive.index_for_name(part).is_some())
}

/// The archive's files, without the hidden ones that macOS adds.
fn members(archive: &Archive) -> Vec<String> {
    let is_visible_file = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        !name.is_empty() && !name.starts_with('.')
    };
    archive
        .file_names()
        .flatten()
        .filter(|path| is_visible_file(path))
        .map(String::from)
        .collect()
}

fn extract(archive: &mut Archive, member: &str) -> ZipResult<Vec<u8>> {
    check_size(archive)?;

    // The stated size may be false, so reading stops just past it.
    let member = archive.by_name(member)?;
    let stated_size = member.size();
    let mut bytes = Vec::new();
    member.take(stated_size + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A few bytes of an archive can stand for gigabytes.
pub fn check_size(archive: &Archive) -> std::io::Result<()> {
    let size = archive.decompressed_size().unwrap_or(0);
    if size <= limits::DATA_BYTES.into() {
        return Ok(());
    }
    Err(std::io::Error::other(format!(
        "unpacked, it is larger than the limit of {} MiB",
        limits::DATA_BYTES >> 20
    )))
}
