//! Every fast path against the definition: all rows measured as on paper, and sorted.

mod cases;
mod definition;
mod evaluation;
mod mean;
mod regions;
mod search;
mod ties;
mod whole;
