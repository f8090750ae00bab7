//! A student who keeps just the digits that their sheet asks for gets every mark.

use crate::sandbox::{Sandbox, csv_rows, holds};

const STUDENTS: usize = 40;
const K: usize = 3;
/// The second feature lies far from 0 for its spread, where a rounded mean does most harm.
const ROWS: [([f64; 3], &str); 9] = [
    ([23.0, 36.6, 41_500.0], "no"),
    ([31.0, 37.1, 58_200.0], "no"),
    ([45.0, 38.9, 61_300.0], "yes"),
    ([52.0, 36.4, 97_700.0], "no"),
    ([38.0, 39.3, 43_900.0], "yes"),
    ([61.0, 38.2, 88_100.0], "yes"),
    ([27.0, 37.7, 72_600.0], "yes"),
    ([49.0, 36.9, 52_400.0], "no"),
    ([35.0, 38.4, 80_300.0], "no"),
];

#[derive(Clone, Copy, Debug)]
struct Student {
    scaling: &'static str,
    metric: &'static str,
    weights: &'static str,
    digits: usize,
}

impl Student {
    fn round(self, value: f64) -> f64 {
        format!("{value:.*e}", self.digits - 1).parse().unwrap()
    }

    fn sum(self, terms: impl Iterator<Item = f64>) -> f64 {
        self.round(terms.map(|term| self.round(term)).sum())
    }

    fn scale(self, feature: usize, value: f64) -> f64 {
        let column = ROWS.map(|(values, _)| values[feature]);
        let count = column.len() as f64;
        let (centre, spread) = match self.scaling {
            "minmax" => {
                let least = column.into_iter().fold(f64::MAX, f64::min);
                (least, column.into_iter().fold(0.0, f64::max) - least)
            }
            "zscore" => {
                let mean = self.round(self.round(column.iter().sum()) / count);
                let squares = self.sum(column.iter().map(|it| self.round(it - mean).powi(2)));
                (mean, self.round(squares / count).sqrt())
            }
            _ => return value,
        };
        self.round(self.round(value - centre) / self.round(spread))
    }

    fn distance(self, row: &[f64], point: &[f64]) -> f64 {
        let row = [0, 1, 2].map(|at| self.scale(at, row[at]));
        let point = [0, 1, 2].map(|at| self.scale(at, point[at]));
        let gaps = [0, 1, 2].map(|at| self.round(row[at] - point[at]).abs());
        let length =
            |values: [f64; 3]| self.round(self.sum(values.iter().map(|it| it * it)).sqrt());
        match self.metric {
            "euclidean" => length(gaps),
            "manhattan" => self.sum(gaps.into_iter()),
            "chebyshev" => gaps.into_iter().fold(0.0, f64::max),
            _ => {
                let product = self.sum((0..3).map(|at| row[at] * point[at]));
                let lengths = self.round(length(row) * length(point));
                self.round(1.0 - self.round(product / lengths))
            }
        }
    }

    /// The class, the neighbours and the K-th distance, as cells.
    fn answers(self, point: &[f64]) -> String {
        let distances = ROWS.map(|(values, _)| self.distance(&values, point));
        let mut rows = Vec::from_iter(0..ROWS.len());
        rows.sort_by(|&a, &b| distances[a].total_cmp(&distances[b]));
        rows.truncate(K);

        let power = i32::from(self.weights == "inverse");
        let total = |class: &str| {
            let voters = rows.iter().filter(|&&row| ROWS[row].1 == class);
            self.sum(voters.map(|&row| distances[row].powi(-power)))
        };
        let class = if total("yes") > total("no") {
            "yes"
        } else {
            "no"
        };
        let numbers: Vec<String> = rows.iter().map(|row| (row + 1).to_string()).collect();
        format!("{class},{},{}", numbers.join(" "), distances[rows[K - 1]])
    }
}

fn build(student: Student) -> Sandbox {
    let rows = ROWS.map(|([a, b, c], class)| format!("[{a}, {b}, {c}, '{class}']"));
    let ids: String = (0..STUDENTS).map(|at| format!("S{at}\n")).collect();
    let sandbox = Sandbox::new(&format!(
        "dataset: {{rows: [{}]}}
scaling: {}\nmetric: {}\nweights: {}
students: {{roster: roster.csv, seed: 3}}
tasks: [{{personal_points: 1, k: {K}, ask: [class, neighbours, distance]}}]",
        rows.join(", "),
        student.scaling,
        student.metric,
        student.weights,
    ));
    sandbox.write("roster.csv", format!("id\n{ids}"));
    sandbox.build();
    sandbox
}

fn digits_asked(sheet: &str) -> usize {
    let (_, rest) = sheet.split_once("Keep at least ").unwrap();
    rest.split(' ').next().unwrap().parse().unwrap()
}

/// How many lose a mark, if each keeps `fewer` digits less than their sheet asks for.
fn losers(sandbox: &Sandbox, student: Student, fewer: usize) -> usize {
    let results = sandbox.json("class/results.json");
    let mut table = "id,Q1,Q2,Q3\n".to_owned();
    for at in 0..STUDENTS {
        let point = &results["students"][at]["classifications"][0]["point"];
        let point: Vec<f64> = serde_json::from_value(point.clone()).unwrap();
        let digits = digits_asked(&sandbox.built(&format!("class/sheets/S{at}.html"))) - fewer;
        table += &format!("S{at},{}\n", Student { digits, ..student }.answers(&point));
    }
    sandbox.write("answers.csv", table);

    let marks = csv_rows(&sandbox.run("grade lab.yaml answers.csv").exits(0).out);
    marks.iter().filter(|row| row[1] != "3").count()
}

#[test]
fn the_digits_that_a_sheet_asks_for_are_enough() {
    let methods = [
        ("minmax", "euclidean", "uniform"),
        ("minmax", "manhattan", "inverse"),
        ("minmax", "cosine", "uniform"),
        ("zscore", "euclidean", "inverse"),
        ("zscore", "chebyshev", "uniform"),
        ("zscore", "cosine", "uniform"),
        ("none", "euclidean", "inverse"),
    ];
    let mut losers_with_fewer = 0;
    for (scaling, metric, weights) in methods {
        let student = Student {
            scaling,
            metric,
            weights,
            digits: 0,
        };
        let sandbox = build(student);
        assert_eq!(losers(&sandbox, student, 0), 0, "{student:?}");
        losers_with_fewer += losers(&sandbox, student, 2);
    }
    assert!(losers_with_fewer > 0);
}

#[test]
fn a_sheet_says_how_to_round() {
    let sheet = |task: &str| {
        let lab = format!("students: {{roster: roster.csv, seed: 1}}\ntasks: [{task}]");
        let sandbox = Sandbox::fruit(&lab).with("roster.csv", "id\nS1\n");
        sandbox.build().built("class/sheets/S1.html")
    };
    let exact = sheet("{k: 1}");
    holds(&exact, &["Round only your final answers."]);
    assert!(!exact.contains("population"));
    holds(
        &sheet("{k: 1, scaling: zscore}"),
        &["Keep at least", "population"],
    );

    let clear = sheet("{k: 1, weights: inverse, test_points: [[100, 6]]}");
    assert_eq!(digits_asked(&clear), 4);
    // The two nearest rows are 5.001 and 5.004 away.
    assert_eq!(digits_asked(&sheet("{k: 1, weights: inverse}")), 5);
}
