//! Every query against every site, a cache's worth at a time.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::coarse::Coarse;
use super::kernel::{Blocks, LEAF, Strip, with_fold};
use super::meeting::{Meeting, Panel, Side};
use super::shortlist::Shortlist;
use super::sketch::Margin;
use super::{Index, Queries, Searcher};
use crate::knn::ruler::Query;

/// Bytes of coordinates that stay in the second-level cache while others stream past.
const PANEL_BYTES: usize = 256 << 10;
/// The most candidates held at once for the sake of computing each pair only once.
const HELD_CANDIDATES: usize = 8_000_000;

pub fn sweep<T: Default + Send>(
    index: &Index,
    queries: Queries,
    count: usize,
    reach: usize,
    visit: &(impl Fn(&mut T, usize, &Query, &mut Searcher) + Sync),
    progress: &(dyn Fn(f64) + Sync),
) -> Vec<T> {
    let scan = Scan::new(index, queries, reach, count);
    let point_bytes = index.sketch.width * if scan.coarse.is_some() { 2 } else { 4 };
    let size = LEAF * (PANEL_BYTES / (LEAF * point_bytes)).clamp(1, 16);
    let spans: Vec<Range<usize>> = (0..count)
        .step_by(size)
        .map(|start| start..count.min(start + size))
        .collect();
    let finish = |panel: Panel| {
        let (mut result, mut searcher) = (T::default(), Searcher::new(index, reach));
        for (at, shortlist) in panel.span.zip(panel.shortlists) {
            let ruler = index.ruler(queries, at);
            searcher.shortlist = shortlist;
            if !searcher.shortlist.close() {
                searcher.find(&ruler);
            }
            visit(&mut result, at, &ruler, &mut searcher);
        }
        result
    };

    if matches!(queries, Queries::Rows(_)) || count * reach > HELD_CANDIDATES {
        let one_way = |span: Range<usize>| {
            let mut points = vec![Vec::new(); span.len()];
            let margins: Vec<_> = span
                .clone()
                .zip(&mut points)
                .map(|(at, point)| scan.place(at, point))
                .collect();
            let blocks = Blocks::new(span.len(), index.sketch.width, |at| &points[at]);
            let coarse = scan
                .coarse
                .as_ref()
                .map(|(sites, _)| Coarse::new(&blocks, sites.steps));
            let asking = Side {
                blocks: &blocks,
                coarse: coarse.as_ref(),
                span: 0..span.len(),
            };
            let mut panel = scan.open(span, &asking, margins.into_iter());
            for start in (0..index.sites.len()).step_by(size) {
                scan.compare(
                    &asking,
                    &scan.sites(start..index.sites.len().min(start + size)),
                    &mut panel,
                    None,
                );
            }
            progress(panel.span.len() as f64 / count as f64);
            finish(panel)
        };
        return spans.into_par_iter().map(one_way).collect();
    }

    // The queries are the sites, so one key serves both ends of a pair. In round r, panel i meets
    // panel i xor r: no panel is in two meetings, and the tree's near panels meet first.
    let open = |point: &mut Vec<f32>, span: &Range<usize>| {
        Mutex::new(scan.open(
            span.clone(),
            &scan.sites(span.clone()),
            span.clone().map(|at| scan.place(at, point)),
        ))
    };
    let panels: Vec<Mutex<Panel>> = spans.par_iter().map_init(Vec::new, open).collect();
    for round in 0..panels.len().next_power_of_two() {
        let meetings: Vec<_> = (0..panels.len())
            .map(|a| (a, a ^ round))
            .filter(|&(a, b)| a <= b && b < panels.len())
            .collect();
        meetings.into_par_iter().with_max_len(1).for_each(|(a, b)| {
            let lock = |at: usize| panels[at].lock().expect("no meeting panics");
            let mut other = (a != b).then(|| lock(b));
            scan.compare(
                &scan.sites(spans[a].clone()),
                &scan.sites(spans[b].clone()),
                &mut lock(a),
                other.as_deref_mut(),
            );
            progress(2.0 / (panels.len() * (panels.len() + 1)) as f64);
        });
    }
    panels
        .into_par_iter()
        .map(|panel| finish(panel.into_inner().expect("no meeting panics")))
        .collect()
}

struct Scan<'a> {
    index: &'a Index<'a>,
    queries: Queries<'a>,
    reach: usize,
    /// A query with more tied candidates than this is searched again on its own.
    most_candidates: usize,
    /// The sites on a grid, where the metric and the data suit one, and the farthest that one moved.
    coarse: Option<(Coarse, f32)>,
}

impl<'a> Scan<'a> {
    fn new(index: &'a Index<'a>, queries: Queries<'a>, reach: usize, count: usize) -> Self {
        let steps = index
            .sketch
            .suits_dot_products()
            .then(|| Coarse::steps_for(&index.blocks))
            .flatten();
        let coarse = steps
            .map(|steps| Coarse::new(&index.blocks, steps))
            .map(|coarse| {
                let moved = coarse.moved.iter().copied().fold(0.0, f32::max);
                (coarse, moved)
            });
        Self {
            index,
            queries,
            reach,
            most_candidates: (HELD_CANDIDATES / count).max(4 * reach + 16),
            coarse,
        }
    }

    fn sites(&self, span: Range<usize>) -> Side<'_> {
        Side {
            blocks: &self.index.blocks,
            coarse: self.coarse.as_ref().map(|(coarse, _)| coarse),
            span,
        }
    }

    /// Writes a query's coordinates and returns the margin for its keys.
    fn place(&self, at: usize, point: &mut Vec<f32>) -> Margin {
        self.index
            .sketch
            .place(&self.index.ruler(self.queries, at), point)
    }

    /// `asking` holds the queries of `span`, which have these margins.
    fn open(
        &self,
        span: Range<usize>,
        asking: &Side,
        margins: impl Iterator<Item = Margin>,
    ) -> Panel {
        let open = |(at, margin): (usize, Margin)| {
            let grids = asking.coarse.zip(self.coarse.as_ref());
            let margin = grids.map_or(margin, |(own, (_, moved))| {
                margin.on_grid(own.steps, own.moved[at] + moved)
            });
            let mut shortlist = Shortlist::default();
            shortlist.open(self.reach, margin, f32::INFINITY);
            shortlist
        };
        let bounds = vec![Strip([f32::NEG_INFINITY; LEAF]); span.len().div_ceil(LEAF)];
        let mut panel = Panel {
            span,
            shortlists: asking.span.clone().zip(margins).map(open).collect(),
            bounds,
        };
        panel.give_up_beyond(self.most_candidates);
        panel
    }

    /// Offers the sites to the asking points, and the other way round if the sites have a panel.
    fn compare(
        &self,
        asking: &Side,
        sites: &Side,
        panel: &mut Panel,
        mut other: Option<&mut Panel>,
    ) {
        let sketch = &self.index.sketch;
        let mut meeting = Meeting {
            asking,
            sites,
            panel,
            other: other.as_deref_mut(),
        };
        match asking.coarse.zip(sites.coarse) {
            Some(grids) => dispatch!(Level::new(), simd => meeting.by_dot_products(simd, grids)),
            None => {
                with_fold!(sketch.norm, fold => dispatch!(Level::new(), simd => meeting.by_gaps(simd, fold, &sketch.caps)))
            }
        }
        std::iter::once(panel)
            .chain(other)
            .for_each(|panel| panel.give_up_beyond(self.most_candidates));
    }
}
