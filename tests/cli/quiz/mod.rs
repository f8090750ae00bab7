//! The exports for Moodle and Canvas.

mod sites;

use self::sites::{Field, Item, canvas, canvas_file, moodle};
use crate::sandbox::{ROWS, Sandbox, csv_rows, holds};

const FORMATS: &str = "formats: [moodle, canvas]\n";
const CLASS: &str = "students: {count: 12, seed: 7}
tasks:
  - {title: Yours, personal_points: 1, k: [1, 3], ask: [class, neighbours, distance]}
";
/// From (0, 0), row 1 lies at √2, and rows 2 to 4 tie at √5.
const TIED: &str = r#"dataset:
  columns: [x, "y (y)", Class]
  rows: [[1, 1, "a}b~c#d"], [1, 2, "<=50K"], [2, 1, "a}b~c#d"], [-1, 2, "<=50K"], [9, 9, '={1:SA:=x}\(&']]
tasks:
  - {test_points: [[0, 0]], k: [1, 2], ask: [class, neighbours, distance]}
"#;

fn built(lab: &str) -> Sandbox {
    let sandbox = Sandbox::new(&format!("{FORMATS}{lab}")).with_data();
    sandbox.build();
    sandbox
}

fn on_both_sites(sandbox: &Sandbox) -> [Vec<Item>; 2] {
    [moodle(sandbox), canvas(sandbox)]
}

/// The fields of one variant, in the order of their questions.
fn fields<'a>(items: &'a [Item], name_ending: &str) -> Vec<&'a Field> {
    let own = items.iter().filter(|it| it.name.ends_with(name_ending));
    own.flat_map(|item| &item.fields).collect()
}

fn assert_marks(field: &Field, right: &[&str], wrong: &[&str]) {
    for answer in right {
        assert!(field.accepts(answer), "`{answer}` is refused");
    }
    for answer in wrong {
        assert!(!field.accepts(answer), "`{answer}` is accepted");
    }
}

#[test]
fn every_variant_accepts_its_key() {
    let sandbox = built(&format!("{ROWS}{CLASS}"));
    let keys = csv_rows(&sandbox.built("class/key.csv"));
    assert_eq!(keys.len(), 12);

    for items in on_both_sites(&sandbox) {
        for key in &keys {
            let fields = fields(&items, &format!("variant {:0>2}", key[0]));
            assert_eq!(fields.len(), 6);
            for (field, answer) in fields.iter().zip(&key[1..]) {
                assert_marks(field, &[answer], &["999", "1, 2, 3, 4"]);
            }
        }
    }
}

#[test]
fn names_and_texts_begin_with_the_numbers() {
    let sandbox = built(&format!("{ROWS}{CLASS}"));
    let [moodle, canvas] = on_both_sites(&sandbox);

    assert_eq!(moodle[0].name, "Q1–Q6 Task 1: Yours, variant 01");
    assert!(moodle[0].text.starts_with("<h4>Q1–Q6 "));
    assert_eq!(canvas[12].name, "Q2 Task 1: Yours, variant 01");
    assert!(canvas[12].text.starts_with("<div><h4>Q2 "));

    let assessment = canvas_file(&sandbox, "quiz.xml");
    assert_eq!(assessment.matches("<selection_number>1<").count(), 6);
}

#[test]
fn ties_roundings_and_odd_labels_are_marked_as_on_paper() {
    for items in on_both_sites(&built(TIED)) {
        let fields = fields(&items, "Task 1");
        assert_eq!(fields.len(), 6);

        let odd = r"={1:SA:=x}\(&";
        assert!(fields[0].find(odd).is_some());
        assert_marks(fields[0], &["a}b~c#d"], &["<=50K", odd]);
        assert_marks(
            fields[2],
            &["1.4", "1.41", "1.414", "1.41421356"],
            &["1", "1.42", "1.413"],
        );
        assert_marks(
            fields[4],
            &["1, 2", "3,1", "1 4"],
            &["2, 3", "1", "1, 2, 3", "1, 5"],
        );
        assert_marks(fields[3], &["a}b~c#d", "<=50K"], &[odd]);
    }
}

#[test]
fn the_sites_and_grade_agree_on_a_number() {
    let lab = format!(
        "{ROWS}students: {{count: 150, seed: 1}}
tasks: [{{test_points: [[135, 6.7]], k: 3, scaling: zscore, ask: distance}}]"
    );
    let sandbox = built(&lab);
    let key: f64 = csv_rows(&sandbox.built("class/key.csv"))[0][1]
        .parse()
        .unwrap();

    let answer = |at: usize| {
        let number = key * (0.975 + at as f64 / 3000.0);
        let text = format!("{number:.*}", 1 + at % 4);
        text.trim_end_matches('0').to_owned()
    };
    let rows: String = (1..=150)
        .map(|at| format!("{at},{}\n", answer(at)))
        .collect();
    sandbox.write("answers.csv", format!("id,Q1\n{rows}"));
    let marks = csv_rows(&sandbox.run("grade lab.yaml answers.csv").exits(0).out);
    let by_grade: Vec<bool> = marks.iter().map(|row| row[1] == "1").collect();
    assert!(by_grade.contains(&true) && by_grade.contains(&false));

    for items in on_both_sites(&sandbox) {
        let by_site = (1..=150).map(|at| items[0].fields[0].accepts(&answer(at)));
        assert_eq!(Vec::from_iter(by_site), by_grade);
    }
}

#[test]
fn a_slip_has_its_own_feedback() {
    let sandbox = built(TIED);
    let distance = &moodle(&sandbox)[0].fields[5];
    holds(&distance.find("5").unwrap().feedback, &["no square root"]);
    holds(&distance.find("3").unwrap().feedback, &["Manhattan"]);

    let assessment = canvas_file(&sandbox, "quiz.xml");
    holds(
        &assessment,
        &["Did you answer 5? Possible cause: no square root."],
    );
}

#[test]
fn every_kind_of_question_is_exported() {
    let sandbox = built(&format!(
        "{ROWS}tasks:
  - evaluate: {{k: [1, 3]}}
    k: 1
    ask: [accuracy, best_k, boundary]
    marks: 0.5
    questions:
      - {{text: Pick., choices: [one, 'a}}b', three], answer: 'a}}b', marks: 2}}
      - {{text: Guess., answer: 10, within: 0.5}}
      - {{text: Explain., solution: Because of the secret., marks: 3}}
  - prompt: Reflect."
    ));
    let [moodle, canvas] = on_both_sites(&sandbox);

    let outline = |items: &[Item]| -> Vec<String> {
        let line = |item: &Item| format!("{}: {} {}", item.name, item.kind, item.marks);
        items.iter().map(line).collect()
    };
    assert_eq!(
        outline(&moodle),
        [
            "Q1–Q3, Q5–Q6 Task 1: cloze 4.5",
            "Q4 Task 1: essay 0.5",
            "Q7 Task 1: essay 3",
            "Task 2: essay 0"
        ]
    );
    assert_eq!(
        outline(&canvas)[2..],
        [
            "Q3 Task 1: numerical_question 0.5",
            "Q4 Task 1: file_upload_question 0.5",
            "Q5 Task 1: multiple_choice_question 2",
            "Q6 Task 1: numerical_question 1",
            "Q7 Task 1: essay_question 3",
            "Task 2: essay_question 0"
        ]
    );
    let weights = moodle[0].fields.iter().map(|field| field.weight);
    assert_eq!(Vec::from_iter(weights), [1.0, 1.0, 1.0, 4.0, 2.0]);

    for items in [moodle, canvas] {
        let fields = fields(&items, "Task 1");
        assert_marks(fields[3], &["(b) a}b"], &["(a) one", "(c) three"]);
        assert_marks(fields[4], &["9.5", "10.5"], &["9.4", "10.6"]);
        assert!(items.iter().all(|item| !item.text.contains("secret")));
        holds(&items[0].review, &["Because of the secret."]);
    }
}

#[test]
fn an_estimate_is_right_for_each_choice_among_tied_rows() {
    let lab = "dataset: {columns: [x, y], target: y, rows: [[1, 10], [2, 20], [-2, 31], [7, 90]]}
tasks: [{test_points: [[0]], k: 2, ask: value}]";
    for items in on_both_sites(&built(lab)) {
        assert_marks(&items[0].fields[0], &["15", "20.5"], &["17", "30", "25.5"]);
    }
}

#[test]
fn a_variant_brings_its_data_formulas_and_figures() {
    let sandbox = built(&format!("dataset: {{file: data/iris.csv}}\n{CLASS}"));
    for (items, folder) in on_both_sites(&sandbox)
        .iter()
        .zip(["@@PLUGINFILE@@/", "files/"])
    {
        for item in items {
            holds(&item.text, &[&format!("<a href=\"{folder}iris.csv\"")]);
            holds(&item.review, &["<math", &format!("src=\"{folder}")]);

            let html = item.text.clone() + &item.review;
            for link in html.split(folder).skip(1) {
                assert!(item.files.contains(link.split_once('"').unwrap().0));
            }
        }
    }
    let data = canvas_file(&sandbox, "files/iris.csv");
    assert_eq!(data, sandbox.built("handout/iris.csv"));
}

#[test]
fn a_variant_explains_the_labels_in_its_file() {
    let rows: String = (0..40).map(|x| format!("{x},{}\n", x / 20)).collect();
    let lab = "dataset: {file: rows.csv, features: x, classes: {0: Yew, 1: Ash}}
tasks: [{test_points: [[3]], k: 1}]";
    let sandbox =
        Sandbox::new(&format!("{FORMATS}{lab}")).with("rows.csv", format!("x,Tree\n{rows}"));

    let text = &moodle(sandbox.build())[0].text;
    holds(text, &["The file has 0 for Yew and 1 for Ash."]);
}

#[test]
fn a_lone_class_is_typed_since_moodle_refuses_one_choice() {
    let lab = "dataset: {rows: [[1, A], [2, A]]}\ntasks: [{test_points: [[0]], k: 1}]";
    holds(&moodle(&built(lab))[0].text, &["{1:SHORTANSWER:=A}"]);
}

#[test]
fn the_files_are_stable_and_belong_to_the_answers() {
    let sandbox = built(&format!("{ROWS}{CLASS}"));
    sandbox.run("check lab.yaml").exits(0);

    sandbox
        .run("build lab.yaml --only students --out public")
        .exits(0);
    assert!(sandbox.path("public/lab/handout").exists());
    assert!(!sandbox.path("public/lab/quiz").exists());
}

#[test]
fn a_quiz_that_a_site_could_not_take_is_refused() {
    Sandbox::fruit(FORMATS)
        .try_build()
        .refuses(&["a quiz is made of tasks"]);

    let long = format!("{FORMATS}tasks: [{{prompt: {}}}]", "word ".repeat(3000));
    Sandbox::fruit(&long)
        .try_build()
        .refuses(&["too long for Canvas"]);
}

#[test]
fn a_class_has_a_roster_or_a_count() {
    for (students, complaint) in [
        ("{seed: 1}", "neither a `roster` nor a `count`"),
        (
            "{seed: 1, count: 3, roster: a.csv}",
            "both a `roster` and a `count`",
        ),
        ("{seed: 1, count: 0}", "`count` cannot be `0`"),
        ("{seed: 1, count: 3, id: Login}", "there is none"),
    ] {
        let lab = format!("students: {students}\ntasks: [{{personal_points: 1}}]");
        Sandbox::fruit(&lab).try_build().refuses(&[complaint]);
    }
}

#[test]
fn a_variant_says_its_method_and_which_accuracy_it_wants() {
    let sandbox = built(
        "dataset: {file: data/iris.csv}
metric: manhattan
tasks:
  - questions: [{text: 'How far apart are rows 1 and 2?', answer: 0.7}]
  - {evaluate: {test_size: 0.3, seed: 1, tune: {folds: 3}, k: [1, 3]}, ask: accuracy}
",
    );
    let quiz = sandbox.built("quiz/moodle.xml");
    let texts: Vec<&str> = quiz.split("<questiontext").skip(1).collect();
    let asked = |task: usize| texts[task].split("</questiontext>").next().unwrap();

    holds(asked(0), &["Manhattan distance"]);
    holds(asked(1), &["The accuracy on the folds"]);
}

#[test]
fn a_shared_task_cannot_show_everyone_one_students_point() {
    let quote = "'Look at {{ tasks[0].points.shown[0] or \"your point\" }}.'";
    let lab = format!("{FORMATS}{ROWS}{CLASS}  - prompt: {quote}\n");
    let refusal = Sandbox::new(&lab).with_data().try_build();
    refusal.refuses(&["task 2 quotes another task's personal points"]);

    let own = built(&format!(
        "{ROWS}{}",
        CLASS.replace("title: Yours", &format!("prompt: {quote}"))
    ));
    holds(&own.built("handout/handout.md"), &["Look at your point."]);
    holds(&own.built("quiz/moodle.xml"), &["Look at ("]);
}
