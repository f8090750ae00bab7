//! Where each system keeps its browsers.

use std::env;
use std::path::{Path, PathBuf};

pub const REMEDY: &str = "install Chrome, Edge or Chromium, or name one with `--browser PATH`";

const COMMANDS: [&str; 6] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "chrome",
];
/// Within a folder of applications.
const ON_MACOS: [&str; 3] = [
    "Google Chrome.app/Contents/MacOS/Google Chrome",
    "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "Chromium.app/Contents/MacOS/Chromium",
];
/// Within a folder that one of [`WINDOWS_FOLDERS`] names.
const ON_WINDOWS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
    r"Chromium\Application\chrome.exe",
];
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"];

pub fn named(name: &Path) -> Option<PathBuf> {
    if name.is_file() {
        return std::path::absolute(name).ok();
    }
    on_path(name)
}

pub fn installed() -> Option<PathBuf> {
    let mut commands = COMMANDS.iter().map(Path::new);
    commands.find_map(on_path).or_else(application)
}

fn on_path(command: &Path) -> Option<PathBuf> {
    let mut file = command.as_os_str().to_owned();
    if command.extension().is_none() {
        file.push(env::consts::EXE_SUFFIX);
    }

    // A relative entry could pick a program out of someone else's lab.
    env::split_paths(&env::var_os("PATH")?)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file())
}

fn application() -> Option<PathBuf> {
    if cfg!(windows) {
        let folders = WINDOWS_FOLDERS.iter().filter_map(env::var_os);
        first_within(folders.map(PathBuf::from), &ON_WINDOWS)
    } else {
        let homes = [PathBuf::from("/")].into_iter().chain(env::home_dir());
        first_within(homes.map(|home| home.join("Applications")), &ON_MACOS)
    }
}

fn first_within(folders: impl Iterator<Item = PathBuf>, programs: &[&str]) -> Option<PathBuf> {
    folders
        .flat_map(|folder| programs.iter().map(move |program| folder.join(program)))
        .find(|path| path.is_file())
}
