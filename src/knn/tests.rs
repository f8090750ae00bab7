//! Every fast path against the definition: all rows measured on paper and sorted.

use super::search::Queries;
use super::*;

const METRICS: [(Metric, Option<f64>); 7] = [
    (Metric::Euclidean, None),
    (Metric::Manhattan, None),
    (Metric::Chebyshev, None),
    (Metric::Minkowski, Some(3.0)),
    (Metric::Minkowski, Some(1.5)),
    (Metric::Cosine, None),
    (Metric::Hamming, None),
];

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.up_to(items.len() - 1)]
}

/// Duplicates, grids full of ties, large offsets, outliers and full-length floats.
fn invent(seed: u32, rows: usize, width: usize) -> (Samples, Method) {
    let random = &mut Random::new(seed);
    let (metric, p) = pick(random, &METRICS);
    let method = Method {
        metric,
        p,
        scaling: pick(random, &[Scaling::None, Scaling::Minmax, Scaling::Zscore]),
        weights: pick(
            random,
            &[
                Weights::Uniform,
                Weights::Uniform,
                Weights::Inverse,
                Weights::InverseSquare,
            ],
        ),
        vote_ties: pick(random, &[VoteTies::Nearest, VoteTies::LowestLabel]),
    };
    let is_text: Vec<bool> = (0..width)
        .map(|_| metric != Metric::Cosine && random.up_to(9) == 0)
        .collect();
    let offsets: Vec<i64> = (0..width)
        .map(|_| pick(random, &[0, 0, -2, 61, 17_000_000_010]))
        .collect();
    let (steps, divisor) = (
        pick(random, &[1, 2, 5, 1000]),
        pick(random, &[1.0, 10.0, 10.0, 3.0]),
    );
    let value = |at: usize| match is_text[at % width] {
        true => random.up_to(2) as f64,
        false if random.up_to(rows * width) == 0 => 1e7,
        false => (offsets[at % width] + random.up_to(steps) as i64) as f64 / divisor,
    };
    let values = (0..rows * width).map(value).collect();
    let classes = (0..rows).map(|_| random.up_to(2) as Class).collect();
    (
        Samples::new(values, is_text, classes, vec![1, 2, 0]),
        method,
    )
}

/// Each row with its distance, nearest first, in groups that tie.
fn by_hand(paper: &ExactQuery, samples: &Samples, rows: &[u32]) -> Vec<Vec<(u32, Exact)>> {
    let mut measured: Vec<_> = rows
        .iter()
        .map(|&row| (row, paper.measure(samples.row(row as usize)).distance))
        .collect();
    measured.sort_by(|a, b| paper.precision.compare(&a.1, &b.1));
    measured
        .chunk_by(|a, b| paper.precision.compare(&a.1, &b.1).is_eq())
        .map(<[_]>::to_vec)
        .collect()
}

/// The classes with the largest total, nearest first.
fn leaders(paper: &ExactQuery, samples: &Samples, voters: &[&(u32, Exact)]) -> Vec<Class> {
    let class = |voter: &&(u32, Exact)| samples.classes[voter.0 as usize];
    let on_a_row = voters[0].1 == Exact::ZERO;
    let total = |of| {
        paper.total(
            voters
                .iter()
                .filter(|voter| class(voter) == of)
                .map(|voter| paper.weight(&voter.1, on_a_row)),
        )
    };
    let totals = [0, 1, 2].map(total);
    voters
        .iter()
        .map(class)
        .filter(|&of| {
            paper
                .precision
                .compare(&totals[of as usize], totals.iter().max().unwrap())
                .is_eq()
        })
        .collect()
}

fn winner(leaders: &[Class], samples: &Samples, rule: VoteTies) -> Class {
    match rule {
        VoteTies::Nearest => leaders[0],
        VoteTies::LowestLabel => *leaders
            .iter()
            .min_by_key(|&&class| samples.label_order[class as usize])
            .unwrap(),
    }
}

#[test]
fn leave_one_out_equals_refitting_and_working_on_paper() {
    for seed in 0..120 {
        let (samples, method) = invent(seed, 20, [1, 2, 3, 7][seed as usize % 4]);
        let ks = [1, 2, 4, 7];
        let mut expected = [0; 4];
        for row in 0..samples.rows() as u32 {
            let others: Vec<u32> = (0..samples.rows() as u32)
                .filter(|&other| other != row)
                .collect();
            let classifier = Classifier::on_rows(&samples, &others, method);
            let ruler = Query::new(&classifier, samples.row(row as usize));
            let ranked = by_hand(ruler.exact(), &samples, &others);
            for (k, correct) in ks.iter().zip(&mut expected) {
                let leaders = leaders(
                    ruler.exact(),
                    &samples,
                    &ranked.iter().flatten().take(*k).collect::<Vec<_>>(),
                );
                *correct += usize::from(
                    winner(&leaders, &samples, method.vote_ties) == samples.classes[row as usize],
                );
            }
        }
        let scores = evaluate(&samples, method, &Partition::LeaveOneOut, &ks, &|_| ()).scores;
        assert_eq!(
            scores.iter().map(|score| score.correct).collect::<Vec<_>>(),
            expected,
            "seed {seed}: {method:?}"
        );
    }
}

#[test]
fn other_outcomes_are_those_that_some_choice_of_tied_rows_gives() {
    for seed in 0..300 {
        let (samples, method) = invent(seed, 10, 2);
        let rows: Vec<u32> = (1..10).collect();
        let classifier = Classifier::on_rows(&samples, &rows, method);
        let ruler = Query::new(&classifier, samples.row(0));
        let (ranked, ranking) = (
            by_hand(ruler.exact(), &samples, &rows),
            Ranking::of_all(&ruler, 5),
        );
        let mut ballot = Ballot::default();
        let mut count = ballot.open(&ruler, &ranking);
        for k in 1..=5 {
            count.advance(k);
            let last = (0..)
                .find(|&at| ranked[..=at].iter().flatten().count() >= k)
                .unwrap();
            let firm: Vec<_> = ranked[..last].iter().flatten().collect();
            let choices = (0..1u32 << ranked[last].len())
                .filter(|bits| bits.count_ones() as usize == k - firm.len());
            let voters = |bits: u32| {
                firm.iter()
                    .copied()
                    .chain(
                        (0..)
                            .zip(&ranked[last])
                            .filter(|(at, _)| bits >> at & 1 == 1)
                            .map(|(_, row)| row),
                    )
                    .collect::<Vec<_>>()
            };
            let possible: Vec<Class> = choices
                .flat_map(|bits| leaders(ruler.exact(), &samples, &voters(bits)))
                .collect();
            let expected: Vec<Class> = (0..3)
                .filter(|class| *class != count.winner() && possible.contains(class))
                .collect();
            assert_eq!(
                count.other_outcomes(),
                expected,
                "seed {seed}, K = {k}: {method:?}"
            );
            assert_eq!(count.rests_on_a_tie(), !expected.is_empty());
        }
    }
}

#[test]
fn the_tree_and_the_scan_return_what_brute_force_does() {
    let summary = |ranking: &Ranking| {
        (
            ranking
                .neighbours
                .iter()
                .map(|n| (n.row, n.level))
                .collect::<Vec<_>>(),
            ranking.unlisted.clone(),
        )
    };
    let votes = |ruler: &Query, ranking: &Ranking| {
        let mut ballot = Ballot::default();
        let mut count = ballot.open(ruler, ranking);
        let vote = |k: usize| {
            count.advance(k);
            (count.winner(), count.other_outcomes())
        };
        (1..=ranking.neighbours.len()).map(vote).collect::<Vec<_>>()
    };
    for seed in 0..150 {
        let (rows, width) = [(300, 1), (700, 2), (400, 4), (600, 9), (150, 40)][seed as usize % 5];
        let (samples, method) = invent(seed, rows, width);
        let training: Vec<u32> = (20..rows as u32).collect();
        let classifier = Classifier::on_rows(&samples, &training, method);
        let index = Index::new(&classifier);
        for (queries, stride) in [(Queries::LeftOut, 97), (Queries::Rows(&[0, 1, 2, 3]), 1)] {
            let check = |checked: &mut usize, at: usize, ruler: &Query, searcher: &mut Searcher| {
                if at.is_multiple_of(stride) {
                    let expected = Ranking::of_all(ruler, 12);
                    assert_eq!(
                        summary(searcher.rank(ruler, false)),
                        summary(&expected),
                        "seed {seed}: {method:?}"
                    );
                    assert_eq!(
                        votes(ruler, searcher.rank(ruler, true)),
                        votes(ruler, &expected),
                        "seed {seed}"
                    );
                    *checked += 1;
                }
            };
            assert!(
                index
                    .sweep(queries, 12, check, &|_| ())
                    .iter()
                    .sum::<usize>()
                    > 0
            );
        }
    }
}

/// Two far clusters make the scan's grid too coarse to order the rows within one.
#[test]
fn the_scan_allows_for_its_grid() {
    let (random, rows, width) = (&mut Random::new(1), 300, 8);
    let values = (0..rows * width)
        .map(|at| (at / width % 2 * 5_000_000 + random.up_to(9_999)) as f64)
        .collect();
    let samples = Samples::new(values, vec![false; width], vec![0; rows], vec![0]);
    let classifier = Classifier::new(&samples, Method::default());
    let order = |ranking: &Ranking| {
        ranking
            .neighbours
            .iter()
            .map(|neighbour| neighbour.row)
            .collect::<Vec<_>>()
    };
    let check = |checked: &mut usize, _, ruler: &Query, searcher: &mut Searcher| {
        assert_eq!(
            order(searcher.rank(ruler, false)),
            order(&Ranking::of_all(ruler, 12))
        );
        *checked += 1;
    };
    assert_eq!(
        Index::new(&classifier)
            .sweep(Queries::LeftOut, 12, check, &|_| ())
            .iter()
            .sum::<usize>(),
        rows
    );
}

#[test]
fn holdout_takes_the_rows_that_scikit_learn_does() {
    assert_eq!(holdout(150, 30, 42)[..6], [73, 18, 118, 78, 76, 31]);
}

#[test]
fn regions_fill_the_frame_and_meet_halfway_between_two_rows() {
    let samples = Samples::new(
        vec![0.0, 0.0, 6.0, 0.0],
        vec![false; 2],
        vec![0, 1],
        vec![0, 1],
    );
    let maps = regions(
        &Classifier::new(&samples, Method::default()),
        &[(0.0, 10.0), (-5.0, 5.0)],
        &[1],
    );
    let area = |ring: &Vec<[f64; 2]>| {
        ring.iter()
            .zip(ring.iter().cycle().skip(1))
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
            / 2.0
    };
    let areas: Vec<f64> = maps[0]
        .iter()
        .map(|region| region.rings.iter().map(area).sum())
        .collect();
    assert!(
        (areas[0] - 0.3).abs() < 0.002 && (areas[1] - 0.7).abs() < 0.002,
        "{areas:?}"
    );
}
