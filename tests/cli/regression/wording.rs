//! What a regression lab says.

use crate::sandbox::Sandbox;

/// Between them, these reach every section and nearly every sentence.
const WORDY_LABS: [&str; 4] = [
    "dataset: {file: data/iris.csv, target: Petal width}
test_points: [[5, 3, 1.5, setosa]]
k: 3
scaling: zscore
evaluate: {seed: 1, tune: {folds: 3}, k: 1..14}
tasks:
  - {metric: hamming, evaluate: {k: 15}}
  - {evaluate: {folds: 3, score: r2, k: [1, 2]}, weights: inverse, ask: best_k}
  - {evaluate: {method: leave_one_out, score: mae, k: 3}}",
    "dataset: {rows: [[1, 10], [2, 40], [-2, 22], [4, -6], [2, 40], [10, 100]], target: 2}
test_points: [[0], [2]]
k: 1..6
formats: [notebook]
students: {count: 3, seed: 1}
tasks:
  - {weights: inverse, ask: [value, neighbours, distance]}
  - {distance_ties: all, k: 2}
  - {metric: manhattan}
  - {personal_points: 2, k: [2, 5]}
  - {prompt: Why?, solution: Because.}",
    "dataset: {file: data/iris.csv, target: Petal width, missing: drop}
test_points: [[5, 3, 1.5, setosa]]
k: 3
scaling: minmax
weights: inverse_square
distance_ties: all
students: {count: 2, seed: 1}
tasks: [{metric: hamming, distance_ties: row_order}, {scaling: zscore, k: 1..40}]",
    "dataset: {columns: [a, b, c], target: c, rows: [[1, 3, 3], [50, 4, 4], [90, 1, 1], [300, 2, 2]]}
test_points: [[1, 1], [2, 2], [9, 3], [40, 4], [70, 1], [80, 2], [95, 3], [99, 4], [200, 1]]
k: 1..4
tasks: [{metric: cosine, k: 2}, {weights: inverse}]",
];

/// The words on a page, and in the descriptions of its figures.
fn words_of(page: &str) -> impl Iterator<Item = String> {
    let body = page.rsplit("</style>").next().unwrap();
    let parts = body.split('<').flat_map(|part| {
        let (tag, text) = part.split_once('>').unwrap_or(("", part));
        let described = tag.split('"').collect::<Vec<_>>();
        let alt = described
            .windows(2)
            .find(|pair| pair[0].ends_with("alt=") || pair[0].ends_with("label="));
        [alt.map_or("", |pair| pair[1]), text]
    });
    let words = parts.flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    words.map(str::to_lowercase)
}

#[test]
fn no_page_speaks_of_classes_or_votes() {
    let stems = [
        "class", "vot", "label", "tall", "accura", "winner", "majority",
    ];

    for lab in WORDY_LABS {
        let sandbox = Sandbox::new(lab).with_data();
        let mut pages = sandbox.build().files("reports/lab");
        pages.retain(|name, _| {
            [".html", ".svg", ".ipynb"]
                .iter()
                .any(|it| name.ends_with(it))
        });
        pages.insert(
            "classify".into(),
            sandbox.run("classify lab.yaml").exits(0).out,
        );
        assert!(pages.contains_key("handout/handout.html"));

        for (name, page) in pages {
            // The folder of the students' material.
            let page = page.replace("class/keys", "");
            let is_foreign = |word: &String| stems.iter().any(|stem| word.starts_with(stem));
            let foreign: Vec<String> = words_of(&page).filter(is_foreign).collect();
            assert!(foreign.is_empty(), "{name} says {foreign:?} in\n{lab}");
        }
    }
}
