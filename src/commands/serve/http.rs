//! Listening on loopback, and what holds for every request and reply.

use std::sync::Arc;

use tiny_http::{Header, Method, Request, Response, Server};

use super::routes::{self, Reply};
use super::site::Latest;
use crate::diagnostic::{Diagnostic, Result};

const USUAL_PORTS: std::ops::RangeInclusive<u16> = 3000..=3050;
const LOCAL_HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub fn listen(port: Option<u16>) -> Result<Server> {
    let mut ports = port.map_or(USUAL_PORTS, |port| port..=port);
    let server = ports.find_map(|port| Server::http(("127.0.0.1", port)).ok());
    server.ok_or_else(|| {
        let problem = "this port is taken or not allowed";
        Diagnostic::in_file("--port", problem, "choose another with `--port`").into()
    })
}

/// Each request gets a thread, since one that waits for the next build must hold up no other.
pub fn answer_in_background(server: Server, latest: Arc<Latest>) {
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let latest = latest.clone();
            std::thread::spawn(move || answer(request, &latest));
        }
    });
}

fn answer(request: Request, latest: &Latest) {
    let reply = if !is_local(&request) {
        Reply::refusal(403, "This preview answers only to 127.0.0.1 and localhost.")
    } else if !matches!(request.method(), Method::Get | Method::Head) {
        Reply::refusal(405, "This preview can only be read.")
    } else {
        routes::reply(request.url(), latest)
    };

    let content_type = format!("{}; charset=utf-8", reply.media_type);
    let mut response = Response::from_data(reply.body)
        .with_status_code(reply.status)
        .with_chunked_threshold(usize::MAX);
    for (name, value) in [
        ("Content-Type", content_type.as_str()),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ] {
        response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
    }
    // A browser that has gone away needs no answer.
    let _ = request.respond(response);
}

/// Stops DNS rebinding: a site can point its name at 127.0.0.1, but that name is then the `Host`.
fn is_local(request: &Request) -> bool {
    let mut headers = request.headers().iter();
    let Some(header) = headers.find(|header| header.field.equiv("Host")) else {
        return false;
    };

    let host = header.value.as_str().to_lowercase();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => &host,
    };
    LOCAL_HOSTS.contains(&name)
}
