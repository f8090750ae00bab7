//! Rosters and answers as course platforms and forms export them.

use crate::sandbox::{Run, Sandbox, csv_rows, holds};
use crate::workbooks::{Sheet, workbook, zipped};

/// The right answers are Red, and 5.
fn lab(keys: &str, roster: impl AsRef<[u8]>) -> Sandbox {
    let experiment = format!(
        "dataset:
  columns: [x, y, Colour]
  rows: [[3, 4, Red], [6, 0, Blue], [0, 7, Blue], [9, 9, Red]]
students: {{roster: roster.csv, seed: 1, {keys}}}
tasks: [{{test_points: [[0, 0]], k: 1, ask: [class, distance]}}]"
    );
    Sandbox::new(&experiment).with("roster.csv", roster)
}

/// Checks that the roster gives exactly these sheets, by id, and that each has its name.
#[track_caller]
fn has_sheets(sandbox: &Sandbox, ids: &[&str], names: &[&str]) {
    let key = csv_rows(&sandbox.build().built("class/key.csv"));
    let listed: Vec<&str> = key.iter().map(|row| row[0].as_str()).collect();
    assert_eq!(listed, ids);
    holds(&sandbox.built("class/sheets.html"), names);
}

fn grade(roster: &str, answers: impl AsRef<[u8]>, options: &str) -> Run {
    let sandbox = lab("", roster).with("answers", answers);
    let command = format!("grade lab.yaml answers {options}");
    sandbox.build().run(command.trim_end())
}

/// Each student's score, in the roster's order.
#[track_caller]
fn scores(run: Run) -> Vec<u32> {
    let marks = csv_rows(&run.exits(0).out);
    marks.iter().map(|row| row[1].parse().unwrap()).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

const NUMBERED: &str = "id,name\n1,Ada Okafor\n2,Ben Lindqvist\n";

const MOODLE: &str = "\u{FEFF}\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups
Ada,Okafor,,ada@example.edu,Tuesday
Ben,Lindqvist,,ben@example.edu,Friday
";

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (4410),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,2.00,(read only)
\"Okafor, Ada\",7301,9001,aokafor,Lab A,,
\"Lindqvist, Ben\",7302,7301,blindqvist,Lab A,,
\"Student, Test\",7999,,5f1c0a7e9b3d4c2a8e6f1b0d9c7a5e3f2b4d6c8a,Lab A,,
";

const BLACKBOARD: &str = "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\tQuiz [Total Pts: 2 Score] |5521
Okafor\tAda\taokafor\t90011\t2027-02-26 09:12:40\tYes\t
Lindqvist\tBen\tblindqvist\t90012\t2027-02-25 17:03:11\tYes\t
Ito_PreviewUser\tKen\tkito_previewuser\t\t\tYes\t
";

#[test]
fn each_platforms_roster_gives_named_sheets() {
    let names = ["Ada Okafor", "Ben Lindqvist"];
    has_sheets(
        &lab("", MOODLE),
        &["ada@example.edu", "ben@example.edu"],
        &names,
    );
    has_sheets(&lab("", utf16(BLACKBOARD)), &["90011", "90012"], &names);
    has_sheets(&lab("", CANVAS), &["7301", "7302"], &["Okafor, Ada"]);

    let split_names = CANVAS
        .replace("Student,ID", "LastName,FirstName,ID")
        .replace(",Manual", ",,Manual")
        .replace("Possible,", "Possible,,")
        .replace(", ", ",")
        .replace('"', "");
    has_sheets(&lab("", split_names), &["7301", "7302"], &names);
}

#[test]
fn a_title_and_a_note_are_no_students() {
    let roster =
        "Student ID list\n\nRoll No;Name\nR1;Ada Okafor\nR2;Ben Lindqvist\n\nTwo students in all\n";
    has_sheets(&lab("", roster), &["R1", "R2"], &["Ben Lindqvist"]);
}

#[test]
fn a_rosters_counter_is_not_its_id() {
    let serial = "S.No.,Reg. No,Name\n1,CS17,Ada Okafor\n2,CS21,Ben Lindqvist\n";
    has_sheets(&lab("", serial), &["CS17", "CS21"], &["Ada Okafor"]);

    let sign_up = "ID,Start time,Completion time,Email,Name\n1,2/1/27 9:00:00,2/1/27 9:01:00,ada@example.edu,Ada Okafor\n";
    has_sheets(&lab("", sign_up), &["ada@example.edu"], &["Ada Okafor"]);

    let only_counter = "No,Name\n1,Ada Okafor\n2,Ben Lindqvist\n";
    lab("", only_counter)
        .try_build()
        .refuses(&["roster.csv:1", "set `id` under `students`"]);
    has_sheets(&lab("id: No", only_counter), &["1", "2"], &["Ada Okafor"]);
}

#[test]
fn a_roster_that_leaves_the_id_open_is_refused_until_it_is_named() {
    for first in ["Roll No", "ID"] {
        let roster = format!("{first},Reg No\n1,CS17\n2,CS21\n");
        let both = format!("both `{first}` and `Reg No`");
        lab("", &roster)
            .try_build()
            .refuses(&[&both, "`id: Reg No`"]);
        has_sheets(&lab("id: Reg No", &roster), &["CS17", "CS21"], &[]);
    }

    let with_gap = MOODLE.replace("Okafor,,", "Okafor,90011,");
    lab("", with_gap)
        .try_build()
        .refuses(&["roster.csv:3", "`id: Email address`"]);
}

#[test]
fn names_under_an_unknown_heading_are_not_lost_in_silence() {
    let roster = "id,Etunimi,Sukunimi\nS1,Ada,Okafor\nS2,Ben,Lindqvist\n";
    lab("", roster)
        .try_build()
        .refuses(&["`Etunimi` may hold the students' names"]);
    has_sheets(
        &lab("name: [Etunimi, Sukunimi]", roster),
        &["S1", "S2"],
        &["Ada Okafor"],
    );

    let nameless = lab("name: none", roster);
    assert!(
        !nameless
            .build()
            .built("class/sheets.html")
            .contains("Okafor")
    );

    has_sheets(
        &lab("", "id,Programme\nS1,Physics\nS2,Physics\n"),
        &["S1", "S2"],
        &[],
    );
}

#[test]
fn moodle_marks_the_latest_finished_attempt() {
    let export = "\u{FEFF}\"Last name\",\"First name\",\"Email address\",Status,Started,Completed,Duration,Grade/2.00,\"Response 1\",\"Right answer 1\",\"Response 2\",\"Right answer 2\"
Okafor,Ada,ada@example.edu,Finished,\"2 March 2027  1:00 PM\",\"2 March 2027  1:05 PM\",\"5 mins\",0.00,Red,x,5,x
Okafor,Ada,ada@example.edu,Finished,\"2 March 2027  11:00 AM\",\"2 March 2027  11:05 AM\",\"5 mins\",0.00,Blue,x,6,x
Okafor,Ada,ada@example.edu,\"In progress\",\"3 March 2027  9:00 AM\",-,-,-,Blue,x,-,x
Lindqvist,Ben,ben@example.edu,Finished,\"1 March 2027  9:00 AM\",\"1 March 2027  9:30 AM\",\"30 mins\",0.00,Red,x,-,x
Lindqvist,Ben,ben@example.edu,Finished,\"4 March 2027  9:00 AM\",\"4 March 2027  9:01 AM\",\"1 min\",0.00,-,x,-,x
";
    let run = grade(MOODLE, export, "");
    holds(&run.out, &["Q2: not answered"]);
    holds(&run.err, &["unfinished attempts", "(2 March 2027 1:05 PM)"]);
    assert_eq!(scores(run), [2, 1]);
}

#[test]
fn moodles_report_of_grades_is_not_taken_for_answers() {
    let export = "Email address,Grade/2.00,Q. 1 /1.00,Q. 2 /1.00\nada@example.edu,2.00,1.00,1.00\n";
    grade(MOODLE, export, "").refuses(&["the Responses report"]);
}

#[test]
fn canvas_marks_the_highest_attempt_and_keeps_its_two_numbers_apart() {
    let export = "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,5120: Q1 Which class?,1.0,5121: 2. How far?,1.0,n correct,n incorrect,score
Ada Okafor,7301,9001,Lab A,7302,,2027-03-02 10:00:00 UTC,10,Red,0.0,5,0.0,0,2,0.0
Ben Lindqvist,7302,7301,Lab A,7302,,2027-03-01 12:00:00 UTC,1,Red,0.0,7,0.0,0,2,0.0
Ada Okafor,7301,9001,Lab A,7302,,2027-03-02 10:00:00 UTC,9,Blue,0.0,6,0.0,0,2,0.0
";
    assert_eq!(scores(grade(CANVAS, export, "")), [2, 1]);
}

#[test]
fn blackboard_is_matched_by_username_and_its_shuffled_questions_by_their_text() {
    let export = "Username\tLast Name\tFirst Name\tQuestion ID 1\tQuestion 1\tAnswer 1\tPossible Points 1\tAuto Score 1\tManual Score 1\tQuestion ID 2\tQuestion 2\tAnswer 2\tPossible Points 2\tAuto Score 2\tManual Score 2
aokafor\tOkafor\tAda\tQuestion ID 1\t<p>Q2 How far?</p>\t5\t1\t\t\tQuestion ID 2\t<p>Q1 Which class?</p>\t<p>Red</p>\t1\t\t
blindqvist\tLindqvist\tBen\tQuestion ID 1\t<p>Q1 Which class?</p>\tRed\t1\t\t\tQuestion ID 2\t<p>Q2 How far?</p>\t<Unanswered>\t1\t\t
";
    let run = grade(BLACKBOARD, utf16(export), "");
    holds(&run.out, &["Q2: not answered"]);
    assert_eq!(scores(run), [2, 1]);
}

#[test]
fn a_number_in_a_questions_wording_is_not_the_questions() {
    let export = "id,Question 1,Response 1,Question 2,Response 2
2,Which class?,Red,Answer 1 decimal place: how far?,5
";
    assert_eq!(scores(grade(NUMBERED, export, "")), [0, 2]);
}

#[test]
fn google_forms_is_read_from_its_zip() {
    let export = r#""Timestamp","Username","Total score","Q1 Class","Q1 Class [Score]","Q1 Class [Feedback]","Q2 Distance","Q2 Distance [Score]","Q2 Distance [Feedback]"
"2027/03/01 1:02:03 PM GMT+5:30","Ada@example.edu","0.00 / 2","Red","0.00 / 1","","5","0.00 / 1",""
"2027/03/01 9:15:00 AM GMT+5:30","ada@example.edu","0.00 / 2","Blue","0.00 / 1","","6","0.00 / 1",""
"#;
    let archive = zipped(&[("Lab 3.csv", export), ("__MACOSX/._Lab 3.csv", "")]);
    assert_eq!(scores(grade(MOODLE, archive, "")), [2, 0]);

    let two_files = zipped(&[("a.csv", export), ("b.csv", export)]);
    grade(MOODLE, two_files, "").refuses(&["`a.csv`, `b.csv`", "unpack it"]);
}

#[test]
fn microsoft_forms_own_id_is_never_the_students() {
    let export = "ID,Start time,Completion time,Email,Name,Total points,Your student number,Points - Your student number,Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2
1,3/1/27 10:00:00,3/1/27 10:04:00,anonymous,,1,2,1,Red,1,,5,0
2,3/1/27 10:02:00,3/1/27 10:09:00,anonymous,,1,1,1,Blue,1,,6,0";
    let book = workbook(&[Sheet::new("Form1", export), Sheet::new("Copy", export)]);
    grade(NUMBERED, &book, "").refuses(&["--sheet"]);
    assert_eq!(scores(grade(NUMBERED, &book, "--sheet Form1")), [0, 2]);

    let translated = export
        .replace(
            "Start time,Completion time",
            "Hora de inicio,Hora de finalización",
        )
        .replace("Your student number", "Carné");
    grade(NUMBERED, &translated, "").refuses(&["pass `--id`"]);
    assert_eq!(scores(grade(NUMBERED, &translated, "--id Carné")), [0, 2]);
}

#[test]
fn columns_that_name_different_students_are_refused_until_one_is_chosen() {
    for other in ["Roll", "Carné"] {
        let export = format!("ID,{other},Q1,Q2\n1,2,Red,5\n2,1,Blue,6\n");
        let both = format!("both `{other}` and `ID`");
        grade(NUMBERED, &export, "").refuses(&["answers:2", &both, "--id"]);
        assert_eq!(scores(grade(NUMBERED, &export, "--id ID")), [2, 0]);
    }

    grade(NUMBERED, "ID,Roll No,Q1,Q2\n1,88,Red,5\n", "").refuses(&["pass `--id`"]);
    assert_eq!(
        scores(grade(NUMBERED, "Sl No,Roll No,Q1,Q2\n1,2,Red,5\n", "")),
        [0, 2]
    );
    assert_eq!(
        scores(grade(NUMBERED, "id,Q1,Q2\n1,Red,5\n2,Red,6\n", "")),
        [2, 1]
    );
}

#[test]
fn a_mistyped_id_is_made_good_by_another_column() {
    let roster = "id,email\nS1,ada@example.edu\nS2,ben@example.edu\n";
    let export =
        "Email Address,Student ID,Q1,Q2\nada@example.edu,S1,Red,5\nben@example.edu,Z2,Red,6\n";
    assert_eq!(scores(grade(roster, export, "")), [2, 1]);
}

#[test]
fn an_export_without_responses_gives_everyone_0() {
    assert_eq!(scores(grade(MOODLE, "Timestamp,Email,Q1,Q2\n", "")), [0, 0]);
}

#[test]
fn students_can_be_known_by_name() {
    let export = "Who,Q1,Q2\n\"lindqvist, ben\",Red,5\n";
    grade(NUMBERED, export, "").refuses(&["`--name`"]);
    assert_eq!(scores(grade(NUMBERED, export, "--name Who")), [0, 2]);
}

/// Student 1's later attempt, the right one, stands first. Student 2 has only one.
fn two_attempts(heading: &str, later: &str, earlier: &str, other: &str) -> Run {
    let export = format!(
        "{heading};Student ID;Q1;Q2\n{later};1;Red;5\n{earlier};1;Blue;6\n{other};2;Red;6\n"
    );
    grade(NUMBERED, export, "")
}

#[test]
fn attempts_are_ordered_by_time_however_it_is_written() {
    let cases = [
        ["3/10/2027 9:00:00", "3/9/2027 23:00:00", "3/9/2027 8:00:00"],
        ["01/03/2027 09:00", "02/02/2027 09:00", "28/02/2027 09:00"],
        ["3/1/27 9:00 AM", "2/2/27 9:00 PM", "2/28/27 9:00 AM"],
        ["01.03.2027 09:00:00", "02.02.2027 09:00:00", ""],
        ["46447.5", "46447.25", ""],
        ["2027-03-01T09:30:00Z", "2027-03-01T10:00:00+01:00", ""],
        [
            "Monday, 1 March 2027, 1:00 p.m.",
            "March 1, 2027 at 11:00 AM",
            "",
        ],
    ];
    for [later, earlier, other] in cases {
        assert_eq!(
            scores(two_attempts("Timestamp", later, earlier, other)),
            [2, 1],
            "{later}"
        );
    }
}

#[test]
fn times_that_leave_the_order_open_are_refused() {
    two_attempts("Zeitstempel", "01/03/2027 09:00", "02/02/2027 09:00", "")
        .refuses(&["the day or the month"]);
    two_attempts("Finalizado", "2 mars 2027 09:00", "1 mars 2027 09:00", "")
        .refuses(&["answers:2", "cannot be read"]);
}

#[test]
fn a_dash_is_an_answer_where_it_is_a_class() {
    let sandbox = lab("", NUMBERED).with("answers.csv", "id,Q1,Q2\n1,-,5\n");
    sandbox.write("lab.yaml", sandbox.read("lab.yaml").replace("Red", "'-'"));
    assert_eq!(
        scores(sandbox.build().run("grade lab.yaml answers.csv")),
        [2, 0]
    );
}
