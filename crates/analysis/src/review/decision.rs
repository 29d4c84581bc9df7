//! Grading one step of a game. Which decisions count follows XG, as far as its rules are known.

use barpoint_engine::{CubeDecision, Reply, Search, Verdict};
use barpoint_rules::{Play, Seat, Situation, Snapshot, Stage};

use super::ERROR;
use crate::answer::notation;
use crate::explain::{Reason, cube_reasons, play_reasons};
use crate::matches::{Deed, Played, Step};

/// Alternatives closer than this leave nothing to decide.
const SAME: f32 = 0.001;
/// Not doubling is obvious when it is this much better.
const OBVIOUS: f32 = 0.2;
/// So is it when both equities are below this.
const HOPELESS: f32 = -0.9;
/// A double that loses this much without looking ahead is not searched.
const FAR_FROM_DOUBLE: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Play,
    NoDouble,
    Double,
    Take,
    Pass,
}

pub(super) struct Decision {
    pub seat: Seat,
    /// What he did.
    pub kind: Kind,
    pub counts: bool,
    pub loss: f64,
    /// Only for an error.
    pub account: Option<Account>,
}

pub(super) struct Account {
    pub xgid: String,
    pub played: String,
    pub best: String,
    pub reasons: Vec<Reason>,
}

/// All that one step contributes to a report.
#[derive(Default)]
pub(super) struct Graded {
    pub decisions: Vec<Decision>,
    /// The roll's luck in points, or in a match on the scale from -1 to 1.
    pub luck: f64,
    /// The mover's chance of winning the match, or for money the game, after his play.
    pub chance: Option<f32>,
}

pub(super) fn grade(search: &Search, step: &Step) -> Graded {
    let (situation, mut graded) = (&step.situation, Graded::default());
    match &step.deed {
        Deed::Double(reply) => graded.decisions = double(search, step, *reply),
        Deed::Roll { dice, opening, played } => {
            let values = match opening {
                true => search.engine.opening_values(situation, false),
                false => search.engine.roll_values(situation, false),
            };
            graded.luck = values.absolute_luck(*dice);
            if !opening {
                graded.decisions.extend(no_double(search, step));
            }
            if let Played::Legal(play) = played {
                let (decision, chance) = checker_play(search, step, play);
                graded.decisions.push(decision);
                graded.chance = Some(chance);
            }
        }
    }
    graded
}

fn checker_play(search: &Search, step: &Step, play: &Play) -> (Decision, f32) {
    let (situation, dice) = (&step.situation, play.dice());
    let ranked = search.compare(situation, dice, play.result());
    let (best, played) = (
        &ranked[0],
        ranked.iter().find(|candidate| candidate.result == *play.result()).unwrap_or(&ranked[0]),
    );
    let loss = f64::from(best.equity - played.equity);
    let decision = Decision {
        seat: step.seat,
        kind: Kind::Play,
        counts: ranked.iter().any(|candidate| (best.equity - candidate.equity).abs() >= SAME),
        loss,
        account: (loss >= ERROR).then(|| Account {
            xgid: Snapshot::new(*situation, Stage::Rolled(dice)).xgid(),
            played: play.to_string(),
            best: notation(situation.position(), dice, &best.result),
            reasons: play_reasons(search, situation, dice, [best, played]),
        }),
    };
    let (unit, zero) = search.engine.scale(situation);
    let in_match = ((1.0 + zero + unit * f64::from(played.equity)) / 2.0) as f32;
    (
        decision,
        if situation.format().score().is_some() { in_match } else { played.probabilities.win() }
            .clamp(0.0, 1.0),
    )
}

/// A cube decision with the words for what was done and for what was right.
fn cube_decision(
    search: &Search,
    step: &Step,
    verdict: &Verdict,
    kind: Kind,
    counts: bool,
    loss: f32,
    words: [String; 2],
) -> Decision {
    let (is_reply, loss, [played, best]) = (matches!(kind, Kind::Take | Kind::Pass), f64::from(loss), words);
    let account = (loss >= ERROR).then(|| {
        let mut reasons = cube_reasons(search, &step.situation, verdict);
        reasons.sort_by_key(|reason| is_reply != matches!(reason.term, "take_point" | "gammons" | "beaver"));
        let stage = if is_reply { Stage::Doubled } else { Stage::ToRoll };
        Account { xgid: Snapshot::new(step.situation, stage).xgid(), played, best, reasons }
    });
    Decision { seat: if is_reply { step.seat.other() } else { step.seat }, kind, counts, loss, account }
}

/// Errors are measured against a plain take, as other programs measure them, so that a rating does
/// not depend on whether the file mentions beavers.
fn judge(search: &Search, situation: &Situation) -> Option<(Verdict, CubeDecision)> {
    let verdict = situation.may_double().then(|| search.judge(situation))?;
    Some((verdict, CubeDecision { beavers: false, ..verdict.cube? }))
}

fn no_double(search: &Search, step: &Step) -> Option<Decision> {
    let (_, glance) = judge(&Search { ply: 0, ..*search }, &step.situation)?;
    if glance.no_double - glance.doubled() > FAR_FROM_DOUBLE {
        return None;
    }
    let (verdict, cube) = judge(search, &step.situation)?;
    let gain = cube.doubled() - cube.no_double;
    let is_obvious =
        gain.abs() < SAME || gain < -OBVIOUS || gain < 0.0 && cube.no_double.max(cube.double_take) < HOPELESS;
    Some(cube_decision(
        search,
        step,
        &verdict,
        Kind::NoDouble,
        !is_obvious,
        cube.loss(false),
        ["no double".into(), cube.to_string()],
    ))
}

fn double(search: &Search, step: &Step, reply: Option<Reply>) -> Vec<Decision> {
    let Some((verdict, cube)) = judge(search, &step.situation) else { return Vec::new() };
    let words = ["double".into(), cube.to_string()];
    let doubling = cube_decision(search, step, &verdict, Kind::Double, true, cube.loss(true), words);
    let replying = reply.map(|reply| {
        let kind = if reply == Reply::Pass { Kind::Pass } else { Kind::Take };
        let counts = (cube.double_take - CubeDecision::DOUBLE_PASS).abs() >= SAME;
        let words = [reply, cube.reply()].map(|reply| reply.to_string());
        cube_decision(search, step, &verdict, kind, counts, cube.reply_loss(reply), words)
    });
    [doubling].into_iter().chain(replying).collect()
}
