//! The keys of an experiment file. The doc comments here are the hover help in an editor.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::program::Program;
use super::question_kinds::Ask;
use crate::dataset::Missing;
use crate::knn::{DistanceTies, Metric, Scaling, ScoreName, VoteTies, Weights};
use crate::layout::Format;
use crate::table::DecimalMark;

/// A scalar that should be a `T`. It is only a number in the list of the file's scalars, which
/// keeps its text as typed and its place; so reading never stops at the first wrong value.
#[derive(Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
#[schemars(inline, with = "T", bound = "T: JsonSchema")]
pub struct Leaf<T = Text>(pub usize, #[serde(skip)] PhantomData<T>);

/// Any scalar, taken as text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Text;

impl JsonSchema for Text {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "boolean"] })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, with = "BTreeMap<String, T>")]
pub struct Map<T>(pub BTreeMap<Leaf, T>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

impl<T> OneOrMany<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        }
    }
}

/// A K-nearest-neighbours lab.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "knnlab experiment", deny_unknown_fields)]
pub struct File {
    /// The lab's title.
    pub title: Option<Leaf>,
    /// The course, for the heading.
    pub course: Option<Leaf>,
    /// The experiment's number, for the heading.
    pub number: Option<Leaf>,
    /// The author, for the heading.
    pub author: Option<Leaf>,
    /// The date, for the heading, as it should be printed.
    pub date: Option<Leaf>,
    /// An image for the heading: PNG, JPEG, GIF, WebP or SVG.
    pub logo: Option<Leaf<String>>,
    /// The labelled examples.
    pub dataset: Option<Dataset>,
    #[serde(flatten)]
    pub settings: Settings,
    /// Exercises. A task inherits every setting that it does not name; its answers stay out of the handout.
    #[schemars(length(min = 0))]
    pub tasks: Option<Vec<Task>>,
    /// The library that the Python program uses. With `scikit-learn`, a tied vote goes to the lowest label.
    pub program: Option<Leaf<Program>>,
    /// Changes to the report's sections, by name: `false` drops one, text replaces it, and a new name adds one.
    pub sections: Option<Map<Section>>,
    /// The class that gets personal sheets.
    pub students: Option<Students>,
    /// More outputs: a Jupyter `notebook`, and a quiz for `moodle` or `canvas`.
    pub formats: Option<OneOrMany<Leaf<Format>>>,
    /// The language of the lab: `en`, `es`, or one that the templates folder adds.
    pub language: Option<Leaf<String>>,
    /// A folder of templates that override the built-in ones by name.
    pub templates: Option<Leaf<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Dataset {
    /// The columns' names, for `rows` or for a file without a header.
    pub columns: Option<Vec<Leaf>>,
    /// The table, one list for each row.
    pub rows: Option<Vec<Vec<Leaf>>>,
    /// A CSV, TSV, ARFF, Excel or ODS file, relative to the experiment.
    pub file: Option<Leaf<String>>,
    /// The sheet of a workbook, by name or position.
    pub sheet: Option<Leaf>,
    /// Whether the file's first row names the columns. Found by itself unless that is ambiguous.
    pub header: Option<Leaf<bool>>,
    /// The file's decimal mark. Found by itself unless that is ambiguous.
    pub decimal: Option<Leaf<DecimalMark>>,
    /// The column of classes, by name or by position from 1. The last one by default.
    pub label: Option<Leaf>,
    /// In place of `label`, for regression: the column of numbers to predict, by name or by position from 1.
    pub target: Option<Leaf>,
    /// The column that names the rows. Found by itself when it is called `id` or the like.
    pub id: Option<Leaf>,
    /// The columns to measure distance on. All the others by default.
    pub features: Option<OneOrMany<Leaf>>,
    /// Features to take as text, exactly as typed, even where they look like numbers.
    pub text: Option<OneOrMany<Leaf>>,
    /// The allowed labels, or a map from labels to display names.
    pub classes: Option<Classes>,
    /// A map from classes to their colours in plots, each a name or a code such as `"#0072B2"`.
    pub colours: Option<Map<Leaf>>,
    /// What to do with a row that has a gap in a used column: `error` or `drop`.
    pub missing: Option<Leaf<Missing>>,
    /// Markdown that introduces and credits the data, or the name of a .md file.
    pub description: Option<Leaf<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Classes {
    Labels(Vec<Leaf>),
    Names(Map<Leaf>),
}

#[derive(Deserialize, JsonSchema)]
pub struct Settings {
    /// Points to classify, each a list in feature order or a map by feature name; or a file of them.
    pub test_points: Option<Points>,
    /// How many neighbours vote: a number, a list, or a range such as `1..25`.
    pub k: Option<OneOrMany<Leaf>>,
    /// How distance is measured. `euclidean` by default.
    pub metric: Option<Leaf<Metric>>,
    /// The exponent of `minkowski`, from 1 to 20.
    pub p: Option<Leaf<f64>>,
    /// How features are brought to one scale. `none` by default.
    pub scaling: Option<Leaf<Scaling>>,
    /// A neighbour's weight: `uniform` (the default), `inverse` (1/d) or `inverse_square` (1/d²).
    pub weights: Option<Leaf<Weights>>,
    /// Which rows at the K-th distance take part: the earliest until there are K (`row_order`, the default), or `all`.
    pub distance_ties: Option<Leaf<DistanceTies>>,
    /// Who wins a tied vote: the class with the `nearest` member (the default) or, as in scikit-learn, the `lowest_label`.
    pub vote_ties: Option<Leaf<VoteTies>>,
    /// The predictions, by test point and then K. The build fails if one differs.
    pub expect: Option<OneOrMany<OneOrMany<Leaf>>>,
    /// Scores the classifier on held-out rows.
    pub evaluate: Option<Evaluate>,
    /// How many test points are worked out in full. The rest are in a table. By default all of up to three, or else one.
    pub worked_points: Option<Leaf<u32>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Points {
    Path(Leaf<String>),
    Listed(#[schemars(length(min = 0))] Vec<Point>),
    File(TableFile),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Point {
    Value(Leaf),
    Values(Vec<Leaf>),
    Named(Map<Leaf>),
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct TableFile {
    /// A table with the dataset's features, relative to the experiment.
    pub file: Leaf<String>,
    /// The sheet of a workbook, by name or position.
    pub sheet: Option<Leaf>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SplitMethod {
    LeaveOneOut,
    Folds,
    Holdout,
    TestFile,
    TestRows,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Evaluate {
    /// Which rows are tested against which. By default, the one that the other keys imply, or `leave_one_out`.
    pub method: Option<Leaf<SplitMethod>>,
    /// The K values to score. By default those of `k`, or else 1 to 25.
    pub k: Option<OneOrMany<Leaf>>,
    /// How many folds; for classes they are stratified. 5 by default.
    pub folds: Option<Leaf<u32>>,
    /// The share of rows that `holdout` tests, such as 0.2, or their number. 0.25 by default.
    pub test_size: Option<Leaf<f64>>,
    /// scikit-learn's `random_state`. `holdout` needs one; `folds` shuffles when it has one.
    pub seed: Option<Leaf<u32>>,
    /// The labelled rows that `test_file` tests.
    pub file: Option<Leaf<String>>,
    /// The sheet of that file, if it is a workbook.
    pub sheet: Option<Leaf>,
    /// Whether `holdout` keeps the classes in proportion, like scikit-learn's `stratify=y`.
    pub stratify: Option<Leaf<bool>>,
    /// The rows to test, by a column's value or values, such as `{Year: 2005}`. That column is no feature unless listed.
    pub test_rows: Option<Map<OneOrMany<Leaf>>>,
    /// With one split: chooses K by folds within the training rows, and scores only that K on the test rows.
    pub tune: Option<Tune>,
    /// What chooses K. `accuracy` by default or, in regression, `rmse`.
    pub score: Option<Leaf<ScoreName>>,
    /// The class that `precision`, `recall` and `f1` are about. Without one, they are averaged over the classes.
    pub positive: Option<Leaf>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Tune {
    /// How many folds. 5 by default.
    pub folds: Option<Leaf<u32>>,
    /// The `random_state` with which the folds are shuffled. Without one, they are not.
    pub seed: Option<Leaf<u32>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Task {
    /// The task's title.
    pub title: Option<Leaf>,
    /// The question, in Markdown, or the name of a .md file. Students see it.
    pub prompt: Option<Leaf<String>>,
    /// The model solution, in Markdown, or the name of a .md file. Students do not see it.
    pub solution: Option<Leaf<String>>,
    #[serde(flatten)]
    pub settings: Settings,
    /// Whether students write the classifier themselves. The handout then has stubs and checks, and no program.
    pub write_classifier: Option<Leaf<bool>>,
    /// How many test points of their own each student gets.
    pub personal_points: Option<Leaf<u32>>,
    /// What to ask for each point and K: the `class` (the default) or, in regression, the `value`; the `neighbours`; the `distance` to the K-th. Of an evaluation: the `accuracy` for each K, the `best_k`. For each K: a drawing of the `boundary`.
    pub ask: Option<OneOrMany<Leaf<Ask>>>,
    /// What each question from `ask` is worth. 1 by default.
    pub marks: Option<Leaf<f64>>,
    /// Questions of your own, numbered after those from `ask`.
    pub questions: Option<Vec<Question>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Question {
    /// The question, in Markdown, or the name of a .md file.
    pub text: Leaf<String>,
    /// What it is worth. 1 by default.
    pub marks: Option<Leaf<f64>>,
    /// The choices of a multiple-choice question, in the order that students see them.
    pub choices: Option<Vec<Leaf>>,
    /// The right choice, or a number. Without it, students write an answer that you mark.
    pub answer: Option<Leaf>,
    /// How far a student's number may lie from the answer.
    pub within: Option<Leaf<f64>>,
    /// The model solution, in Markdown, or the name of a .md file. Students do not see it.
    pub solution: Option<Leaf<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Section {
    Text(Leaf),
    Placed(PlacedSection),
}

impl Section {
    pub fn placed(&self) -> Option<&PlacedSection> {
        match self {
            Self::Text(_) => None,
            Self::Placed(placed) => Some(placed),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct PlacedSection {
    /// The section's heading.
    pub title: Option<Leaf>,
    /// Markdown, or the name of a .md file.
    pub text: Option<Leaf<String>>,
    /// The section that this one follows.
    pub after: Option<Leaf<String>>,
    /// The section that this one precedes.
    pub before: Option<Leaf<String>>,
    /// Whether students see it. By default they see an added section that stands before the tasks and follows one that they see.
    pub handout: Option<Leaf<bool>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Students {
    /// A table with a row for each student, such as a course's export.
    pub roster: Option<Leaf<String>>,
    /// In place of `roster`: this many variants, numbered from 1.
    pub count: Option<Leaf<u32>>,
    /// The roster's column of ids, where it is not found by itself.
    pub id: Option<Leaf>,
    /// The roster's column of names, or the columns that make up a name, where they are not found by themselves.
    pub name: Option<OneOrMany<Leaf>>,
    /// The sheet of the roster, if it is a workbook.
    pub sheet: Option<Leaf>,
    /// Any number or text. It fixes everyone's points, so keep it from the students.
    pub seed: Leaf,
}

/// The JSON Schema of an experiment file.
pub fn schema() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true);
    settings
        .into_generator()
        .into_root_schema_for::<File>()
        .to_value()
}
