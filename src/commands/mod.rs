//! The command line: arguments, printing and exit status.

mod build;
mod check;
mod classify;
mod console;
mod grade;
mod init;
mod labs;
mod lacking;
mod lock_file;
mod print;
mod propose;
mod serve;
mod summary;
mod targets;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::check::assert_current;
use self::console::Console;
use crate::diagnostic::{Diagnostic, Error};
use crate::experiment::Experiment;
use crate::project::Project;

const EXAMPLES: &str = "Examples:
  knnlab init                      Start from the fruit lab
  knnlab init --data iris.csv      Start from your own data
  knnlab serve fruit.yaml          Preview it as you type
  knnlab build fruit.yaml          Write the report and the handout
  knnlab check labs/               Fail if a checked-in report is out of date

Exit status: 0 done, 1 `check` found a difference or an `expect` failed, 2 bad input or usage.";

/// Lab reports, handouts and keys for K-nearest-neighbours labs, from one YAML file
#[derive(Parser)]
#[command(name = "knnlab", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print no summary and no progress
    #[arg(short, long, global = true)]
    quiet: bool,
    /// Let experiments read files anywhere within this folder
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Write each experiment's report, handout and class material
    #[command(
        after_help = "Examples:\n  knnlab build fruit.yaml --pdf\n  knnlab build labs/ --only students --out public/"
    )]
    Build(build::Options),
    /// Compare the reports on disk with a fresh build, and write nothing
    #[command(after_help = "Example:\n  knnlab check labs/")]
    Check(targets::Targets),
    /// Print the distance table, the tally and the verdict
    #[command(
        after_help = "Examples:\n  knnlab classify fruit.yaml --k 1,3,5\n  knnlab classify fruit.yaml --point 115,6.1 --k 1..5 --json"
    )]
    Classify(classify::Options),
    /// Mark students' answers, and print the marks as CSV
    #[command(after_help = "Example:\n  knnlab grade class.yaml answers.csv > marks.csv")]
    Grade(grade::Options),
    /// Start an experiment that builds as it stands
    #[command(
        after_help = "Examples:\n  knnlab init\n  knnlab init lab-3 --example iris\n  knnlab init --data measurements.xlsx"
    )]
    Init(init::Options),
    /// Preview in a browser, updated whenever a file is saved
    #[command(after_help = "Example:\n  knnlab serve fruit.yaml --port 8000")]
    Serve {
        /// An experiment, or a folder of them
        path: PathBuf,
        /// The port on 127.0.0.1; 0 takes any free one [default: the first free one from 3000]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Write out the built-in templates, to change them
    #[command(after_help = "Example:\n  knnlab templates templates/")]
    Templates {
        /// The folder to write them into
        #[arg(default_value = "templates")]
        dir: PathBuf,
        /// Write nothing, and print the English entries that this language lacks there
        #[arg(long, value_name = "LANGUAGE")]
        lacking: Option<String>,
    },
    /// Print the JSON Schema of an experiment file
    Schema {
        /// Print that of the values that templates get instead
        #[arg(long)]
        values: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(knnlab completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Why a command did not succeed.
enum Failure {
    /// The input is sound, but a result is not the one on record.
    Differs(String),
    Refused(Error),
}

type CommandResult = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic.into())
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Differs(text) => f.write_str(text),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

impl Failure {
    fn exit_status(&self) -> ExitCode {
        match self {
            Self::Differs(_) => ExitCode::from(1),
            Self::Refused(_) => ExitCode::from(2),
        }
    }
}

fn run(arguments: Arguments) -> CommandResult {
    let console = Console {
        quiet: arguments.quiet,
    };
    let root = arguments.root.as_deref();

    match arguments.command {
        Command::Build(options) => build::run(&options, root, console),
        Command::Check(targets) => check::run(&targets, root, console),
        Command::Classify(options) => classify::run(load(&options.file, root)?, &options),
        Command::Grade(options) => grade::run(&load(&options.file, root)?, &options),
        Command::Init(options) => init::run(&options, console),
        Command::Serve { path, port } => serve::run(&path, port, root, console),
        Command::Templates { dir, lacking } => match lacking {
            Some(language) => lacking::run(&dir, &language),
            None => init::templates(&dir, console),
        },
        Command::Schema { values: false } => {
            console::print(&format!("{:#}\n", crate::experiment::schema()))
        }
        Command::Schema { values: true } => {
            console::print(&format!("{:#}\n", crate::render::template::values_schema()))
        }
        Command::Completions { shell } => console::print(&completions(shell)),
    }
}

fn load(file: &Path, root: Option<&Path>) -> Result<Experiment, Error> {
    Experiment::load_in(file, &Project::around(file, root))
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "knnlab", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// The `knnlab` program.
pub fn main() -> ExitCode {
    let Err(failure) = run(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    console::complain(&failure.to_string());
    failure.exit_status()
}
