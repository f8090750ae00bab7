//! The labs as last built, and the pages that show them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::artifacts::Artifacts;
use crate::commands::targets::Targets;
use crate::project::Project;
use crate::render::html::{POLICY, escape};

const PAGES: [(&str, &str); 3] = [
    ("Report", "report.html"),
    ("Handout", "handout/handout.html"),
    ("Sheets", "class/sheets.html"),
];

/// When a file was changed and created, and its size, if it exists.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|metadata| {
        (
            metadata.modified().ok(),
            metadata.created().ok(),
            metadata.len(),
        )
    })
}

#[derive(Clone, Default)]
struct Lab {
    /// From the last build that succeeded, so that a mistake leaves the page where it was.
    artifacts: Artifacts,
    mistakes: String,
    watched: BTreeMap<PathBuf, Stamp>,
}

pub struct Site {
    pub version: String,
    /// By the stem of the experiment's name.
    labs: BTreeMap<String, Lab>,
    /// The path that is served, and what is wrong with it.
    whole: Lab,
}

impl Lab {
    fn is_outdated(&self) -> bool {
        self.watched.iter().any(|(path, seen)| stamp(path) != *seen)
    }

    fn rebuilt(self, lab: &crate::commands::targets::Target, root: Option<&Path>) -> Self {
        // Stamps are from before the build, so that a save during it is not missed.
        let before: BTreeMap<_, _> = self
            .watched
            .keys()
            .chain([&lab.file])
            .map(|path| (path.clone(), stamp(path)))
            .collect();
        let project = Project::around(&lab.file, root);
        let (artifacts, mistakes) = match crate::commands::labs::Built::new(lab, &project, &|_| ())
        {
            Ok(built) => (
                built.artifacts,
                built
                    .unmet
                    .map(|unmet| unmet.to_string())
                    .unwrap_or_default(),
            ),
            Err(error) => (self.artifacts, error.to_string()),
        };
        let watched = project
            .asked_for()
            .into_iter()
            .map(|path| {
                (
                    path.clone(),
                    before.get(&path).copied().unwrap_or_else(|| stamp(&path)),
                )
            })
            .collect();
        Self {
            artifacts,
            mistakes,
            watched,
        }
    }
}

impl Site {
    pub fn build(targets: &Targets, root: Option<&Path>, earlier: Option<&Self>) -> Self {
        let mut whole = Lab {
            watched: targets
                .paths
                .iter()
                .map(|path| (path.clone(), stamp(path)))
                .collect(),
            ..Lab::default()
        };
        let found = targets
            .find()
            .map_err(|error| whole.mistakes = error.to_string())
            .unwrap_or_default();
        let build = |lab: &crate::commands::targets::Target| {
            let name = lab
                .file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let known = earlier
                .and_then(|site| site.labs.get(&name))
                .cloned()
                .unwrap_or_default();
            (
                name,
                if known.watched.is_empty() || known.is_outdated() {
                    known.rebuilt(lab, root)
                } else {
                    known
                },
            )
        };
        let version = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
            .to_string();
        Self {
            version,
            labs: found.iter().map(build).collect(),
            whole,
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.labs
            .values()
            .chain([&self.whole])
            .any(Lab::is_outdated)
    }

    pub fn mistakes(&self) -> String {
        self.labs
            .values()
            .chain([&self.whole])
            .map(|lab| lab.mistakes.as_str())
            .collect()
    }

    /// The status, media type and content for `/<stem>/<file>`. The first lab needs no stem.
    pub fn get(&self, path: &str) -> (u16, &'static str, Vec<u8>) {
        let path = path.strip_prefix('/').unwrap_or(path);
        let named = path
            .split_once('/')
            .and_then(|(stem, file)| Some((self.labs.get(stem)?, file)));
        let first = self.labs.values().next().unwrap_or(&self.whole);
        let (lab, file) = named
            .filter(|_| first.artifacts.get(path).is_none())
            .unwrap_or((first, path));
        let file = if file.is_empty() { PAGES[0].1 } else { file };
        match lab.artifacts.get(file) {
            Some(page) if file.ends_with(".html") => (
                200,
                "text/html",
                self.preview(&String::from_utf8_lossy(page), lab).into(),
            ),
            Some(figure) if file.ends_with(".svg") => (200, "image/svg+xml", figure.into()),
            Some(other) => (200, "text/plain", other.into()),
            None if !lab.mistakes.is_empty() && PAGES.iter().any(|(_, page)| *page == file) => (
                200,
                "text/html",
                self.preview(
                    "<!doctype html>\n<html lang=\"en\"><head><title>knnlab</title></head><body>",
                    lab,
                )
                .into(),
            ),
            None => (404, "text/plain", "No such file was built.\n".into()),
        }
    }

    /// A page with links to the others, any mistakes, and the script that keeps it current.
    fn preview(&self, page: &str, lab: &Lab) -> String {
        let links = |(name, lab): (&String, &Lab)| {
            let built = PAGES
                .iter()
                .filter(|(_, page)| *page == PAGES[0].1 || lab.artifacts.get(page).is_some());
            let links: String = built
                .map(|(title, page)| {
                    format!(
                        " <a href=\"/{}/{page}\">{title}</a>",
                        utf8_percent_encode(name, NON_ALPHANUMERIC)
                    )
                })
                .collect();
            format!("<div>{}:{links}</div>", escape(name))
        };
        let mistakes = if lab.mistakes.is_empty() {
            String::new()
        } else {
            format!(
                "<pre id=\"knnlab-mistakes\" role=\"alert\">{}</pre>",
                escape(&lab.mistakes)
            )
        };
        format!(
            "{}<style>{}</style><aside id=\"knnlab-pages\">{}</aside>{mistakes}<script src=\"/.preview.js\" data-version=\"{}\"></script>\n",
            page.replacen(
                POLICY,
                &format!("{POLICY}; script-src 'self'; connect-src 'self'"),
                1
            ),
            include_str!("preview.css"),
            self.labs.iter().map(links).collect::<String>(),
            self.version
        )
    }
}
