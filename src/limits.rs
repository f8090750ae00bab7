//! The stated limits, all well above real use. `docs/limits.md` lists them for users.

/// Bytes in an experiment, a prose file or a template.
pub const TEXT_BYTES: u64 = 4 << 20;
/// Bytes in an image.
pub const IMAGE_BYTES: u64 = 10 << 20;
/// Bytes in a data file.
pub const DATA_BYTES: u64 = 500 << 20;
pub const YAML_DEPTH: usize = 16;
/// Bytes of YAML once its aliases are written out, counting ten for each value.
pub const YAML_EXPANDED: usize = 16 << 20;

pub const ROWS: usize = 2_000_000;
pub const COLUMNS: usize = 10_000;
pub const CELLS: usize = 50_000_000;
pub const WORKBOOK_CELLS: usize = 10_000_000;
pub const CLASSES: usize = 1_000;
/// Characters in a class, a column's name, an id or a text value.
pub const NAME_CHARS: usize = 500;
/// Within these magnitudes no square, sum or quotient of the arithmetic leaves `f64`.
pub const LARGEST: f64 = 1e50;
pub const SMALLEST: f64 = 1e-50;
pub const MINKOWSKI_P: f64 = 20.0;

pub const K_VALUES: usize = 1_000;
pub const TASKS: usize = 100;
pub const SECTIONS: usize = 100;
pub const FOLDS: usize = 100;
/// Test points × K values, over the whole experiment.
pub const CLASSIFICATIONS: usize = 100_000;
/// Neighbours listed in `results.json`: test points × the sum of the K values.
pub const LISTED_NEIGHBOURS: usize = 1_000_000;
/// Tested rows × the largest K of one evaluation.
pub const EVALUATED_NEIGHBOURS: usize = 250_000_000;
pub const STUDENTS: usize = 5_000;
pub const WORKED_POINTS: usize = 100;
pub const PERSONAL_POINTS: usize = 10;
/// Questions on one sheet.
pub const QUESTIONS: usize = 200;
/// What one question is worth.
pub const MARKS: f64 = 1_000.0;
/// Boundaries that one task asks for, and the rows on their grids.
pub const GRIDS: usize = 6;
pub const GRID_ROWS: usize = 500;
/// Bytes in all the sheets and keys, which are held in memory until the build has succeeded.
pub const SHEETS_BYTES: usize = 600 << 20;

/// The nesting and the bytes of one formula.
pub const MATHS_DEPTH: usize = 50;
pub const MATHS_BYTES: usize = 10_000;
/// How long an author's template may take to render once. A real one takes milliseconds.
pub const TEMPLATE_SECONDS: u64 = 5;
/// Bytes of memory that it may use while it renders.
pub const TEMPLATE_MEMORY: usize = 128 << 20;
/// Bytes that a template renders.
pub const TEMPLATE_BYTES: usize = 16 << 20;

pub fn too_many_classifications() -> String {
    format!(
        "points × K values come to more than the limit of {CLASSIFICATIONS} classifications with {LISTED_NEIGHBOURS} neighbours"
    )
}
