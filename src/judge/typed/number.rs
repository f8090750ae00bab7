//! A number as typed: `1.56.`, `1,56`, `15,000`, `d = 3.16 (row 3)`, `√10`, `2.5 × 10^-3`.

use super::{is_hedged, skip_one, words};
use crate::names;
use crate::table::DecimalMark;

const LEAD_INS: [&str; 30] = [
    "accuracy",
    "best",
    "k",
    "y",
    "ŷ",
    "estimate",
    "estimated",
    "prediction",
    "predicted",
    "value",
    "weighted",
    "mean",
    "d",
    "dist",
    "distance",
    "about",
    "around",
    "approx",
    "approximately",
    "exactitud",
    "mejor",
    "estimación",
    "estimacion",
    "predicción",
    "valor",
    "media",
    "ponderada",
    "distancia",
    "aprox",
    "aproximadamente",
];
/// Words beside which a number says something else than the answer, as in `(row 3)` or `(3 s.f.)`.
const LABELLING_WORDS: [&str; 17] = [
    "row",
    "point",
    "neighbour",
    "neighbor",
    "k",
    "s",
    "sf",
    "sig",
    "significant",
    "dp",
    "decimals",
    "digits",
    "fila",
    "punto",
    "vecino",
    "cifras",
    "decimales",
];
/// Ways to write "times ten to the".
const POWERS_OF_TEN: [&str; 4] = ["×10^", "x10^", "*10^", "·10^"];
const PER_CENT: [&str; 3] = ["percent", "per cent", "por ciento"];
/// What is typed for a minus, or what autocorrect makes of that.
const DASHES: [char; 4] = ['-', '−', '–', '—'];
/// The fewest significant digits that a distance may be rounded to.
pub const FEWEST_DIGITS: isize = 2;
/// The share by which two floats for one number can differ.
const FLOAT_NOISE: f64 = 1e-12;

/// What one of a number's significant digits, counted from 1, is worth.
pub fn digit_worth(number: f64, digit: isize) -> f64 {
    libm::exp10(libm::log10(number.abs()).floor() + 1.0 - digit as f64)
}

/// One way to read a number.
#[derive(Clone, Copy, Debug)]
pub struct TypedNumber {
    pub value: f64,
    /// What its last digit is worth: 0 for a root or a fraction, which is exact.
    last_digit: f64,
}

impl TypedNumber {
    /// Whether it is some number within `tolerance` of `target`, rounded. It counts as having at
    /// least two significant digits.
    pub fn is_rounding_of(self, target: f64, tolerance: f64) -> bool {
        self.agrees_to(FEWEST_DIGITS, target, tolerance)
    }

    /// The same, where it counts as having at least this many significant digits.
    pub fn agrees_to(self, digits: isize, target: f64, tolerance: f64) -> bool {
        let last_asked = digit_worth(target, digits);
        let typed_rounding = self.last_digit.min(last_asked) / 2.0;
        (self.value - target).abs() <= typed_rounding + tolerance + FLOAT_NOISE * target.abs()
    }

    /// Whether it is within `tolerance` of `target` as typed, with no allowance for rounding.
    pub fn is_within(self, target: f64, tolerance: f64) -> bool {
        (self.value - target).abs() <= tolerance + FLOAT_NOISE * (target.abs() + tolerance)
    }

    fn times(self, factor: f64) -> Self {
        Self {
            value: self.value * factor,
            last_digit: self.last_digit * factor,
        }
    }

    fn exact(value: f64) -> Self {
        Self {
            value,
            last_digit: 0.0,
        }
    }
}

/// The readings of the one number that an answer gives: two for `15,000`, whose comma may mark
/// thousands or decimals, and none if a second answer is offered.
pub fn number(typed: &str) -> Vec<TypedNumber> {
    statement(typed, read)
}

/// The same, where `80%` is both 80 and 0.8.
pub fn number_or_share(typed: &str) -> Vec<TypedNumber> {
    statement(typed, |text| {
        let readings = read(text);
        let shares = readings.iter().filter(|_| text.contains('%'));
        shares
            .map(|it| it.times(0.01))
            .chain(readings.clone())
            .collect()
    })
}

/// The readings in per cent of `93.3%`, `93.3`, `0.933`, `14/15`, `14 of 15` or `14 de 15`.
pub fn percentage(typed: &str) -> Vec<TypedNumber> {
    let typed = typed.replace(" out of ", "/").replace(" of ", "/");
    let typed = match typed.rsplit_once(" de ") {
        Some((part, whole)) if part.ends_with(|c: char| c.is_ascii_digit()) => {
            format!("{part}/{whole}")
        }
        _ => typed,
    };
    statement(&typed, |text| {
        let readings = read(text);
        let shares = readings.iter().filter(|_| !text.contains('%'));
        shares
            .map(|it| it.times(100.0))
            .chain(readings.clone())
            .collect()
    })
}

/// The number that a whole answer comes to, where `read` reads each part of it.
fn statement(typed: &str, read: fn(&str) -> Vec<TypedNumber>) -> Vec<TypedNumber> {
    let mut text = with_plain_minus(&names::fold(typed)).replace("sqrt", "√");
    for word in PER_CENT {
        text = text.replace(word, "%");
    }
    for power in POWERS_OF_TEN {
        let (times, ten) = power.split_at(power.len() - "10^".len());
        text = text.replace(&format!(" {times} {ten}"), "e");
        text = text.replace(power, "e");
    }
    if is_hedged(&text) {
        return Vec::new();
    }

    let (statement, remark) = split_remark(&text);
    let readings = last_side(statement).map(read).unwrap_or_default();
    let offers_no_other = only_describes(remark)
        || read(remark).iter().any(|other| {
            let agrees = |reading: &TypedNumber| {
                reading.is_rounding_of(other.value, 0.0) || other.is_rounding_of(reading.value, 0.0)
            };
            readings.iter().any(agrees)
        });
    if offers_no_other {
        readings
    } else {
        Vec::new()
    }
}

/// With each minus as a `-` that touches its number. A dash that stands free after a word, as in
/// `answer – 5`, is only punctuation.
fn with_plain_minus(text: &str) -> String {
    let mut parts = text.split(DASHES);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for after in parts {
        let follows_word = plain.trim_end().ends_with(char::is_alphanumeric);
        plain.push('-');
        plain += if follows_word {
            after
        } else {
            after.trim_start()
        };
    }
    plain
}

/// Separates a statement from a remark in brackets at its end.
fn split_remark(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(['.', '!', ' ']);
    let ends_in_value = |statement: &str| {
        let last_side = statement.rsplit(['=', '≈']).next().unwrap_or_default();
        last_side.contains(|c: char| c.is_ascii_digit()) && !statement.trim_end().ends_with('√')
    };
    text.strip_suffix(')')
        .and_then(|open| open.rsplit_once('('))
        .filter(|(statement, _)| ends_in_value(statement))
        .unwrap_or((text, ""))
}

/// The end of a chain such as `d = √10 ≈ 3.16`. `None` for a list such as `d = 3.16, d = 3.61`.
fn last_side(statement: &str) -> Option<&str> {
    let sides: Vec<&str> = statement.split(['=', '≈', '~']).collect();
    let (last, earlier) = sides.split_last()?;
    let lists_a_value = |side: &&str| {
        let after_brackets = side.rsplit(')').next().unwrap_or_default();
        after_brackets.contains(", ") || after_brackets.contains(';')
    };
    // `K = 3, d = 3.16` is no list: its two earlier sides only state K and name the answer.
    let sides_from_k = earlier.iter().skip_while(|side| side.trim() != "k").count();
    let is_list = earlier.iter().any(lists_a_value) && sides_from_k != 2;
    (!is_list).then_some(last)
}

/// Whether a text beside the number holds no other number that could be the answer.
fn only_describes(text: &str) -> bool {
    let words = words(text);
    let is_labelling = |word: &String| LABELLING_WORDS.contains(&word.as_str());
    let is_number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit() || c == '√');
    (0..words.len())
        .filter(|&at| is_number(&words[at]))
        .all(|at| {
            let beside = &words[at.saturating_sub(1)..words.len().min(at + 2)];
            beside.iter().any(is_labelling)
        })
}

/// A number with words before it, or a unit after it.
fn read(text: &str) -> Vec<TypedNumber> {
    let begins_number = |text: &&str| {
        let digits = text.trim_start_matches(['-', '+']);
        let digits = digits.strip_prefix(['.', ',']).unwrap_or(digits);
        digits.starts_with(|c: char| c.is_ascii_digit() || c == '√')
    };
    let mut starts = std::iter::successors(Some(text), |rest| skip_one(rest, &LEAD_INS));
    let Some(text) = starts.find(begins_number) else {
        return Vec::new();
    };

    let is_word = |&(at, c): &(usize, char)| {
        let is_exponent = c == 'e' && begins_number(&&text[at + 1..]);
        c.is_alphabetic() && !is_exponent
    };
    let end = text.char_indices().find(is_word);
    let (expression, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    if !only_describes(rest) {
        return Vec::new();
    }
    evaluate(expression.trim_end_matches(|c: char| !c.is_ascii_digit()))
}

/// A numeral, a root such as `2√5`, or a fraction.
fn evaluate(expression: &str) -> Vec<TypedNumber> {
    let value_of = |text: &str| match text.trim_matches(['(', ')', '*', ' ']) {
        "" => Some(1.0),
        text => numeral(text).first().map(|number| number.value),
    };
    let exact = if let Some((factor, square)) = expression.split_once('√') {
        let parts = value_of(factor).zip(value_of(square));
        parts.map(|(factor, square)| factor * square.sqrt())
    } else if let Some((above, below)) = expression.split_once('/') {
        let parts = value_of(above).zip(value_of(below));
        parts.map(|(above, below)| above / below)
    } else {
        return numeral(expression);
    };
    exact.map(TypedNumber::exact).into_iter().collect()
}

/// Digits with either decimal mark, and perhaps marks between the thousands.
fn numeral(text: &str) -> Vec<TypedNumber> {
    let with_point = ungrouped(text, '.', &[',', ' ', '\'', '’']);
    // `3.162` is no thousands, but `1.234,5` and `1 234,5` are.
    let with_comma = ungrouped(text, ',', &['.', ' ']).filter(|_| text.contains(','));
    let readings = with_point.into_iter().chain(with_comma);
    readings.filter_map(|text| parse_ungrouped(&text)).collect()
}

/// The same number with a decimal point and no other mark, if its groups are thousands.
fn ungrouped(text: &str, decimal_mark: char, group_marks: &[char]) -> Option<String> {
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split(group_marks).collect();
    let (first, thousands) = groups.split_first()?;

    let first = first.trim_start_matches(['-', '+']);
    let can_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = can_lead && thousands.iter().all(|group| group.len() == 3);
    let point = if fraction.is_empty() { "" } else { "." };
    (thousands.is_empty() || is_grouped).then(|| groups.concat() + point + fraction)
}

fn parse_ungrouped(text: &str) -> Option<TypedNumber> {
    let value = DecimalMark::Point.parse(text)?;
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    // The zeros that end a whole number may stand for digits that were rounded away.
    let last_digit_exponent = match digits.split_once('.') {
        Some((_, decimals)) => -(decimals.len() as f64),
        None => (digits.len() - digits.trim_end_matches('0').len()) as f64,
    };
    Some(TypedNumber {
        value,
        last_digit: libm::exp10(exponent.parse::<f64>().ok()? + last_digit_exponent),
    })
}
