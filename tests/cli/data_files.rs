//! A file as people save it reads like a clean one, or is refused with the cause.

use serde_json::json;

use crate::sandbox::{Sandbox, holds};

const CLEAN: &str = "Größe,Weight,Class
1.5,10,Äpfel
2.5,12,Äpfel
1.25,11,Äpfel
7.5,30,Pear
8.5,33,Pear
9.25,31,Pear
";

fn sandbox(keys: &str, data: impl AsRef<[u8]>) -> Sandbox {
    Sandbox::new(&format!(
        "dataset: {{file: data.txt, {keys}}}\ntest_points: [[4, 20]]\nk: 1..5"
    ))
    .with("data.txt", data)
}

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    CLEAN
        .lines()
        .enumerate()
        .map(|(at, line)| change(at, line) + "\n")
        .collect()
}

#[test]
fn every_way_of_saving_gives_the_same_results() {
    let rows = CLEAN.split_once('\n').unwrap().1;
    let attributes =
        "@ATTRIBUTE Größe REAL\n@attribute 'Weight' numeric\n@attribute Class {Äpfel, Pear}";
    let variants = [
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replacen('Ä', "A\u{308}", 2),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Fruit from the market\n\n{CLEAN}\nSource: our own scales\n"),
        rows.to_owned(),
        format!("% A comment\n@relation fruit\n{attributes}\n@data\n{rows}%\n"),
        each_line(|_, line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(|at, line| {
            if at == 0 {
                format!("User ID,{line}")
            } else {
                format!("{},{line}", 900 * at)
            }
        }),
        each_line(|at, line| {
            if at == 0 {
                format!(",{line}")
            } else {
                format!("{},{line}", at - 1)
            }
        }),
    ];
    let expected = sandbox("", CLEAN).build().built("results.json");
    for variant in variants {
        assert_eq!(
            sandbox("", &variant).build().built("results.json"),
            expected,
            "{variant}"
        );
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        sandbox("features: [GRÖßE, weight], label: class", utf16)
            .build()
            .built("results.json"),
        expected
    );
}

#[test]
fn what_could_be_misread_is_refused_at_its_line() {
    let cases: [(String, &[&str]); 9] = [
        (
            format!("{CLEAN}30.5,Total,\n"),
            &["data.txt:8", "totals row"],
        ),
        (
            CLEAN
                .replace('\n', ",seen\n")
                .replacen("seen", "Remarks", 1),
            &["data.txt:1", "a remark", "label: Class"],
        ),
        (
            CLEAN.replace("12", "l2"),
            &["data.txt:3", "`l2` in column `Weight` is not a number"],
        ),
        (
            CLEAN.replace("33,Pear", "33,pear"),
            &["data.txt:6", "another spelling of `Pear`"],
        ),
        (
            CLEAN.replace("30,Pear", "30,\"Pear"),
            &["data.txt:5", "never closed"],
        ),
        (
            CLEAN.replace(",30,", ",,"),
            &["data.txt:5", "missing: drop"],
        ),
        (CLEAN.replace("30,", "30,1,"), &["data.txt:5", "4 values"]),
        (
            format!("{CLEAN}30.5,127,Total\n"),
            &["data.txt:8", "totals row"],
        ),
        (format!("{CLEAN}{CLEAN}"), &["data.txt:8"]),
    ];
    for (data, complaints) in cases {
        sandbox("", data.replace('\n', "\r\n"))
            .try_build()
            .refuses(complaints);
    }
    sandbox("", b"a,b,Class\n1,2,\xC4pfel\n")
        .try_build()
        .refuses(&["data.txt:2", "not UTF-8"]);
}

#[test]
fn a_measurement_is_not_taken_for_the_label() {
    let rows: String = (0..20)
        .map(|at| format!("{},{},{}.5\n", at % 2, at % 7, 3 * at))
        .collect();
    sandbox("", &rows)
        .try_build()
        .refuses(&["looks like a measurement", "label: 1"]);
    sandbox("label: 1", &rows).build();
}

#[test]
fn an_index_from_pandas_is_no_feature() {
    let rows: String = (0..30)
        .map(|at| format!("{},{}.5,{},{}\n", at * 7 % 30, at % 5, at % 4, at % 2))
        .collect();
    for header in ["index,a,b,target", ",0,1,target"] {
        holds(
            &sandbox("", format!("{header}\n{rows}"))
                .build()
                .built("report.md"),
            &["30 rows, each with 2 features"],
        );
    }
    sandbox("", format!("key,a,b,target\n{rows}"))
        .try_build()
        .refuses(&["only numbers the rows"]);
}

#[test]
fn a_point_that_may_group_thousands_and_a_header_of_years_are_refused() {
    let salaries = "age;pay;c\n20;1.200;a\n30;950;a\n40;2.000;b\n50;1.350;b\n60;800;b\n";
    sandbox("", salaries)
        .try_build()
        .refuses(&["data.txt:2", "thousands separator"]);
    sandbox("decimal: point", salaries).build();
    sandbox("", "2019,2020,c\n1,2,a\n2,3,a\n5,1,b\n6,2,b\n")
        .try_build()
        .refuses(&["a header or a row"]);
}

#[test]
fn a_markdown_table_is_read_and_its_repeated_rows_are_pointed_out() {
    let lines: Vec<_> = CLEAN
        .lines()
        .map(|line| format!("| {} |\n", line.replace(',', " | ")))
        .collect();
    let table = format!(
        "{}|---|--:|:--|\n{}{}",
        lines[0],
        lines[1..].concat(),
        lines[1]
    );
    let sandbox = Sandbox::new("dataset: {file: t.md}\nevaluate: {k: 1}").with("t.md", table);
    holds(
        &sandbox.build().built("report.md"),
        &["7 rows, each with 2 features", "1 has the same features"],
    );
}

#[test]
fn listed_classes_may_differ_in_case_and_be_renamed() {
    let sandbox = sandbox(
        "classes: {Äpfel: A, Pear: B, pear: C}",
        CLEAN.replace("30,Pear", "30,pear"),
    );
    assert_eq!(
        sandbox.build().each("tally")[4],
        json!({"A": 3, "C": 1, "B": 1})
    );
}

#[test]
fn the_report_says_how_the_file_was_read() {
    let data = "A title for the table\nid,x,code,note,Class\n".to_owned()
        + &(1..=8)
            .map(|at| format!("r{at},{at}.5,{},NA,c{}\n", at % 2, at % 2))
            .collect::<String>()
        + "r9,?,1,NA,c1\n";
    let report = sandbox("features: [x, code], missing: drop", data)
        .build()
        .built("report.md")
        .replace('\n', " ");
    holds(
        &report,
        &[
            "8 rows",
            "column id only names",
            "Not used: note",
            "missing value: 1 row",
            "table: 1 line",
        ],
    );
    holds(&report, &["code match the classes one for one"]);
}

#[test]
fn a_header_among_the_rows_is_named_as_such() {
    for table in [
        "x,Class\n1,a\n2,a\nx,Class\n5,b\n",
        "x,Class\nu,a\nu,a\nx,Class\nv,b\n",
    ] {
        let sandbox = Sandbox::new("dataset: {file: t.csv}\nevaluate: {k: 1}").with("t.csv", table);
        sandbox
            .try_build()
            .refuses(&["t.csv:4", "the header stands here again"]);
    }
}

#[test]
fn a_class_called_average_does_not_make_a_slip_a_totals_row() {
    let data = CLEAN.replace("Pear", "average").replace("31,", "3l,");
    sandbox("", data)
        .try_build()
        .refuses(&["data.txt:7", "`3l` in column `Weight` is not a number"]);
}
