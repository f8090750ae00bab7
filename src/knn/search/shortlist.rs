//! The sites that may be among one query's nearest.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::sketch::Margin;

/// The keys of a list of up to this length fit in a few vectors.
const SHORT: usize = 64;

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
        self.candidates
            .push(Candidate(u64::from(bits) << 32 | site as u64));
        if self.candidates.len() >= self.prune_at {
            self.prune();
        }
    }

    #[inline(never)]
    fn prune(&mut self) {
        let key = match self.candidates.len() {
            ..=SHORT => dispatch!(Level::new(), simd => self.key_beyond_reach(simd)),
            _ => self.candidates.select_nth_unstable(self.reach - 1).1.key(),
        };
        self.tighten(key);
        let (mut kept, bound, candidates) = (0, self.bound, &mut self.candidates[..]);
        for at in 0..candidates.len() {
            let candidate = candidates[at];
            candidates[kept] = candidate;
            kept += usize::from(candidate.key() <= bound);
        }
        self.candidates.truncate(kept);
        self.prune_at = self.prune_at.max(2 * kept);
    }

    /// A key that at least `reach` candidates are within, and few more. Bisection has no branch to
    /// mispredict, which makes it quicker than an exact selection.
    #[inline(always)]
    fn key_beyond_reach<S: Simd>(&self, simd: S) -> f32 {
        let (mut keys, mut largest) = ([f32::INFINITY; SHORT], 0);
        for (key, candidate) in keys.iter_mut().zip(&self.candidates) {
            (*key, largest) = (candidate.key(), candidate.key().to_bits().max(largest));
        }
        let keys: [f32x16<S>; SHORT / 16] =
            std::array::from_fn(|at| f32x16::from_slice(simd, &keys[16 * at..][..16]));
        let (mut low, mut high) = (0.0, f32::from_bits(largest));
        for _ in 0..8 {
            let middle = 0.5 * (low + high);
            let within: u32 = keys
                .iter()
                .map(|keys| keys.simd_le(middle).to_bitmask().count_ones())
                .sum();
            (low, high) = std::hint::select_unpredictable(
                within as usize >= self.reach,
                (low, middle),
                (middle, high),
            );
        }
        high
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
        if let Some(last) = self
            .candidates
            .get(self.reach - 1)
            .or(self.candidates.last().filter(|_| self.proven))
        {
            self.last_key = Some(last.key());
            self.tighten(last.key());
            self.candidates.truncate(
                self.candidates
                    .partition_point(|candidate| candidate.key() <= self.bound),
            );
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
        let blur = if farthest.is_finite() {
            (self.margin.widen(farthest) - farthest).next_up()
        } else {
            f32::INFINITY
        };
        self.candidates
            .chunk_by(move |a, b| blur.is_infinite() || b.key() - a.key() <= blur)
    }
}
