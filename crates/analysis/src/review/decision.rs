//! Grading one step of a game. Which decisions count follows XG, as far as its rules are known.

use barpoint_engine::{Candidate, CubeDecision, Reply, Search, Verdict};
use barpoint_rules::{CubeOwner, Format, Play, Seat, Situation, Snapshot, Stage};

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
    /// A take where a beaver was right.
    NoBeaver,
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
    /// What the game is then worth to him, on the scale of the luck.
    pub worth: f64,
}

/// Grades a step. If the Jacoby rule is unknown, each decision is judged by the kinder reading.
pub(super) fn grade(search: &Search, step: &Step, jacoby_is_unknown: bool) -> Graded {
    let (mut graded, old) = (grade_as_recorded(search, step), step.situation);
    let may_differ = jacoby_is_unknown && old.cube().owner() == CubeOwner::Centre;
    let format = Format::Money { jacoby: true, beavers: old.format().beavers() };
    if may_differ
        && graded.decisions.iter().any(|decision| decision.loss > 0.0)
        && let Ok(situation) = Situation::new(*old.position(), old.cube(), format)
    {
        let mut others = grade_as_recorded(search, &Step { situation, ..step.clone() }).decisions;
        let kinder = |decision: Decision| {
            let is_same = |other: &Decision| {
                other.seat == decision.seat && (other.kind == Kind::Play) == (decision.kind == Kind::Play)
            };
            let other = others.remove(others.iter().position(is_same)?);
            Some(if other.loss < decision.loss { other } else { decision })
        };
        graded.decisions = graded.decisions.into_iter().filter_map(kinder).collect();
    }
    graded
}

fn grade_as_recorded(search: &Search, step: &Step) -> Graded {
    let (situation, mut graded) = (&step.situation, Graded::default());
    let (unit, zero) = search.engine.scale(situation);
    let absolute = |equity: f32| zero + unit * f64::from(equity);
    match &step.deed {
        Deed::Double(reply) => {
            let verdict = search.judge(situation);
            let after = |cube: CubeDecision| reply.map_or(cube.doubled(), |reply| cube.after(reply));
            graded.worth = absolute(verdict.cube.map_or(verdict.equity, after));
            graded.decisions = double(search, step, &verdict, *reply);
        }
        Deed::Roll { dice, opening, played } => {
            let values = match opening {
                true => search.engine.opening_values(situation, false),
                false => search.engine.roll_values(situation, false),
            };
            (graded.luck, graded.worth) = (values.absolute_luck(*dice), absolute(values.equity(*dice)));
            if !opening {
                graded.decisions.extend(no_double(search, step));
            }
            if let Played::Legal(play) = played {
                let (decision, played) = checker_play(search, step, play);
                graded.decisions.push(decision);
                graded.worth = absolute(played.equity);
                let chance = match situation.format() {
                    Format::Match(_) => ((1.0 + graded.worth) / 2.0) as f32,
                    Format::Money { .. } => played.probabilities.win(),
                };
                graded.chance = Some(chance.clamp(0.0, 1.0));
            }
        }
    }
    graded
}

fn checker_play(search: &Search, step: &Step, play: &Play) -> (Decision, Candidate) {
    let (situation, dice) = (&step.situation, play.dice());
    let ends = |ranked: &[Candidate]| {
        let played = ranked.iter().find(|candidate| candidate.result == *play.result());
        [ranked[0], *played.unwrap_or(&ranked[0])]
    };
    let loss = |[best, played]: [Candidate; 2]| f64::from(best.equity - played.equity);
    let mut ranked = search.compare(situation, dice, play.result());
    // An error names the best play, which must be the one that a listing of the position gives.
    if loss(ends(&ranked)) >= ERROR {
        ranked = search.rank(situation, dice, 1, &[*play.result()]);
    }
    let ([best, played], loss) = (ends(&ranked), loss(ends(&ranked)));
    let decision = Decision {
        seat: step.seat,
        kind: Kind::Play,
        counts: ranked.iter().any(|candidate| (best.equity - candidate.equity).abs() >= SAME),
        loss,
        account: (loss >= ERROR).then(|| Account {
            xgid: step.snapshot().xgid(),
            played: play.to_string(),
            best: notation(situation.position(), dice, &best.result),
            reasons: play_reasons(search, situation, dice, [&best, &played]),
        }),
    };
    (decision, played)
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
    let (is_reply, loss, [played, best]) =
        (matches!(kind, Kind::Take | Kind::NoBeaver | Kind::Pass), f64::from(loss), words);
    let account = (loss >= ERROR).then(|| {
        let mut reasons = cube_reasons(search, &step.situation, verdict);
        reasons.sort_by_key(|reason| is_reply != matches!(reason.term, "take_point" | "gammons" | "beaver"));
        let stage = if is_reply { Stage::Doubled } else { Stage::ToRoll };
        Account { xgid: Snapshot::new(step.situation, stage).xgid(), played, best, reasons }
    });
    Decision { seat: if is_reply { step.seat.other() } else { step.seat }, kind, counts, loss, account }
}

/// Wrong doubles and passes are measured against a plain take, so that allowing beavers does not
/// double them.
fn without_beavers(cube: CubeDecision) -> CubeDecision {
    CubeDecision { beavers: false, ..cube }
}

fn judge(search: &Search, situation: &Situation) -> Option<(Verdict, CubeDecision)> {
    let verdict = situation.may_double().then(|| search.judge(situation))?;
    Some((verdict, without_beavers(verdict.cube?)))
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

fn double(search: &Search, step: &Step, verdict: &Verdict, reply: Option<Reply>) -> Vec<Decision> {
    let Some(by_the_rules) = verdict.cube else { return Vec::new() };
    let plain = without_beavers(by_the_rules);
    let words = ["double".into(), plain.to_string()];
    let doubling = cube_decision(search, step, verdict, Kind::Double, true, plain.loss(true), words);
    let replying = reply.map(|reply| {
        let (kind, cube) = match (reply, by_the_rules.reply()) {
            (Reply::Pass, _) => (Kind::Pass, plain),
            (Reply::Take, Reply::Beaver) => (Kind::NoBeaver, by_the_rules),
            _ => (Kind::Take, by_the_rules),
        };
        let counts = (cube.double_take - CubeDecision::DOUBLE_PASS).abs() >= SAME;
        let words = [reply, by_the_rules.reply()].map(|reply| reply.to_string());
        cube_decision(search, step, verdict, kind, counts, cube.reply_loss(reply), words)
    });
    [doubling].into_iter().chain(replying).collect()
}
