use super::cases::Case;
use super::definition::ByHand;
use crate::knn::predict::Mean;
use crate::knn::{
    Holdout, Model, Partition, Protocol, Ranking, Samples, ScoreName, evaluate, stratified_folds,
    to_f64,
};

const KS: [usize; 4] = [1, 2, 4, 7];

/// Refits without each row in turn, and gives `visit` that row and its working.
fn leave_one_out_by_hand(case: &Case, mut visit: impl FnMut(usize, &ByHand)) {
    let Case { samples, method } = case;
    for row in 0..samples.rows() {
        let others = samples.rows_without(&[row as u32]);
        let model = Model::on_rows(samples, &others, *method);
        visit(row, &ByHand::new(&model, &others, samples.row(row)));
    }
}

#[test]
fn leave_one_out_equals_refitting_and_working_on_paper() {
    for seed in 0..120 {
        let width = [1, 2, 3, 7][seed as usize % 4];
        let case = Case::invent(seed, 20, width);

        let mut expected = [0; KS.len()];
        leave_one_out_by_hand(&case, |row, by_hand| {
            for (&k, correct) in KS.iter().zip(&mut expected) {
                *correct += usize::from(by_hand.winner(k) == case.samples.classes[row]);
            }
        });

        let evaluation = evaluate(
            &case.samples,
            case.method,
            Protocol::new(&Partition::LeaveOneOut, &KS),
            &|_| (),
        );
        let correct: Vec<usize> = evaluation
            .scores
            .iter()
            .map(|score| score.correct)
            .collect();
        assert_eq!(correct, expected, "seed {seed}: {:?}", case.method);
    }
}

/// With few features and a small K, a row is often among more duplicates than a ranking lists.
#[test]
fn a_row_that_is_left_out_takes_no_part_in_its_own_tie() {
    let ks = [1, 2];
    for seed in 0..150 {
        let case = Case::invent(seed, 9, 1);

        let mut expected = [0; 2];
        leave_one_out_by_hand(&case, |_, by_hand| {
            for (&k, on_a_tie) in ks.iter().zip(&mut expected) {
                *on_a_tie += usize::from(!by_hand.other_outcomes(k).is_empty());
            }
        });

        let evaluation = evaluate(
            &case.samples,
            case.method,
            Protocol::new(&Partition::LeaveOneOut, &ks),
            &|_| (),
        );
        let on_a_tie: Vec<usize> = evaluation
            .scores
            .iter()
            .map(|score| score.on_a_tie)
            .collect();
        assert_eq!(on_a_tie, expected, "seed {seed}: {:?}", case.method);
    }
}

/// Among few distinct points, most ties go on past the rows that a ranking lists.
#[test]
fn taking_all_tied_rows_equals_working_on_paper() {
    let ks = [1, 2, 3];
    for seed in 0..200 {
        let case = Case::invent(seed, 10, [1, 1, 2][seed as usize % 3]).taking_all_ties();

        let mut correct = [0; 3];
        let mut on_a_tie = [0; 3];
        leave_one_out_by_hand(&case, |row, by_hand| {
            for (at, &k) in ks.iter().enumerate() {
                correct[at] += usize::from(by_hand.winner(k) == case.samples.classes[row]);
                on_a_tie[at] += usize::from(!by_hand.other_outcomes(k).is_empty());
            }
        });

        let evaluation = evaluate(
            &case.samples,
            case.method,
            Protocol::new(&Partition::LeaveOneOut, &ks),
            &|_| (),
        );
        for (at, score) in evaluation.scores.iter().enumerate() {
            assert_eq!(score.correct, correct[at], "seed {seed}: {:?}", case.method);
            assert_eq!(
                score.on_a_tie, on_a_tie[at],
                "seed {seed}: {:?}",
                case.method
            );
        }
    }
}

/// The two sizes are worked in long decimals and in floats.
#[test]
fn a_regression_s_errors_are_those_of_refitting_for_each_row() {
    for seed in 0..40 {
        let rows = [12, 80][seed as usize % 2];
        let Case { samples, method } = Case::invent(seed, rows, 2);
        let values = (0..rows).flat_map(|row| samples.row(row).to_vec());
        let targets = (0..rows).map(|row| (row * row % 11) as f64 / 10.0);
        let samples =
            Samples::for_regression(values.collect(), samples.is_text.clone(), targets.collect());

        let mut absolute = [0.0; KS.len()];
        for row in 0..rows {
            let others = samples.rows_without(&[row as u32]);
            let model = Model::on_rows(&samples, &others, method);
            let query = model.query(samples.row(row));
            let ranking = Ranking::of_all(&query, others.len());

            let mut mean = Mean::new(&model, &query, &ranking);
            for (&k, sum) in KS.iter().zip(&mut absolute) {
                mean.advance(k);
                *sum += (samples.target(row) - mean.value()).abs();
            }
        }

        let mut protocol = Protocol::new(&Partition::LeaveOneOut, &KS);
        protocol.scoring.name = ScoreName::Mae;
        let evaluation = evaluate(&samples, method, protocol, &|_| ());
        for (score, sum) in evaluation.scores.iter().zip(absolute) {
            let difference = to_f64(&score.value) - sum / rows as f64;
            assert!(difference.abs() < 1e-8, "seed {seed}: {method:?}");
        }
    }
}

#[test]
fn tuning_owes_nothing_to_the_test_rows() {
    for seed in 0..40 {
        let Case {
            mut samples,
            method,
        } = Case::invent(seed, 30, 2);
        let Holdout { training, test } = Holdout::shuffled(30, 8, seed);
        let folds = stratified_folds(&samples.classes, &training, 3, None);
        let partition = Partition::Holdout(test.clone());
        let protocol = Protocol {
            tuning: Some(&folds),
            ..Protocol::new(&partition, &KS)
        };
        let tuned = |samples: &Samples| {
            let scores = evaluate(samples, method, protocol, &|_| ()).scores;
            Vec::from_iter(scores.into_iter().map(|score| score.folds))
        };

        let before = tuned(&samples);
        for &row in &test {
            samples.classes[row as usize] = 0;
        }
        assert_eq!(tuned(&samples), before, "seed {seed}");
    }
}
