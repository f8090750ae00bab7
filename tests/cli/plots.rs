//! The figures: their colours, labels and maps.

use std::collections::BTreeSet;

use crate::sandbox::{Sandbox, holds};

/// The value of an attribute on each element with this tag.
fn attributes(svg: &str, tag: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    let values = elements.filter_map(|node| node.attribute(attribute));
    values.map(String::from).collect()
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    let texts = elements.map(|node| node.text().unwrap().trim());
    texts.map(String::from).collect()
}

fn width(svg: &str) -> f64 {
    attributes(svg, "svg", "width")[0].parse().unwrap()
}

/// The maps' file names, without their legends.
fn maps(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.files("reports/lab/figures").into_keys();
    let is_map = |name: &String| name.contains("regions") && !name.contains("legend");
    files.filter(is_map).collect()
}

/// A lab with one row for each class, on a grid.
fn one_row_each(classes: &[&str], dataset_keys: &str) -> Sandbox {
    let row = |(at, class): (usize, &&str)| format!("[{}, {}, {class}]", at % 4, at / 4 * 2);
    let rows: Vec<String> = classes.iter().enumerate().map(row).collect();
    Sandbox::new(&format!(
        "dataset:\n  columns: [x, y, kind]\n  rows: [{}]\n  {dataset_keys}\ntest_points: [[0.2, 0.3]]\nk: 1\n",
        rows.join(", ")
    ))
}

/// Twenty rows, in which the one class is a band between two of the other.
fn bands(more: &str) -> Sandbox {
    let row = |x: usize| format!("[{x}, {}, {}]", x * x % 7, ["A", "B"][x / 7 % 2]);
    let rows: Vec<String> = (0..20).map(row).collect();
    Sandbox::new(&format!(
        "dataset:\n  columns: [x, y, kind]\n  rows: [{}]\n{more}",
        rows.join(", ")
    ))
}

#[test]
fn every_region_has_its_own_colour_and_a_border() {
    let names: Vec<String> = ('A'..='P').map(String::from).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let map = one_row_each(&names, "")
        .build()
        .built("figures/regions-1-k1.svg");

    let fills = attributes(&map, "polygon", "fill");
    let opacities = attributes(&map, "polygon", "opacity");
    let shades = fills
        .iter()
        .zip(opacities)
        .filter(|(_, opacity)| opacity != "1");
    assert_eq!(BTreeSet::from_iter(shades.map(|(fill, _)| fill)).len(), 16);

    // All regions but one are outlined, which leaves no border out.
    let lines = attributes(&map, "polyline", "points");
    let is_ring = |line: &&String| line.split_whitespace().next() == line.split_whitespace().last();
    assert_eq!(lines.iter().filter(is_ring).count(), 15);
}

#[test]
fn a_class_that_is_named_for_a_colour_is_drawn_in_it() {
    let legend = |classes: &[&str]| {
        let sandbox = one_row_each(classes, "");
        sandbox.build().built("figures/regions-1-legend.svg")
    };

    for classes in [["Red", "Blue"], ["Rojo", "AZUL"]] {
        let legend = legend(&classes);
        assert_eq!(attributes(&legend, "circle", "fill"), ["#D7301F"]);
        assert_eq!(attributes(&legend, "polygon", "fill")[0], "#0072B2");
    }

    let both_red = legend(&["Red", "Rojo"]);
    assert_ne!(attributes(&both_red, "polygon", "fill")[0], "#D7301F");
}

#[test]
fn the_author_gives_classes_their_colours() {
    let colours = r##"colours: {red: verde, Fig: "#a1c", Lime: "#0173B3"}"##;
    let sandbox = one_row_each(&["Red", "Fig", "Lime", "Pear"], colours);
    let legend = sandbox.build().built("figures/regions-1-legend.svg");

    assert_eq!(attributes(&legend, "circle", "fill"), ["#009E73"]);
    // The palette's first colour is too like that of Lime, so Pear gets its second.
    let others = ["#AA11CC", "#0173B3", "#E69F00"];
    assert_eq!(attributes(&legend, "polygon", "fill")[..3], others);
    holds(&sandbox.built("report.html"), &others);
}

#[test]
fn a_mistake_in_the_colours_is_refused_at_its_line() {
    for (colours, line, complaint) in [
        ("{Peer: red}", 4, "did you mean `Pear`?"),
        ("{Pear: reddish}", 4, "`reddish` is not a colour"),
        (r##"{Pear: "#12345"}"##, 4, "`#12345` is not a colour"),
        ("{Pear: red, pear: blue}", 4, "class `Pear` has two colours"),
        (
            "\n    Fig: red\n    Pear: #0072B2",
            6,
            "`Pear` has no value",
        ),
    ] {
        let run = one_row_each(&["Fig", "Pear"], &format!("colours: {colours}")).try_build();
        run.refuses(&[&format!("lab.yaml:{line}"), complaint]);
    }
}

#[test]
fn numeric_classes_are_listed_by_value() {
    let sandbox = one_row_each(&["10", "2", "-1", "3"].repeat(3), "");
    let legend = sandbox.build().built("figures/regions-1-legend.svg");
    assert_eq!(texts(&legend), ["-1", "2", "3", "10", "Test point"]);

    let report = sandbox.built("report.md");
    let places = ["-1 (", "2 (", "3 (", "10 ("].map(|class| report.find(class).unwrap());
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn shortened_axis_names_keep_what_tells_them_apart() {
    let name =
        |word: &str| format!("Mean concentration of dissolved {word} in the sample after one day");
    let sandbox = bands("test_points: [[3, 3]]\nk: [1, 9]");
    let columns = format!("[{}, {}, kind]", name("iron"), name("zinc"));
    sandbox.edit("lab.yaml", "[x, y, kind]", &columns);
    sandbox.build();

    for figure in ["example-1-neighbours", "regions-1-k1"] {
        let texts = texts(&sandbox.built(&format!("figures/{figure}.svg")));
        let shortened: Vec<&String> = texts.iter().filter(|text| text.contains('…')).collect();
        holds(shortened[0], &["Mean", "zinc"]);
        holds(shortened[1], &["Mean", "iron"]);
    }
}

#[test]
fn a_lone_map_is_larger_than_a_panel() {
    let map = |ks: &str| {
        let sandbox = bands(&format!("test_points: [[3, 3]]\nk: {ks}"));
        sandbox.build().built("figures/regions-1-k1.svg")
    };
    assert!(width(&map("1")) > 1.5 * width(&map("[1, 9]")));
}

#[test]
fn text_keeps_eleven_pixels_on_a_phone() {
    const COLUMN: f64 = 324.0;
    let sandbox = bands("test_points: [[3, 3]]\nk: [1, 9]\nevaluate: {folds: 2, k: 1..5}");
    let figures = sandbox.build().files("reports/lab/figures");
    assert!(figures.len() >= 5);

    for (name, svg) in figures {
        let units: f64 = attributes(&svg, "svg", "width")[1].parse().unwrap();
        for size in attributes(&svg, "text", "font-size") {
            let pixels = size.parse::<f64>().unwrap() / units * width(&svg).min(COLUMN);
            assert!(pixels >= 11.0, "{name}: {pixels}");
        }
    }
}

#[test]
fn values_of_k_with_the_same_map_share_it() {
    // The second neighbour can only tie the vote, and the nearest wins a tie.
    let sandbox = bands("test_points: [[3, 3]]\nk: [1, 2]\ntasks: [{title: More, k: [2, 9]}]");
    sandbox.build();

    assert_eq!(maps(&sandbox).len(), 2);
    let shared = sandbox.built("figures/regions-1-k1.svg");
    assert!(texts(&shared).contains(&"K = 1, 2".into()));
}

#[test]
fn methods_with_the_same_map_share_it() {
    let task =
        |keys: &str| format!("test_points: [[3, 3]]\nk: 1\ntasks: [{{title: Again, {keys}}}]");

    assert_eq!(maps(bands(&task("weights: inverse")).build()).len(), 1);
    assert_eq!(maps(bands(&task("metric: manhattan")).build()).len(), 2);
}

#[test]
fn a_holdout_is_mapped_from_its_training_rows() {
    // With this seed, scikit-learn holds out the second row of four, which is the only B.
    let sandbox = Sandbox::new(
        "dataset: {columns: [x, y, kind], rows: [[0, 0, A], [9, 9, B], [1, 3, A], [2, 1, A]]}\n\
         evaluate: {test_size: 0.25, seed: 42, k: 1}",
    );
    let map = sandbox.build().built("figures/regions-1-k1.svg");

    assert_eq!(attributes(&map, "circle", "fill").len(), 3);
    assert_eq!(attributes(&map, "polygon", "fill").len(), 1);
    holds(
        &sandbox.built("report.md"),
        &["show only the 3 training rows"],
    );
}

#[test]
fn a_test_file_is_no_part_of_the_map() {
    let sandbox = Sandbox::new(
        "dataset: {columns: [x, y, kind], rows: [[0, 0, A], [1, 3, A], [2, 1, A]], classes: [A, B]}\n\
         evaluate: {file: test.csv, k: 1}",
    )
    .with("test.csv", "x,y,kind\n1,1,B\n2,2,A\n");
    let map = sandbox.build().built("figures/regions-1-k1.svg");

    assert_eq!(attributes(&map, "circle", "fill").len(), 3);
    assert_eq!(attributes(&map, "polygon", "fill").len(), 1);
}
