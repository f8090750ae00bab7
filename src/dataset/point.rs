//! Points to classify, checked against the dataset's features.

use std::collections::BTreeMap;
use std::fmt;

use super::feature::show_number;
use super::{Dataset, Feature};
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::names;
use crate::table::DecimalMark;

/// Values of a point that a sentence quotes.
const SHOWN_VALUES: usize = 12;
/// Words as short as `S` or `XL` all resemble each other, so none is taken for a typo.
const SHORTEST_TYPO: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub values: Vec<f64>,
    /// The values of the text features, by feature. No row need have them.
    words: BTreeMap<usize, String>,
}

impl Point {
    /// A point whose text values are all in the vocabularies.
    pub fn new(features: &[Feature], values: Vec<f64>) -> Self {
        let texts = features
            .iter()
            .enumerate()
            .filter(|(_, feature)| feature.vocabulary.is_some());
        let words = texts.map(|(at, feature)| (at, feature.show(values[at])));
        Self {
            words: words.collect(),
            values,
        }
    }

    /// A text feature's value.
    pub fn word(&self, feature: usize) -> Option<&str> {
        self.words.get(&feature).map(String::as_str)
    }

    /// A value as it would be typed. It is made on demand, since storing each takes much memory.
    pub fn text(&self, feature: usize) -> String {
        let number = || show_number(self.values[feature]);
        self.word(feature).map_or_else(number, str::to_owned)
    }

    pub fn texts(&self) -> Vec<String> {
        (0..self.values.len()).map(|at| self.text(at)).collect()
    }

    /// In brackets, with every value, however many there are.
    pub fn in_full(&self) -> String {
        format!("({})", self.texts().join(", "))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let features = (0..self.values.len()).take(SHOWN_VALUES);
        let shown: Vec<String> = features.map(|at| self.text(at)).collect();
        let is_cut = shown.len() < self.values.len();
        let more = if is_cut { ", …" } else { "" };
        write!(f, "({}{more})", shown.join(", "))
    }
}

impl Dataset {
    /// A point whose text values are all in the vocabularies.
    pub fn point(&self, values: Vec<f64>) -> Point {
        Point::new(&self.features, values)
    }

    /// Each number's median, and the commonest value of each text.
    pub fn typical_point(&self) -> Point {
        let features = 0..self.features.len();
        self.point(features.map(|at| self.typical_value(at)).collect())
    }

    fn typical_value(&self, feature: usize) -> f64 {
        let mut values: Vec<f64> = self.samples.column(feature).collect();
        values.sort_unstable_by(f64::total_cmp);

        if self.features[feature].is_text() {
            let runs = values.chunk_by(|a, b| a == b);
            runs.max_by_key(|run| run.len()).map_or(0.0, |run| run[0])
        } else {
            values[values.len() / 2]
        }
    }

    /// From values in feature order.
    pub fn point_from_list(&self, typed: &[Spanned], place: &Place) -> Result<Point> {
        if typed.len() != self.features.len() {
            let values = names::count(typed.len(), "value");
            let features = names::count(self.features.len(), "feature");
            let problem = format!("this point has {values}, but the dataset has {features}");
            let wanted = names::list(&self.feature_names());
            let remedy = format!("give one value for each of {wanted}, in that order");
            return Err(place.error(problem, remedy).into());
        }

        let mut errors = Error::default();
        let mut values = Vec::new();
        let mut words = BTreeMap::new();
        for (at, (feature, typed)) in self.features.iter().zip(typed).enumerate() {
            if let Some(coordinate) = errors.keep(Coordinate::read(feature, typed)) {
                values.push(coordinate.value);
                words.extend(coordinate.word.map(|word| (at, word)));
            }
        }
        errors.into_result(Point { values, words })
    }

    /// From pairs of a feature's name and its value.
    pub fn point_from_map(&self, pairs: &[(Spanned, Spanned)], place: &Place) -> Result<Point> {
        let features = self.feature_names();
        let mut errors = Error::default();
        let mut values = vec![None; features.len()];

        for (name, value) in pairs {
            match names::column(&features, &name.text) {
                Some(at) if values[at].is_none() => values[at] = Some(value.clone()),
                Some(_) => {
                    let problem = format!("`{}` is given twice", name.text);
                    errors.push(name.place.error(problem, "give each feature once"));
                }
                None => {
                    let problem = format!("`{}` is not a feature", name.text);
                    let remedy = names::suggest(&features, &name.text);
                    errors.push(name.place.error(problem, remedy));
                }
            }
        }
        errors.check()?;

        let absent = (0..features.len()).filter(|&at| values[at].is_none());
        let absent: Vec<&str> = absent.map(|at| features[at]).collect();
        if !absent.is_empty() {
            let problem = format!("this point lacks {}", names::list(&absent));
            let remedy = "give a value for every feature";
            return Err(place.error(problem, remedy).into());
        }

        let values: Vec<Spanned> = values.into_iter().flatten().collect();
        self.point_from_list(&values, place)
    }
}

/// A point's value for one feature.
struct Coordinate {
    value: f64,
    word: Option<String>,
}

impl Coordinate {
    fn read(feature: &Feature, typed: &Spanned) -> Result<Self> {
        let text = names::tidy(&typed.text);
        let known = |value: f64| Self {
            value,
            word: feature.vocabulary.is_some().then(|| feature.show(value)),
        };
        let refusal = |problem: &str, remedy: &str| -> Error {
            let problem = format!("`{text}` for feature `{}` {problem}", feature.name);
            typed.place.error(problem, remedy).into()
        };

        let Some(words) = &feature.vocabulary else {
            let number = DecimalMark::Point.parse_within_limits(&text);
            return number
                .map(known)
                .map_err(|error| refusal(error.problem, error.remedy));
        };
        if let Some(code) = names::position(words, &text) {
            return Ok(known(code as f64));
        }

        // A value that no row has differs from them all, but a typo must not pass as one.
        let is_typo = text.len() >= SHORTEST_TYPO && names::closest(words, &text).is_some();
        if is_typo || text.is_empty() {
            return Err(refusal("is not in the data", &names::suggest(words, &text)));
        }
        Ok(Self {
            value: words.len() as f64,
            word: Some(text),
        })
    }
}
