//! Boards for the eye, numbered from the side of the player on roll.

mod svg;
mod text;

use barpoint_rules::{Cube, Format, Situation};

pub use svg::svg_board;
pub use text::text_board;

/// The money rules or the match score, the mover's points first.
pub fn stakes_in_words(situation: &Situation) -> String {
    let cube = situation.cube();
    let limit = match cube.limit() {
        0 => ", no cube".into(),
        limit if cube.doubles_left() < Cube::FAR_FROM_LIMIT => format!(", cube limit {}", 1 << limit),
        _ => String::new(),
    };
    let stakes = match situation.format() {
        Format::Money { jacoby, beavers } => {
            format!(
                "Money game{}{}",
                if jacoby { ", Jacoby rule" } else { "" },
                if beavers { ", beavers" } else { "" }
            )
        }
        Format::Match(score) => {
            let ([ours, theirs], length) = (score.points(), score.length());
            let stage = match (score.is_crawford(), score.is_post_crawford() && length > 1) {
                (true, _) => ", Crawford game",
                (_, true) => ", post-Crawford",
                _ => "",
            };
            format!("{ours}-{theirs} in a match to {length}{stage}")
        }
    };
    stakes + &limit
}
