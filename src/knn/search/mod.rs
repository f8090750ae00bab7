//! Finding the nearest rows without measuring them all.
//!
//! Everything here is a filter. It works on an `f32` [`Sketch`] of the sites and keeps every site
//! that its error bound cannot rule out; [`Ranking`] then orders those. So the result is that of
//! [`Ranking::of_all`], whatever the processor or the number of threads.

mod coarse;
mod kernel;
mod meeting;
mod scan;
mod shortlist;
mod sketch;
mod tree;

use rayon::prelude::*;

use self::kernel::Blocks;
use self::shortlist::{Candidate, Shortlist};
use self::sketch::Sketch;
use self::tree::Tree;
use super::classifier::{Classifier, Site};
use super::ranking::Ranking;
use super::ruler::Query;

/// Queries that one thread takes at a time.
const BATCH: usize = 256;

pub struct Index<'a> {
    pub classifier: &'a Classifier<'a>,
    sketch: Sketch,
    tree: Tree,
    /// In the tree's order, as are the blocks, so that near points lie near in memory.
    pub(super) sites: Vec<Site>,
    blocks: Blocks,
}

/// The points of a sweep.
#[derive(Clone, Copy)]
pub(super) enum Queries<'a> {
    /// Every site of the index, with the scaling fitted on the other rows.
    LeftOut,
    Rows(&'a [u32]),
}

impl<'a> Index<'a> {
    pub fn new(classifier: &'a Classifier<'a>) -> Self {
        let (sketch, points) = Sketch::new(classifier);
        let (tree, order) = Tree::new(&points, sketch.width);
        let sites = order
            .par_iter()
            .with_min_len(4096)
            .map(|&at| classifier.sites[at as usize])
            .collect();
        let blocks = Blocks::new(order.len(), sketch.width, |at| {
            &points[order[at] as usize * sketch.width..][..sketch.width]
        });
        Self {
            classifier,
            sketch,
            tree,
            sites,
            blocks,
        }
    }

    fn ruler(&self, queries: Queries, at: usize) -> Query<'a> {
        match queries {
            Queries::LeftOut => {
                Query::left_out(self.classifier, self.classifier.point(&self.sites[at]))
            }
            Queries::Rows(rows) => Query::from_row(
                self.classifier,
                self.classifier.samples.row(rows[at] as usize),
            ),
        }
    }

    /// Rows of the samples, ordered so that each is near the one before.
    pub(super) fn in_tree_order(&self, rows: &[u32]) -> Vec<u32> {
        let leaf = |point: &mut Vec<f32>, at: usize| {
            self.sketch
                .place(&self.ruler(Queries::Rows(rows), at), point);
            (self.tree.leaf_of(point), rows[at])
        };
        let mut placed: Vec<_> = (0..rows.len())
            .into_par_iter()
            .with_min_len(BATCH)
            .map_init(Vec::new, leaf)
            .collect();
        placed.sort_unstable();
        placed.into_iter().map(|(_, row)| row).collect()
    }

    /// Finds the candidates for many queries, on all cores. `visit` gets each query's number, its
    /// ruler and a searcher that holds its candidates. Each batch folds into one `T`.
    pub(super) fn sweep<T: Default + Send>(
        &self,
        queries: Queries,
        reach: usize,
        visit: impl Fn(&mut T, usize, &Query, &mut Searcher) + Sync,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Vec<T> {
        let count = if let Queries::Rows(rows) = queries {
            rows.len()
        } else {
            self.sites.len()
        };
        // With many features a tree prunes too little to beat a plain scan of every pair.
        let width = self.sketch.width;
        if width > 5 && self.sites.len().ilog2() < width as u32 + 6 {
            return scan::sweep(self, queries, count, reach, &visit, progress);
        }
        let batch = |start: usize| {
            let (mut result, mut searcher, end) = (
                T::default(),
                Searcher::new(self, reach),
                count.min(start + BATCH),
            );
            for at in start..end {
                let ruler = self.ruler(queries, at);
                searcher.find(&ruler);
                visit(&mut result, at, &ruler, &mut searcher);
            }
            progress((end - start) as f64 / count as f64);
            result
        };
        (0..count)
            .into_par_iter()
            .step_by(BATCH)
            .map(batch)
            .collect()
    }
}

/// Answers one query after another, reusing its memory.
pub struct Searcher<'a> {
    index: &'a Index<'a>,
    reach: usize,
    point: Vec<f32>,
    walk: tree::Walk,
    shortlist: Shortlist,
    ranking: Ranking,
}

impl<'a> Searcher<'a> {
    /// `reach` is how many rows each ranking lists.
    pub fn new(index: &'a Index<'a>, reach: usize) -> Self {
        Self {
            index,
            reach,
            point: Vec::new(),
            walk: tree::Walk::default(),
            shortlist: Shortlist::default(),
            ranking: Ranking::default(),
        }
    }

    pub fn search(&mut self, ruler: &Query) -> &Ranking {
        self.find(ruler);
        self.rank(ruler, false)
    }

    fn find(&mut self, ruler: &Query) {
        let Index {
            sketch,
            tree,
            blocks,
            ..
        } = self.index;
        let margin = sketch.place(ruler, &mut self.point);
        // Successive queries are usually close, so the last radius spares most of the pruning.
        let mut radius = self.shortlist.last_key() * sketch.headroom(self.reach);
        for attempt in 0.. {
            self.shortlist.open(self.reach, margin, radius);
            tree.search(
                blocks,
                sketch,
                &self.point,
                &mut self.walk,
                &mut self.shortlist,
            );
            if self.shortlist.close() {
                break;
            }
            radius = if attempt == 0 {
                radius * 2.0
            } else {
                f32::INFINITY
            };
        }
    }

    /// Orders the candidates that were found last. `for_votes` leaves close rows of one class in any
    /// order, which no vote can tell.
    pub(super) fn rank(&mut self, ruler: &Query, for_votes: bool) -> &Ranking {
        let (sites, ranking) = (&self.index.sites, &mut self.ranking);
        let needs_lengths = self.index.classifier.method.weights.power() > 0;
        ranking.start(self.reach);
        if needs_lengths {
            ranking.add_unordered(
                ruler,
                self.shortlist
                    .candidates()
                    .iter()
                    .map(|candidate| sites[candidate.site()]),
            );
            return ranking;
        }
        let site = |candidate: &Candidate| &sites[candidate.site()];
        let is_one_class = |run: &[Candidate]| {
            run.iter()
                .map(site)
                .all(|other| other.is_single() && other.class == site(&run[0]).class)
        };
        for blurred in self.shortlist.blurred_runs() {
            match blurred {
                _ if ranking.is_full() => break,
                [only] => ranking.add_next(ruler, &sites[only.site()]),
                _ if for_votes
                    && ranking.neighbours.len() + blurred.len() <= self.reach
                    && is_one_class(blurred) =>
                {
                    blurred
                        .iter()
                        .for_each(|candidate| ranking.add_next(ruler, site(candidate)))
                }
                _ => ranking.add_unordered(ruler, blurred.iter().map(site).copied()),
            }
        }
        ranking
    }
}
