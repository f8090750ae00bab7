//! Predicting for one point after another.

use super::classifier::Classifier;
use super::mean::Mean;
use super::tally::{Tally, TallyBuffers};
use crate::knn::samples::Class;
use crate::knn::search::{Index, Searcher};

/// Predicts on one thread, and reuses its memory from point to point.
pub struct Predictor<'a> {
    classifier: &'a Classifier<'a>,
    ks: &'a [usize],
    searcher: Searcher<'a>,
    buffers: TallyBuffers,
}

impl<'a> Predictor<'a> {
    /// `index` is the classifier's, and `ks` ascend.
    pub fn new(classifier: &'a Classifier<'a>, index: &'a Index<'a>, ks: &'a [usize]) -> Self {
        Self {
            classifier,
            ks,
            searcher: Searcher::new(index, classifier.request(ks[ks.len() - 1])),
            buffers: TallyBuffers::default(),
        }
    }

    /// Gives `each_k` the point's estimate for each K in turn.
    pub fn estimate(&mut self, point: &[f64], mut each_k: impl FnMut(f64)) {
        let query = self.classifier.query(point);
        let mut mean = Mean::new(self.classifier, &query, self.searcher.search(&query));
        for &k in self.ks {
            mean.advance(k);
            each_k(mean.value());
        }
    }

    /// Gives `each_k` the point's class for each K in turn or, in regression, its estimate's band.
    pub fn predict(&mut self, point: &[f64], mut each_k: impl FnMut(Class)) {
        if let Some(targets) = &self.classifier.samples.targets {
            return self.estimate(point, |estimate| each_k(targets.band_of(estimate)));
        }

        let query = self.classifier.query(point);
        let ranking = self.searcher.search(&query);
        let mut tally = Tally::new(self.classifier, &query, ranking, &mut self.buffers);
        for &k in self.ks {
            tally.advance(k);
            each_k(tally.winner());
        }
    }
}
