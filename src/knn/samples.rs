//! Rows of features, each with its class: all that the arithmetic knows of a dataset.

use std::ops::Deref;

use super::distance::FeatureMatrix;

/// An index into the dataset's classes.
pub type Class = u16;

/// Dereferences to its [`FeatureMatrix`], which is all that the search is given.
#[derive(Debug)]
pub struct Samples {
    features: FeatureMatrix,
    /// For each row.
    pub classes: Vec<Class>,
    /// Each class's place when the labels are sorted.
    pub label_order: Vec<usize>,
}

impl Samples {
    pub fn new(
        values: Vec<f64>,
        is_text: Vec<bool>,
        classes: Vec<Class>,
        label_order: Vec<usize>,
    ) -> Self {
        Self {
            features: FeatureMatrix::new(values, is_text, classes.len()),
            classes,
            label_order,
        }
    }

    pub fn class_count(&self) -> usize {
        self.label_order.len()
    }

    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.class_count()];
        for &class in &self.classes {
            sizes[class as usize] += 1;
        }
        sizes
    }

    pub fn select(&self, rows: &[usize], features: &[usize]) -> Self {
        Self {
            features: self.features.select(rows, features),
            classes: rows.iter().map(|&row| self.classes[row]).collect(),
            label_order: self.label_order.clone(),
        }
    }
}

impl Deref for Samples {
    type Target = FeatureMatrix;

    fn deref(&self) -> &FeatureMatrix {
        &self.features
    }
}
