use super::cases::Case;
use super::definition::ByHand;
use crate::knn::{Classifier, Partition, Protocol, evaluate};

const KS: [usize; 4] = [1, 2, 4, 7];

/// Refits without each row in turn, and gives `visit` that row and its working.
fn leave_one_out_by_hand(case: &Case, mut visit: impl FnMut(usize, &ByHand)) {
    let Case { samples, method } = case;
    for row in 0..samples.rows() {
        let others = samples.rows_without(&[row as u32]);
        let classifier = Classifier::on_rows(samples, &others, *method);
        visit(row, &ByHand::new(&classifier, &others, samples.row(row)));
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
