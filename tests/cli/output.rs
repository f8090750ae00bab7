//! `build` loses nothing, and `check` says what differs.

use std::fs;

use crate::sandbox::{FRUIT, Sandbox, holds};

const REPORT: &str = "reports/lab/report.md";

fn built() -> Sandbox {
    let sandbox = Sandbox::new(FRUIT);
    sandbox.build();
    sandbox
}

#[test]
fn output_is_the_same_in_any_folder_locale_and_thread_count() {
    for name in ["iris", "class"] {
        let here = Sandbox::shipped(name);
        let there = Sandbox::shipped(name);
        let mut build = there.command("build -q lab.yaml");
        build.env("RAYON_NUM_THREADS", "7");
        build.env("LC_ALL", "de_DE.UTF-8");
        build.env("TZ", "Asia/Tokyo");

        assert!(build.status().unwrap().success());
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
    for name in ["fruit", "iris", "class"] {
        let sandbox = Sandbox::shipped(name);
        for (path, text) in sandbox.build().files(".") {
            sandbox.write(&path, text.replace('\n', "\r\n"));
        }
        sandbox.run("check lab.yaml").exits(0);

        sandbox.edit("lab.yaml", "title: ", "title: Revised ");
        holds(&sandbox.build().read(REPORT), &["# Revised"]);
    }
}

#[test]
fn edited_and_foreign_files_are_replaced_only_by_force() {
    for sandbox in [built(), Sandbox::new(FRUIT)] {
        sandbox.write(REPORT, "my notes");
        let before = sandbox.files("reports");
        sandbox.try_build().refuses(&["report.md", "--force"]);
        assert!(sandbox.files("reports") == before);
        sandbox.run("build lab.yaml --force").exits(0);
        holds(&sandbox.read(REPORT), &["Sorting fruit"]);
    }
}

#[test]
fn force_deletes_nothing_that_knnlab_did_not_write() {
    let sandbox = built();
    let mine = ["figures/mine.svg", "class/keys/mine.html", "mine.csv"];
    for path in mine {
        sandbox.write(&format!("reports/lab/{path}"), "mine");
    }

    sandbox.run("build lab.yaml --force").exits(0);

    assert_eq!(mine.map(|path| sandbox.built(path)), ["mine"; 3]);
    let complaint = sandbox.run("check lab.yaml").exits(1).err;
    holds(&complaint, &["mine.svg", "delete it yourself"]);
    assert!(!complaint.contains("knnlab build"));
}

/// Enough rows for the report to come with a copy of them, named after the file.
fn long_table() -> String {
    let rows = (0..40).map(|row| format!("{}.5,c{}\n", row * 7 % 13, row % 2));
    format!("x,Class\n{}", String::from_iter(rows))
}

fn reading(file: &str) -> String {
    format!("dataset: {{file: {file}}}\nevaluate: {{k: 1}}\n")
}

#[test]
fn no_build_writes_where_an_experiment_reads() {
    let own_data = Sandbox::new(&reading("lab/rows.csv")).with("lab/rows.csv", long_table());
    let anothers_data = Sandbox::new(&reading("rows.csv"))
        .with("rows.csv", long_table())
        .with("other.yaml", reading("lab/rows.csv"))
        .with("lab/rows.csv", long_table() + "99,c0\n");
    let prose = Sandbox::fruit("sections: {theory: lab/report.md}").with("lab/report.md", "Mine.");
    let templates = Sandbox::fruit("templates: lab").with("lab/theory.md", "Mine.");

    for sandbox in [own_data, anothers_data, prose, templates] {
        let before = sandbox.files(".");
        for command in [
            "build . --out .",
            "build . --out . --force",
            "check . --out .",
        ] {
            sandbox
                .run(command)
                .refuses(&["an experiment reads from here"]);
        }
        assert!(sandbox.files(".") == before);
    }
}

#[test]
fn a_stale_copy_stays_once_an_experiment_reads_it() {
    let sandbox = Sandbox::new(&reading("rows.csv")).with("rows.csv", long_table());
    sandbox.build().write("lab.yaml", FRUIT);
    sandbox.write("other.yaml", reading("reports/lab/rows.csv"));

    sandbox.run("build . --force").exits(0);
    sandbox.run("check .").exits(0);

    assert_eq!(sandbox.build().built("rows.csv"), long_table());
}

#[test]
fn a_build_removes_its_own_stale_files_and_no_others() {
    let sandbox = built()
        .with("reports/lab/notes.txt", "mine")
        .with("reports/lab/figures/mine.svg", "mine");
    let figure = sandbox.path("reports/lab/figures/task-2-1-votes.svg");
    assert!(figure.exists());

    let (one_task, _) = FRUIT
        .split_once("  - title: Change the test point")
        .unwrap();
    sandbox.write("lab.yaml", one_task);
    sandbox.build();

    assert!(!figure.exists());
    assert_eq!(sandbox.built("notes.txt"), "mine");
    assert_eq!(sandbox.built("figures/mine.svg"), "mine");
}

#[test]
fn a_manifest_of_version_1_vouches_for_every_kind_of_file() {
    // The fingerprints are those of release 0.1.0, which reads CRLF as LF in text but not in images.
    let text = b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>\r\n";
    let text_paths = "report.md report.html results.json old.csv figures/old.svg \
        handout/handout.md handout/handout.html handout/old.csv handout/figures/old.svg \
        class/key.csv class/results.json class/sheets.html class/sheets/a@b.html class/keys/_+0f.html";
    let image = b"\x89PNG\r\n\x1a\n";
    let image_paths = "figures/a.png figures/a.jpg handout/figures/a.gif handout/figures/a.webp";

    let sandbox = Sandbox::new(FRUIT);
    let mut manifest = "# knnlab manifest 1\n".to_owned();
    for (paths, bytes, fingerprint) in [
        (text_paths, &text[..], "36cae746465f7ff2"),
        (image_paths, &image[..], "95654b8f73afb947"),
    ] {
        for path in paths.split(' ') {
            sandbox.write(&format!("reports/lab/{path}"), bytes);
            manifest += &format!("{fingerprint} {path}\n");
        }
    }
    sandbox.write("reports/lab/.knnlab-manifest", manifest);

    assert!(sandbox.build().files("reports") == built().files("reports"));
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
fn a_folder_keeps_its_owner_in_a_copy_of_the_files_alone() {
    for (first, second) in [
        ("a/lab.yaml --out out", "b/lab.yaml --out out"),
        ("a/lab.yaml", "b/lab.yaml --out a/reports"),
        ("a/lab.yml", "a/lab.yaml"),
    ] {
        let original = Sandbox::empty()
            .with("a/lab.yaml", FRUIT)
            .with("a/lab.yml", FRUIT)
            .with("b/lab.yaml", FRUIT);
        original.run(&format!("build {first}")).exits(0);
        let clone = Sandbox::empty();
        for (path, text) in original.files(".") {
            clone.write(&path, text.replace('\n', "\r\n"));
        }

        clone
            .run(&format!("build {second}"))
            .refuses(&["another experiment"]);
        clone.run(&format!("build {first}")).exits(0);
        clone.run(&format!("build {second} --force")).exits(0);
        clone
            .run(&format!("build {first}"))
            .refuses(&["another experiment"]);
    }
}

#[test]
fn an_experiment_that_moves_keeps_its_folder() {
    let sandbox = Sandbox::empty().with("a/lab.yaml", FRUIT);
    sandbox.run("build a --out out").exits(0);
    fs::rename(sandbox.path("a"), sandbox.path("b")).unwrap();

    sandbox.run("build b --out out").exits(0);

    assert!(sandbox.files("out/lab") == built().files("reports/lab"));
}

#[test]
fn a_build_waits_for_its_turn_and_leaves_no_lock() {
    let sandbox = Sandbox::new(FRUIT).with("reports/.knnlab-busy", "");
    let turn = fs::File::open(sandbox.path("reports/.knnlab-busy")).unwrap();
    turn.lock().unwrap();

    let mut build = sandbox.command("build -q lab.yaml").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    let has_waited = !sandbox.path("reports/lab").exists();
    drop(turn);

    assert!(build.wait().unwrap().success() && has_waited);
    assert!(
        sandbox
            .files("reports")
            .keys()
            .all(|path| path.starts_with("lab/"))
    );
}

#[cfg(windows)]
#[test]
fn a_file_that_is_open_elsewhere_is_named_and_nothing_changes() {
    use std::os::windows::fs::OpenOptionsExt;

    // Excel lets others read a file that it has open; some programs let them do nothing.
    const SHARE_READING: u32 = 1;
    const SHARE_NOTHING: u32 = 0;
    for sharing in [SHARE_READING, SHARE_NOTHING] {
        let sandbox = built();
        let before = sandbox.files("reports");
        sandbox.edit("lab.yaml", "Sorting", "Grading");
        let mut options = fs::File::options();
        options.read(true).write(true).share_mode(sharing);
        let open = options.open(sandbox.path(REPORT)).unwrap();

        sandbox.try_build().refuses(&["report.md", "such as Excel"]);

        drop(open);
        assert!(sandbox.files("reports") == before);
    }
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
    let sandbox = built();
    let finished = Sandbox::new(&FRUIT.replace("Sorting", "Grading"));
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
    let log = sandbox.run("build lab.yaml --only students").exits(0).out;
    assert!(!log.contains("Apple"));
    for path in sandbox.files("reports/lab").keys() {
        assert!(path.starts_with("handout/") || path == ".knnlab-manifest");
    }

    sandbox.run("check lab.yaml --only students").exits(0);
    sandbox.run("check lab.yaml --only answers").exits(1);
    sandbox.run("build lab.yaml --only answers").exits(0);
    sandbox.run("check lab.yaml").exits(0);
}
