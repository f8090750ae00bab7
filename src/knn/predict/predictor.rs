//! Predicting for one point after another.

use super::mean::Mean;
use super::model::Model;
use super::tally::{Tally, TallyBuffers};
use crate::knn::samples::Class;
use crate::knn::search::{Index, Searcher};

/// Predicts on one thread, and reuses its memory from point to point.
pub struct Predictor<'a> {
    model: &'a Model<'a>,
    ks: &'a [usize],
    searcher: Searcher<'a>,
    buffers: TallyBuffers,
}

impl<'a> Predictor<'a> {
    /// `index` is the model's, and `ks` ascend.
    pub fn new(model: &'a Model<'a>, index: &'a Index<'a>, ks: &'a [usize]) -> Self {
        Self {
            model,
            ks,
            searcher: Searcher::new(index, model.request(ks[ks.len() - 1])),
            buffers: TallyBuffers::default(),
        }
    }

    /// Gives `each_k` the point's estimate for each K in turn.
    pub fn estimate(&mut self, point: &[f64], mut each_k: impl FnMut(f64)) {
        let query = self.model.query(point);
        let mut mean = Mean::new(self.model, &query, self.searcher.search(&query));
        for &k in self.ks {
            mean.advance(k);
            each_k(mean.value());
        }
    }

    /// Gives `each_k` the point's class for each K in turn or, in regression, its estimate's band.
    pub fn predict(&mut self, point: &[f64], mut each_k: impl FnMut(Class)) {
        if let Some(targets) = &self.model.samples.targets {
            return self.estimate(point, |estimate| each_k(targets.band_of(estimate)));
        }

        let query = self.model.query(point);
        let ranking = self.searcher.search(&query);
        let mut tally = Tally::new(self.model, &query, ranking, &mut self.buffers);
        for &k in self.ks {
            tally.advance(k);
            each_k(tally.winner());
        }
    }
}
