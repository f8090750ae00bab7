//! The `test_points` key.

use super::file::{self, Leaf, Points};
use super::reader::Reader;
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Place, Result, Spanned};
use crate::limits;
use crate::table::{Header, is_number};

impl Reader<'_> {
    pub fn points(&mut self, points: &Points, dataset: &Dataset) -> Option<Vec<Point>> {
        match points {
            Points::Path(path) if is_number(&self.typed(path).text) => self.refuse(
                &self.typed(path).place,
                "`test_points` should be a list of points",
                "write it as `[[1, 2], [3, 4]]`",
            ),
            Points::Path(path) => self.points_from_file(self.typed(path), &None, dataset),
            Points::File(keys) => {
                self.points_from_file(self.typed(&keys.file), &keys.sheet, dataset)
            }
            Points::Listed(listed) => self.listed_points(listed, dataset),
        }
    }

    /// Where the first point stands, or the name of the file.
    pub fn points_place(&self, points: &Points) -> Option<Place> {
        Some(match points {
            Points::Path(path) => self.typed(path).place.clone(),
            Points::File(keys) => self.typed(&keys.file).place.clone(),
            Points::Listed(listed) => self.place_spanning(&self.values_of(listed.first()?)),
        })
    }

    fn points_from_file(
        &mut self,
        path: &Spanned,
        sheet: &Option<Leaf>,
        dataset: &Dataset,
    ) -> Option<Vec<Point>> {
        let (table, _) = self.table(path, sheet, Header::Unlikely(dataset.column_names()))?;
        if table.len() > limits::CLASSIFICATIONS {
            let problem = format!(
                "this file has more points than the limit of {}",
                limits::CLASSIFICATIONS
            );
            return self.refuse(
                &path.place,
                problem,
                "use fewer; `evaluate` scores a large test file",
            );
        }
        self.errors.keep(dataset.points_from_table(&table))
    }

    fn listed_points(&mut self, listed: &[file::Point], dataset: &Dataset) -> Option<Vec<Point>> {
        let bare_values: Vec<Spanned> = listed
            .iter()
            .filter(|point| matches!(point, file::Point::Value(_)))
            .flat_map(|point| self.values_of(point))
            .collect();

        let starts_numeric = dataset.features[0].vocabulary.is_none();
        if starts_numeric
            && let Some(value) = bare_values
                .iter()
                .find(|value| opens_round_brackets(&value.text))
        {
            return self.refuse(
                &value.place,
                "a point needs square brackets",
                "write the points as `[[1, 2], [3, 4]]`",
            );
        }

        // With several features, `[135, 6.7]` can only mean one point.
        if !listed.is_empty() && bare_values.len() == listed.len() && dataset.features.len() > 1 {
            let point = dataset.point_from_list(&bare_values, &self.place_spanning(&bare_values));
            return Some(vec![self.errors.keep(point)?]);
        }

        let mut points = Vec::new();
        for point in listed {
            let point = self.point(point, dataset);
            points.extend(self.errors.keep(point));
            if self.errors.is_full() {
                break;
            }
        }
        Some(points)
    }

    fn point(&self, point: &file::Point, dataset: &Dataset) -> Result<Point> {
        let values = self.values_of(point);
        let place = self.place_spanning(&values);
        let file::Point::Named(map) = point else {
            return dataset.point_from_list(&values, &place);
        };

        let features = map.0.keys().map(|name| self.typed(name).clone());
        let named: Vec<_> = features.zip(values).collect();
        dataset.point_from_map(&named, &place)
    }

    fn values_of(&self, point: &file::Point) -> Vec<Spanned> {
        match point {
            file::Point::Value(value) => vec![self.typed(value).clone()],
            file::Point::Values(values) => self.all(values),
            file::Point::Named(map) => map
                .0
                .values()
                .map(|value| self.typed(value).clone())
                .collect(),
        }
    }
}

/// YAML reads `[(1, 2)]` as the two texts `(1` and `2)`.
fn opens_round_brackets(value: &str) -> bool {
    value.starts_with('(') && value.contains(|c: char| c.is_ascii_digit())
}
