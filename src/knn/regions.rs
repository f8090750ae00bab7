//! Decision regions: a coarse grid of predictions, refined only where the class changes.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Class, Classifier, Index, Predictor};

/// Cells along each side of the grid.
const CELLS: usize = 44;
/// Halvings that place a border on a cell's edge to within a third of a pixel.
const HALVINGS: usize = 4;
/// A map with more border points than this is speckle, which halving would not improve.
const SPECKLE: usize = 1_000;

/// A point of the frame, each coordinate from 0 to 1.
type Spot = [f64; 2];

/// The least and greatest value along each of one or two features.
pub type Frame = [(f64, f64)];

/// Where one class wins. Holes run the opposite way round to outlines.
#[derive(Debug)]
pub struct Region {
    pub class: Class,
    pub rings: Vec<Vec<Spot>>,
}

/// A vertex of an outline: a node of the grid, a border point on the edge that runs right of or
/// up from a node, or the meeting point in the cell above and to the right of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Vertex {
    Node(usize),
    Edge(usize, usize),
    Middle(usize),
}

/// The regions for each of `ks`, which ascend.
pub fn regions(classifier: &Classifier, frame: &Frame, ks: &[usize]) -> Vec<Vec<Region>> {
    let index = classifier.index();
    let grid = Grid {
        classifier,
        index: &index,
        frame,
        cells: if frame.len() == 1 {
            [8 * CELLS, 1]
        } else {
            [CELLS; 2]
        },
    };
    let nodes: Vec<usize> = (0..(grid.cells[0] + 1) * (grid.cells[1] + 1)).collect();
    let predict_all = |nodes: &[usize]| {
        let (mut probe, mut classes) = (Probe::new(&grid, ks), Vec::new());
        nodes
            .iter()
            .for_each(|&node| probe.predict(grid.spot(node), |class| classes.push(class)));
        classes
    };
    let classes: Vec<Class> = nodes.par_chunks(256).flat_map_iter(predict_all).collect();
    let map = |at: usize| {
        grid.trace(
            &classes[at..]
                .iter()
                .step_by(ks.len())
                .copied()
                .collect::<Vec<_>>(),
            ks[at],
        )
    };
    (0..ks.len()).into_par_iter().map(map).collect()
}

struct Grid<'a> {
    classifier: &'a Classifier<'a>,
    index: &'a Index<'a>,
    frame: &'a Frame,
    cells: [usize; 2],
}

struct Probe<'a> {
    frame: &'a Frame,
    /// Per axis, a power of ten that snaps points to a decimal grid, where ties settle cheaply.
    units: Vec<f64>,
    predictor: Predictor<'a>,
}

impl<'a> Probe<'a> {
    fn new(grid: &Grid<'a>, ks: &'a [usize]) -> Self {
        let units = grid
            .frame
            .iter()
            .map(|(low, high)| libm::exp10((4.0 - libm::log10(high - low).floor()).max(0.0)))
            .collect();
        Self {
            frame: grid.frame,
            units,
            predictor: Predictor::new(grid.classifier, grid.index, ks),
        }
    }

    fn predict(&mut self, spot: Spot, each_k: impl FnMut(Class)) {
        let mut point = [0.0; 2];
        for (axis, ((low, high), unit)) in self.frame.iter().zip(&self.units).enumerate() {
            point[axis] = ((low + spot[axis] * (high - low)) * unit).round() / unit;
        }
        self.predictor.predict(&point[..self.frame.len()], each_k);
    }
}

impl Grid<'_> {
    fn spot(&self, node: usize) -> Spot {
        let stride = self.cells[0] + 1;
        [
            (node % stride) as f64 / self.cells[0] as f64,
            (node / stride) as f64 / self.cells[1] as f64,
        ]
    }

    /// Marching squares for any number of classes.
    fn trace(&self, classes: &[Class], k: usize) -> Vec<Region> {
        let [columns, rows] = self.cells;
        // For each class, where its outline goes from each vertex, with the class on the left.
        let mut next: BTreeMap<(Class, Vertex), Vec<Vertex>> = BTreeMap::new();
        let mut link = |class, from, to| next.entry((class, from)).or_default().push(to);
        let (mut edges, mut middles) = (Vec::new(), Vec::new());
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let node = row * (columns + 1) + column;
            let corners = [node, node + 1, node + columns + 2, node + columns + 1];
            let on_frame = [
                row == 0,
                column == columns - 1,
                row == rows - 1,
                column == 0,
            ];
            let mut borders = Vec::new();
            for side in 0..4 {
                let (from, to) = (corners[side], corners[(side + 1) % 4]);
                let edge = Vertex::Edge(from.min(to), from.max(to));
                if classes[from] != classes[to] {
                    borders.push((edge, classes[from], classes[to]));
                    edges.push((from.min(to), from.max(to)));
                }
                if on_frame[side] && classes[from] == classes[to] {
                    link(classes[from], Vertex::Node(from), Vertex::Node(to));
                } else if on_frame[side] {
                    link(classes[from], Vertex::Node(from), edge);
                    link(classes[to], edge, Vertex::Node(to));
                }
            }
            if let [(a, first, second), (b, ..)] = borders[..] {
                link(first, a, b);
                link(second, b, a);
            } else if !borders.is_empty() {
                for &(edge, before, after) in &borders {
                    link(before, edge, Vertex::Middle(node));
                    link(after, Vertex::Middle(node), edge);
                }
                middles.push((node, borders));
            }
        }
        edges.sort_unstable();
        edges.dedup();
        let mut spots = self.place_borders(&edges, classes, k);
        for (node, borders) in middles {
            let mean = |axis: usize| {
                borders
                    .iter()
                    .map(|(edge, ..)| spots[edge][axis])
                    .sum::<f64>()
                    / borders.len() as f64
            };
            spots.insert(Vertex::Middle(node), [mean(0), mean(1)]);
        }
        chain(next, |vertex| {
            if let Vertex::Node(node) = vertex {
                self.spot(node)
            } else {
                spots[&vertex]
            }
        })
    }

    fn place_borders(
        &self,
        edges: &[(usize, usize)],
        classes: &[Class],
        k: usize,
    ) -> BTreeMap<Vertex, Spot> {
        let (ks, halvings) = ([k], if edges.len() > SPECKLE { 1 } else { HALVINGS });
        let mut probe = Probe::new(self, &ks);
        let halfway = |[a, b]: [Spot; 2]| [f64::midpoint(a[0], b[0]), f64::midpoint(a[1], b[1])];
        let place = |&(from, to): &(usize, usize)| {
            let mut ends = [self.spot(from), self.spot(to)];
            for _ in 0..halvings {
                let middle = halfway(ends);
                probe.predict(middle, |class| {
                    ends[usize::from(class != classes[from])] = middle
                });
            }
            (Vertex::Edge(from, to), halfway(ends))
        };
        edges.iter().map(place).collect()
    }
}

/// Follows the links round into closed rings.
fn chain(
    mut next: BTreeMap<(Class, Vertex), Vec<Vertex>>,
    spot: impl Fn(Vertex) -> Spot,
) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    for (class, start) in next.keys().copied().collect::<Vec<_>>() {
        let (mut ring, mut vertex) = (Vec::new(), start);
        while let Some(following) = next.get_mut(&(class, vertex)).and_then(Vec::pop) {
            ring.push(spot(vertex));
            vertex = following;
        }
        match regions.last_mut() {
            _ if ring.is_empty() => {}
            Some(region) if region.class == class => region.rings.push(ring),
            _ => regions.push(Region {
                class,
                rings: vec![ring],
            }),
        }
    }
    regions
}
