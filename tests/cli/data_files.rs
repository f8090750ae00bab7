//! A file as people save it reads like a clean one, or is refused with the cause.

use serde_json::json;

use crate::sandbox::{Sandbox, holds};
use crate::workbooks::zipped;

const CLEAN: &str = "Größe,Weight,Class
1.5,10,Äpfel
2.5,12,Äpfel
1.25,11,Äpfel
7.5,30,Pear
8.5,33,Pear
9.25,31,Pear
";

const ARFF_HEAD: &str = "% A comment
@relation fruit
@ATTRIBUTE Größe REAL
@attribute 'Weight' numeric
@attribute Class {Äpfel, 'Pear'}
@data
";

/// `keys` are those of `dataset`.
fn sandbox(keys: &str, data: impl AsRef<[u8]>) -> Sandbox {
    let experiment =
        format!("dataset: {{file: data.txt, {keys}}}\ntest_points: [[4, 20]]\nk: 1..4");
    Sandbox::new(&experiment).with("data.txt", data)
}

fn results(keys: &str, data: impl AsRef<[u8]>) -> String {
    sandbox(keys, data).build().built("results.json")
}

/// The report of a lab that takes a table of any width, on one line.
#[track_caller]
fn report(keys: &str, data: &str) -> String {
    let experiment = format!("dataset: {{file: data.txt, {keys}}}\nevaluate: {{k: 1}}");
    let sandbox = Sandbox::new(&experiment).with("data.txt", data);
    sandbox.build().built("report.md").replace('\n', " ")
}

#[track_caller]
fn refused(data: &str, complaints: &[&str]) {
    sandbox("", data).try_build().refuses(complaints);
}

fn clean_rows() -> &'static str {
    CLEAN.split_once('\n').unwrap().1
}

/// The clean table behind one more column. `cell` gives its value in a row, counted from 0.
fn with_first_column(heading: &str, cell: fn(usize) -> usize) -> String {
    let mut table = format!("{heading},Größe,Weight,Class\n");
    for (row, line) in clean_rows().lines().enumerate() {
        table += &format!("{},{line}\n", cell(row));
    }
    table
}

#[test]
fn every_way_of_saving_gives_the_same_results() {
    let quoted = CLEAN
        .trim_end()
        .replace(',', "\",\"")
        .replace('\n', "\"\n\"");
    let variants = [
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "\t").replace("Class", ""),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replacen('Ä', "A\u{308}", 2),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Fruit from the market\n\n{CLEAN}\nSource: our own scales\n"),
        clean_rows().to_owned(),
        format!("{ARFF_HEAD}{}%\n", clean_rows()),
        format!("\"{quoted}\"\n"),
        with_first_column("User ID", |row| 900 * row + 900),
        with_first_column("", |row| row),
    ];

    let expected = results("", CLEAN);
    for variant in variants {
        assert_eq!(results("", &variant), expected, "{variant}");
    }

    let marked = format!("\u{FEFF}{CLEAN}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        results("features: [GRÖßE, weight], label: class", utf16),
        expected
    );
    assert_eq!(results("", zipped(&[("fruit/fruit.csv", CLEAN)])), expected);
}

#[test]
fn a_line_that_is_no_example_is_refused() {
    refused(
        &format!("{CLEAN}30.5,Total,\n"),
        &["data.txt:8", "totals row"],
    );
    refused(
        &format!("{CLEAN}30.5,127,Total\n"),
        &["data.txt:8", "totals row"],
    );

    let repeated = ["data.txt:4", "the header stands here again"];
    refused("x,Class\n1,a\n2,a\nx,Class\n5,b\n", &repeated);
    refused("x,Class\nu,a\nu,a\nx,Class\nv,b\n", &repeated);

    let types = ["data.txt:2", "the columns' types"];
    refused(
        "sky\twind\tplay\nd\td\td\n\t\tclass\nsun\tlow\tyes\nrain\thigh\tno\n",
        &types,
    );
    refused(
        "kind\tx\ty\ndiscrete\tc\tc\nclass\na\t1\t2\nb\t3\t4\n",
        &types,
    );
}

#[test]
fn letters_that_could_be_types_are_values_where_they_recur() {
    holds(&report("", "cap,Class\nc,d\nc,s\nx,d\nx,s\n"), &["4 rows"]);
}

#[test]
fn a_faulty_cell_is_refused_at_its_line() {
    let crlf = CLEAN.replace('\n', "\r\n");
    let slip = |right: &str, wrong: &str| crlf.replace(right, wrong);

    refused(
        &slip("12", "l2"),
        &["data.txt:3", "`l2` in column `Weight` is not a number"],
    );
    refused(
        &slip("33,Pear", "33,pear"),
        &["data.txt:6", "another spelling of `Pear`"],
    );
    refused(&slip(",30,", ",,"), &["data.txt:5", "missing: drop"]);
    refused(
        &slip("30,Pear", "30,#REF!"),
        &["data.txt:5", "missing: drop"],
    );
    refused(&slip("30,", "30,1,"), &["data.txt:5", "4 values"]);
    refused(&slip("2.5", "\"2,500\""), &["data.txt:3", "has a comma"]);

    let latin1 = sandbox("", b"a,b,Class\n1,2,\xC4pfel\n");
    latin1.try_build().refuses(&["data.txt:2", "not UTF-8"]);
}

#[test]
fn a_cell_may_span_lines_but_not_rows() {
    let noted = "x,Note,Class\n1,\"small, hard,\nand green\",a\n2,-,a\n7,-,b\n8,-,b\n";
    holds(&report("features: [x]", noted), &["4 rows"]);

    let one_stray = CLEAN.replace("30,Pear", "30,\"Pear");
    refused(&one_stray, &["data.txt:5", "never closed"]);

    let two_strays = one_stray.replace("31,Pear", "31,Pear\"");
    refused(&two_strays, &["data.txt:5", "not closed until a later row"]);
}

#[test]
fn an_arff_value_must_be_declared() {
    let rows = clean_rows().replace("33,Pear", "33,Plum");
    refused(
        &format!("{ARFF_HEAD}{rows}"),
        &["data.txt:11", "`Plum` is not a declared value of `Class`"],
    );
}

#[test]
fn a_remark_or_a_measurement_is_not_taken_for_the_label() {
    let remarked = CLEAN
        .replace('\n', ",seen\n")
        .replacen("seen", "Remarks", 1);
    refused(&remarked, &["data.txt:1", "a remark", "label: Class"]);

    let row = |at: usize| format!("{},{},{}.5\n", at % 2, at % 7, 3 * at);
    let label_first: String = (0..20).map(row).collect();
    refused(&label_first, &["looks like a measurement", "label: 1"]);
    holds(
        &report("label: 1", &label_first),
        &["20 rows, each with 2 features"],
    );
}

#[test]
fn an_index_from_pandas_is_no_feature() {
    let row = |at: usize| format!("{},{}.5,{},{}\n", at * 7 % 30, at % 5, at % 4, at % 2);
    let rows: String = (0..30).map(row).collect();

    for header in ["index,a,b,target", ",0,1,target"] {
        let table = format!("{header}\n{rows}");
        holds(&report("", &table), &["30 rows, each with 2 features"]);
    }
    refused(
        &format!("key,a,b,target\n{rows}"),
        &["only numbers the rows"],
    );
}

#[test]
fn row_names_from_r_may_hold_full_stops() {
    let table =
        "x y Class\n\"Mt. Hood\" 1 2 a\n\"Etna\" 2 3 a\n\"St. Helens\" 7 5 b\n\"Fuji\" 8 6 b\n";
    holds(&report("", table), &["4 rows, each with 2 features"]);

    refused(&CLEAN.replace("Größe,", ""), &["one name fewer"]);
}

#[test]
fn a_header_of_numbers_is_never_a_row_in_silence() {
    let tables = [
        "2019,2020,c\n1,2,a\n2,3,a\n5,1,b\n6,2,b\n",
        "Town,2019,2020\na,1,2\na,2,3\nb,5,1\nb,6,2\n",
        "0,1,2\n5,3,2\n6,3,2\n9,8,1\n8,8,1\n",
        "0,1,0\n0.5,3.1,0\n0.6,3.5,0\n0.9,8.2,1\n0.8,8.8,1\n",
    ];
    for table in tables {
        refused(table, &["data.txt:1", "a header or a row"]);
    }
    holds(&report("header: true", tables[2]), &["4 rows"]);

    let no_header = "1,2,a\n2.5,3.5,a\n1.5,2.5,a\n7.5,1.5,b\n8.5,0.5,b\n";
    holds(&report("", no_header), &["5 rows"]);
}

#[test]
fn thousands_separators_are_read_where_the_file_leaves_no_doubt() {
    let table =
        |[a, b, c]: [&str; 3]| format!("age;pay;c\n20;{a};a\n30;{b};a\n40;{c};b\n50;800;b\n");
    let expected = results("", table(["1250000", "18000", "4100.5"]));

    let spellings = [
        ["1,250,000", "18,000", "4,100.5"],
        ["12,50,000", "18,000", "4100.5"],
        ["1.250.000", "18.000", "4.100,5"],
        ["1 250 000", "18\u{A0}000", "4 100,5"],
        ["1'250'000", "18'000", "4'100.5"],
    ];
    for pays in spellings {
        assert_eq!(results("", table(pays)), expected, "{pays:?}");
    }

    refused(
        &table(["1,250,000", "18,00", "4100.5"]),
        &["data.txt:3", "`18,00`"],
    );
    refused(&table(["1,250", "18,000", "4,100"]), &["decimal: comma"]);

    let points = table(["1.200", "950", "2.000"]);
    refused(&points, &["data.txt:2", "thousands separator"]);
    assert_eq!(
        results("decimal: point", points),
        results("", table(["1.2", "950", "2"]))
    );
}

#[test]
fn a_markdown_table_is_read_and_its_repeated_rows_are_pointed_out() {
    let table = "| x | y | Class |
|---|--:|:--|
| 1 | 2 | a |
| 2 | 2 | a |
| 7 | 9 | b |
| 1 | 2 | a |
";
    holds(
        &report("", table),
        &[
            "4 rows, each with 2 features",
            "One training row has the same",
        ],
    );
}

#[test]
fn listed_classes_may_differ_in_case_and_be_renamed() {
    let data = CLEAN.replace("30,Pear", "30,pear");
    let sandbox = sandbox("classes: {Äpfel: A, Pear: B, pear: C}", data);
    assert_eq!(sandbox.build().each("tally")[3], json!({"A": 3, "C": 1}));
}

#[test]
fn the_report_says_how_the_file_was_read() {
    let row = |at: usize| format!("r{at},{at}.5,{0},NA,c{0}\n", at % 2);
    let rows: String = (1..=8).map(row).collect();
    let data = format!("A title for the table\nid,x,code,note,Class\n{rows}r9,?,1,NA,c1\n");

    let statements = [
        "8 rows",
        "column id only names",
        "The column note is not used",
        "One row lacks a value",
        "One line of the file is not part",
        "code match the classes one for one",
    ];
    holds(
        &report("features: [x, code], missing: drop", &data),
        &statements,
    );
}

#[test]
fn a_class_called_average_does_not_make_a_slip_a_totals_row() {
    let data = CLEAN.replace("Pear", "average").replace("31,", "3l,");
    refused(
        &data,
        &["data.txt:7", "`3l` in column `Weight` is not a number"],
    );
}

#[test]
fn a_column_of_notes_makes_no_row_a_remark() {
    let keys = "label: class, features: [size]";
    let rows = ["#1,1,a", "#2,2,a", "#3,7,b", "#4,8,b", "#5,4,b"];
    let table = |rows: &[&str], notes: [&str; 5]| {
        let lines = rows
            .iter()
            .zip(notes)
            .map(|(row, note)| format!("{row},{note}\n"));
        format!("name,size,class,notes\n{}", String::from_iter(lines))
    };

    let long = "weighed again next day";
    let patterns = [
        ["", "", "", "", long],
        [long, "", "", "", ""],
        ["ok", "ok", "ok", "ok", ""],
        ["ok", "ok", "", "ok", "ok"],
    ];
    for notes in patterns {
        let with_hashes = table(&rows, notes);
        for data in [with_hashes.replace('#', "P"), with_hashes] {
            let lab = format!("dataset: {{file: data.txt, {keys}}}\nevaluate: {{k: 1}}");
            let results = Sandbox::new(&lab)
                .with("data.txt", &data)
                .build()
                .json("results.json");
            assert_eq!(results["evaluation"]["scores"][0]["total"], 5, "{data}");
        }
    }
}

#[test]
fn the_last_test_point_is_kept_beside_a_column_of_notes() {
    let lab = "dataset: {columns: [colour, size, class], rows: [[red, 1, a], [green, 8, b], [red, 2, a]], features: [colour, size]}
test_points: points.csv
k: 1";
    for notes in [["", "", "found on Monday"], ["ok", "ok", ""]] {
        let [a, b, c] = notes;
        let points = format!("colour,size,notes\nred,1,{a}\nred,2,{b}\ngreen,9,{c}\n");
        let sandbox = Sandbox::new(lab).with("points.csv", points);
        assert_eq!(sandbox.build().each("prediction"), json!(["a", "a", "b"]));
    }
}

#[test]
fn a_stated_decimal_point_holds_for_the_test_points_too() {
    let lab = "dataset: {file: data.txt, decimal: point}\ntest_points: points.csv\nk: 1";
    let sandbox = Sandbox::new(lab)
        .with("data.txt", "x,class\n1,a\n2,a\n800,b\n")
        .with("points.csv", "x\n1.250\n900\n");
    assert_eq!(sandbox.build().each("prediction"), json!(["a", "b"]));
}

#[test]
fn a_column_without_a_heading_can_be_the_label_and_choose_the_test_rows() {
    let lab = "dataset: {file: data.txt, label: x3}\nevaluate: {test_rows: {x3: b}, k: 1}";
    let sandbox = Sandbox::new(lab).with("data.txt", "1,1,a\n2,1,a\n5,5,b\n6,5,b\n7,5,c\n");
    assert_eq!(
        sandbox.build().json("results.json")["evaluation"]["scores"][0]["total"],
        2
    );
}

#[cfg(not(windows))]
#[test]
fn a_copy_of_the_data_takes_no_name_that_windows_reserves() {
    let rows: String = (0..40)
        .map(|at| format!("{at}.5,{}\n", ["a", "b"][at % 2]))
        .collect();
    let sandbox = Sandbox::new("dataset: {file: com1.csv}\nevaluate: {k: 1}");
    let sandbox = sandbox.with("com1.csv", format!("x,class\n{rows}"));
    holds(&sandbox.build().built("data.csv"), &[&rows]);
}
