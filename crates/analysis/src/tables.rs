//! The tables that players make by hand: a position at every score, and its 36 rolls.

use barpoint_engine::{Candidate, Level, Search};
use barpoint_rules::{CubeOwner, Dice, Format, Position, Score, Situation, Snapshot, Stage};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, answer, notation};

/// The longest match of which a table is made.
pub const LONGEST_TABLE: u32 = 25;

/// One position at every score, and at each place of the cube.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScoreTable {
    /// The position as it was given.
    pub xgid: String,
    /// The length of the match.
    pub match_length: u32,
    /// Every score, row by row of the mover's. A turned cube rules out the Crawford game.
    pub cells: Vec<ScoreCell>,
    /// At its own score or for money: the cube centred, the mover's and the opponent's.
    pub cubes: Vec<CubeCell>,
}

/// A position at one score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScoreCell {
    /// The points that the mover and the opponent need.
    pub away: [u32; 2],
    /// Whether it is the Crawford game.
    pub crawford: bool,
    /// What is right there.
    #[serde(flatten)]
    pub answer: Answer,
}

/// A position with the cube in one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CubeCell {
    /// Who owns the cube.
    pub owner: CubeOwner,
    /// What is right there.
    #[serde(flatten)]
    pub answer: Answer,
}

/// What each roll would do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RollTable {
    /// The position before the roll, with its roller at the bottom.
    pub xgid: String,
    /// The level at which each roll is played.
    pub level: Level,
    /// The opponent's play that led there, if the position was given with dice.
    pub after: Option<String>,
    /// The roller's equity over all 36 throws, if he does not double first.
    pub average: f32,
    /// The 21 rolls, best first.
    pub rolls: Vec<Roll>,
}

/// One roll with its best play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Roll {
    /// Such as `31`.
    pub dice: String,
    /// Empty if no checker can move.
    pub play: String,
    /// The roller's equity after it.
    pub equity: f32,
}

/// The situation with the cube centred, the mover's and the opponent's, as far as it allows.
pub(crate) fn cube_positions(situation: &Situation) -> impl Iterator<Item = Situation> {
    let (cube, turned) = (situation.cube(), situation.cube().value().max(2));
    let places = [(1, CubeOwner::Centre), (turned, CubeOwner::Mover), (turned, CubeOwner::Opponent)];
    places.into_iter().filter_map(move |(value, owner)| {
        let cube = if owner == cube.owner() {
            cube
        } else {
            cube.turned_to(value.into(), owner).ok().filter(|_| cube.limit() > 0)?
        };
        Situation::new(*situation.position(), cube, situation.format()).ok()
    })
}

/// The table for a match of `length` points, with the `top` plays in each cell.
pub fn scores(search: &Search, snapshot: &Snapshot, length: u32, top: usize) -> ScoreTable {
    let (situation, one) = (snapshot.to_judge(), search.sequential());
    let stage = snapshot.dice().map_or(Stage::ToRoll, Stage::Rolled);
    let judge = |situation| answer(&one, &Snapshot::new(situation, stage), top, &[]);
    let aways = (1..=length).flat_map(|ours| {
        (1..=length).flat_map(move |theirs| [([ours, theirs], true), ([ours, theirs], false)])
    });
    let cell = |(away, crawford)| {
        let format = Format::Match(Score::at_away(length, away, crawford).ok()?);
        let situation = Situation::new(*situation.position(), situation.cube(), format).ok()?;
        Some(ScoreCell { away, crawford, answer: judge(situation) })
    };
    ScoreTable {
        xgid: snapshot.xgid(),
        match_length: length,
        cells: Vec::from_iter(aways).into_par_iter().filter_map(cell).collect(),
        cubes: cube_positions(&situation)
            .map(|other| CubeCell { owner: other.cube().owner(), answer: judge(other) })
            .collect(),
    }
}

/// The mover's rolls or, with dice, the opponent's after the play that leaves `result` or else the best.
/// `None` if that play ends the game.
pub fn rolls(search: &Search, snapshot: &Snapshot, result: Option<Position>) -> Option<RollTable> {
    let given = snapshot.to_judge();
    let played = snapshot
        .dice()
        .map(|dice| (dice, result.unwrap_or_else(|| search.rank(&given, dice, 1, &[])[0].result)));
    let situation = Some(played.map_or(given, |(_, result)| given.after_play(&result)))
        .filter(|now| !now.position().is_over())?;
    let best = |dice: Dice| (dice, search.sequential().rank(&situation, dice, 1, &[])[0]);
    let mut plays: Vec<_> = Dice::ALL.into_par_iter().map(best).collect();
    plays.sort_by(|(_, a), (_, b)| b.equity.total_cmp(&a.equity));
    let roll = |(dice, play): &(Dice, Candidate)| Roll {
        dice: dice.to_string(),
        play: notation(situation.position(), *dice, &play.result),
        equity: play.equity,
    };
    Some(RollTable {
        xgid: Snapshot::new(situation, Stage::ToRoll).xgid(),
        level: search.level,
        after: played.map(|(dice, result)| notation(given.position(), dice, &result)),
        average: plays.iter().map(|(dice, play)| f32::from(dice.ways()) * play.equity).sum::<f32>() / 36.0,
        rolls: plays.iter().map(roll).collect(),
    })
}
