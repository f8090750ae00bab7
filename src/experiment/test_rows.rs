//! The `test_rows` key: a split by the values of a column.

use super::evaluate::EvaluationPlan;
use super::file::{self, Leaf, Map, OneOrMany};
use super::reader::Reader;
use super::split::Split;
use crate::dataset::Dataset;
use crate::diagnostic::{Place, Spanned};
use crate::knn::Partition;
use crate::names;

impl Reader<'_> {
    /// The columns that any evaluation splits by. The dataset must know them before it is read.
    pub fn split_columns(&self, file: &file::File) -> Vec<Spanned> {
        let of_tasks = file.tasks.iter().flatten().map(|task| &task.settings);
        let evaluations = of_tasks.chain([&file.settings]).flat_map(|s| &s.evaluate);
        let selections = evaluations.flat_map(|keys| &keys.test_rows);

        let columns = selections.flat_map(|selection| selection.0.keys());
        columns.map(|column| self.typed(column).clone()).collect()
    }

    pub fn test_rows(
        &mut self,
        selection: Option<&Map<OneOrMany<Leaf>>>,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let entries: Vec<_> = selection.iter().flat_map(|map| &map.0).collect();
        let [(column, wanted)] = entries[..] else {
            return self.refuse(
                place,
                "`test_rows` needs one column, with the value that marks the rows to test",
                "write `test_rows: {Year: 2005}`, or `{Year: [2004, 2005]}` for several values",
            );
        };

        let column = dataset.split_column(self.typed(column));
        let mut values = Vec::new();
        let mut tested = Vec::new();
        for Spanned { text, place } in self.all(wanted.all()) {
            let rows = column.rows_with(&text);
            let Some(&first) = rows.first() else {
                let problem = format!("no row has `{text}` in the column `{}`", column.name);
                return self.refuse(&place, problem, names::suggest(&column.values, &text));
            };
            values.push(column.cell(first as usize).to_owned());
            tested.extend(rows);
        }

        tested.sort_unstable();
        tested.dedup();
        if tested.is_empty() || tested.len() == dataset.rows() {
            return self.refuse(
                place,
                "`test_rows` does not leave rows both to test and to train on",
                "name values that only some of the rows have",
            );
        }

        let column = column.name.clone();
        let split = Split::TestRows { column, values };
        Some(EvaluationPlan::without_ks(
            split,
            Partition::Holdout(tested),
        ))
    }
}
