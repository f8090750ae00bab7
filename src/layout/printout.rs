//! The PDF of a page, and the comment in it that says which page it was printed from.
//!
//! No two browsers print the same bytes, so the manifest, which is checked in, does not list PDFs.
//! Instead, each PDF's comment holds its own hash, which shows that nobody has changed it.

use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use super::Output;
use super::manifest::fingerprint;

/// The comment stands before this keyword, where it shifts no offset that the file records.
const LAST_KEYWORD: &[u8] = b"startxref";
const OPENING: &str = "%knnlab 1 ";

/// The path of a page's PDF, if it is a page that gets one.
pub fn path_for(page: &str) -> Option<String> {
    let path = format!("{}.pdf", page.strip_suffix(".html")?);
    Output::at(&path).is_some().then_some(path)
}

/// The path of the page that a PDF is printed from. `None` for any other output.
pub fn page_of(path: &str) -> Option<String> {
    let stem = path.strip_suffix(".pdf")?;
    Some(format!("{stem}.html"))
}

pub fn stamp(pdf: &[u8], page: &[u8]) -> Vec<u8> {
    stamp_with(pdf, fingerprint(page))
}

fn stamp_with(pdf: &[u8], page: u64) -> Vec<u8> {
    let comment = format!("{OPENING}{page:016x} {:016x}\n", xxh3_64(pdf));
    let at = memmem::rfind(pdf, LAST_KEYWORD).unwrap_or(pdf.len());
    [&pdf[..at], comment.as_bytes(), &pdf[at..]].concat()
}

/// The fingerprint of a PDF's page. `None` if knnlab did not print it, or it was changed since.
pub fn source(stamped: &[u8]) -> Option<u64> {
    let (before, rest) = stamped.split_at(memmem::rfind(stamped, OPENING.as_bytes())?);
    let (comment, after) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);

    let (digits, _) = str::from_utf8(comment).ok()?[OPENING.len()..].split_once(' ')?;
    let page = u64::from_str_radix(digits, 16).ok()?;
    (stamp_with(&[before, after].concat(), page) == stamped).then_some(page)
}
