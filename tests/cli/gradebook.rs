//! Marks typed by hand, deadlines, the gradebook, and what to teach again.

use crate::sandbox::{Run, Sandbox, csv_rows, holds};

/// Q1 is Red, but Blue at K = 3. Q2 is (a). Q3 is written.
const LAB: &str = "dataset: {rows: [[0, Red], [3, Blue], [4, Blue]]}
test_points: [[9]]
k: 3
students: {roster: roster.csv, seed: 1}
tasks:
  - test_points: [[1]]
    k: 1
    questions:
      - {text: Which?, choices: [near, far], answer: near, marks: 0.5}
      - {text: Why?, marks: 3}
";
const ROSTER: &str = "id,name\nS1,Ada\nS2,Ben\nS3,Chen\n";

fn built(roster: &str) -> Sandbox {
    let sandbox = Sandbox::new(LAB).with("roster.csv", roster);
    sandbox.build();
    sandbox
}

fn grade(sandbox: &Sandbox, answers: &str, options: &str) -> Run {
    sandbox.write("answers.csv", answers);
    sandbox.run(format!("grade lab.yaml answers.csv {options}").trim())
}

fn column(marks: &Run, at: usize) -> Vec<String> {
    csv_rows(&marks.out)
        .into_iter()
        .map(|row| row[at].clone())
        .collect()
}

#[test]
fn a_written_answer_is_pending_until_the_instructor_types_its_marks() {
    let sandbox = built(ROSTER);
    let answers = "id,Q1,Q2,Q3 (3 marks),Q3 marks\nS1,Red,a,Because,\"2,5\"\nS2,Red,a,3,\n";
    let marks = grade(&sandbox, answers, "--gradebook book.csv").exits(0);

    assert_eq!(column(&marks, 1), ["4", "1.5", "0"]);
    assert_eq!(column(&marks, 4), ["0", "3", "3"]);
    holds(
        &marks.out,
        &["Q3: 2.5 of 3.", "Q3: still to be marked by hand."],
    );
    holds(&marks.err, &["pending", "`Q3 marks` (2 of 3)"]);
    assert_eq!(
        sandbox.read("book.csv"),
        "id,name,lab total,lab Q1,lab Q2,lab Q3\nS1,Ada,4,1,0.5,2.5\nS2,Ben,,1,0.5,\nS3,Chen,,0,0,\n"
    );
}

#[test]
fn typed_marks_go_with_the_attempt_that_counts_or_in_a_row_of_their_own() {
    let answers = "id,Q1,Q2,Q1 marks,Q3 marks
S1,Red,a,,\nS1,,,,2
S2,Red,a,,3\nS2,Red,b,,
S3,Red or Blue,a,0.5,0\n";
    let marks = grade(&built(ROSTER), answers, "").exits(0);
    assert_eq!(column(&marks, 1), ["3.5", "1", "1"]);
    assert_eq!(column(&marks, 4), ["0", "3", "0"]);
    holds(&marks.err, &["which are not used: `S2`\n"]);
}

#[test]
fn a_typed_mark_must_fit_its_question() {
    let sandbox = built(ROSTER);
    for mark in ["4", "-1", "good", "2/3"] {
        let answers = format!("id,Q1,Q3 marks\nS1,Red,{mark}\n");
        grade(&sandbox, &answers, "").refuses(&["is no mark out of 3", "answers.csv:2"]);
    }
    grade(&sandbox, "id,Q1,Q3 marks\nS1,Red,1\nS1,,2\n", "").refuses(&["another mark"]);
    grade(&sandbox, "id,Q1,Q4 marks\nS1,Red,1\n", "").refuses(&["no question 4"]);
}

#[test]
fn a_canvas_gradebook_comes_back_in_the_layout_of_its_importer() {
    let sandbox = built(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Current Score
    Points Possible,,,,,10.00,(read only)
\"Okafor, Ada\",5012,007,ada,A,9.00,90
\"Student, Test\",5099,,a1b2,A,,\n",
    );
    grade(
        &sandbox,
        "id,Q1,Q2,Q3 marks\n007,Red,b,3\n",
        "--gradebook book.csv",
    )
    .exits(0);
    assert_eq!(
        sandbox.read("book.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,lab total,lab Q1,lab Q2,lab Q3
Points Possible,,,,,4.5,1,0.5,3
\"Okafor, Ada\",5012,007,ada,A,4,1,0,3\n"
    );
}

#[test]
fn a_gradebook_replaces_only_its_earlier_self() {
    let sandbox = built(ROSTER);
    for answer in ["Blue", "Red"] {
        grade(
            &sandbox,
            &format!("id,Q1\nS1,{answer}\n"),
            "--gradebook book.csv",
        )
        .exits(0);
    }
    holds(&sandbox.read("book.csv"), &["S1,Ada,,1,0,"]);

    for input in ["roster.csv", "answers.csv", "lab.lock"] {
        let run = grade(&sandbox, "id,Q1\nS1,Red\n", &format!("--gradebook {input}"));
        run.refuses(&["is not replaced"]);
    }
    assert_eq!(sandbox.read("roster.csv"), ROSTER);
}

#[test]
fn a_deadline_flags_late_work_and_changes_no_mark() {
    let sandbox = built(ROSTER);
    let answers = "Timestamp,id,Q1
2027/03/01 5:00:59 PM GMT-5,S1,Red
2027/03/01 11:59:00 PM GMT-5,S2,Red
2027/03/02 12:00:00 AM GMT-5,S3,Red\n";
    let late = |deadline: &str| {
        let marks = grade(&sandbox, answers, &format!("--deadline {deadline}")).exits(0);
        assert_eq!(column(&marks, 1), ["1"; 3]);
        column(&marks, 5)
            .iter()
            .map(|time| !time.is_empty())
            .collect::<Vec<_>>()
    };
    assert_eq!(late("2027-03-01"), [false, false, true]);
    assert_eq!(late("2027-03-01T17:00"), [false, true, true]);

    let option = "--deadline 2027-03-01";
    grade(&sandbox, "id,Q1\nS1,Red\n", option).refuses(&["no column says when"]);
    grade(
        &sandbox,
        "Timestamp,id,Q1\n02/03/2027 10:00,S1,Red\n",
        option,
    )
    .refuses(&["the day or the month"]);
    grade(&sandbox, answers, "--deadline 01-03-27").refuses(&["write it like"]);
}

/// The students `S1`, `S2`, … submit at these times.
fn grade_at(sandbox: &Sandbox, times: &[&str], deadline: &str) -> Run {
    let rows = (1..)
        .zip(times)
        .map(|(at, time)| format!("{time},S{at},Red\n"));
    let answers = format!("Submitted,id,Q1\n{}", String::from_iter(rows));
    grade(sandbox, &answers, &format!("--deadline {deadline}"))
}

#[test]
fn a_deadline_is_held_against_each_time_in_its_own_zone() {
    let sandbox = built(ROSTER);
    let mixed = [
        "2027-03-01T22:30:00+05:30",
        "2027-03-01T13:00:00-08:00",
        "2027-03-01 17:00:59 UTC",
    ];
    for deadline in ["2027-03-01T17:00Z", "2027-03-01T12:00-05:00"] {
        let marks = grade_at(&sandbox, &mixed, deadline).exits(0);
        assert_eq!(column(&marks, 5), ["", mixed[1], ""]);
    }
    grade_at(&sandbox, &mixed, "2027-03-01T17:00").refuses(&["several time zones"]);

    let local = ["1 de marzo de 2027 17:30", "2027-02-28", ""];
    let marks = grade_at(&sandbox, &local, "2027-03-01T17:00").exits(0);
    assert_eq!(column(&marks, 5), [local[0], "", ""]);
    holds(&marks.err, &["without a time", "`S3`"]);
    grade_at(&sandbox, &local, "2027-03-01T17:00Z").refuses(&["does not give its offset"]);
}

#[test]
fn a_time_that_may_or_may_not_be_late_is_refused() {
    let sandbox = built(ROSTER);
    let deadline = "2027-03-01T17:00";
    grade_at(&sandbox, &["2027-03-01"], deadline).refuses(&["has no time of day"]);

    // These words are "p.m." in Vietnamese and in Portuguese.
    for time in ["2027/03/01 6:00:00 CH GMT+7", "2027/03/01 6:30:00 da tarde"] {
        grade_at(&sandbox, &[time], deadline).refuses(&["cannot be read as a date"]);
    }

    let started = "Started on,id,Q1\n1 March 2027 4:00 PM,S1,Red\n";
    grade(&sandbox, started, "--deadline 2027-03-01").refuses(&["no column says when"]);
}

#[test]
fn the_review_says_how_each_question_went_and_names_its_commonest_slip() {
    let answers = "id,Q1,Q2,Q3 marks\nS1,Blue,far,3\nS2,Blue,(B),2\nS3,Red,a,\n";
    holds(
        &grade(&built(ROSTER), answers, "").exits(0).err,
        &["How 3 students did:
  Q1   class, K=1        1 of 3 right; commonest slip: K = 3 (2)
  Q2   choice            1 of 3 right; commonest wrong answer: `far` (2)
  Q3   written           mean 2.50 of 3; 1 pending\n"],
    );
}
