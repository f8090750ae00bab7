//! Training: the rows, their scaling, and which of them coincide.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use hashbrown::HashTable;
use rayon::prelude::*;

use super::method::Method;
use super::samples::{Class, Samples};
use super::scaling::Fit;

/// A point that one or more training rows lie on. Searching sites keeps duplicates cheap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    /// The first row here, and its class.
    pub row: u32,
    pub class: Class,
    /// Where more rows lie here, an index into the classifier's crowds.
    crowd: Option<u32>,
}

impl Site {
    pub fn is_single(&self) -> bool {
        self.crowd.is_none()
    }
}

#[derive(Default)]
struct Crowd {
    rows: Vec<u32>,
    by_class: Vec<(Class, u32)>,
}

pub struct Classifier<'a> {
    pub samples: &'a Samples,
    pub method: Method,
    pub(super) fit: Fit,
    /// The most that each feature can differ by: 1 for text.
    pub(super) caps: Vec<f64>,
    pub(super) sites: Vec<Site>,
    crowds: Vec<Crowd>,
}

impl<'a> Classifier<'a> {
    pub fn new(samples: &'a Samples, method: Method) -> Self {
        Self::on_rows(
            samples,
            &(0..samples.rows() as u32).collect::<Vec<_>>(),
            method,
        )
    }

    pub fn index(&self) -> super::Index<'_> {
        super::Index::new(self)
    }

    pub fn query<'q>(&'q self, point: &'q [f64]) -> super::Query<'q> {
        super::Query::new(self, point)
    }

    /// `rows` ascend.
    pub(super) fn on_rows(samples: &'a Samples, rows: &[u32], method: Method) -> Self {
        let point = |row: u32| samples.row(row as usize);
        let state = foldhash::fast::RandomState::default();
        let hash = |row: u32| {
            let mut hasher = state.build_hasher();
            point(row)
                .iter()
                .for_each(|value| hasher.write_u64((value + 0.0).to_bits()));
            hasher.finish()
        };
        let hashes: Vec<u64> = rows
            .par_iter()
            .with_min_len(1000)
            .map(|&row| hash(row))
            .collect();

        let mut sites: Vec<Site> = Vec::with_capacity(rows.len());
        let mut crowds: Vec<Crowd> = Vec::new();
        let mut seen: HashTable<u32> = HashTable::with_capacity(rows.len());
        for (&row, hashed) in rows.iter().zip(hashes) {
            if let Some(&at) = seen.find(hashed, |&at| point(sites[at as usize].row) == point(row))
            {
                let Site {
                    row: first, crowd, ..
                } = &mut sites[at as usize];
                let crowd = *crowd.get_or_insert_with(|| {
                    crowds.push(Crowd {
                        rows: vec![*first],
                        ..Crowd::default()
                    });
                    crowds.len() as u32 - 1
                });
                crowds[crowd as usize].rows.push(row);
            } else {
                seen.insert_unique(hashed, sites.len() as u32, |&at| {
                    hash(sites[at as usize].row)
                });
                sites.push(Site {
                    row,
                    class: samples.classes[row as usize],
                    crowd: None,
                });
            }
        }
        for crowd in &mut crowds {
            let mut counts: HashMap<Class, u32> = HashMap::default();
            crowd
                .rows
                .iter()
                .for_each(|&row| *counts.entry(samples.classes[row as usize]).or_default() += 1);
            crowd.by_class = counts.into_iter().collect();
        }
        let caps = samples
            .is_text
            .iter()
            .map(|&text| if text { 1.0 } else { f64::INFINITY })
            .collect();
        Self {
            samples,
            method,
            fit: Fit::new(samples, rows, method.scaling),
            caps,
            sites,
            crowds,
        }
    }

    pub(super) fn point(&self, site: &Site) -> &'a [f64] {
        self.samples.row(site.row as usize)
    }

    /// The rows on a site, in order.
    pub(super) fn rows_at<'s>(&'s self, site: &'s Site) -> &'s [u32] {
        site.crowd.map_or(std::slice::from_ref(&site.row), |crowd| {
            &self.crowds[crowd as usize].rows
        })
    }

    /// Adds a site's rows to a count by class.
    pub(super) fn count_classes(&self, site: &Site, counts: &mut [u32]) {
        let single = [(site.class, 1)];
        for &(class, count) in site
            .crowd
            .map_or(&single[..], |crowd| &self.crowds[crowd as usize].by_class)
        {
            counts[class as usize] += count;
        }
    }
}
