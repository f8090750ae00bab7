//! A headless browser with a throwaway profile, and the two pipes that lead to it.
//!
//! Unlike a debugging port, a pipe is open to no other user of the computer.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tempfile::TempDir;

use crate::diagnostic::{printable, shorten};

const FLAGS: [&str; 13] = [
    "--headless",
    "--remote-debugging-pipe",
    // No address resolves, not even a numeric one, and no proxy resolves it instead.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-gpu",
    // A container's shared memory is too small for a long document.
    "--disable-dev-shm-usage",
    // Or the system would ask for the user's password.
    "--password-store=basic",
    "--use-mock-keychain",
    "--no-first-run",
];
/// The file in the profile's folder that gets the browser's standard error.
const LOG: &str = "errors.log";
const QUOTED_CHARS: usize = 300;
/// Ends each message.
const TERMINATOR: u8 = 0;
/// A browser that is still there this long after its last message is killed.
const TIME_TO_CLOSE: Duration = Duration::from_secs(5);

pub struct Process {
    child: Child,
    requests: PipeWriter,
    replies: Receiver<Vec<u8>>,
    profile: TempDir,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Self> {
        let profile = TempDir::with_prefix("knnlab-")?;
        let mut profile_flag = OsString::from("--user-data-dir=");
        profile_flag.push(profile.path());

        let (its_input, requests) = io::pipe()?;
        let (replies, its_output) = io::pipe()?;
        let child = command(program, profile.path(), &its_input, &its_output)?
            .args(FLAGS)
            .arg(profile_flag)
            .stderr(File::create(profile.path().join(LOG))?)
            .spawn()?;

        Ok(Self {
            child,
            requests,
            replies: messages(replies),
            profile,
        })
    }

    pub fn send(&mut self, message: &str) -> io::Result<()> {
        let terminated = [message.as_bytes(), &[TERMINATOR]].concat();
        let sent = self.requests.write_all(&terminated);
        sent.map_err(|_| self.stopped())
    }

    pub fn receive(&self, timeout: Duration) -> io::Result<Vec<u8>> {
        self.replies.recv_timeout(timeout).map_err(|why| match why {
            RecvTimeoutError::Disconnected => self.stopped(),
            RecvTimeoutError::Timeout => {
                io::Error::other(format!("no answer in {} s", timeout.as_secs()))
            }
        })
    }

    fn stopped(&self) -> io::Error {
        let log = fs::read_to_string(self.profile.path().join(LOG)).unwrap_or_default();
        let fatal = log.lines().find(|line| line.contains(":FATAL:"));
        let Some(reason) = fatal.or(log.trim().lines().last()) else {
            return io::Error::other("it stopped");
        };
        let reason = printable(&shorten(reason, QUOTED_CHARS));
        io::Error::other(format!("it stopped, saying `{reason}`"))
    }
}

impl Drop for Process {
    /// The profile can be deleted only once the browser has stopped writing to it.
    fn drop(&mut self) {
        // Each step fails if it has stopped already.
        let _ = self.send(r#"{"id": 0, "method": "Browser.close"}"#);
        while self.receive(TIME_TO_CLOSE).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads on a thread of its own, since a pipe has no timeout.
fn messages(pipe: PipeReader) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut messages = BufReader::new(pipe).split(TERMINATOR).map_while(Result::ok);
        messages.try_for_each(|message| sender.send(message))
    });
    receiver
}

/// The browser expects its pipes as descriptors 3 and 4, where a shell can put them.
#[cfg(unix)]
fn command(
    program: &Path,
    profile: &Path,
    input: &PipeReader,
    output: &PipeWriter,
) -> io::Result<Command> {
    use std::os::unix::fs::MetadataExt;

    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#])
        .arg(program)
        .stdin(input.try_clone()?)
        .stdout(output.try_clone()?);

    // As root, which is usual in a container, it starts only without its sandbox.
    if fs::metadata(profile)?.uid() == 0 {
        command.arg("--no-sandbox");
    }
    Ok(command)
}

/// The browser inherits its pipes, and is told their handles.
#[cfg(windows)]
fn command(
    program: &Path,
    _profile: &Path,
    input: &PipeReader,
    output: &PipeWriter,
) -> io::Result<Command> {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::process::Stdio;

    const HANDLE_FLAG_INHERIT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }

    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: the handle is borrowed from an open pipe.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }

    let [input, output] = handles.map(|handle| handle.addr());
    let mut command = Command::new(program);
    command
        .arg(format!("--remote-debugging-io-pipes={input},{output}"))
        // Or Edge may start itself anew, without the pipes.
        .arg("--edge-skip-compat-layer-relaunch")
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    Ok(command)
}
