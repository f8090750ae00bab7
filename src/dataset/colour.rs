//! The colours that a class may be given, or be named for.

use crate::names;

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

/// Each colour's names: English first, then Spanish. Black and white are greys, so that they show
/// on a dark page and on a light one.
const NAMED: [(Colour, &[&str]); 12] = [
    (Colour::RED, &["red", "rojo", "roja"]),
    (Colour::ORANGE, &["orange", "naranja", "anaranjado"]),
    (Colour::YELLOW, &["yellow", "amarillo", "amarilla"]),
    (Colour::GREEN, &["green", "verde"]),
    (Colour::CYAN, &["cyan", "cian", "celeste"]),
    (Colour::BLUE, &["blue", "azul"]),
    (
        Colour(0x8E5BB5),
        &["purple", "violet", "morado", "morada", "violeta", "púrpura"],
    ),
    (Colour::PINK, &["pink", "rosa", "rosado", "rosada"]),
    (Colour::BROWN, &["brown", "marrón", "marron", "café"]),
    (Colour::GREY, &["grey", "gray", "gris"]),
    (Colour(0x505050), &["black", "negro", "negra"]),
    (Colour(0xBDBDBD), &["white", "blanco", "blanca"]),
];

impl Colour {
    pub const RED: Self = Self(0xD7301F);
    pub const ORANGE: Self = Self(0xE69F00);
    pub const YELLOW: Self = Self(0xD9D000);
    pub const GREEN: Self = Self(0x009E73);
    pub const CYAN: Self = Self(0x2BC4E0);
    pub const BLUE: Self = Self(0x0072B2);
    pub const PINK: Self = Self(0xCC79A7);
    pub const BROWN: Self = Self(0x8A5528);
    pub const GREY: Self = Self(0x858585);

    pub fn named(name: &str) -> Option<Self> {
        let name = names::fold(name);
        let found = NAMED.iter().find(|(_, names)| names.contains(&&*name));
        found.map(|&(colour, _)| colour)
    }

    /// A name, or a code as in CSS: `#RRGGBB` or `#RGB`.
    pub fn parse(text: &str) -> Option<Self> {
        let Some(code) = text.strip_prefix('#') else {
            return Self::named(text);
        };
        let digits: Vec<u32> = code
            .chars()
            .map(|c| c.to_digit(16))
            .collect::<Option<_>>()?;
        match digits.len() {
            3 => Some(Self(
                digits
                    .iter()
                    .fold(0, |rgb, digit| rgb * 0x100 + digit * 0x11),
            )),
            6 => Some(Self(digits.iter().fold(0, |rgb, digit| rgb * 0x10 + digit))),
            _ => None,
        }
    }

    pub fn english_names() -> Vec<&'static str> {
        NAMED.iter().map(|(_, names)| names[0]).collect()
    }
}
