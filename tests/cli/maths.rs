//! The author's formulas, in the HTML and on GitHub.

use crate::prose::with_theory;
use crate::sandbox::{Sandbox, holds};

#[test]
fn latex_works_as_pasted() {
    let inline = r"$\frac{1}{{\left(d_i\right)}^2}$";
    let display = r"$$(x_2-x_1{)}^2$$";
    let sandbox = with_theory(&format!(
        "{inline} costs $5-$10.\n\n{display}\n\nAnd \\(\\omega\\)."
    ));

    holds(&sandbox.build().built("report.md"), &[inline, display]);
    holds(
        &sandbox.built("report.html"),
        &["<mfrac>", "costs $5-$10.", "ω"],
    );
}

#[test]
fn latex_from_real_notes_is_typeset() {
    for (latex, typeset) in [
        (r"$\boxed{d = 5}$", "class=\"boxed\""),
        (r"$\overline{a + b}$", "class=\"bar\""),
        (r"$\mathbbm{1} \mbox{ if so} \textcolor{red}{x}$", "𝟙"),
        (r"$$\sum_{\substack{i \\ j}} x$$", "<mtable"),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", "<mtable"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "<mtable"),
        (r"\begin{displaymath} \omega \end{displaymath}", "ω"),
        (r"$$1 \text{ if $\omega > 0$}$$", "ω"),
        (r"$1 \text{ if $\omega > 0$}$", "ω"),
        (
            r"So $ d = \omega $, for 5 $ or 6 $ each.",
            "</math>, for 5 $ or 6 $ each.",
        ),
        (r"A grid of 3$\times$3.", "</math>3."),
        ("$$\na\n+ b\n=\n\n\\omega\n$$", "ω"),
        ("> $$a\n> - \\omega$$", "<mi>a</mi><mo>−</mo><mi>ω</mi>"),
        (
            "1. \\[\n   a\n   - \\omega\n   \\]",
            "<mi>a</mi><mo>−</mo><mi>ω</mi>",
        ),
        (
            "| Name | Is |\n|---|---|\n| a | $|\\omega| + \\|b\\|$ |",
            "ω",
        ),
        (
            "```math\n\\omega_{{{ example.k }}}\n```",
            "<mi>ω</mi><mn>3</mn>",
        ),
    ] {
        holds(&with_theory(latex).build().built("report.html"), &[typeset]);
    }
}

#[test]
fn prices_are_no_formulas() {
    for (prices, shown) in [
        (
            "Tea is *2$* and cake *3$*.",
            "Tea is <em>2$</em> and cake <em>3$</em>.",
        ),
        (
            "Tea is *$2* and cake *$3*.",
            "Tea is <em>$2</em> and cake <em>$3</em>.",
        ),
        ("From 2$/kg to 3$/kg.", "From 2$/kg to 3$/kg."),
        ("Cost ($) and gain ($).", "Cost ($) and gain ($)."),
        ("{% set p = '$5' %}{{ p }} or {{ 'US$' }}.", "$5 or US$."),
        ("Rated $, $$ or $$$.", "Rated $, $$ or $$$."),
        (
            "Set $HOME, and pay ${{ example.k }}.",
            "Set $HOME, and pay $3.",
        ),
        (r"See \[1\] and \(a).", "See [1] and (a)."),
    ] {
        holds(&with_theory(prices).build().built("report.html"), &[shown]);
    }
}

#[test]
fn a_bad_formula_is_an_error_at_its_own_line() {
    for (text, line) in [
        ("Good: $\\sqrt{2}$.\n\nBad: $\\sqrt$.", 3),
        ("One.\n\n$\\fraq{1}{2}$", 3),
        ("$$\n\\alpha\n+ \\beta\n+ \\gama\n$$", 4),
        ("One.\n```math\na\n\\gama\n```", 4),
        (
            "{% if example.k %}\n![a](a.png)\n{% endif %}\n\\(\\gama\\)",
            4,
        ),
        ("One.\r\n\r\nSee $\\eqref{a}$.", 3),
    ] {
        let sandbox = with_theory(text).with("a.png", crate::prose::PNG);
        sandbox
            .try_build()
            .refuses(&[&format!("theory.md:{line}\n"), "cannot be typeset"]);
    }

    Sandbox::fruit(
        "tasks:\n  - k: 1\n    prompt: >\n      Take $\\sqrt{2}$\n      and then $\\sqrt$.",
    )
    .try_build()
    .refuses(&["lab.yaml:10\n", "cannot be typeset"]);
    Sandbox::fruit("templates: own")
        .with(
            "own/theory.md",
            "{% if example.k %}\n$\\sqrt{2}$\n{% endif %}\n$\\sqrt$",
        )
        .try_build()
        .refuses(&["theory.md:4\n", "cannot be typeset"]);
}

#[test]
fn an_unclosed_formula_is_an_error_at_its_line() {
    for formula in [
        r"$$\frac{a}{b$$",
        r"$\frac{a}{b$ here",
        r"So $\alpha + 1 is large.",
        r"$$a + b",
        r"\(a^2 + b",
        r"\[ \alpha",
        r"\begin{align} a &= b",
    ] {
        with_theory(&format!("Fine: $a$.\n\n{formula}\n\nAnd $$c$$ too."))
            .try_build()
            .refuses(&["theory.md:3\n", "formula"]);
    }
    Sandbox::fruit("templates: own")
        .with("own/theory.md", "One.\n\n$$\\alpha + 1")
        .try_build()
        .refuses(&["theory.md:3\n", "never closed"]);
    with_theory(r"Fine. <!-- $$\alpha --> {# $\beta #}").build();
}

#[test]
fn github_gets_formulas_in_a_notation_that_it_leaves_alone() {
    let sandbox = with_theory(
        "Take $\\{1\\}$, $w^*$ and $`p + q`$.\n\n$$a \\\\ b$$\n\n- $$x\\,y$$\n\n$\\mathbbm{1}$",
    );
    holds(
        &sandbox.build().built("report.md"),
        &[
            r"Take $`\{1\}`$, $`w^*`$ and $p + q$.",
            "```math\na \\\\ b\n```",
            r"- $`\displaystyle x\,y`$",
            r"$`\mathbb{1}`$",
        ],
    );
    holds(
        &sandbox.built("report.html"),
        &["<math><mi>p</mi><mo>+</mo><mi>q</mi></math>"],
    );
}

#[test]
fn equations_are_numbered_through_the_document() {
    let equation = r"'\begin{equation} x = 1 \end{equation}'";
    let sandbox = Sandbox::fruit(&format!(
        "sections: {{objective: {equation}, theory: {equation}}}"
    ));
    for page in ["report.html", "handout/handout.html"] {
        holds(&sandbox.build().built(page), &[">(1)<", ">(2)<"]);
    }
}
