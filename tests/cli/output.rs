//! `build` loses nothing, and `check` says what differs.

use std::fs;

use crate::sandbox::{FRUIT, Sandbox, holds, repository};

const REPORT: &str = "reports/lab/report.md";

fn built() -> Sandbox {
    let sandbox = Sandbox::new(FRUIT);
    sandbox.build();
    sandbox
}

#[test]
fn output_is_the_same_in_any_folder_locale_and_thread_count() {
    for name in ["iris", "class"] {
        let experiment =
            fs::read_to_string(repository(&format!("experiments/{name}.yaml"))).unwrap();
        let [here, there] = [(); 2].map(|()| Sandbox::new(&experiment).with_data());
        let settings = [
            ("RAYON_NUM_THREADS", "7"),
            ("LC_ALL", "de_DE.UTF-8"),
            ("TZ", "Asia/Tokyo"),
        ];
        assert!(
            there
                .command("build -q lab.yaml")
                .envs(settings)
                .status()
                .unwrap()
                .success()
        );
        assert!(here.build().files("reports") == there.files("reports"));
    }
}

#[test]
fn check_names_the_changed_number_and_writes_nothing() {
    let sandbox = built();
    let before = sandbox.files("reports");
    sandbox.edit("lab.yaml", "[170, 7.5,", "[171, 7.5,");
    let complaint = sandbox.run("check lab.yaml").exits(1).err;
    holds(
        &complaint,
        &[
            "- | 2 | 170 |",
            "+ | 2 | 171 |",
            "run `knnlab build lab.yaml`",
        ],
    );
    assert!(complaint.lines().count() < 60 && sandbox.files("reports") == before);
    sandbox.build().run("check .").exits(0);
}

#[test]
fn check_finds_missing_and_stale_files() {
    let sandbox = built().with("reports/lab/figures/old.svg", "<svg/>");
    fs::remove_file(sandbox.path("reports/lab/results.json")).unwrap();
    holds(
        &sandbox.run("check .").exits(1).err,
        &["missing", "results.json", "stale", "old.svg"],
    );
    fs::rename(sandbox.path("lab.yaml"), sandbox.path("new.yaml")).unwrap();
    holds(
        &sandbox.run("check .").exits(1).err,
        &["its experiment is gone"],
    );
}

#[test]
fn a_crlf_checkout_is_current_and_can_be_rebuilt() {
    let sandbox = built();
    sandbox
        .files(".")
        .iter()
        .for_each(|(path, text)| sandbox.write(path, text.replace('\n', "\r\n")));
    sandbox.run("check lab.yaml").exits(0);
    sandbox.edit("lab.yaml", "Sorting", "Grading");
    holds(&sandbox.build().read(REPORT), &["Grading"]);
}

#[test]
fn edited_and_foreign_files_are_replaced_only_by_force() {
    for sandbox in [built(), Sandbox::new(FRUIT)].map(|sandbox| sandbox.with(REPORT, "my notes")) {
        let before = sandbox.files("reports");
        sandbox.try_build().refuses(&["report.md", "--force"]);
        assert!(sandbox.files("reports") == before);
        sandbox.run("build lab.yaml --force").exits(0);
        holds(&sandbox.read(REPORT), &["Sorting fruit"]);
    }
}

#[test]
fn the_advice_to_force_names_all_that_would_be_lost() {
    let sandbox = built()
        .with(REPORT, "my notes")
        .with("reports/lab/figures/mine.svg", "mine");
    sandbox.try_build().refuses(&["report.md", "mine.svg"]);
}

#[test]
fn a_build_removes_its_own_stale_files_and_no_others() {
    let sandbox = built()
        .with("reports/lab/notes.txt", "mine")
        .with("reports/lab/figures/mine.svg", "mine");
    assert!(
        sandbox
            .path("reports/lab/figures/task-2-1-votes.svg")
            .exists()
    );
    sandbox.write(
        "lab.yaml",
        FRUIT
            .split("  - title: Change the test point")
            .next()
            .unwrap(),
    );
    assert!(
        !sandbox
            .build()
            .path("reports/lab/figures/task-2-1-votes.svg")
            .exists()
    );
    assert_eq!(
        [
            sandbox.built("notes.txt"),
            sandbox.built("figures/mine.svg")
        ],
        ["mine"; 2]
    );
}

#[test]
fn one_bad_experiment_changes_no_output() {
    let sandbox = built().with("other.yaml", "k: 0");
    let before = sandbox.files("reports");
    sandbox.edit("lab.yaml", "Sorting", "Grading");
    sandbox.run("build .").exits(2);
    assert!(sandbox.files("reports") == before);
}

#[test]
fn two_experiments_cannot_share_a_folder() {
    let sandbox = Sandbox::empty()
        .with("a/lab.yaml", FRUIT)
        .with("b/lab.yaml", FRUIT);
    sandbox
        .run("build a b --out out")
        .refuses(&["would both be built into"]);
}

#[test]
fn builds_at_once_all_succeed() {
    let sandbox = Sandbox::new(FRUIT);
    let builds = [(); 4].map(|()| sandbox.command("build -q lab.yaml").spawn().unwrap());
    assert!(builds.map(|mut build| build.wait().unwrap().success()) == [true; 4]);
    sandbox.run("check lab.yaml").exits(0);
}

#[test]
fn the_next_build_recovers_from_one_that_was_killed() {
    // As it stands between two renames: some files are new, and the manifest vouches for both versions.
    let (sandbox, finished) = (built(), Sandbox::new(&FRUIT.replace("Sorting", "Grading")));
    let manifest = sandbox.built(".knnlab-manifest") + &finished.build().built(".knnlab-manifest");
    let sandbox = sandbox
        .with("reports/lab/.knnlab-manifest", manifest)
        .with(REPORT, finished.read(REPORT))
        .with("reports/lab/.knnlab-staging/3", "half a file");
    assert!(sandbox.build().files("reports") == built().files("reports"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_every_file_whole() {
    let sandbox = built();
    let before = sandbox.files("reports");
    sandbox.edit("lab.yaml", "Sorting", "Grading");
    let script = "trap '' XFSZ; ulimit -f 40; exec \"$0\" build lab.yaml";
    let mut limited = std::process::Command::new("sh");
    let output = limited
        .args(["-c", script, env!("CARGO_BIN_EXE_knnlab")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    holds(
        &String::from_utf8_lossy(&output.stderr),
        &["free some space"],
    );
    assert!(sandbox.files("reports") == before);
    holds(&sandbox.build().read(REPORT), &["Grading"]);
}

#[test]
fn either_part_can_be_built_and_checked_alone() {
    let sandbox = Sandbox::new(FRUIT);
    assert!(
        !sandbox
            .run("build lab.yaml --only students")
            .exits(0)
            .out
            .contains("Apple")
    );
    assert!(
        sandbox
            .files("reports/lab")
            .keys()
            .all(|path| path.starts_with("handout/") || path == ".knnlab-manifest")
    );
    sandbox.run("check lab.yaml --only students").exits(0);
    sandbox.run("check lab.yaml --only answers").exits(1);
    sandbox.run("build lab.yaml --only answers").exits(0);
    sandbox.run("check lab.yaml").exits(0);
}
