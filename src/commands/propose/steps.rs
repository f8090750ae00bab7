//! One function for each decision: it writes its keys, and says what the user should know of them.

use super::Basis;
use super::draft::{Draft, scalar, sequence};
use crate::dataset::Dataset;
use crate::names;

/// Of more features than this, a list or a test point is too long to write out.
const LISTED_FEATURES: usize = 15;
/// Other possible labels that are worth a mention.
const LISTED_ALTERNATIVES: usize = 3;
/// Where one range is this many times another, the narrow feature has next to no say.
const UNEVEN_RANGE_RATIO: f64 = 4.0;
/// Text differs by 0 or 1, so a range wider than this drowns it.
const WIDEST_RANGE_BESIDE_TEXT: f64 = 3.0;
/// The worked example's K, which is smaller for a table of up to `FEW_ROWS`.
pub const USUAL_K: usize = 5;
const SMALL_K: usize = 3;
const FEW_ROWS: usize = 20;

pub fn source(basis: &Basis, draft: &mut Draft) {
    let request = basis.request;
    let title = format!("K nearest neighbours on {}", request.title);

    draft.line(&format!("title: {}", scalar(&title)));
    draft.line("dataset:");
    draft.line(&format!("  file: {}", scalar(request.path)));
    if let Some(sheet) = request.sheet {
        draft.line(&format!("  sheet: {}", scalar(sheet)));
    }
    if let Some(header) = request.header {
        draft.line(&format!("  header: {header}"));
    }
    if basis.survey.table.header.is_none() {
        draft.tell("Header", "none, so the columns go by their positions");
    }
}

pub fn response(basis: &Basis, draft: &mut Draft) {
    let name = basis.survey.reference(basis.response.column);
    let (heading, content, detail) = match basis.dataset.classes.len() {
        0 => ("Target", "numbers to predict", "for regression".to_owned()),
        1 => ("Label", "classes", "with 1 class".to_owned()),
        count => ("Label", "classes", format!("with {count} classes")),
    };
    let key = format!("  {}: {}", heading.to_lowercase(), scalar(&name));
    let chosen = format!("`{name}`, {detail}");

    if basis.request.label.or(basis.request.target).is_some() {
        draft.line(&format!("{key}  # The column of {content}."));
        return draft.tell(heading, &chosen);
    }

    let alternatives = &basis.response.alternatives;
    let likeliest = &alternatives[..alternatives.len().min(LISTED_ALTERNATIVES)];
    let mut advice = "This is a guess, which `--label` or `--target` settles".to_owned();
    if !likeliest.is_empty() {
        let labels = names::list(&references(basis, likeliest));
        advice += &format!(". Also possible as the label: {labels}");
    }
    draft.line(&format!("{key}  # A guess at the column of {content}."));
    draft.tell(heading, &format!("{chosen}. {advice}"));
}

pub fn id(basis: &Basis, draft: &mut Draft) {
    if let Some(column) = basis.columns.id {
        let id = basis.survey.reference(column);
        draft.line(&format!("  id: {}", scalar(&id)));
        draft.tell("Id", &format!("`{id}`, which only names the rows"));
    }
}

pub fn features(basis: &Basis, draft: &mut Draft) {
    let columns = &basis.columns;
    let features = references(basis, &columns.features);
    if features.len() <= LISTED_FEATURES || !basis.is_default_features() {
        draft.line(&format!("  features: {}", sequence(&features)));
    }
    draft.tell("Features", &names::list(&features));

    if !columns.text.is_empty() {
        let text = references(basis, &columns.text);
        draft.line(&format!("  text: {}", sequence(&text)));
        let reason = "where words stand among the numbers";
        draft.tell("As text", &format!("{}, {reason}", names::list(&text)));
    }

    for left_out in &columns.left_out {
        let name = basis.survey.reference(left_out.column);
        let explanation = format!("`{name}` {}", left_out.reason);
        draft.line(&format!("  # Left out: {explanation}."));
        draft.tell("Left out", &explanation);
    }
}

pub fn missing(basis: &Basis, draft: &mut Draft) {
    let kept = basis.dataset.rows();
    let dropped = basis.dataset.origin.dropped_rows;
    if dropped == 0 {
        return draft.tell("Rows", &format!("all {kept}"));
    }

    let rows = names::count(dropped, "row");
    draft.line(&format!("  missing: drop  # Leaves out {rows} with a gap."));
    let total = kept + dropped;
    draft.tell(
        "Rows",
        &format!("{kept} of {total}, leaving out {rows} with a gap"),
    );
}

pub fn program(basis: &Basis, draft: &mut Draft) {
    draft.line("");
    if basis.row_order_decides {
        draft.line("program: numpy  # scikit-learn has no `distance_ties: all`.");
    } else {
        draft.line("program: scikit-learn  # Or numpy, which writes the classifier out.");
    }
}

pub fn scaling(basis: &Basis, draft: &mut Draft) {
    draft.line("");
    if has_uneven_ranges(&basis.dataset) {
        draft.line("scaling: zscore  # The features' ranges differ widely.");
        draft.tell(
            "Scaling",
            "zscore, since the features' ranges differ widely",
        );
    } else {
        draft.line("scaling: none  # Or minmax, or zscore.");
        draft.tell("Scaling", "none");
    }
}

pub fn example(basis: &Basis, draft: &mut Draft) {
    let dataset = &basis.dataset;
    let rows = dataset.rows();
    let has_evaluation = rows > 1;
    if dataset.features.len() > LISTED_FEATURES && has_evaluation {
        return;
    }

    let point = dataset.typical_point();
    let k = if rows > FEW_ROWS { USUAL_K } else { SMALL_K };

    draft.line("");
    draft.line(
        "# The worked example. This point has a typical value of each feature; put in your own.",
    );
    draft.line(&format!("test_points: [{}]", sequence(&point.texts())));
    draft.line(&format!("k: {}", k.min(rows)));
}

fn references(basis: &Basis, columns: &[usize]) -> Vec<String> {
    let columns = columns.iter();
    columns.map(|&at| basis.survey.reference(at)).collect()
}

pub fn has_uneven_ranges(dataset: &Dataset) -> bool {
    let ranges = dataset.features.iter().zip(dataset.samples.ranges());
    let widths = ranges
        .filter(|(feature, _)| !feature.is_text())
        .map(|(_, (low, high))| high - low)
        .filter(|&width| width > 0.0);
    let narrowest = widths.clone().fold(f64::INFINITY, f64::min);
    let widest = widths.fold(0.0, f64::max);

    let has_text = dataset.features.iter().any(|feature| feature.is_text());
    widest > UNEVEN_RANGE_RATIO * narrowest || (has_text && widest > WIDEST_RANGE_BESIDE_TEXT)
}
