//! `knnlab serve`: what was built, from memory, to this machine only.

mod explore;
mod http;
mod pages;
mod routes;
mod site;
mod watch;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::site::{Latest, Site};
use super::CommandResult;
use super::console::{self, Console};
use crate::diagnostic::Diagnostic;

/// Looking at a few files' times this often costs next to nothing, and unlike a file watcher it
/// survives an editor that saves by renaming.
const POLL: Duration = Duration::from_millis(40);
/// How long an editor gets to finish a save before what it left is shown as a mistake.
const SAVING_TIME: Duration = Duration::from_millis(600);

pub fn run(path: &Path, port: Option<u16>, root: Option<&Path>, console: Console) -> CommandResult {
    std::fs::metadata(path).map_err(|error| {
        Diagnostic::in_file(
            &path.display().to_string(),
            format!("cannot be read: {error}"),
            "name an experiment, or start one with `knnlab init`",
        )
    })?;
    let server = http::listen(port)?;

    let latest = Arc::new(Latest::new(Site::build(path, root, None)));
    console::complain(&latest.get().mistakes());
    let address = server.server_addr();
    console::print(&format!("Serving at http://{address}/ (Ctrl+C stops it)\n"))?;
    http::answer_in_background(server, latest.clone());

    loop {
        let site = next_site(path, root, &latest.get());
        let mistakes = site.mistakes();
        latest.set(site);

        if mistakes.is_empty() {
            console.say("Rebuilt\n")?;
        } else {
            console::complain(&mistakes);
        }
    }
}

/// Waits for a save, and builds it. Only a build that looks half saved is held back.
fn next_site(path: &Path, root: Option<&Path>, shown: &Site) -> Site {
    loop {
        while !shown.is_outdated() {
            std::thread::sleep(POLL);
        }

        let site = Site::build(path, root, Some(shown));
        if !site.looks_half_saved(shown) || stays_unchanged(&site) {
            return site;
        }
    }
}

fn stays_unchanged(site: &Site) -> bool {
    let start = Instant::now();
    while start.elapsed() < SAVING_TIME {
        std::thread::sleep(POLL);
        if site.is_outdated() {
            return false;
        }
    }
    true
}
