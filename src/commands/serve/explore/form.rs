//! The controls of the Explore page.

use super::state::State;
use crate::dataset::Dataset;
use crate::knn::{Metric, Scaling, Weights};
use crate::limits;
use crate::names::keyword;
use crate::render::html::escape;
use crate::render::template::Words;

/// On a longer slider, a hand could not stop at one K.
const SLIDER_KS: usize = 50;
/// The values of more features than this start folded away.
const OPEN_FEATURES: usize = 6;
/// The first exponent that is neither Manhattan's nor Euclid's.
const OPENING_P: f64 = 3.0;

struct Choice {
    value: String,
    text: String,
}

pub fn controls(dataset: &Dataset, state: &State, words: &Words) -> String {
    let parts = [
        slider(dataset, state, words),
        settings(state, words),
        axes(dataset, state, words),
        values(dataset, state, words),
        buttons(words),
    ];
    format!(
        "<form id=\"explore\" autocomplete=\"off\">\n{}\n</form>",
        parts.join("\n")
    )
}

fn labelled(label: &str, control: &str) -> String {
    format!("<label><span>{}</span> {control}</label>", escape(label))
}

fn select(name: &str, choices: impl IntoIterator<Item = Choice>, chosen: &str) -> String {
    let mut html = format!("<select name=\"{name}\">");
    for Choice { value, text } in choices {
        let selected = if value == chosen { " selected" } else { "" };
        html += &format!(
            "<option value=\"{}\"{selected}>{}</option>",
            escape(&value),
            escape(&text)
        );
    }
    html + "</select>"
}

fn hidden(name: &str, value: &str) -> String {
    format!("<input type=\"hidden\" name=\"{name}\" value=\"{value}\">")
}

fn slider(dataset: &Dataset, state: &State, words: &Words) -> String {
    let k = state.trial.ks[0];
    let most = dataset
        .rows()
        .min(SLIDER_KS.max(2 * k))
        .min(limits::K_VALUES);
    let control = format!(
        "<input type=\"range\" name=\"k\" min=\"1\" max=\"{most}\" value=\"{k}\"> <output aria-hidden=\"true\">{k}</output>"
    );
    labelled(words.get("k"), &control)
}

/// One of the method's settings, each choice under its name in the lab's sentences.
fn setting<T: serde::Serialize>(
    name: &str,
    choices: impl IntoIterator<Item = T>,
    chosen: T,
    words: &Words,
) -> String {
    let choices = choices.into_iter().map(keyword).map(|value| Choice {
        text: words.say(&format!("{name}_{value}"), &[("p", &"…")]),
        value,
    });
    labelled(
        words.get(&format!("explore_{name}")),
        &select(name, choices, &keyword(chosen)),
    )
}

fn settings(state: &State, words: &Words) -> String {
    let method = state.trial.method;

    let scalings = [Scaling::None, Scaling::Minmax, Scaling::Zscore];
    let weights = [Weights::Uniform, Weights::Inverse, Weights::InverseSquare];
    let exponent = format!(
        "<input type=\"number\" name=\"p\" min=\"1\" max=\"{}\" step=\"any\" value=\"{}\">",
        limits::MINKOWSKI_P,
        method.p.unwrap_or(OPENING_P)
    );

    [
        setting("metric", Metric::ALL, &method.metric, words),
        labelled("p", &exponent),
        setting("scaling", scalings, method.scaling, words),
        setting("weights", weights, method.weights, words),
        hidden("distance_ties", &keyword(method.distance_ties)),
        hidden("vote_ties", &keyword(method.vote_ties)),
    ]
    .concat()
}

fn axes(dataset: &Dataset, state: &State, words: &Words) -> String {
    let features = dataset.features.iter().enumerate();
    let numeric: Vec<_> = features.filter(|(_, feature)| !feature.is_text()).collect();

    let mut html = String::new();
    for (feature, label) in state.plane.0.iter().zip(["explore_across", "explore_up"]) {
        if numeric.len() <= 2 {
            html += &hidden("axis", &feature.to_string());
            continue;
        }
        let choices = numeric.iter().map(|(at, feature)| Choice {
            value: at.to_string(),
            text: feature.name.clone(),
        });
        html += &labelled(
            words.get(label),
            &select("axis", choices, &feature.to_string()),
        );
    }
    html
}

fn values(dataset: &Dataset, state: &State, words: &Words) -> String {
    let mut fields = String::new();
    for (feature, text) in dataset.features.iter().zip(&state.trial.points[0].texts()) {
        let control = match &feature.vocabulary {
            None => format!(
                "<input name=\"value\" inputmode=\"decimal\" value=\"{}\">",
                escape(text)
            ),
            Some(known) => {
                // The lab's own point may have a value that no row has.
                let unknown = Some(text).filter(|text| !known.contains(text));
                let choices = known.iter().chain(unknown).map(|word| Choice {
                    value: word.clone(),
                    text: word.clone(),
                });
                select("value", choices, text)
            }
        };
        fields += &labelled(&feature.name, &control);
    }

    if dataset.features.len() <= OPEN_FEATURES {
        return fields;
    }
    format!(
        "<details><summary>{}</summary>{fields}</details>",
        escape(words.get("test_point"))
    )
}

fn buttons(words: &Words) -> String {
    format!(
        "<label class=\"button\"><input type=\"checkbox\" name=\"hidden\"> {}</label>\
         <button type=\"button\" id=\"explore-copy\">{}</button>\
         <p id=\"explore-status\" role=\"status\" data-copied=\"{}\"></p>",
        escape(words.get("explore_hide")),
        escape(words.get("explore_copy")),
        escape(words.get("explore_copied")),
    )
}
