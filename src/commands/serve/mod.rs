//! `knnlab serve`: what was built, from memory, to this machine only.

mod site;

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};

use self::site::Site;
use super::CommandResult;
use super::console::{self, Console};
use super::targets::Targets;
use crate::diagnostic::Diagnostic;

/// Looking at a few files' times this often costs next to nothing, and unlike a subscription it
/// survives an editor that saves by renaming.
const POLL: Duration = Duration::from_millis(40);
/// How long a page's question "has anything changed?" is kept waiting.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
const FIRST_PORT: u16 = 3000;

/// The latest site, and a signal for those who wait for the next.
type Shared = Arc<(Mutex<Arc<Site>>, Condvar)>;

pub fn run(path: &Path, port: Option<u16>, root: Option<&Path>, console: Console) -> CommandResult {
    let targets = Targets::one(path);
    std::fs::metadata(path).map_err(|error| {
        Diagnostic::in_file(
            &path.display().to_string(),
            format!("cannot be read: {error}"),
            "name an experiment, or start one with `knnlab init`",
        )
    })?;
    let mut attempts = port
        .map_or(FIRST_PORT..=FIRST_PORT + 50, |port| port..=port)
        .map(|port| Server::http(("127.0.0.1", port)));
    let server = attempts.find_map(Result::ok).ok_or_else(|| {
        Diagnostic::in_file(
            "--port",
            "this port is taken or not allowed",
            "choose another with `--port`",
        )
    })?;

    let mut site = Arc::new(Site::build(&targets, root, None));
    let shared: Shared = Arc::new((Mutex::new(site.clone()), Condvar::new()));
    console::complain(&site.mistakes());
    console::print(&format!(
        "Serving at http://{}/ (Ctrl+C stops it)\n",
        server.server_addr()
    ))?;
    let for_requests = shared.clone();
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let shared = for_requests.clone();
            std::thread::spawn(move || answer(request, &shared));
        }
    });
    loop {
        std::thread::sleep(POLL);
        if site.is_outdated() {
            site = Arc::new(Site::build(&targets, root, Some(&site)));
            *shared.0.lock().expect("swapping a site does not panic") = site.clone();
            shared.1.notify_all();
            match site.mistakes() {
                mistakes if mistakes.is_empty() => console.say("Rebuilt\n")?,
                mistakes => console::complain(&mistakes),
            }
        }
    }
}

/// A page elsewhere can point its own name at 127.0.0.1, but cannot then send ours as the host.
fn is_local(request: &Request) -> bool {
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"))
        .map(|header| header.value.as_str().to_lowercase())
        .unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&host[..], |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
}

fn answer(request: Request, (latest, changed): &(Mutex<Arc<Site>>, Condvar)) {
    let site = || latest.lock().expect("swapping a site does not panic");
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let (status, media_type, body): (u16, _, Vec<u8>) = match path {
        _ if !is_local(&request) => (
            403,
            "text/plain",
            "This preview answers only to 127.0.0.1 and localhost.\n".into(),
        ),
        _ if !matches!(request.method(), Method::Get | Method::Head) => {
            (405, "text/plain", Vec::new())
        }
        "/.preview.js" => (200, "text/javascript", include_str!("preview.js").into()),
        "/.version" => {
            let (site, _) = changed
                .wait_timeout_while(site(), LONGEST_WAIT, |site| site.version == query)
                .expect("swapping a site does not panic");
            (200, "text/plain", site.version.clone().into())
        }
        _ => {
            let site = site().clone();
            site.get(&percent_encoding::percent_decode_str(path).decode_utf8_lossy())
        }
    };
    let headers = [
        ("Content-Type", &format!("{media_type}; charset=utf-8")[..]),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let mut response = Response::from_data(body)
        .with_status_code(status)
        .with_chunked_threshold(usize::MAX);
    headers.into_iter().for_each(|(name, value)| {
        response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"))
    });
    // A browser that has gone away needs no answer.
    let _ = request.respond(response);
}
