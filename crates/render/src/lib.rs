//! Boards, answers and reports as text, SVG and HTML. It judges nothing.

mod answer;
mod board;
mod page;
mod report;
mod summary;
mod table;

pub use answer::{answer, cube, explanation, plays, reasons, rollout};
pub use board::{svg_board, text_board};
pub use page::{PAGE, page};
pub use report::{report, totals};
pub use table::table;
