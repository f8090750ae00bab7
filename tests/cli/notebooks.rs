//! `formats: [notebook]`. The Python tests validate the notebooks and run them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::sandbox::{ROWS, Sandbox, holds};

const REPORT: &str = "report.ipynb";
const HANDOUT: &str = "handout/handout.ipynb";

fn fruit(more: &str) -> Sandbox {
    Sandbox::fruit(&format!("formats: [notebook]\n{more}"))
}

fn cells(sandbox: &Sandbox, notebook: &str) -> Vec<Value> {
    sandbox.json(notebook)["cells"].as_array().unwrap().clone()
}

fn joined(lines: &Value) -> String {
    let lines = lines.as_array().unwrap().iter();
    lines.map(|line| line.as_str().unwrap()).collect()
}

/// The text of each cell of one type.
pub fn sources(sandbox: &Sandbox, notebook: &str, cell_type: &str) -> Vec<String> {
    let cells = cells(sandbox, notebook);
    let wanted = cells.iter().filter(|cell| cell["cell_type"] == cell_type);
    wanted.map(|cell| joined(&cell["source"])).collect()
}

fn prose(sandbox: &Sandbox) -> String {
    sources(sandbox.build(), REPORT, "markdown").join("\n\n")
}

#[test]
fn notebooks_come_on_request_and_change_no_other_file() {
    let tasks = "tasks: [{k: 1}]";
    let without = Sandbox::fruit(tasks).build().files("reports/lab");
    let with = fruit(tasks).build().files("reports/lab");

    let paths = with.keys().filter(|path| !path.starts_with('.'));
    let new: Vec<_> = paths
        .filter(|path| with.get(*path) != without.get(*path))
        .collect();
    assert_eq!(new, [HANDOUT, REPORT]);
}

#[test]
fn check_covers_them_and_they_are_the_same_anywhere() {
    let sandbox = fruit("");
    let elsewhere = fruit("");
    assert_eq!(
        sandbox.build().built(REPORT),
        elsewhere.build().built(REPORT)
    );
    sandbox.run("check lab.yaml").exits(0);

    sandbox.edit(&format!("reports/lab/{HANDOUT}"), "## Theory", "## Lore");
    holds(
        &sandbox.run("check lab.yaml").exits(1).err,
        &[HANDOUT, "## Lore"],
    );
}

#[test]
fn only_the_handouts_is_for_students() {
    let sandbox = fruit("");
    sandbox.run("build lab.yaml --only students").exits(0);

    let files = sandbox.files("reports/lab");
    assert!(files.contains_key(HANDOUT) && !files.contains_key(REPORT));
}

#[test]
fn the_program_is_in_small_cells_beside_their_outputs() {
    let sandbox = fruit("tasks: [{k: 1}]");
    let cells = cells(sandbox.build(), REPORT);
    let prints = |cell: &&Value| cell["outputs"][0]["name"] == "stdout";
    let runs: Vec<&Value> = cells.iter().filter(prints).collect();

    assert_eq!(runs.len(), 2);
    holds(
        &joined(&runs[1]["source"]),
        &["classify([[135, 6.7]], [1])"],
    );
    holds(&joined(&runs[1]["outputs"][0]["text"]), &["K = 1: Apple\n"]);
    assert!(
        sources(&sandbox, REPORT, "code")
            .iter()
            .all(|code| code.lines().count() < 15)
    );
    assert!(!sandbox.built(REPORT).contains("## Output"));
}

#[test]
fn an_authors_own_program_is_one_cell() {
    let sandbox = fruit("templates: own")
        .with("own/program.txt", "print(6 * 7)")
        .with("own/output.txt", "42");

    let cells = cells(sandbox.build(), REPORT);
    let cell = cells
        .iter()
        .find(|cell| cell["source"][0] == "print(6 * 7)");
    assert_eq!(joined(&cell.unwrap()["outputs"][0]["text"]), "42\n");
    assert!(!sandbox.built(REPORT).contains("def "));
}

#[test]
fn a_plot_is_the_output_of_a_cell_that_holds_it() {
    let sandbox = fruit("");
    let svg = sandbox.build().built("figures/example-1-neighbours.svg");
    let address = format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg));

    let cells = cells(&sandbox, REPORT);
    let has_plot = |cell: &&Value| joined(&cell["source"]).contains(&address);
    let cell = cells.iter().find(has_plot).unwrap();
    let html = joined(&cell["outputs"][0]["data"]["text/html"]);

    holds(&html, &["alt=\"Scatter plot", &address]);
    assert!(!sandbox.built(REPORT).contains("figures/"));
}

#[test]
fn a_photograph_stays_in_the_prose() {
    let gif = b"GIF89a\x01\0\x01\0\0\0\0;";
    let sandbox = fruit("sections: {theory: '![A $1 pear](pear.gif)'}").with("pear.gif", gif);

    let address = format!("data:image/gif;base64,{}", STANDARD.encode(gif));
    let image = format!("<img alt=\"A &#36;1 pear\" src=\"{address}\">");
    holds(&prose(&sandbox), &[&image]);
}

#[test]
fn formulas_stand_between_dollars_and_nothing_else_does() {
    let theory = r"The $k$th costs \$3, or &#36;4 in C:\temp and `$HOME`. $\{a * b\}$

```math
\mathds{1} % A comment
+ 2
```";
    let sandbox = fruit("sections: {theory: theory.md}").with("theory.md", theory);

    holds(
        &prose(&sandbox),
        &[
            "The $k$&#8288;th costs <span>&#36;</span>3, or <span>&#36;</span>4",
            r"in C:<span>&#92;</span>temp and `$HOME`. $\{a * b\}$",
            r"$$\mathbb{1} + 2$$",
        ],
    );
}

#[test]
fn links_and_notes_need_no_other_cell() {
    let theory =
        "See [*this*][far].[^1] <script>\n\n### More\n\n[far]: https://example.org\n\n[^1]: Really";
    let sandbox = fruit("sections: {theory: theory.md}").with("theory.md", theory);

    let sentence = "See [*this*](<https://example.org>).<sup>1</sup> &lt;script>";
    holds(&prose(&sandbox), &[sentence, "<sup>1</sup> Really"]);
}

#[test]
fn only_a_block_that_is_marked_as_a_cell_runs() {
    let theory = "```python\nshown()\n```\n\n```python\n{{ cell() }}run()\n```";
    let own = format!("{{% if notebook %}}\n{theory}\n{{% endif %}}");
    let sandbox = fruit("templates: own").with("own/theory.md", own);

    holds(&prose(&sandbox), &["```python\nshown()\n```"]);
    assert_eq!(sources(&sandbox, REPORT, "code")[0], "run()");
    assert!(!sandbox.built("report.md").contains("run()"));
}

#[test]
fn each_task_has_cells_to_fill_in() {
    let sandbox = fruit("tasks: [{k: 1}, {prompt: Why?, solution: Because.}]");
    let code = sources(sandbox.build(), HANDOUT, "code");
    let prose = sources(&sandbox, HANDOUT, "markdown");

    assert!(code.last().unwrap().starts_with("# Task 1"));
    assert!(
        prose
            .last()
            .unwrap()
            .starts_with("**Your answer to task 2.**")
    );
    assert!(!sandbox.built(HANDOUT).contains("Because"));
    holds(&sandbox.built(REPORT), &["Because"]);
    assert!(!sandbox.built(REPORT).contains("Your answer"));
}

#[test]
fn students_who_write_the_classifier_get_its_code_in_no_file() {
    for program in ["numpy", "scikit-learn"] {
        let sandbox = fruit(&format!(
            "program: {program}\nscaling: zscore\nstudents: {{count: 2, seed: 1}}
tasks: [{{write_classifier: true}}, {{personal_points: 1}}]"
        ));
        let finished = ["X.std(", "np.sqrt(", "np.argsort(", "Counter(labels)"];
        holds(&sandbox.build().built("report.md"), &finished);

        sandbox
            .run("build lab.yaml --only students --out given")
            .exits(0);
        let given = sandbox.files("given");
        assert!(given.keys().all(|path| !path.ends_with(".py")));
        for (path, text) in &given {
            let mut answers = finished.iter().chain(&["argsort", "KNeighbors"]);
            assert!(answers.all(|code| !text.contains(code)), "{path}");
        }

        let stub = "def rank(X, point):\n    \"\"\"The rows' places, nearest first";
        let code = sources(&sandbox, HANDOUT, "code").join("\n");
        holds(
            &code,
            &[stub, "raise NotImplementedError", "nearest = [2, 3, 0]"],
        );
        holds(&given["lab/handout/handout.md"], &[stub]);
    }
}

#[test]
fn setting_that_task_takes_away_a_program_that_was_built_before() {
    let sandbox = fruit("tasks: [{write_classifier: false}]");
    let program = sandbox.build().path("reports/lab/handout/program.py");
    assert!(program.exists());

    sandbox.edit("lab.yaml", "false", "true");
    sandbox.build();
    assert!(!program.exists());
}

#[test]
fn that_task_needs_a_worked_point() {
    let lab = format!("{ROWS}evaluate: {{k: 1}}\ntasks: [{{write_classifier: true}}]");
    let complaints = ["has no test point", "add `test_points`", "lab.yaml:5"];
    Sandbox::new(&lab).try_build().refuses(&complaints);
}
