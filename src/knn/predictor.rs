//! Predicting the class of one point after another.

use super::vote::Ballot;
use super::{Class, Classifier, Index, Searcher};

/// One thread's means of classifying points. It reuses its memory from point to point.
pub struct Predictor<'a> {
    classifier: &'a Classifier<'a>,
    ks: &'a [usize],
    searcher: Searcher<'a>,
    ballot: Ballot,
}

impl<'a> Predictor<'a> {
    /// `index` is the classifier's own, and `ks` ascend.
    pub fn new(classifier: &'a Classifier<'a>, index: &'a Index<'a>, ks: &'a [usize]) -> Self {
        Self {
            classifier,
            ks,
            searcher: Searcher::new(index, ks[ks.len() - 1]),
            ballot: Ballot::default(),
        }
    }

    /// Gives `each_k` the point's class for each K in turn.
    pub fn predict(&mut self, point: &[f64], mut each_k: impl FnMut(Class)) {
        let query = self.classifier.query(point);
        let mut count = self.ballot.open(&query, self.searcher.search(&query));
        for &k in self.ks {
            count.advance(k);
            each_k(count.winner());
        }
    }
}
