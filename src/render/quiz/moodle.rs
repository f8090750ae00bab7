//! Moodle XML. A variant's automatically marked questions are one Cloze (embedded answers) question,
//! so that one random draw gives them all the same test points. Cloze has no field for an essay, so
//! each of those is a question of its own.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;

use super::fragment::{self, Fragment};
use super::{Bank, Field, Quiz, Response, Variant, xml};
use crate::experiment::total_marks;
use crate::judge::{Answers, Listed, Span};

/// Where a text finds the files that come with it.
const FILES: &str = "@@PLUGINFILE@@/";
/// The syntax of a Cloze field, of the references that stand for it, and of the end of CDATA.
const CLOZE_SYNTAX: &str = "{}~#&\\]";
/// A field's weight is a whole number. Marks are taken to this many parts of one.
const PARTS_OF_A_MARK: usize = 1_000;

const WRITTEN: &str = "<responseformat>editor</responseformat><responserequired>1</responserequired>\
    <responsefieldlines>10</responsefieldlines><attachments>0</attachments>";
const DRAWING: &str = "<responseformat>noinline</responseformat><responserequired>0</responserequired>\
    <attachments>1</attachments><attachmentsrequired>1</attachmentsrequired>";

pub fn file(quiz: &Quiz) -> String {
    let mut parts = vec![format!("{}<quiz>\n", xml::DECLARATION)];
    for bank in &quiz.banks {
        for group in groups(&bank.variants[0]) {
            parts.push(category(quiz, bank, &group));
            let variants = (0..bank.variants.len()).into_par_iter();
            parts.par_extend(variants.map(|variant| question(quiz, bank, variant, &group)));
        }
    }
    parts.push("</quiz>\n".into());
    parts.concat()
}

/// The positions of the fields that make up each question.
fn groups(variant: &Variant) -> Vec<Vec<usize>> {
    let is_auto_marked =
        |at: &usize| matches!(variant.fields[*at].response, Response::AutoMarked { .. });
    let (auto_marked, by_hand): (Vec<_>, Vec<_>) =
        (0..variant.fields.len()).partition(is_auto_marked);

    let mut groups = Vec::from_iter(by_hand.into_iter().map(|at| vec![at]));
    groups.extend((!auto_marked.is_empty()).then_some(auto_marked));
    groups.sort();
    groups
}

fn fields<'a>(variant: &'a Variant, group: &[usize]) -> Vec<&'a Field> {
    group.iter().map(|&at| &variant.fields[at]).collect()
}

fn marks(fields: &[&Field]) -> f64 {
    total_marks(fields.iter().map(|field| field.marks))
}

/// A random question takes no marks from those that it draws, so the category's name states them.
fn category(quiz: &Quiz, bank: &Bank, group: &[usize]) -> String {
    let fields = fields(&bank.variants[0], group);
    let heading = quiz.heading(bank, &fields);
    let name = quiz.words.say(
        "quiz_category",
        &[("name", &heading), ("marks", &marks(&fields))],
    );

    // A slash within a name is doubled, and spaces keep it apart from the slashes between names.
    let level = |name: &str| plain(name).replace('/', "//");
    let path = format!("$course$/top/ {} / {}", level(&quiz.title), level(&name));
    format!("<question type=\"category\"><category><text>{path}</text></category></question>\n")
}

/// Moodle takes a name for HTML, and would drop what looks like a tag.
fn plain(name: &str) -> String {
    xml::escape(&name.replace('<', "&lt;"))
}

fn question(quiz: &Quiz, bank: &Bank, index: usize, group: &[usize]) -> String {
    let variant = &bank.variants[index];
    let fields = fields(variant, group);
    let heading = quiz.heading(bank, &fields);

    let mut prompts = String::new();
    for (field, weight) in fields.iter().zip(weights(&fields)) {
        prompts += &prompt(quiz, field, weight);
    }
    let text = variant.text(&heading, &prompts, FILES);

    let (kind, options) = match fields[0].response {
        Response::AutoMarked { .. } => ("cloze", ""),
        Response::Written => ("essay", WRITTEN),
        Response::Drawing => ("essay", DRAWING),
    };
    let name = plain(&quiz.name(bank, &heading, index));
    let shown = fields.iter().map(|field| &field.prompt);
    let text = element("questiontext", &text, shown.chain([&variant.statement]));
    let review = &variant.review;
    let review = element("generalfeedback", &review.html(FILES), [review]);
    let marks = marks(&fields);
    format!(
        "<question type=\"{kind}\">\n<name><text>{name}</text></name>\n{text}{review}\
         <defaultgrade>{marks}</defaultgrade>{options}\n</question>\n"
    )
}

/// Some HTML, with the attachments of the fragments that it is made of.
fn element<'a>(tag: &str, html: &str, parts: impl IntoIterator<Item = &'a Fragment>) -> String {
    let mut element = format!("<{tag} format=\"html\"><text><![CDATA[{html}]]></text>\n");
    for file in fragment::attachments(parts) {
        let name = xml::escape(&file.name);
        element += &format!("<file name=\"{name}\" path=\"/\" encoding=\"base64\">");
        BASE64_STANDARD.encode_string(file.bytes(), &mut element);
        element += "</file>\n";
    }
    element + &format!("</{tag}>\n")
}

/// The fields' marks, times the least number that makes them all whole.
fn weights(fields: &[&Field]) -> Vec<usize> {
    let parts = |field: &&Field| (field.marks * PARTS_OF_A_MARK as f64).round() as usize;
    let parts: Vec<usize> = fields.iter().map(parts).collect();
    let is_whole = |times: &usize| {
        parts
            .iter()
            .all(|it| (it * times).is_multiple_of(PARTS_OF_A_MARK))
    };
    let times = (1..PARTS_OF_A_MARK)
        .find(is_whole)
        .unwrap_or(PARTS_OF_A_MARK);
    parts
        .iter()
        .map(|it| it * times / PARTS_OF_A_MARK)
        .collect()
}

fn prompt(quiz: &Quiz, field: &Field, weight: usize) -> String {
    let prompt = field.prompt.html(FILES);
    let Response::AutoMarked { answers, choices } = &field.response else {
        return prompt;
    };

    let (kind, alternatives) = match answers {
        Answers::Classes(classes) => {
            let name = |class: &String| fragment::text(class);
            ("MULTICHOICE", alternatives(quiz, classes, name))
        }
        Answers::Choices(listed) => {
            let choice = |at: &usize| choices[*at].embedded();
            ("MULTICHOICE_V", alternatives(quiz, listed, choice))
        }
        Answers::Texts(texts) => {
            // A bare star would match anything.
            let pattern = |text: &String| text.replace('*', "\\*");
            ("SHORTANSWER", alternatives(quiz, texts, pattern))
        }
        Answers::Numbers(spans) => {
            let span = |span: &Span| format!("{}:{}", span.value, span.within);
            ("NUMERICAL", alternatives(quiz, spans, span))
        }
    };
    format!(
        "\n{prompt}\n<div style=\"margin: -0.5em 0 1em\">{{{weight}:{kind}:{alternatives}}}</div>"
    )
}

/// A Cloze field's answers, in order, since Moodle takes the first that matches.
fn alternatives<T>(quiz: &Quiz, listed: &[Listed<T>], write: impl Fn(&T) -> String) -> String {
    let escape = |text: &str| xml::references(text, CLOZE_SYNTAX);
    let alternative = |listed: &Listed<T>| {
        let credit = if listed.is_right { "=" } else { "%0%" };
        let answer = escape(&write(&listed.answer));
        match quiz.cause(listed) {
            Some(cause) => format!("{credit}{answer}#{}", escape(&fragment::text(&cause))),
            None => format!("{credit}{answer}"),
        }
    };
    Vec::from_iter(listed.iter().map(alternative)).join("~")
}
