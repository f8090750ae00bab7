//! Rows of features, each with its class or target: all that the arithmetic knows of a dataset.

use std::ops::Deref;

use super::distance::FeatureMatrix;
use super::targets::Targets;

/// An index into the dataset's classes.
pub type Class = u16;

/// Dereferences to its [`FeatureMatrix`], which is all that the search is given.
#[derive(Debug)]
pub struct Samples {
    features: FeatureMatrix,
    /// For each row. In regression it is the band of the row's target, which only plots go by.
    pub classes: Vec<Class>,
    /// Each class's rank when the labels are sorted.
    pub label_order: Vec<usize>,
    /// What a regression predicts.
    pub targets: Option<Targets>,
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
            targets: None,
        }
    }

    pub fn for_regression(values: Vec<f64>, is_text: Vec<bool>, targets: Vec<f64>) -> Self {
        let targets = Targets::new(targets);
        let bands = targets.values.iter().map(|&value| targets.band_of(value));
        let band_order = (0..targets.band_count()).collect();
        let samples = Self::new(values, is_text, bands.collect(), band_order);

        Self {
            targets: Some(targets),
            ..samples
        }
    }

    /// The targets of samples that are known to be a regression's.
    #[inline]
    pub fn targets(&self) -> &Targets {
        self.targets.as_ref().expect("only a regression asks")
    }

    #[inline]
    pub fn target(&self, row: usize) -> f64 {
        self.targets().values[row]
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
            targets: self.targets.as_ref().map(|targets| targets.select(rows)),
        }
    }
}

impl Deref for Samples {
    type Target = FeatureMatrix;

    fn deref(&self) -> &FeatureMatrix {
        &self.features
    }
}
