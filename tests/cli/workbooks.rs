//! Excel workbooks, and the means to write small ones.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::sandbox::{Sandbox, holds};

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        archive
            .start_file(*path, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub struct Sheet<'a> {
    name: &'a str,
    /// Comma-separated. `=…` is a formula without a value, `#…` an error and `~…` a duration in days.
    cells: &'a str,
    state: &'a str,
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'a str, cells: &'a str) -> Self {
        Self {
            name,
            cells,
            state: "visible",
        }
    }

    fn xml(&self) -> String {
        let row = |line: &str| {
            let cells: String = line.split(',').map(cell_xml).collect();
            format!("<row>{cells}</row>")
        };
        let rows: String = self.cells.lines().map(row).collect();
        format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")
    }
}

fn cell_xml(cell: &str) -> String {
    match cell.split_at_checked(1) {
        _ if cell.is_empty() => "<c/>".into(),
        Some(("=", formula)) => format!("<c><f>{formula}</f><v/></c>"),
        Some(("#", _)) => format!(r#"<c t="e"><v>{cell}</v></c>"#),
        Some(("~", days)) => format!(r#"<c s="1"><v>{days}</v></c>"#),
        _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    }
}

pub fn workbook(sheets: &[Sheet]) -> Vec<u8> {
    const RELATIONSHIPS: &str =
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    // Number format 46 is `[h]:mm:ss`.
    const STYLES: &str =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="46"/></cellXfs></styleSheet>"#;

    let mut parts = Vec::new();
    let mut listed = String::new();
    let mut links = String::new();
    for (id, sheet @ Sheet { name, state, .. }) in (1..).zip(sheets) {
        parts.push((format!("xl/worksheets/{id}.xml"), sheet.xml()));
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" state="{state}" r:id="s{id}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{id}" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
    }

    let book =
        format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{listed}</sheets></workbook>"#);
    let links = format!("<Relationships>{links}</Relationships>");
    let root = format!(
        r#"<Relationships><Relationship Id="b" Type="{RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    let mut files = vec![
        ("[Content_Types].xml", "<Types/>"),
        ("_rels/.rels", &root),
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &links),
        ("xl/styles.xml", STYLES),
    ];
    files.extend(
        parts
            .iter()
            .map(|(path, xml)| (path.as_str(), xml.as_str())),
    );
    zipped(&files)
}

const TREES: &str = "Height,Girth,Kind
12,40,Birch
14,45,Birch
13,38,Birch
25,90,Oak
22,99,Oak";

fn lab(keys: &str, sheets: &[Sheet]) -> Sandbox {
    let experiment = format!("dataset: {{file: trees.xlsx, {keys}}}\nevaluate: {{k: 1}}");
    Sandbox::new(&experiment).with("trees.xlsx", workbook(sheets))
}

fn one_sheet(keys: &str, cells: &str) -> Sandbox {
    lab(keys, &[Sheet::new("Trees", cells)])
}

#[track_caller]
fn reads_as(sandbox: &Sandbox, summary: &str) {
    let report = sandbox.build().built("report.md").replace('\n', " ");
    holds(&report, &[summary]);
}

#[test]
fn a_blank_last_heading_moves_no_name() {
    let sandbox = one_sheet("features: [Height, Girth]", &TREES.replace("Kind", ""));
    reads_as(&sandbox, "5 rows, each with 2 features");
}

#[test]
fn a_failed_formula_is_a_gap() {
    let cells = TREES.replace("45,Birch", "45,#DIV/0!");
    one_sheet("", &cells)
        .try_build()
        .refuses(&["(sheet Trees):3", "`#DIV/0!`", "missing value"]);
    reads_as(
        &one_sheet("missing: drop", &cells),
        "4 rows, each with 2 features",
    );
}

#[test]
fn a_formula_without_a_value_is_refused() {
    let cells = TREES.replace("45", "=A3*3");
    one_sheet("missing: drop", &cells)
        .try_build()
        .refuses(&["cell B3", "open the workbook"]);
}

#[test]
fn a_duration_is_refused_only_as_a_feature() {
    let cells = "Age,Sleep,Kind\n1,~0.3125,a\n2,~0.3125,a\n7,~1.25,b\n9,~0.25,b";
    one_sheet("", cells).try_build().refuses(&[
        "`7:30:00`",
        "`30:00:00`",
        "is a time, not a number",
    ]);
    reads_as(&one_sheet("features: [Age]", cells), "4 rows");
}

#[test]
fn a_position_counts_only_visible_sheets() {
    let shorter = TREES.replace("13,38,Birch\n", "");
    let hidden = Sheet {
        state: "hidden",
        ..Sheet::new("Old", &shorter)
    };
    let sheets = [hidden, Sheet::new("Trees", TREES)];

    reads_as(&lab("sheet: 1", &sheets), "5 rows");
    reads_as(&lab("sheet: Old", &sheets), "4 rows");
    lab("sheet: 2", &sheets)
        .try_build()
        .refuses(&["no sheet `2`"]);
}
