//! Points to classify, checked against the dataset's features.

use super::Dataset;
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::names;
use crate::table::{DecimalMark, Table};

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub values: Vec<f64>,
    /// The values as they would be typed.
    pub texts: Vec<String>,
}

impl Dataset {
    /// A point whose text values are all in the vocabularies.
    pub fn point(&self, values: Vec<f64>) -> Point {
        Point {
            texts: self
                .features
                .iter()
                .zip(&values)
                .map(|(feature, &value)| feature.show(value))
                .collect(),
            values,
        }
    }

    /// From values in feature order.
    pub fn point_from_list(&self, values: &[Spanned], place: &Place) -> Result<Point> {
        if values.len() != self.features.len() {
            let problem = format!(
                "this point has {}, but the dataset has {}",
                names::count(values.len(), "value"),
                names::count(self.features.len(), "feature")
            );
            return Err(place
                .error(
                    problem,
                    format!(
                        "give one value for each of {}, in that order",
                        names::list(&self.feature_names())
                    ),
                )
                .into());
        }
        let (mut point, mut errors) = (
            Point {
                values: Vec::new(),
                texts: Vec::new(),
            },
            Error::default(),
        );
        for (feature, typed) in self.features.iter().zip(values) {
            let text = names::tidy(&typed.text);
            let refuse = |problem: &str, remedy: &str| {
                typed.place.error(
                    format!("`{text}` for feature `{}` {problem}", feature.name),
                    remedy,
                )
            };
            let value = match &feature.vocabulary {
                None => DecimalMark::Point
                    .measure(&text)
                    .map_err(|(problem, remedy)| refuse(problem, remedy)),
                Some(words) => match names::position(words, &text) {
                    Some(code) => Ok(code as f64),
                    // A value that no row has differs from them all, but a slip must not pass as one.
                    None if text.is_empty()
                        || (text.len() > 3 && names::closest(words, &text).is_some()) =>
                    {
                        Err(refuse("is not in the data", &names::suggest(words, &text)))
                    }
                    None => Ok(words.len() as f64),
                },
            };
            if let Some(value) = errors.keep(value) {
                let is_new = feature
                    .vocabulary
                    .as_ref()
                    .is_some_and(|words| value as usize == words.len());
                point
                    .texts
                    .push(if is_new { text } else { feature.show(value) });
                point.values.push(value);
            }
        }
        errors.into_result(point)
    }

    /// From pairs of a feature's name and its value.
    pub fn point_from_map(&self, pairs: &[(Spanned, Spanned)], place: &Place) -> Result<Point> {
        let (features, mut errors) = (self.feature_names(), Error::default());
        let mut values = vec![None; features.len()];
        for (name, value) in pairs {
            match names::column(&features, &name.text) {
                Some(at) if values[at].is_none() => values[at] = Some(value.clone()),
                Some(_) => errors.push(name.place.error(
                    format!("`{}` is given twice", name.text),
                    "give each feature once",
                )),
                None => errors.push(name.place.error(
                    format!("`{}` is not a feature", name.text),
                    names::suggest(&features, &name.text),
                )),
            }
        }
        errors.check()?;
        let absent: Vec<&str> = features
            .iter()
            .zip(&values)
            .filter(|(_, value)| value.is_none())
            .map(|(name, _)| *name)
            .collect();
        if !absent.is_empty() {
            return Err(place
                .error(
                    format!("this point lacks {}", names::list(&absent)),
                    "give a value for every feature",
                )
                .into());
        }
        self.point_from_list(&values.into_iter().flatten().collect::<Vec<_>>(), place)
    }

    pub fn points_from_table(&self, table: &Table) -> Result<Vec<Point>> {
        let (_, rows, features) = self.read_like(table, false)?;
        let point = |values: &[f64]| Point {
            values: values.to_vec(),
            texts: features
                .iter()
                .zip(values)
                .map(|(feature, &value)| feature.show(value))
                .collect(),
        };
        Ok(rows.values.chunks(features.len()).map(point).collect())
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        const MOST: usize = 12;
        let more = if self.texts.len() > MOST { ", …" } else { "" };
        write!(
            f,
            "({}{more})",
            self.texts[..self.texts.len().min(MOST)].join(", ")
        )
    }
}
