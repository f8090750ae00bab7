//! The accuracy, the confusion matrix, and precision, recall and F1, as Python prints them.
//!
//! Python rounds the float and not the fraction, so these are worked out in floats by its own steps.

use schemars::JsonSchema;
use serde::Serialize;

use super::numbers::Approximation;
use crate::dataset::Dataset;
use crate::knn::{Class, Prediction};

const DECIMALS: usize = 4;
/// NumPy adds this many terms or more in an order of its own, which can move an average by a little.
const PAIRWISE_TERMS: usize = 8;
const AVERAGE_ERROR: f64 = 1e-14;
/// NumPy breaks a longer line of an array, and leaves out the middle of one with more cells.
const ARRAY_WIDTH: usize = 75;
const ARRAY_CELLS: usize = 1000;
/// The longest name that `classification_report` has of its own.
const WEIGHTED_AVERAGE: &str = "weighted avg";

/// What the program prints of one K's predictions.
#[derive(Serialize, JsonSchema)]
pub struct Measures {
    /// The share that is correct.
    accuracy: String,
    /// The confusion matrix, as NumPy prints an array.
    matrix: String,
    /// The same as plain rows.
    matrix_rows: Vec<Vec<usize>>,
    /// Whether it needs to be printed so.
    pub is_wide: bool,
    /// Each class that is tested or predicted, in the order of their names.
    classes: Vec<ClassMeasures>,
    /// The same as `classification_report` has it.
    report: String,
    /// Whether the averages there are sure to their last digit.
    #[serde(skip)]
    pub has_sure_averages: bool,
}

/// One class's measures.
#[derive(Serialize, JsonSchema)]
struct ClassMeasures {
    /// Its name.
    class: String,
    /// The precision, the recall and F1.
    shown: [String; 3],
    #[serde(skip)]
    values: [f64; 3],
    #[serde(skip)]
    support: usize,
}

impl Measures {
    pub fn new(data: &Dataset, predictions: &[Prediction]) -> Self {
        let class_count = data.classes.len();
        let mut counts = vec![vec![0; class_count]; class_count];
        for prediction in predictions {
            let truth = data.samples.classes[prediction.row as usize];
            counts[truth as usize][prediction.class as usize] += 1;
        }

        let mut present: Vec<usize> = (0..class_count).collect();
        present
            .retain(|&at| (0..class_count).any(|other| counts[at][other] + counts[other][at] > 0));
        present.sort_by_key(|&class| data.class_name(class as Class));
        let row = |&truth: &usize| present.iter().map(|&guess| counts[truth][guess]).collect();
        let matrix: Vec<Vec<usize>> = present.iter().map(row).collect();

        let classes: Vec<ClassMeasures> = (present.iter().enumerate())
            .map(|(at, &class)| ClassMeasures::new(data.class_name(class as Class), &matrix, at))
            .collect();
        let correct: usize = (0..matrix.len()).map(|at| matrix[at][at]).sum();
        let accuracy = show(share(correct, predictions.len()));

        let averages = [
            averages(&classes, |_| 1),
            averages(&classes, |class| class.support),
        ];
        let is_sure = |&value| {
            let error = AVERAGE_ERROR * value;
            Approximation { value, error }.is_sure(DECIMALS)
        };
        let array = array(&matrix);
        Self {
            is_wide: array.lines().any(|line| line.len() >= ARRAY_WIDTH)
                || matrix.len().pow(2) > ARRAY_CELLS,
            matrix: array,
            matrix_rows: matrix,
            report: report(&classes, &accuracy, averages, correct),
            has_sure_averages: classes.len() < PAIRWISE_TERMS
                || averages.as_flattened().iter().all(is_sure),
            accuracy,
            classes,
        }
    }
}

impl ClassMeasures {
    fn new(name: &str, matrix: &[Vec<usize>], at: usize) -> Self {
        let hits = matrix[at][at];
        let support: usize = matrix[at].iter().sum();
        let predicted: usize = matrix.iter().map(|row| row[at]).sum();

        let precision = share(hits, predicted);
        let recall = share(hits, support);
        let f1 = share(2 * hits, predicted + support);
        Self {
            class: name.to_owned(),
            shown: [precision, recall, f1].map(show),
            values: [precision, recall, f1],
            support,
        }
    }
}

/// A share of nothing is 0.
fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn show(value: f64) -> String {
    format!("{value:.DECIMALS$}")
}

fn averages(classes: &[ClassMeasures], weight: impl Fn(&ClassMeasures) -> usize) -> [f64; 3] {
    let total: usize = classes.iter().map(&weight).sum();
    std::array::from_fn(|at| {
        let terms = classes.iter();
        let terms = terms.map(|class| class.values[at] * weight(class) as f64);
        terms.sum::<f64>() / total as f64
    })
}

fn array(matrix: &[Vec<usize>]) -> String {
    let largest = matrix.iter().flatten().max().unwrap_or(&0);
    let width = largest.to_string().len();

    let row = |row: &Vec<usize>| {
        let cells: Vec<String> = row.iter().map(|cell| format!("{cell:width$}")).collect();
        format!("[{}]", cells.join(" "))
    };
    let rows: Vec<String> = matrix.iter().map(row).collect();
    format!("[{}]", rows.join("\n "))
}

/// The words here are scikit-learn's, and so the same in every language.
fn report(
    classes: &[ClassMeasures],
    accuracy: &str,
    [plain, weighted]: [[f64; 3]; 2],
    correct: usize,
) -> String {
    let names = classes.iter().map(|class| class.class.chars().count());
    let width = names.fold(WEIGHTED_AVERAGE.len(), usize::max);
    let line = |name: &str, [precision, recall, f1]: [String; 3], support: &str| {
        format!("{name:>width$}  {precision:>9} {recall:>9} {f1:>9} {support:>9}\n")
    };
    // Where no prediction is right, scikit-learn prints the counts as floats.
    let count = |rows: usize| match correct {
        0 => format!("{rows}.0"),
        _ => rows.to_string(),
    };
    let total = count(classes.iter().map(|class| class.support).sum());

    let headings = ["precision", "recall", "f1-score"].map(String::from);
    let mut report = line("", headings, "support") + "\n";
    for class in classes {
        report += &line(&class.class, class.shown.clone(), &count(class.support));
    }
    report += "\n";
    report += &line("accuracy", ["", "", accuracy].map(String::from), &total);
    report += &line("macro avg", plain.map(show), &total);
    report += &line(WEIGHTED_AVERAGE, weighted.map(show), &total);
    report.trim_end().to_owned()
}
