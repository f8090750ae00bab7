//! The preview's own HTML: the index, and what is added to each page that was built.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::site::{ServedLab, Site};
use crate::layout::{self, Output};
use crate::render::html::{POLICY, escape};

pub const INDEX: &str = "/.index";
/// The Explore page's path within a lab.
pub const EXPLORE: &str = ".explore";
/// The pages that the switcher offers, where a lab has them.
const MAIN_PAGES: [(&str, Output); 3] = [
    ("Report", layout::REPORT_PAGE),
    ("Handout", layout::HANDOUT_PAGE),
    ("Sheets", layout::ALL_SHEETS),
];
const STUDENT_PAGES: [(&str, Output); 2] = [("Sheet", layout::SHEET), ("Key", layout::KEY)];
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// A path within one lab's output.
#[derive(Clone, Copy)]
pub struct LabFile<'a> {
    pub lab: &'a ServedLab,
    pub path: &'a str,
}

/// A page of a lab, with its switcher and any mistakes.
pub fn built(site: &Site, file: LabFile, page: &str) -> String {
    let name = escape(&file.lab.name);
    let mut links = main_links(file.lab, file.path);
    if let Some(student) = STUDENT_PAGES
        .iter()
        .find_map(|(_, set)| set.name_in(file.path))
    {
        links += &student_links(file.lab, student, file.path);
    }

    let switcher = format!("{} <b>{name}</b> {links}", index_link(false));
    with_live_reload(site, page, &switcher, &mistakes_panel(&file.lab.mistakes()))
}

/// Stands in for a page until its lab's mistakes are mended.
pub fn unbuilt(site: &Site, file: LabFile) -> String {
    let page = plain_page(
        &file.lab.name,
        "<p>This page shows as soon as the lab builds.</p>",
    );
    built(site, file, &page)
}

/// An open page stays as it was, and takes only the notice from this one.
pub fn not_found(site: &Site, address: &str) -> String {
    let notice = format!(
        "<p id=\"knnlab-notice\" role=\"alert\">Nothing is built at {} now. Its lab may have been \
         renamed or deleted: see the <a href=\"{INDEX}\">list of labs</a>.</p>",
        escape(address)
    );
    let page = plain_page("No such page", "");
    with_live_reload(site, &page, &index_link(false), &notice)
}

pub fn index(site: &Site) -> String {
    let entries: String = site.labs.iter().map(index_entry).collect();
    let page = plain_page("Labs", &entries);
    with_live_reload(
        site,
        &page,
        &index_link(true),
        &mistakes_panel(&site.folder_mistakes),
    )
}

fn index_entry(lab: &ServedLab) -> String {
    let name = escape(&lab.name);
    let mistakes = escape(&lab.mistakes());
    let (badge, mistakes) = if mistakes.is_empty() {
        ("", mistakes)
    } else {
        (" <mark>broken</mark>", format!("<pre>{mistakes}</pre>"))
    };

    format!(
        "<section><h2 id=\"lab-{name}\">{name}{badge}</h2>{mistakes}<p>{}</p>\
         <p class=\"files\">{}</p>{}</section>\n",
        main_links(lab, ""),
        file_links(lab),
        student_list(lab)
    )
}

/// Links to the single files that are no pages, such as the results.
fn file_links(lab: &ServedLab) -> String {
    layout::OUTPUTS
        .iter()
        .filter(|output| output.media_type != layout::HTML)
        .filter(|output| lab.artifacts().get(output.path).is_some())
        .map(|output| link(lab, output.path, output.path, ""))
        .collect()
}

fn student_list(lab: &ServedLab) -> String {
    let items: String = lab
        .artifacts()
        .iter()
        .filter_map(|(path, _)| layout::SHEET.name_in(path))
        .map(|student| format!("<li>{}</li>", student_links(lab, student, "")))
        .collect();
    if items.is_empty() {
        items
    } else {
        format!("<ul>{items}</ul>")
    }
}

fn main_links(lab: &ServedLab, current: &str) -> String {
    MAIN_PAGES
        .iter()
        .filter(|(_, page)| {
            *page == layout::REPORT_PAGE || lab.artifacts().get(page.path).is_some()
        })
        .map(|(title, page)| link(lab, page.path, title, current))
        .chain([link(lab, EXPLORE, "Explore", current)])
        .collect()
}

fn student_links(lab: &ServedLab, student: &str, current: &str) -> String {
    STUDENT_PAGES
        .iter()
        .map(|(title, set)| {
            link(
                lab,
                &set.named(student),
                &format!("{title} {student}"),
                current,
            )
        })
        .collect()
}

fn link(lab: &ServedLab, path: &str, title: &str, current: &str) -> String {
    anchor(&format!("/{}/{path}", lab.name), title, path == current)
}

fn index_link(is_current: bool) -> String {
    anchor(INDEX, "All labs", is_current)
}

fn anchor(address: &str, title: &str, is_current: bool) -> String {
    let address = utf8_percent_encode(address, ENCODED);
    let current = if is_current {
        " aria-current=\"page\""
    } else {
        ""
    };
    format!("<a href=\"{address}\"{current}>{}</a> ", escape(title))
}

fn mistakes_panel(mistakes: &str) -> String {
    if mistakes.is_empty() {
        return String::new();
    }
    format!(
        "<pre id=\"knnlab-mistakes\" role=\"alert\">{}</pre>",
        escape(mistakes)
    )
}

fn plain_page(title: &str, body: &str) -> String {
    format!(
        include_str!("page.html"),
        policy = POLICY,
        title = escape(title),
        style = include_str!("page.css"),
        body = body
    )
}

/// Adds the switcher, an alert if there is one, and the script that keeps the page current.
fn with_live_reload(site: &Site, page: &str, switcher: &str, alert: &str) -> String {
    let policy = format!("{POLICY}; script-src 'self'; connect-src 'self'");
    format!(
        include_str!("preview.html"),
        page = page.replacen(POLICY, &policy, 1),
        style = include_str!("preview.css"),
        switcher = switcher,
        alert = alert,
        version = site.version
    )
}
