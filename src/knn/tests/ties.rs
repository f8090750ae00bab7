use super::cases::Case;
use super::definition::ByHand;
use crate::knn::{Model, Ranking, Tally, TallyBuffers};

#[test]
fn other_outcomes_are_those_that_some_choice_of_tied_rows_gives() {
    let largest_k = 5;
    for seed in 0..300 {
        let Case { samples, method } = Case::invent(seed, 10, 2);
        let training: Vec<u32> = (1..10).collect();
        let model = Model::on_rows(&samples, &training, method);
        let by_hand = ByHand::new(&model, &training, samples.row(0));

        let query = model.query(samples.row(0));
        let ranking = Ranking::of_all(&query, largest_k);
        let mut buffers = TallyBuffers::default();
        let mut tally = Tally::new(&model, &query, &ranking, &mut buffers);

        for k in 1..=largest_k {
            tally.advance(k);
            let expected = by_hand.other_outcomes(k);
            assert_eq!(
                tally.other_outcomes(),
                expected,
                "seed {seed}, K = {k}: {method:?}"
            );
            assert_eq!(tally.rests_on_a_tie(), !expected.is_empty());
        }
    }
}
