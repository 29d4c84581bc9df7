//! The engine's findings in the form that users get: as JSON, in Rust and in Python.

use barpoint_engine::{self as engine, Candidate, CubeDecision, Level, Search, Verdict};
use barpoint_rules::{Dice, Move, Play, Position, Reply, Situation, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a game would end without the cube. Each figure includes the larger sizes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Probabilities {
    /// The chance of any win.
    pub win: f32,
    /// The chance of winning a gammon or a backgammon.
    pub win_gammon: f32,
    /// The chance of winning a backgammon.
    pub win_backgammon: f32,
    /// The chance of losing a gammon or a backgammon.
    pub lose_gammon: f32,
    /// The chance of losing a backgammon.
    pub lose_backgammon: f32,
}

/// A play, judged for the player who makes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RankedPlay {
    /// The play in standard notation, such as `8/5 6/5`.
    pub play: String,
    /// One step for each die, in an order in which they can be played.
    pub steps: Vec<Move>,
    /// The GNU Backgammon Position ID after it, with the opponent on roll.
    pub position_id: String,
    /// The equity that plays are ranked by.
    pub equity: f32,
    /// The equity without the cube.
    pub cubeless_equity: f32,
    /// The depth that this play was judged at.
    pub ply: u8,
    /// At `deep` and `best`, any short trials that it got on top of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub short_trials: Option<u32>,
    /// How the game would end after it.
    pub probabilities: Probabilities,
    /// In a rollout, the standard error of `equity`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
    /// In a rollout, the chance that the first play is truly no worse than this one. For the first
    /// play: than its closest rival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    /// In a rollout, the 95% interval of its equity less the first play's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference_ci95: Option<[f64; 2]>,
}

/// The right cube action, with the equities of the player on roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CubeAction {
    /// If he rolls without doubling.
    pub no_double: f32,
    /// If he doubles and the opponent plainly takes.
    pub double_take: f32,
    /// If he doubles and the opponent passes: always 1.
    pub double_pass: f32,
    /// Whether he should double.
    pub double: bool,
    /// Whether the opponent should take or beaver, if doubled.
    pub take: bool,
    /// Whether the opponent should beaver, if doubled.
    pub beaver: bool,
    /// Whether he should play on for a gammon rather than cash.
    pub too_good: bool,
    /// All this in words, such as `double, take`.
    pub action: String,
    /// In a rollout, the standard error of `no_double`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
    /// In a rollout, the standard error of `double_take`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_standard_error: Option<f64>,
    /// In a rollout, the chance that the less sure of `double` and `take` is right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    /// In a rollout, the 95% interval of what doubling gains against the right reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub double_ci95: Option<[f64; 2]>,
    /// In a rollout, the 95% interval of `double_take` less `double_pass`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_ci95: Option<[f64; 2]>,
}

/// A position before the roll, judged for the player on roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evaluation {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// The equity without the cube.
    pub cubeless_equity: f32,
    /// The equity with right cube play.
    pub equity: f32,
    /// The cube action, if he may double.
    pub cube: Option<CubeAction>,
    /// At `deep` and `best`, any short trials that it got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub short_trials: Option<u32>,
    /// In a rollout, the standard error of the equity of not doubling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
}

/// A position judged: with dice its plays, and without them its chances and cube action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    /// The position as an XGID.
    pub xgid: String,
    /// The position as a GNU Backgammon ID.
    pub gnubg_id: String,
    /// The level that was asked for.
    pub level: Level,
    /// The rolls that it looks ahead.
    pub ply: u8,
    /// With dice: the plays, best first; none if no checker can move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plays: Option<Vec<RankedPlay>>,
    /// Without dice: the position and its cube action.
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
}

/// Judges a position, and with dice lists the `top` plays and those that leave one of `named`.
pub fn answer(search: &Search, snapshot: &Snapshot, top: usize, named: &[Position]) -> Answer {
    let (situation, dice) = (snapshot.to_judge(), snapshot.dice());
    Answer {
        xgid: snapshot.xgid(),
        gnubg_id: snapshot.gnubg_id(),
        level: search.level,
        ply: search.level.ply(),
        plays: dice.map(|dice| top_plays(search, &situation, dice, top, named)),
        evaluation: dice.is_none().then(|| evaluation(&search.judge(&situation))),
    }
}

/// The five quoted figures.
fn probabilities(chances: &engine::Probabilities) -> Probabilities {
    let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = chances.cumulative();
    Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
}

/// The notation of the play that leaves `result`; empty if no checker moves.
pub fn notation(position: &Position, dice: Dice, result: &Position) -> String {
    Play::leading_to(position, dice, result).map(|play| play.to_string()).unwrap_or_default()
}

/// `None` if the candidate moves no checker.
pub fn ranked_play(position: &Position, dice: Dice, candidate: &Candidate) -> Option<RankedPlay> {
    let play = Play::leading_to(position, dice, &candidate.result).filter(|play| !play.moves().is_empty())?;
    Some(RankedPlay {
        play: play.to_string(),
        steps: play.moves().to_vec(),
        position_id: candidate.result.id(),
        equity: candidate.equity,
        cubeless_equity: candidate.cubeless_equity,
        ply: candidate.ply,
        short_trials: Some(candidate.short_trials).filter(|&trials| trials > 0),
        probabilities: probabilities(&candidate.probabilities),
        standard_error: None,
        confidence: None,
        difference_ci95: None,
    })
}

/// The `top` candidates, or with 0 all of them, and the `named` ones.
pub(crate) fn top_candidates(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    top: usize,
    named: &[Position],
) -> Vec<Candidate> {
    if top == 1 && named.is_empty() {
        return vec![search.best(situation, dice)];
    }
    let ranked = search.rank(situation, dice, top, named).into_iter().enumerate();
    ranked
        .filter(|(place, play)| top == 0 || *place < top || named.contains(&play.result))
        .map(|(_, play)| play)
        .collect()
}

/// The `top` plays, or with 0 all of them, and the `named` ones; none if no checker can move.
pub fn top_plays(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    top: usize,
    named: &[Position],
) -> Vec<RankedPlay> {
    let candidates = top_candidates(search, situation, dice, top, named);
    candidates.iter().filter_map(|candidate| ranked_play(situation.position(), dice, candidate)).collect()
}

/// A cube decision spelt out.
pub fn cube_action(decision: &CubeDecision) -> CubeAction {
    CubeAction {
        no_double: decision.no_double,
        double_take: decision.double_take,
        double_pass: CubeDecision::DOUBLE_PASS,
        double: decision.should_double(),
        take: decision.reply() != Reply::Pass,
        beaver: decision.reply() == Reply::Beaver,
        too_good: decision.is_too_good(),
        action: decision.to_string(),
        standard_error: None,
        take_standard_error: None,
        confidence: None,
        double_ci95: None,
        take_ci95: None,
    }
}

/// A verdict spelt out.
pub fn evaluation(verdict: &Verdict) -> Evaluation {
    Evaluation {
        probabilities: probabilities(&verdict.probabilities),
        cubeless_equity: verdict.cubeless_equity,
        equity: verdict.equity,
        cube: verdict.cube.as_ref().map(cube_action),
        short_trials: Some(verdict.short_trials).filter(|&trials| trials > 0),
        standard_error: None,
    }
}
