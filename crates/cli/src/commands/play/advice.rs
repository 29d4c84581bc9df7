//! The engine as the user's adviser: hints, and warnings before a blunder.

use barpoint_analysis::answer::{cube_action, top_plays};
use barpoint_analysis::explain::{explain_cube, explain_play};
use barpoint_analysis::grade::BLUNDER;
use barpoint_engine::{Reply, Search};
use barpoint_rules::{Play, Stage};

use super::game::Game;
use crate::commands::explain::in_words;
use crate::sheet::{Findings, cube_table};

const HINTED_PLAYS: usize = 5;

/// What the user can do in a game.
pub enum Choice {
    Roll,
    Double,
    Reply(Reply),
    Play(Play),
}

pub fn hint(search: &Search, game: &Game) -> String {
    match game.stage {
        Stage::Rolled(dice) => {
            Findings::Plays { plays: top_plays(search, &game.situation, dice, HINTED_PLAYS) }.to_string()
        }
        _ => {
            search.judge(&game.situation).cube.map(|cube| cube_table(&cube_action(&cube))).unwrap_or_default()
        }
    }
}

pub fn why(search: &Search, game: &Game) -> String {
    in_words(&match game.stage {
        Stage::Rolled(dice) => explain_play(search, &game.situation, dice, &[]),
        _ => explain_cube(search, &game.situation),
    })
}

/// The equity that `choice` loses, if it is a blunder.
pub fn blunder(search: &Search, game: &Game, choice: &Choice) -> Option<f32> {
    let cube = || search.judge(&game.situation).cube;
    let loss = match choice {
        Choice::Play(play) => {
            let ranked = search.compare(&game.situation, play.dice(), play.result());
            ranked[0].equity - ranked.iter().find(|candidate| candidate.result == *play.result())?.equity
        }
        Choice::Reply(reply) => cube()?.reply_loss(*reply),
        Choice::Double => cube()?.loss(true),
        Choice::Roll => cube()?.loss(false),
    };
    (f64::from(loss) >= BLUNDER).then_some(loss)
}
