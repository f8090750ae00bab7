//! LaTeX into MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::limits;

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
/// MathML Core has no box, so a rare colour marks the place for the style sheet's.
const BOXED: [&str; 2] = ["style=\"color:#FFB882;\"", "class=\"boxed\""];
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

fn in_known_terms(latex: &str) -> String {
    let latex = SYNONYMS.iter().fold(latex.to_owned(), |latex, (from, to)| {
        latex.replace(from, to)
    });
    // Dollars within `\text` step out of it, and back in.
    let (mut known, mut steps) = (String::new(), ["}", r"\text{"].into_iter().cycle());
    for c in latex.chars() {
        match c {
            '$' if !known.ends_with('\\') => known.extend(steps.next()),
            _ => known.push(c),
        }
    }
    known
}

/// What is wrong with a formula.
pub struct BadMaths {
    pub latex: String,
    pub fault: String,
    pub problem: String,
}

/// The converter recurses into every group and every command's argument, braces or not.
fn depth(latex: &str) -> usize {
    let (mut depth, mut chained, mut deepest) = (0usize, 0, 0);
    for (at, c) in latex.char_indices() {
        let rest = &latex[at..];
        if c == '{'
            || rest.starts_with(r"\left") && !rest.starts_with(r"\lefta")
            || rest.starts_with(r"\begin")
        {
            depth += 1;
        } else if c == '}' || rest.starts_with(r"\right") || rest.starts_with(r"\end") {
            depth = depth.saturating_sub(1);
        }
        chained += usize::from(r"\^_[".contains(c));
        deepest = deepest.max(depth).max(chained / 20);
    }
    deepest
}

pub fn mathml(latex: &str, display: MathDisplay) -> Result<String, BadMaths> {
    let bad = |fault: &str, problem: String| BadMaths {
        latex: latex.trim().into(),
        fault: fault.into(),
        problem,
    };
    if latex.len() > limits::MATHS_BYTES {
        return Err(bad(
            "",
            format!(
                "it is longer than the limit of {} bytes",
                limits::MATHS_BYTES
            ),
        ));
    }
    let depth = depth(latex);
    if depth > limits::MATHS_DEPTH {
        return Err(bad(
            "",
            format!(
                "it is nested deeper than the limit of {} levels",
                limits::MATHS_DEPTH
            ),
        ));
    }
    if latex.contains(r"\eqref") {
        return Err(bad(
            r"\eqref",
            "formulas cannot refer to one another".into(),
        ));
    }
    let known = in_known_terms(latex);
    let convert = || match CONVERTER.convert_with_local_state(&known, display) {
        Ok(converted) => Ok(converted.mathml.replace(BOXED[0], BOXED[1])),
        Err(error) => Err(bad(
            known.get(error.0.clone()).unwrap_or_default(),
            error.error_message(),
        )),
    };
    if latex.len() < 400 && depth < 8 {
        return convert();
    }
    // A long formula gets a stack of its own.
    let spawned = std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn_scoped(scope, convert)
            .map(|thread| thread.join())
    });
    spawned
        .ok()
        .and_then(Result::ok)
        .unwrap_or_else(|| Err(bad("", "it is too large to convert".into())))
}
