use crate::knn::{Method, Model, Region, Samples, regions};

/// By the shoelace formula.
fn area(region: &Region) -> f64 {
    let edges = region
        .rings
        .iter()
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

#[test]
fn regions_fill_the_frame_and_meet_halfway_between_two_rows() {
    let values = vec![0.0, 0.0, 6.0, 0.0];
    let samples = Samples::new(values, vec![false; 2], vec![0, 1], vec![0, 1]);
    let model = Model::new(&samples, Method::default());

    let maps = regions(
        &model,
        &crate::knn::CrossSection::whole(2),
        &[(0.0, 10.0), (-5.0, 5.0)],
        &[1],
    );

    let areas: Vec<f64> = maps[0].iter().map(area).collect();
    assert!((areas[0] - 0.3).abs() < 0.002, "{areas:?}");
    assert!((areas[1] - 0.7).abs() < 0.002, "{areas:?}");
}
