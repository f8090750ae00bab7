//! LaTeX into MathML.

use std::sync::LazyLock;

use math_core::{LatexError, LatexToMathML, MathCoreConfig, MathDisplay};

use super::Formula;
use crate::limits;
use crate::render::annotation::Origin;

/// A formula shorter than this, and nested less than [`SHALLOW`], fits any thread's stack.
const SHORT: usize = 400;
const SHALLOW: usize = 8;
/// Enough for the deepest formula within the limits.
const STACK_BYTES: usize = 64 << 20;
/// This many commands and scripts may nest without braces, so they count as one level.
const COMMANDS_PER_LEVEL: usize = 20;

/// Common LaTeX that the converter lacks, in terms that it has.
const SYNONYMS: [(&str, &str); 10] = [
    (r"\mbox{", r"\text{"),
    (r"\hbox{", r"\text{"),
    (r"\mathbbm{", r"\mathbb{"),
    (r"\mathds{", r"\mathbb{"),
    ("{split}", "{aligned}"),
    ("{multline*}", "{gather*}"),
    ("{displaymath}", "{equation*}"),
    ("{eqnarray*}", "{eqnarray}"),
    (r"\begin{eqnarray}", r"\begin{darray}{rcl}"),
    (r"\end{eqnarray}", r"\end{darray}"),
];
/// What browsers cannot draw gets a class, for `maths.css` to draw it: a box, which [`MACROS`]
/// writes as a rare colour, and a bar, which few fonts can stretch.
const CLASSES: [(&str, &str); 2] = [
    ("style=\"color:#FFB882;\"", "class=\"boxed\""),
    (
        "<mo stretchy=\"true\">\u{332}</mo>",
        "<mspace class=\"bar\"></mspace>",
    ),
];
const MACROS: [(&str, &str); 3] = [
    ("boxed", r"{\color{Apricot} #1}"),
    ("textcolor", r"{\color{#1} #2}"),
    ("substack", r"\begin{subarray}{c} #1 \end{subarray}"),
];

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let macros = MACROS
        .map(|(name, definition)| (name.into(), definition.into()))
        .to_vec();
    LatexToMathML::new(MathCoreConfig {
        macros,
        ..MathCoreConfig::default()
    })
    .expect("the macros are valid")
});

/// What is wrong with a formula.
pub struct BadMaths {
    pub origin: Option<Origin>,
    /// Line ends in the formula before the fault.
    pub line: usize,
    /// The LaTeX at fault, if it is known.
    pub fault: String,
    pub problem: String,
    pub remedy: &'static str,
}

impl BadMaths {
    pub(super) fn unclosed(origin: Origin) -> Self {
        Self {
            origin: Some(origin),
            line: 0,
            fault: String::new(),
            problem: "this formula is never closed".into(),
            remedy: r"close each `{` in it, and end it before the next empty line; for a plain dollar sign, write `\$`",
        }
    }

    fn new(formula: &Formula, problem: &str) -> Self {
        Self {
            origin: formula.origin,
            line: 0,
            fault: String::new(),
            problem: format!("this formula cannot be typeset: {problem}"),
            remedy: r"mend the LaTeX, or write it without that command; for a plain dollar sign, write `\$`",
        }
    }

    /// `latex` is the formula as the converter read it.
    fn refused(formula: &Formula, latex: &str, error: &LatexError) -> Self {
        let before = latex.get(..error.0.start).unwrap_or_default();
        Self {
            line: before.matches('\n').count(),
            fault: latex.get(error.0.clone()).unwrap_or_default().into(),
            ..Self::new(formula, &error.error_message())
        }
    }
}

/// Gives each of a document's formulas its MathML. Equations are numbered through them all.
pub fn typeset(formulas: &mut [Formula]) -> Result<(), BadMaths> {
    formulas.iter().try_for_each(check)?;

    let is_small =
        |formula: &Formula| formula.latex.len() < SHORT && depth(&formula.latex) < SHALLOW;
    if formulas.iter().all(is_small) {
        return convert(formulas);
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, || convert(formulas));
        let thread = thread.expect("the system can start a thread");
        thread.join().expect("the converter does not panic")
    })
}

fn check(formula: &Formula) -> Result<(), BadMaths> {
    let problem = if formula.latex.len() > limits::MATHS_BYTES {
        format!(
            "it is longer than the limit of {} bytes",
            limits::MATHS_BYTES
        )
    } else if depth(&formula.latex) > limits::MATHS_DEPTH {
        format!(
            "it is nested deeper than the limit of {} levels",
            limits::MATHS_DEPTH
        )
    } else if formula.latex.contains(r"\eqref") {
        "formulas cannot refer to one another".into()
    } else {
        return Ok(());
    };
    Err(BadMaths::new(formula, &problem))
}

fn convert(formulas: &mut [Formula]) -> Result<(), BadMaths> {
    let supported: Vec<String> = formulas
        .iter()
        .map(|formula| in_supported_latex(&formula.latex))
        .collect();
    let displays = formulas.iter().map(|formula| match formula.is_display {
        true => MathDisplay::Block,
        false => MathDisplay::Inline,
    });
    let snippets: Vec<_> = supported.iter().map(String::as_str).zip(displays).collect();

    let results = CONVERTER.convert_all(&snippets);
    for ((formula, latex), result) in formulas.iter_mut().zip(&supported).zip(results) {
        let converted = result.map_err(|error| BadMaths::refused(formula, latex, &error))?;
        formula.mathml = replace_all(converted.mathml, &CLASSES);
    }
    Ok(())
}

fn replace_all(mut text: String, replacements: &[(&str, &str)]) -> String {
    for (from, to) in replacements {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text
}

fn in_supported_latex(latex: &str) -> String {
    // Dollars within `\text` step out of it, and back in.
    let mut steps = ["}", r"\text{"].into_iter().cycle();
    let mut supported = String::with_capacity(latex.len());
    for c in latex.chars() {
        match c {
            '$' if !supported.ends_with('\\') => supported.extend(steps.next()),
            _ => supported.push(c),
        }
    }
    replace_all(supported, &SYNONYMS)
}

/// An estimate of how deep a formula nests.
///
/// The converter recurses into every group and every command's argument, braces or not.
fn depth(latex: &str) -> usize {
    let mut depth = 0usize;
    let mut deepest = 0;
    for (at, c) in latex.char_indices() {
        let rest = &latex[at..];
        // `\leftarrow` opens no group.
        let is_left = rest.starts_with(r"\left") && !rest.starts_with(r"\lefta");
        if c == '{' || is_left || rest.starts_with(r"\begin") {
            depth += 1;
        } else if c == '}' || rest.starts_with(r"\right") || rest.starts_with(r"\end") {
            depth = depth.saturating_sub(1);
        }
        deepest = deepest.max(depth);
    }
    let commands = latex.matches(['\\', '^', '_', '[']).count();
    deepest.max(commands / COMMANDS_PER_LEVEL)
}
