//! The sites that may be among one query's nearest.

use super::sketch::Margin;

/// A key above a site's number, so that candidates sort as plain integers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u64);

impl Candidate {
    fn key(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    pub fn site(self) -> usize {
        self.0 as u32 as usize
    }
}

#[derive(Default)]
pub struct Shortlist {
    candidates: Vec<Candidate>,
    reach: usize,
    margin: Margin,
    /// No site with a larger key matters.
    pub bound: f32,
    /// Set once `bound` is proven rather than guessed.
    proven: bool,
    prune_at: usize,
    last_key: Option<f32>,
}

impl Shortlist {
    /// Starts to collect the `reach` nearest sites, on the guess that they lie within `radius`.
    pub fn open(&mut self, reach: usize, margin: Margin, radius: f32) {
        self.candidates.clear();
        self.prune_at = 2 * reach + 8;
        self.candidates.reserve_exact(self.prune_at);
        (self.reach, self.margin, self.bound) = (reach, margin, margin.widen(radius));
        self.proven = self.bound.is_infinite();
    }

    #[inline(always)]
    pub fn offer(&mut self, key: f32, site: usize) {
        // Cancellation can leave a key just below zero, whose bits would sort last.
        let bits = if key > 0.0 { key.to_bits() } else { 0 };
        self.candidates.push(Candidate(u64::from(bits) << 32 | site as u64));
        if self.candidates.len() >= self.prune_at {
            self.prune();
        }
    }

    #[inline(never)]
    fn prune(&mut self) {
        let last = *self.candidates.select_nth_unstable(self.reach - 1).1;
        self.tighten(last.key());
        let mut kept = self.reach;
        for at in self.reach..self.candidates.len() {
            self.candidates[kept] = self.candidates[at];
            kept += usize::from(self.candidates[at].key() <= self.bound);
        }
        self.candidates.truncate(kept);
        self.prune_at = self.prune_at.max(2 * kept);
    }

    fn tighten(&mut self, last_key: f32) {
        let bound = self.margin.widen(last_key);
        if bound <= self.bound {
            (self.bound, self.proven) = (bound, true);
        }
    }

    /// Stops collecting if ties have swollen the list beyond `most`; [`Self::close`] then fails.
    pub fn give_up_beyond(&mut self, most: usize) {
        if self.candidates.len() > most {
            (self.candidates, self.bound, self.proven) = (Vec::new(), f32::NEG_INFINITY, false);
        }
    }

    /// Sorts the candidates. Returns false if a site that matters may be missing.
    pub fn close(&mut self) -> bool {
        self.candidates.sort_unstable();
        if let Some(last) = self.candidates.get(self.reach - 1).or(self.candidates.last().filter(|_| self.proven)) {
            self.last_key = Some(last.key());
            self.tighten(last.key());
            self.candidates.truncate(self.candidates.partition_point(|candidate| candidate.key() <= self.bound));
        }
        self.proven
    }

    /// The key of the last site that the previous query needed.
    pub fn last_key(&self) -> f32 {
        self.last_key.unwrap_or(f32::INFINITY)
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The candidates in runs whose keys are too close to order. Each run is nearer than the next.
    pub fn blurred_runs(&self) -> impl Iterator<Item = &[Candidate]> {
        // The margin grows with the key, so the farthest candidate's serves for all.
        let farthest = self.candidates.last().map_or(0.0, |last| last.key());
        let blur =
            if farthest.is_finite() { (self.margin.widen(farthest) - farthest).next_up() } else { f32::INFINITY };
        self.candidates.chunk_by(move |a, b| blur.is_infinite() || b.key() - a.key() <= blur)
    }
}
