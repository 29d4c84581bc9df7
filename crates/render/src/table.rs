//! Columns of text.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

/// Lines up rows of cells: the first column to the left, and the others to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        let is_first = column.index == 0;
        column.set_padding((if is_first { 0 } else { 2 }, 0));
        column.set_cell_alignment(if is_first { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt() + "\n"
}
