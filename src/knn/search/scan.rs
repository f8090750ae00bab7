//! Every query against every site, a cache's worth at a time.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use rayon::prelude::*;

use super::kernel::{Blocks, Fold, LEAF, Squares, Strip, lanes, with_fold, within};
use super::shortlist::Shortlist;
use super::{Index, Queries, Searcher};
use crate::knn::ruler::Ruler;

/// Bytes of coordinates that stay in the second-level cache while others stream past.
const PANEL_BYTES: usize = 256 << 10;
/// The most candidates held at once for the sake of computing each pair only once.
const HELD_CANDIDATES: usize = 8_000_000;

pub fn sweep<T: Default + Send>(
    index: &Index,
    queries: Queries,
    count: usize,
    reach: usize,
    visit: &(impl Fn(&mut T, usize, &Ruler, &mut Searcher) + Sync),
    progress: &(dyn Fn(f64) + Sync),
) -> Vec<T> {
    let scan = Scan::new(index, queries, reach, count);
    let size = LEAF * (PANEL_BYTES / (4 * LEAF * index.sketch.width)).clamp(1, 16);
    let spans: Vec<Range<usize>> = (0..count).step_by(size).map(|start| start..count.min(start + size)).collect();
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
            let (mut panel, points) = scan.open(span);
            let blocks = Blocks::new(panel.span.len(), index.sketch.width, |at| &points[at]);
            let asking = Side { blocks: &blocks, squares: &blocks.squares(), leaves: 0..blocks.leaves() };
            for start in (0..index.sites.len()).step_by(size) {
                scan.compare(&asking, &scan.sites(start..index.sites.len().min(start + size)), &mut panel, None);
            }
            progress(panel.span.len() as f64 / count as f64);
            finish(panel)
        };
        return spans.into_par_iter().map(one_way).collect();
    }

    // The queries are the sites, so one key serves both ends of a pair. In round r, panel i meets
    // panel i xor r: no panel is in two meetings, and the tree's near panels meet first.
    let panels: Vec<Mutex<Panel>> = spans.par_iter().map(|span| Mutex::new(scan.open(span.clone()).0)).collect();
    for round in 0..panels.len().next_power_of_two() {
        let meetings: Vec<_> =
            (0..panels.len()).map(|a| (a, a ^ round)).filter(|&(a, b)| a <= b && b < panels.len()).collect();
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
    panels.into_par_iter().map(|panel| finish(panel.into_inner().expect("no meeting panics"))).collect()
}

/// The shortlists of a run of queries.
struct Panel {
    span: Range<usize>,
    shortlists: Vec<Shortlist>,
    /// The shortlists' bounds again, laid out for vectors. An empty lane's admits nothing.
    bounds: Vec<Strip>,
}

impl Panel {
    #[inline(always)]
    fn offer(&mut self, query: usize, key: f32, site: usize) {
        let shortlist = &mut self.shortlists[query];
        shortlist.offer(key, site);
        self.bounds[query / LEAF].0[query % LEAF] = shortlist.bound;
    }

    fn give_up_beyond(&mut self, most: usize) {
        for (query, shortlist) in self.shortlists.iter_mut().enumerate() {
            shortlist.give_up_beyond(most);
            self.bounds[query / LEAF].0[query % LEAF] = shortlist.bound;
        }
    }
}

/// Some leaves of points.
struct Side<'a> {
    blocks: &'a Blocks,
    squares: &'a [Strip],
    leaves: Range<usize>,
}

struct Scan<'a> {
    index: &'a Index<'a>,
    queries: Queries<'a>,
    reach: usize,
    /// A query with more tied candidates than this is searched again on its own.
    most_candidates: usize,
    squares: Vec<Strip>,
}

impl<'a> Scan<'a> {
    fn new(index: &'a Index<'a>, queries: Queries<'a>, reach: usize, count: usize) -> Self {
        Self {
            index,
            queries,
            reach,
            most_candidates: (HELD_CANDIDATES / count).max(4 * reach + 16),
            squares: index.blocks.squares(),
        }
    }

    fn sites(&self, span: Range<usize>) -> Side<'_> {
        Side { blocks: &self.index.blocks, squares: &self.squares, leaves: span.start / LEAF..span.end.div_ceil(LEAF) }
    }

    /// Also returns the queries' coordinates.
    fn open(&self, span: Range<usize>) -> (Panel, Vec<Vec<f32>>) {
        let open = |at: usize| {
            let (mut shortlist, mut point) = (Shortlist::default(), Vec::new());
            let margin = self.index.sketch.place(
                &self.index.ruler(self.queries, at),
                self.index.sketch.suits_dot_products(),
                &mut point,
            );
            shortlist.open(self.reach, margin, f32::INFINITY);
            (shortlist, point)
        };
        let (shortlists, points) = span.clone().map(open).unzip();
        let mut panel =
            Panel { bounds: vec![Strip([f32::NEG_INFINITY; LEAF]); span.len().div_ceil(LEAF)], span, shortlists };
        panel.give_up_beyond(self.most_candidates);
        (panel, points)
    }

    /// Offers the sites to the asking points, and the other way round if the sites have a panel.
    fn compare(&self, asking: &Side, sites: &Side, panel: &mut Panel, mut other: Option<&mut Panel>) {
        let sketch = &self.index.sketch;
        let mut meeting = Meeting { asking, sites, caps: &sketch.caps, panel, other: other.as_deref_mut() };
        if sketch.suits_dot_products() {
            meeting.hold(Squares::<true>);
        } else {
            with_fold!(sketch.norm, fold => meeting.hold(fold));
        }
        std::iter::once(panel).chain(other).for_each(|panel| panel.give_up_beyond(self.most_candidates));
    }
}

struct Meeting<'a> {
    asking: &'a Side<'a>,
    sites: &'a Side<'a>,
    caps: &'a [f32],
    panel: &'a mut Panel,
    other: Option<&'a mut Panel>,
}

impl Meeting<'_> {
    fn hold(&mut self, fold: impl Fold) {
        dispatch!(Level::new(), simd => self.fill_registers(simd, fold));
    }

    /// Takes as many queries at a time as there are registers to hold their keys.
    #[inline(always)]
    fn fill_registers<S: Simd, F: Fold>(&mut self, simd: S, fold: F) {
        if S::f32s::LEN == 16 { self.tiles::<S, F, 8>(simd, fold) } else { self.tiles::<S, F, 2>(simd, fold) }
    }

    #[inline(always)]
    fn tiles<S: Simd, F: Fold, const ROWS: usize>(&mut self, simd: S, fold: F) {
        let (asking, sites) = (self.asking, self.sites);
        for leaf in sites.leaves.clone() {
            for asking_leaf in asking.leaves.clone() {
                for first in (0..LEAF / ROWS).map(|tile| tile * ROWS) {
                    let mut keys = [[f32x16::splat(simd, 0.0); 2]; ROWS];
                    for ((strip, queries), &cap) in
                        sites.blocks.leaf(leaf).iter().zip(asking.blocks.leaf(asking_leaf)).zip(self.caps)
                    {
                        let (strip, cap) = (strip.load(simd), f32x16::splat(simd, cap));
                        for (row, keys) in keys.iter_mut().enumerate() {
                            let query = f32x16::splat(simd, queries.0[first + row]);
                            *keys =
                                [fold.step(keys[0], strip[0], query, cap), fold.step(keys[1], strip[1], query, cap)];
                        }
                    }
                    if F::DOT_PRODUCT {
                        let squares = sites.squares[leaf].load(simd);
                        for (row, keys) in keys.iter_mut().enumerate() {
                            let square = asking.squares[asking_leaf].0[first + row];
                            *keys = [
                                keys[0].mul_add(-2.0, squares[0] + square),
                                keys[1].mul_add(-2.0, squares[1] + square),
                            ];
                        }
                    }
                    self.offer(simd, &keys, asking_leaf, first, leaf);
                }
            }
        }
    }

    /// Hands out the keys of a leaf of sites against `ROWS` queries, from lane `first` of theirs.
    #[inline(always)]
    fn offer<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        keys: &[[f32x16<S>; 2]; ROWS],
        asking_leaf: usize,
        first: usize,
        leaf: usize,
    ) {
        let (own_leaf, their_leaf) = (asking_leaf - self.asking.leaves.start, leaf - self.sites.leaves.start);
        let theirs =
            self.other.as_ref().map_or(&Strip([f32::NEG_INFINITY; LEAF]), |other| &other.bounds[their_leaf]).load(simd);
        let own = &self.panel.bounds[own_leaf].0[first..first + ROWS];
        // Nearly every key is too large for both ends, so test for that first, without a branch.
        let mut wanted = 0;
        for row in 0..ROWS {
            wanted |= u32::from(within(keys[row], [theirs[0].max(own[row]), theirs[1].max(own[row])]) != 0) << row;
        }
        wanted &= self.asking.blocks.occupied(asking_leaf) >> first;
        while wanted != 0 {
            let row = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let (keys, lane) = (keys[row], first + row);
            let bound = f32x16::splat(simd, self.panel.bounds[own_leaf].0[lane]);
            for (site, key) in lanes(within(keys, [bound; 2]) & self.sites.blocks.occupied(leaf), keys) {
                self.panel.offer(own_leaf * LEAF + lane, key, leaf * LEAF + site);
            }
            if let Some(other) = &mut self.other {
                for (site, key) in lanes(within(keys, theirs), keys) {
                    other.offer(their_leaf * LEAF + site, key, asking_leaf * LEAF + lane);
                }
            }
        }
    }
}
