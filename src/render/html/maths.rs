//! LaTeX into MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::limits;

static CONVERTER: LazyLock<LatexToMathML> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to be wrong"));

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
        if c == '{' || rest.starts_with(r"\left") && !rest.starts_with(r"\lefta") || rest.starts_with(r"\begin") {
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
    let bad = |fault: &str, problem: String| BadMaths { latex: latex.trim().into(), fault: fault.into(), problem };
    if latex.len() > limits::MATHS_BYTES {
        return Err(bad("", format!("it is longer than the limit of {} bytes", limits::MATHS_BYTES)));
    }
    let depth = depth(latex);
    if depth > limits::MATHS_DEPTH {
        return Err(bad("", format!("it is nested deeper than the limit of {} levels", limits::MATHS_DEPTH)));
    }
    let convert = || match CONVERTER.convert_with_local_state(latex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => Err(bad(latex.get(error.0.clone()).unwrap_or_default(), error.error_message())),
    };
    if latex.len() < 400 && depth < 8 {
        return convert();
    }
    // A long formula gets a stack of its own.
    let spawned = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, convert).map(|thread| thread.join())
    });
    spawned.ok().and_then(Result::ok).unwrap_or_else(|| Err(bad("", "it is too large to convert".into())))
}
