//! Reading one file whole, within a limit.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use crate::diagnostic::{Diagnostic, Result, Source};

/// Windows' ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, for which Rust has no `ErrorKind`.
const IN_USE: [i32; 2] = [32, 33];
pub const CLOSE_IT: &str = "close it in the program that has it open, such as Excel, and try again";

/// Whether Windows refused a file because another program has it open.
pub fn is_in_use(error: &io::Error) -> bool {
    cfg!(windows)
        && error
            .raw_os_error()
            .is_some_and(|code| IN_USE.contains(&code))
}

/// A file's name for messages, and its content.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Why a file was not read. The problem is worded to follow the file's name.
pub(super) struct Unreadable {
    pub problem: String,
    pub remedy: &'static str,
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        let remedy = if is_in_use(&error) {
            CLOSE_IT
        } else {
            "check the path, and that you may read the file"
        };
        Self {
            problem: format!("cannot be read: {error}"),
            remedy,
        }
    }
}

impl File {
    /// Reads a file that the user named on the command line.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        Self::try_read(path, limit).map_err(|Unreadable { problem, remedy }| {
            let name = path.display().to_string();
            Diagnostic::in_file(&name, format!("`{name}` {problem}"), remedy).into()
        })
    }

    pub(super) fn try_read(path: &Path, limit: u64) -> std::result::Result<Self, Unreadable> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(Unreadable {
                problem: "is not a regular file".into(),
                remedy: "name a file",
            });
        }
        if metadata.len() > limit {
            return Err(Unreadable {
                problem: format!("is larger than the limit of {} MiB", limit >> 20),
                remedy: "use a smaller file; large data belongs in `dataset.file`",
            });
        }

        Ok(Self {
            name: path.display().to_string(),
            bytes: fs::read(path)?,
        })
    }

    /// The file as text. CRLF becomes LF here, so that no output depends on the checkout.
    pub fn into_source(self) -> Result<Source> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        let text = match text {
            text if text.contains('\r') => text.replace("\r\n", "\n"),
            // A large file is not worth copying.
            Cow::Borrowed(text) if text.len() == self.bytes.len() => {
                String::from_utf8(self.bytes).expect("it was just decoded")
            }
            text => text.into_owned(),
        };
        let source = Source::new(&self.name, text);

        // A NUL is valid UTF-8, but shows that the file is binary or UTF-16.
        let bad_character = if is_malformed { '\u{FFFD}' } else { '\0' };
        let Some(start) = source.text.find(bad_character) else {
            return Ok(source);
        };
        let place = source.at(start..start + bad_character.len_utf8());
        let remedy = "save it again as UTF-8 (in Excel, as \"CSV UTF-8\")";
        Err(place.error("this file is not UTF-8 text", remedy).into())
    }
}
