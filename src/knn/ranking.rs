//! Putting rows in order of distance. The rule for equal distances lives here and nowhere else.

use super::classifier::Site;
use super::ruler::Query;
use super::samples::Class;

#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub row: u32,
    pub class: Class,
    /// Shared by rows that are equally far on paper, and rising with distance.
    pub level: u32,
    /// NaN where nothing needed it: an equal vote of a row that is clearly apart from the others.
    pub length: f64,
}

/// The nearest rows, nearest first; equal distances keep row order.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    pub neighbours: Vec<Neighbour>,
    /// By class, the rows that tie with the last neighbour but are not listed. Empty if none do.
    pub unlisted: Vec<u32>,
    reach: usize,
    measured: Vec<(f64, Site)>,
}

impl Ranking {
    /// The `reach` nearest rows, found by measuring them all.
    pub fn of_all(ruler: &Query, reach: usize) -> Self {
        let mut ranking = Self::default();
        ranking.start(reach);
        ranking.add_unordered(ruler, ruler.classifier.sites.iter().copied());
        ranking
    }

    pub(super) fn start(&mut self, reach: usize) {
        self.neighbours.clear();
        self.unlisted.clear();
        self.reach = reach;
    }

    pub(super) fn is_full(&self) -> bool {
        self.neighbours.len() >= self.reach
    }

    /// Appends sites that are all farther than those added so far.
    pub(super) fn add_unordered(&mut self, ruler: &Query, sites: impl Iterator<Item = Site>) {
        let mut measured = std::mem::take(&mut self.measured);
        measured.clear();
        measured.extend(sites.map(|site| (ruler.length(ruler.classifier.point(&site)), site)));
        let by_length = |a: &(f64, Site), b: &(f64, Site)| a.0.total_cmp(&b.0);
        if measured.len() > 2 * self.reach {
            let last = measured
                .select_nth_unstable_by(self.reach - 1, by_length)
                .1
                .0;
            let bound = last + 3.0 * ruler.error(last);
            measured.retain(|(length, _)| *length <= bound);
        }
        measured.sort_unstable_by(by_length);
        let farthest = measured.last().map_or(0.0, |last| last.0);
        let exact = ruler.is_exact(farthest);
        let blur = if exact {
            0.0
        } else {
            2.0 * ruler.error(farthest)
        };
        for close in measured.chunk_by(|a, b| b.0 - a.0 <= blur) {
            if self.is_full() {
                break;
            } else if exact || close.len() == 1 {
                self.add_level(ruler, close[0].0, close.iter().map(|(_, site)| site));
            } else {
                self.add_on_paper(ruler, close);
            }
        }
        self.measured = measured;
    }

    /// Orders sites that floats cannot.
    fn add_on_paper(&mut self, ruler: &Query, close: &[(f64, Site)]) {
        let point = |site| ruler.classifier.point(site);
        let mut signed: Vec<_> = close
            .iter()
            .map(|(length, site)| (ruler.signature(point(site)), *length, site))
            .collect();
        signed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let groups: Vec<_> = signed
            .chunk_by(|a, b| a.0.is_some() && a.0 == b.0)
            .collect();
        if let [only] = groups[..] {
            return self.add_level(ruler, close[0].0, only.iter().map(|entry| entry.2));
        }
        let paper = ruler.exact();
        let mut worked: Vec<_> = groups
            .into_iter()
            .map(|group| (paper.measure(point(group[0].2)).distance, group))
            .collect();
        worked.sort_by(|a, b| a.0.cmp(&b.0));
        for tied in worked.chunk_by(|a, b| paper.precision.compare(&a.0, &b.0).is_eq()) {
            if !self.is_full() {
                self.add_level(
                    ruler,
                    tied[0].1[0].1,
                    tied.iter()
                        .flat_map(|(_, group)| group.iter().map(|entry| entry.2)),
                );
            }
        }
    }

    fn next_level(&self) -> u32 {
        self.neighbours.last().map_or(0, |last| last.level + 1)
    }

    /// Appends one site that is clearly next, without measuring it.
    #[inline]
    pub(super) fn add_next(&mut self, ruler: &Query, site: &Site) {
        if site.is_single() {
            self.neighbours.push(Neighbour {
                row: site.row,
                class: site.class,
                level: self.next_level(),
                length: f64::NAN,
            });
        } else {
            self.add_level(ruler, f64::NAN, std::iter::once(site));
        }
    }

    /// Appends the rows of equally distant sites, in row order.
    fn add_level<'s>(
        &mut self,
        ruler: &Query,
        length: f64,
        sites: impl Iterator<Item = &'s Site> + Clone,
    ) {
        let (classifier, level, start) =
            (ruler.classifier, self.next_level(), self.neighbours.len());
        let mut tied = 0;
        for site in sites.clone() {
            let rows = classifier.rows_at(site);
            tied += rows.len();
            let neighbour = |&row: &u32| Neighbour {
                row,
                class: classifier.samples.classes[row as usize],
                level,
                length,
            };
            self.neighbours
                .extend(rows.iter().take(self.reach - start).map(neighbour));
        }
        self.neighbours[start..].sort_unstable_by_key(|neighbour| neighbour.row);
        if start + tied > self.reach {
            self.neighbours.truncate(self.reach);
            self.unlisted.resize(classifier.samples.class_count(), 0);
            sites.for_each(|site| classifier.count_classes(site, &mut self.unlisted));
            self.neighbours[start..]
                .iter()
                .for_each(|listed| self.unlisted[listed.class as usize] -= 1);
        }
    }

    /// Becomes `whole` without one training row. The row goes by its number, so its twin stays.
    pub(super) fn copy_without(&mut self, whole: &Ranking, row: u32, class: Class) {
        self.neighbours.clone_from(&whole.neighbours);
        self.unlisted.clone_from(&whole.unlisted);
        if let Some(at) = self
            .neighbours
            .iter()
            .position(|neighbour| neighbour.row == row)
        {
            self.neighbours.remove(at);
            // The unlisted rows tied with the row that has just gone.
            if self.neighbours.last().map(|last| last.level)
                != whole.neighbours.last().map(|last| last.level)
            {
                self.unlisted.clear();
            }
        } else {
            // No row is nearer to a point than the point itself, so it is among the unlisted.
            self.unlisted[class as usize] -= 1;
        }
    }

    /// The listed neighbours that are exactly as far as the one at `position`.
    pub fn tied_with(&self, position: usize) -> std::ops::Range<usize> {
        let level = self.neighbours[position].level;
        self.neighbours.partition_point(|n| n.level < level)
            ..self.neighbours.partition_point(|n| n.level <= level)
    }

    /// How many rows beyond the listed ones tie with the one at `position`, by class.
    pub fn unlisted_with(&self, position: usize) -> &[u32] {
        let last = self.neighbours[self.neighbours.len() - 1];
        if self.neighbours[position].level == last.level {
            &self.unlisted
        } else {
            &[]
        }
    }
}
