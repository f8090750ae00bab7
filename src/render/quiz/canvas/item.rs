//! One question of a Canvas quiz.

use super::FILES;
use crate::judge::{Answers, Listed, Span};
use crate::render::quiz::fragment;
use crate::render::quiz::{Field, Quiz, Response, xml};

/// Canvas rounds a student's number to this many decimals before it marks it.
const KEPT_DECIMALS: usize = 4;

const TEXT_BOX: &str = "<response_str ident=\"response1\" rcardinality=\"Single\">\
    <render_fib><response_label ident=\"answer1\"/></render_fib></response_str>";
const NUMBER_BOX: &str = "<response_str ident=\"response1\" rcardinality=\"Single\">\
    <render_fib fibtype=\"Decimal\"><response_label ident=\"answer1\"/></render_fib></response_str>";

pub struct Item<'a> {
    pub quiz: &'a Quiz<'a>,
    pub id: String,
    pub name: String,
    pub text: String,
    pub review: String,
    pub field: &'a Field,
}

/// The parts of an item that depend on its kind.
#[derive(Default)]
struct KindParts {
    kind: &'static str,
    input: String,
    conditions: String,
    feedback: String,
}

impl Item<'_> {
    pub fn write(&self) -> String {
        let mut parts = KindParts::default();
        parts.comment("general_fb", "<other/>", &self.review);
        self.fill(&mut parts);

        let metadata = metadata("question_type", parts.kind)
            + &metadata("points_possible", &self.field.marks.to_string());
        format!(
            "<item ident=\"{}\" title=\"{}\">\n\
             <itemmetadata><qtimetadata>{metadata}</qtimetadata></itemmetadata>\n\
             <presentation>{}\n{}</presentation>\n<resprocessing>\
             <outcomes><decvar maxvalue=\"100\" minvalue=\"0\" varname=\"SCORE\" vartype=\"Decimal\"/></outcomes>\n\
             {}</resprocessing>\n{}</item>\n",
            self.id,
            xml::escape(&self.name),
            material(&self.text),
            parts.input,
            parts.conditions,
            parts.feedback
        )
    }

    fn fill(&self, parts: &mut KindParts) {
        let (answers, choices) = match &self.field.response {
            Response::AutoMarked { answers, choices } => (answers, choices),
            Response::Written => return parts.set_kind("essay_question", TEXT_BOX),
            Response::Drawing => return parts.set_kind("file_upload_question", ""),
        };

        match answers {
            Answers::Classes(classes) => self.multiple_choice(parts, classes, |class| {
                let class = xml::escape(class);
                format!("<material><mattext texttype=\"text/plain\">{class}</mattext></material>")
            }),
            Answers::Choices(listed) => {
                self.multiple_choice(parts, listed, |&at| material(&choices[at].html(FILES)));
            }
            Answers::Texts(texts) => {
                parts.set_kind("short_answer_question", TEXT_BOX);
                for text in right_answers(texts) {
                    parts.credit(&equals(&xml::escape(text)));
                }
                self.list_slips(parts, texts, String::clone);
            }
            Answers::Numbers(spans) => {
                parts.set_kind("numerical_question", NUMBER_BOX);
                for span in with_kept_decimals(right_answers(spans).copied().collect()) {
                    parts.credit(&lies_in(span));
                }
                self.list_slips(parts, spans, |span| span.value.to_string());
            }
        }
    }

    fn multiple_choice<T>(
        &self,
        parts: &mut KindParts,
        listed: &[Listed<T>],
        write: impl Fn(&T) -> String,
    ) {
        let mut labels = String::new();
        for (number, choice) in (1..).zip(listed) {
            let material = write(&choice.answer);
            labels += &format!("<response_label ident=\"{number}\">{material}</response_label>\n");
            if let Some(cause) = self.quiz.cause(choice) {
                let is_chosen = equals(&number.to_string());
                parts.comment(&format!("{number}_fb"), &is_chosen, &fragment::text(&cause));
            }
        }
        for (number, _) in (1..).zip(listed).filter(|(_, choice)| choice.is_right) {
            parts.credit(&equals(&number.to_string()));
        }

        let input = format!(
            "<response_lid ident=\"response1\" rcardinality=\"Single\"><render_choice>\n{labels}</render_choice></response_lid>"
        );
        parts.set_kind("multiple_choice_question", &input);
    }

    /// Canvas counts every typed answer that an item lists as right, so the known wrong answers go
    /// into its general comment on wrong answers.
    fn list_slips<T>(
        &self,
        parts: &mut KindParts,
        listed: &[Listed<T>],
        write: impl Fn(&T) -> String,
    ) {
        let line = |slip: &Listed<T>| {
            let cause = self.quiz.cause(slip)?;
            let answer = write(&slip.answer);
            let line = self
                .quiz
                .words
                .say("quiz_if_answered", &[("answer", &answer)]);
            Some(format!(
                "<p>{}</p>\n",
                fragment::text(&format!("{line} {cause}"))
            ))
        };
        let lines: String = listed.iter().filter_map(line).collect();
        if !lines.is_empty() {
            parts.comment("general_incorrect_fb", "<other/>", &lines);
        }
    }
}

impl KindParts {
    fn set_kind(&mut self, kind: &'static str, input: &str) {
        self.kind = kind;
        self.input = input.to_owned();
    }

    fn credit(&mut self, condition: &str) {
        self.conditions += &format!(
            "<respcondition continue=\"No\"><conditionvar>{condition}</conditionvar>\
             <setvar action=\"Set\" varname=\"SCORE\">100</setvar></respcondition>\n"
        );
    }

    /// Canvas tells the kinds of comments apart by their ids.
    fn comment(&mut self, id: &str, condition: &str, html: &str) {
        self.conditions += &format!(
            "<respcondition continue=\"Yes\"><conditionvar>{condition}</conditionvar>\
             <displayfeedback feedbacktype=\"Response\" linkrefid=\"{id}\"/></respcondition>\n"
        );
        self.feedback += &format!(
            "<itemfeedback ident=\"{id}\"><flow_mat>{}</flow_mat></itemfeedback>\n",
            material(html)
        );
    }
}

fn right_answers<T>(listed: &[Listed<T>]) -> impl Iterator<Item = &T> {
    listed.iter().filter(|it| it.is_right).map(|it| &it.answer)
}

/// The accepted ranges, plus each end as Canvas rounds it, where that falls outside them.
fn with_kept_decimals(mut spans: Vec<Span>) -> Vec<Span> {
    let ends: Vec<f64> = spans.iter().flat_map(|span| span.ends()).collect();
    for end in ends {
        let kept = format!("{end:.KEPT_DECIMALS$}")
            .parse()
            .expect("it is a number");
        if !spans.iter().any(|span| span.holds(kept)) {
            spans.push(Span::exactly(kept));
        }
    }
    spans
}

fn equals(answer: &str) -> String {
    format!("<varequal respident=\"response1\">{answer}</varequal>")
}

fn lies_in(span: Span) -> String {
    let [low, high] = span.ends();
    format!(
        "<or>{}<and><vargte respident=\"response1\">{low}</vargte>\
         <varlte respident=\"response1\">{high}</varlte></and></or>",
        equals(&span.value.to_string())
    )
}

fn material(html: &str) -> String {
    format!(
        "<material><mattext texttype=\"text/html\"><![CDATA[<div>{html}</div>]]></mattext></material>"
    )
}

fn metadata(label: &str, entry: &str) -> String {
    format!(
        "<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>"
    )
}
