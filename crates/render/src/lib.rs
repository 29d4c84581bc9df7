//! Boards, answers and reports as text, SVG and HTML. It judges nothing.

mod answer;
mod board;
mod deck;
mod page;
mod progress;
mod report;
mod summary;
mod table;
mod tables;

pub use answer::{answer, cube, explanation, plays, reasons, rollout};
pub use board::{svg_board, text_board};
pub use deck::deck_sql;
pub use page::{PAGE, page};
pub use progress::progress;
pub use report::{report, totals};
pub use table::table;
pub use tables::{rolls, scores};
