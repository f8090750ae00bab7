//! What each address gives. The preview's own addresses start with a dot, as no lab's file does.

use std::time::Duration;

use super::explore;
use super::pages::{self, EXPLORE, INDEX, LabFile};
use super::site::{Latest, Site};
use crate::layout::{self, HTML, Output};

/// How long a page's question "has anything changed?" is kept waiting.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub struct Reply {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    fn new(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            media_type,
            body: body.into(),
        }
    }

    pub fn refusal(status: u16, reason: &str) -> Self {
        Self {
            status,
            ..Self::new("text/plain", format!("{reason}\n"))
        }
    }
}

pub fn reply(url: &str, latest: &Latest) -> Reply {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    if path == "/.version" {
        return Reply::new("text/plain", latest.next_version(query, LONGEST_WAIT));
    }

    let site = latest.get();
    match path.as_ref() {
        "/.preview.js" => Reply::new("text/javascript", include_str!("preview.js")),
        "/.explore.js" => Reply::new("text/javascript", explore::SCRIPT),
        INDEX => Reply::new(HTML, pages::index(&site)),
        "/" if site.is_folder => Reply::new(HTML, pages::index(&site)),
        path => lab_file(&site, path, query).unwrap_or_else(|| Reply {
            status: 404,
            ..Reply::new(HTML, pages::not_found(&site, path))
        }),
    }
}

/// Reads `/LAB/PATH`. The first lab needs no name, and a lab's report no path.
fn locate<'a>(site: &'a Site, address: &'a str) -> Option<LabFile<'a>> {
    let address = address.strip_prefix('/')?;
    let first = site.labs.first()?;
    let (name, rest) = address.split_once('/').unwrap_or((address, ""));

    let (lab, path) = match site.lab_named(name) {
        Some(lab) if first.artifacts().get(address).is_none() => (lab, rest),
        _ => (first, address),
    };
    let path = if path.is_empty() {
        layout::REPORT_PAGE.path
    } else {
        path
    };
    Some(LabFile { lab, path })
}

fn lab_file(site: &Site, address: &str, query: &str) -> Option<Reply> {
    let file = locate(site, address)?;
    if file.path == EXPLORE {
        Some(explore_reply(site, file, query))
    } else {
        built_file(site, file)
    }
}

/// The Explore page or, with a query, the parts of it that the controls change.
fn explore_reply(site: &Site, file: LabFile, query: &str) -> Reply {
    let Some(explorer) = file.lab.explorer() else {
        return Reply::new(HTML, pages::unbuilt(site, file));
    };

    if query.is_empty() {
        return match explorer.page() {
            Ok(page) => Reply::new(HTML, pages::built(site, file, &page)),
            Err(_) if !file.lab.mistakes().is_empty() => {
                Reply::new(HTML, pages::unbuilt(site, file))
            }
            Err(mistakes) => Reply::refusal(500, &mistakes.to_string()),
        };
    }
    match explorer.view(query) {
        Ok(view) => Reply::new(HTML, view),
        Err(mistakes) => Reply::refusal(400, &mistakes.summary()),
    }
}

fn built_file(site: &Site, file: LabFile) -> Option<Reply> {
    let media_type = Output::at(file.path)?.media_type;

    let body = match file.lab.artifacts().get(file.path) {
        Some(page) if media_type == HTML => {
            pages::built(site, file, &String::from_utf8_lossy(page)).into()
        }
        Some(bytes) => bytes.to_vec(),
        None if media_type == HTML && !file.lab.mistakes().is_empty() => {
            pages::unbuilt(site, file).into()
        }
        None => return None,
    };
    Some(Reply::new(media_type, body))
}
