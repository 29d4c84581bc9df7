//! Typical turns, for benchmarks and tests.

use barpoint_rules::{Dice, Format, Situation};

use crate::{Engine, Throws};

/// The first `count` turns of 0-ply money games in which nobody doubles, always with the same dice.
pub fn sample_turns(engine: &Engine, count: usize) -> Vec<(Situation, Dice)> {
    let (start, mut throws) = (Situation::start(Format::MONEY), Throws::new(0, 0));
    let first = (start, throws.roll());
    let next = |(situation, dice): &(Situation, Dice)| {
        let result = engine.search(0).best(situation, *dice).result;
        Some((if result.is_over() { start } else { situation.after_play(&result) }, throws.roll()))
    };
    std::iter::successors(Some(first), next).take(count).collect()
}
