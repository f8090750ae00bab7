//! Decision regions: a coarse grid of predictions, refined only where the class changes.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Class, CrossSection, Index, Model, Predictor};

/// Cells along each side of the grid.
const CELLS: usize = 44;
/// Many classes of few rows make clean corners, which a coarse grid would visibly blunt.
const FINE_CELLS: usize = 111;
const FEW_CLASSES: usize = 3;
const FEW_ROWS: usize = 60;
/// A line has one row of cells, so it can afford finer ones.
const CELLS_ON_A_LINE: usize = 8 * CELLS;
/// Halvings that locate a border on a cell's edge to within a quarter of a pixel.
const HALVINGS: usize = 4;
/// A map with more border points than this is speckle, which halving would not improve.
const MOST_REFINED_CROSSINGS: usize = 1_500;
/// Enough work to outweigh setting up a search.
const NODES_PER_JOB: usize = 256;
/// Borders that are no further apart than this share of the frame look the same: about a pixel.
const UNSEEN_SHIFT: f64 = 0.003;

/// A point of the frame, each coordinate from 0 to 1.
type Position = [f64; 2];

/// The least and greatest value along each of one or two features.
type Frame = [(f64, f64)];

/// Where one class wins. Holes run the opposite way round to outlines.
#[derive(Debug)]
pub struct Region {
    pub class: Class,
    pub rings: Vec<Vec<Position>>,
}

impl Region {
    pub fn looks_like(&self, other: &Self) -> bool {
        let ours = self.rings.iter().flatten().flatten();
        let theirs = other.rings.iter().flatten().flatten();

        self.class == other.class
            && self
                .rings
                .iter()
                .map(Vec::len)
                .eq(other.rings.iter().map(Vec::len))
            && ours.zip(theirs).all(|(a, b)| (a - b).abs() <= UNSEEN_SHIFT)
    }
}

/// The regions for each of `ks`, which ascend.
pub fn regions(
    model: &Model,
    section: &CrossSection,
    frame: &Frame,
    ks: &[usize],
) -> Vec<Vec<Region>> {
    let samples = model.samples;
    let has_corners = samples.class_count() > FEW_CLASSES && samples.rows() <= FEW_ROWS;
    let cells = match frame {
        [_] => [CELLS_ON_A_LINE, 1],
        _ if has_corners => [FINE_CELLS; 2],
        _ => [CELLS; 2],
    };
    regions_on(model, section, frame, ks, cells)
}

/// The same for a plane that is shown large, where a blunt corner would be seen.
pub fn fine_regions(model: &Model, frame: &Frame, ks: &[usize]) -> Vec<Vec<Region>> {
    let section = CrossSection::whole(frame.len());
    regions_on(model, &section, frame, ks, [FINE_CELLS; 2])
}

fn regions_on(
    model: &Model,
    section: &CrossSection,
    frame: &Frame,
    ks: &[usize],
    [columns, rows]: [usize; 2],
) -> Vec<Vec<Region>> {
    let grid = Grid {
        model,
        index: &model.index(),
        section,
        frame,
        columns,
        rows,
    };

    let nodes: Vec<usize> = (0..(grid.columns + 1) * (grid.rows + 1)).collect();
    let jobs = nodes.par_chunks(NODES_PER_JOB);
    let predictions: Vec<Class> = jobs.flat_map_iter(|job| grid.predict(job, ks)).collect();

    let map = |(at, &k): (usize, &usize)| {
        let classes = predictions[at..].iter().step_by(ks.len());
        grid.trace(&classes.copied().collect::<Vec<_>>(), k)
    };
    ks.par_iter().enumerate().map(map).collect()
}

/// Its nodes are numbered row by row, from the bottom left.
struct Grid<'a> {
    model: &'a Model<'a>,
    index: &'a Index<'a>,
    section: &'a CrossSection,
    frame: &'a Frame,
    columns: usize,
    rows: usize,
}

/// Between two nodes that are next to each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    lower: usize,
    higher: usize,
}

/// A corner of an outline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Vertex {
    Node(usize),
    /// Where a border crosses an edge.
    Crossing(Edge),
    /// Where borders meet, in the cell above and to the right of a node.
    Junction(usize),
}

/// A border that crosses a cell's edge, with the classes on either side, going anticlockwise.
struct Crossing {
    edge: Edge,
    before: Class,
    after: Class,
}

/// The classes' outlines, before it is known where exactly their corners lie.
#[derive(Default)]
struct Outlines {
    /// Where a class's outline goes from each vertex, with the class on its left.
    next: BTreeMap<(Class, Vertex), Vec<Vertex>>,
    crossed: BTreeSet<Edge>,
    /// The edges whose borders meet at each junction.
    junctions: BTreeMap<usize, Vec<Edge>>,
}

impl Grid<'_> {
    fn position(&self, node: usize) -> Position {
        let column = node % (self.columns + 1);
        let row = node / (self.columns + 1);
        [
            column as f64 / self.columns as f64,
            row as f64 / self.rows as f64,
        ]
    }

    /// Node by node, the class for each K.
    fn predict(&self, nodes: &[usize], ks: &[usize]) -> Vec<Class> {
        let mut probe = Probe::new(self, ks);
        let mut classes = Vec::new();
        for &node in nodes {
            probe.predict(self.position(node), |class| classes.push(class));
        }
        classes
    }

    /// Marching squares, for any number of classes.
    fn trace(&self, classes: &[Class], k: usize) -> Vec<Region> {
        let mut outlines = Outlines::default();
        for row in 0..self.rows {
            for column in 0..self.columns {
                self.trace_cell(row, column, classes, &mut outlines);
            }
        }

        let crossings = self.locate_crossings(&outlines.crossed, classes, k);
        let position = |vertex: Vertex| match vertex {
            Vertex::Node(node) => self.position(node),
            Vertex::Crossing(edge) => crossings[&edge],
            Vertex::Junction(node) => mean(outlines.junctions[&node].iter().map(|e| crossings[e])),
        };
        close_rings(outlines.next, position)
    }

    fn trace_cell(&self, row: usize, column: usize, classes: &[Class], outlines: &mut Outlines) {
        let node = row * (self.columns + 1) + column;
        let above = node + self.columns + 1;
        let corners = [node, node + 1, above + 1, above, node];
        let on_frame = [
            row == 0,
            column == self.columns - 1,
            row == self.rows - 1,
            column == 0,
        ];

        let mut crossings = Vec::new();
        for side in 0..4 {
            let [from, to] = [corners[side], corners[side + 1]];
            let [before, after] = [classes[from], classes[to]];
            let edge = Edge {
                lower: from.min(to),
                higher: from.max(to),
            };

            if before != after {
                crossings.push(Crossing {
                    edge,
                    before,
                    after,
                });
            }
            if on_frame[side] && before == after {
                outlines.link(before, Vertex::Node(from), Vertex::Node(to));
            } else if on_frame[side] {
                outlines.link(before, Vertex::Node(from), Vertex::Crossing(edge));
                outlines.link(after, Vertex::Crossing(edge), Vertex::Node(to));
            }
        }
        outlines.join(node, &crossings);
    }

    /// Finds each crossing by halving its edge.
    fn locate_crossings(
        &self,
        edges: &BTreeSet<Edge>,
        classes: &[Class],
        k: usize,
    ) -> BTreeMap<Edge, Position> {
        let halvings = if edges.len() > MOST_REFINED_CROSSINGS {
            1
        } else {
            HALVINGS
        };
        let ks = [k];
        let mut probe = Probe::new(self, &ks);

        let locate = |&edge: &Edge| {
            let mut ends = [self.position(edge.lower), self.position(edge.higher)];
            for _ in 0..halvings {
                let middle = mean(ends.into_iter());
                probe.predict(middle, |class| {
                    ends[usize::from(class != classes[edge.lower])] = middle;
                });
            }
            (edge, mean(ends.into_iter()))
        };
        edges.iter().map(locate).collect()
    }
}

impl Outlines {
    fn link(&mut self, class: Class, from: Vertex, to: Vertex) {
        self.next.entry((class, from)).or_default().push(to);
    }

    /// Two crossings of a cell are one border. More meet at a junction.
    fn join(&mut self, node: usize, crossings: &[Crossing]) {
        self.crossed.extend(crossings.iter().map(|c| c.edge));

        if let [first, second] = crossings {
            let [a, b] = [first.edge, second.edge].map(Vertex::Crossing);
            self.link(first.before, a, b);
            self.link(first.after, b, a);
            return;
        }
        for crossing in crossings {
            let vertex = Vertex::Crossing(crossing.edge);
            self.link(crossing.before, vertex, Vertex::Junction(node));
            self.link(crossing.after, Vertex::Junction(node), vertex);
            self.junctions.entry(node).or_default().push(crossing.edge);
        }
    }
}

/// Classifies positions of the frame.
struct Probe<'a> {
    section: &'a CrossSection,
    point: Vec<f64>,
    frame: &'a Frame,
    /// Per axis, a power of ten that snaps points to a decimal grid, where ties settle cheaply.
    snap_factors: Vec<f64>,
    predictor: Predictor<'a>,
}

impl<'a> Probe<'a> {
    /// The decimal grid has at least ten to this power steps along an axis.
    const DIGITS: f64 = 4.0;

    fn new(grid: &Grid<'a>, ks: &'a [usize]) -> Self {
        let snap = |(low, high): &(f64, f64)| {
            let decimals = Self::DIGITS - libm::log10(high - low).floor();
            libm::exp10(decimals.max(0.0))
        };
        Self {
            section: grid.section,
            point: Vec::new(),
            frame: grid.frame,
            snap_factors: grid.frame.iter().map(snap).collect(),
            predictor: Predictor::new(grid.model, grid.index, ks),
        }
    }

    fn predict(&mut self, at: Position, each_k: impl FnMut(Class)) {
        let mut coordinates = [0.0; 2];
        for (axis, (low, high)) in self.frame.iter().enumerate() {
            let value = low + at[axis] * (high - low);
            coordinates[axis] = (value * self.snap_factors[axis]).round() / self.snap_factors[axis];
        }
        self.section.locate(&coordinates, &mut self.point);
        self.predictor.predict(&self.point, each_k);
    }
}

fn mean(positions: impl ExactSizeIterator<Item = Position>) -> Position {
    let count = positions.len() as f64;
    let sum = positions.fold([0.0; 2], |sum, at| [sum[0] + at[0], sum[1] + at[1]]);
    sum.map(|sum| sum / count)
}

/// Follows the links round into closed rings.
fn close_rings(
    mut next: BTreeMap<(Class, Vertex), Vec<Vertex>>,
    position: impl Fn(Vertex) -> Position,
) -> Vec<Region> {
    let starts: Vec<_> = next.keys().copied().collect();

    let mut regions: Vec<Region> = Vec::new();
    for (class, mut vertex) in starts {
        let mut ring = Vec::new();
        while let Some(following) = next.get_mut(&(class, vertex)).and_then(Vec::pop) {
            ring.push(position(vertex));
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
