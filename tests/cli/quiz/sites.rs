//! Reads the two exports as their sites do, into what each question accepts.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use roxmltree::{Document, Node};

use crate::sandbox::Sandbox;

/// One question of the site.
pub struct Item {
    pub name: String,
    pub kind: String,
    pub marks: f64,
    pub text: String,
    pub review: String,
    pub files: BTreeSet<String>,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub weight: f64,
    pub alternatives: Vec<Alternative>,
}

pub struct Alternative {
    /// A text, or a number as `value:within`.
    pub answer: String,
    pub is_right: bool,
    pub feedback: String,
}

impl Field {
    pub fn find(&self, typed: &str) -> Option<&Alternative> {
        self.alternatives.iter().find(|it| it.fits(typed))
    }

    pub fn accepts(&self, typed: &str) -> bool {
        self.find(typed).is_some_and(|it| it.is_right)
    }
}

impl Alternative {
    fn fits(&self, typed: &str) -> bool {
        let numbers = self.answer.split(':').chain([typed]).map(str::parse::<f64>);
        match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok([value, within, typed]) => (typed - value).abs() <= within + 1e-14,
            _ => self.answer == typed,
        }
    }
}

fn named<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants()
        .filter(move |it| it.tag_name().name() == tag)
}

fn text_in(node: Node, tag: &'static str, inner: &'static str) -> String {
    let found = named(node, tag)
        .flat_map(|outer| named(outer, inner))
        .next();
    found.and_then(|it| it.text()).unwrap_or_default().into()
}

/// The text that some references stand for.
fn decoded(text: &str) -> String {
    let wrapped = format!("<a>{}</a>", text.replace('<', "&lt;"));
    let document = Document::parse(&wrapped).unwrap();
    document.root_element().text().unwrap_or_default().into()
}

pub fn moodle(sandbox: &Sandbox) -> Vec<Item> {
    let file = sandbox.built("quiz/moodle.xml");
    let document = Document::parse(&file).unwrap();
    let questions = named(document.root(), "question");
    let questions = questions.filter(|it| it.attribute("type") != Some("category"));
    questions.map(moodle_item).collect()
}

fn moodle_item(question: Node) -> Item {
    let text = text_in(question, "questiontext", "text");
    let fields = text.split('{').skip(1);
    let fields = fields.map(|rest| cloze_field(rest.split_once('}').unwrap().0));
    let files = named(question, "file").map(|file| file.attribute("name").unwrap().into());
    Item {
        name: text_in(question, "name", "text"),
        kind: question.attribute("type").unwrap().into(),
        marks: text_in(question, "question", "defaultgrade")
            .parse()
            .unwrap(),
        review: text_in(question, "generalfeedback", "text"),
        files: files.collect(),
        fields: fields.collect(),
        text,
    }
}

fn cloze_field(source: &str) -> Field {
    let (weight, rest) = source.split_once(':').unwrap();
    let (kind, alternatives) = rest.split_once(':').unwrap();

    let alternative = |source: &str| {
        // A `#` after `&` is part of a reference.
        let source = source.replace("&#", "\0");
        let (answer, feedback) = source.split_once('#').unwrap_or((&source, ""));
        let plain = |text: &str| decoded(&text.replace('\0', "&#"));
        let right = answer.strip_prefix('=');
        let answer = plain(right.or(answer.strip_prefix("%0%")).unwrap());
        Alternative {
            answer: if kind.starts_with("MULTICHOICE") {
                decoded(&answer)
            } else {
                answer
            },
            is_right: right.is_some(),
            feedback: decoded(&plain(feedback)),
        }
    };
    Field {
        weight: weight.parse().unwrap(),
        alternatives: alternatives.split('~').map(alternative).collect(),
    }
}

pub fn canvas_file(sandbox: &Sandbox, path: &str) -> String {
    let bytes = std::fs::read(sandbox.path("reports/lab/quiz/canvas.zip")).unwrap();
    let mut package = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut text = String::new();
    package
        .by_name(path)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

pub fn canvas(sandbox: &Sandbox) -> Vec<Item> {
    let manifest = canvas_file(sandbox, "imsmanifest.xml");
    let manifest = Document::parse(&manifest).unwrap();
    let paths = named(manifest.root(), "file").map(|file| file.attribute("href").unwrap());
    let files: BTreeSet<String> = paths.map(|path| path.replace("files/", "")).collect();

    let file = canvas_file(sandbox, "quiz.xml");
    let document = Document::parse(&file).unwrap();
    let items = named(document.root(), "item");
    items.map(|item| canvas_item(item, &files)).collect()
}

fn canvas_item(item: Node, files: &BTreeSet<String>) -> Item {
    let metadata = Vec::from_iter(named(item, "fieldentry").filter_map(|it| it.text()));
    let marks = metadata[1].parse().unwrap();
    let alternatives = canvas_alternatives(item);
    let field = (!alternatives.is_empty()).then_some(Field {
        weight: marks,
        alternatives,
    });
    Item {
        name: item.attribute("title").unwrap().into(),
        kind: metadata[0].into(),
        marks,
        text: text_in(item, "presentation", "mattext"),
        review: comment(item, "general_fb"),
        files: files.clone(),
        fields: Vec::from_iter(field),
    }
}

fn comment(item: Node, id: &str) -> String {
    let found = named(item, "itemfeedback").find(|it| it.attribute("ident") == Some(id));
    found.map_or_else(String::new, |it| text_in(it, "flow_mat", "mattext"))
}

fn canvas_alternatives(item: Node) -> Vec<Alternative> {
    let credited = named(item, "respcondition").filter(|it| named(*it, "setvar").count() == 1);
    let right: Vec<String> = credited.map(credited_answer).collect();

    let labels = named(item, "render_choice").flat_map(|it| named(it, "response_label"));
    let choice = |label: Node| {
        let id = label.attribute("ident").unwrap();
        let text = text_in(label, "material", "mattext");
        let html = text
            .strip_prefix("<div>")
            .and_then(|it| it.strip_suffix("</div>"));
        Alternative {
            answer: html.map_or(text.clone(), decoded),
            is_right: right.iter().any(|it| it == id),
            feedback: comment(item, &format!("{id}_fb")),
        }
    };
    let choices: Vec<Alternative> = labels.map(choice).collect();
    if !choices.is_empty() {
        return choices;
    }

    let typed = |answer| Alternative {
        answer,
        is_right: true,
        feedback: String::new(),
    };
    right.into_iter().map(typed).collect()
}

/// Canvas takes a number's margin from its upper end.
fn credited_answer(condition: Node) -> String {
    let answer = text_in(condition, "conditionvar", "varequal");
    match text_in(condition, "and", "varlte").parse::<f64>() {
        Ok(high) => format!("{answer}:{}", high - answer.parse::<f64>().unwrap()),
        Err(_) => answer,
    }
}
