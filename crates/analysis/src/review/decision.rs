//! Grading one turn of a game. Which decisions count follows XG, as far as its rules are known.

use barpoint_engine::{Candidate, CubeDecision, Level, Search, Verdict};
use barpoint_rules::{
    CubeOwner, Format, GameRecord, MatchRecord, Play, Played, Reply, Seat, Situation, Snapshot, Stage, Turn,
    TurnKind,
};
use serde::{Deserialize, Serialize};

use super::{Decision, DecisionKind, ERROR, Reviewer, XgVerdict};
use crate::answer::{cube_action, notation, ranked_play};
use crate::coach::{DecisionType, Habit};
use crate::explain::{Reason, Worths, compare, cube_reasons};

/// Alternatives closer than this leave nothing to decide.
const SAME: f32 = 0.001;
/// Not doubling is obvious when it is this much better.
const OBVIOUS: f32 = 0.2;
/// So is it when both equities are below this.
const HOPELESS: f32 = -0.9;
/// A double that loses this much without looking ahead is not searched.
const FAR_FROM_DOUBLE: f32 = 0.4;
/// The plays that a decision keeps, besides the one that was made.
const KEPT_PLAYS: usize = 5;

/// What a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Choice {
    Play,
    NoDouble,
    Double,
    Take,
    /// A take where a beaver was right.
    NoBeaver,
    Pass,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GradedDecision {
    pub choice: Choice,
    pub decision: Decision,
    /// Only for an error.
    pub reasons: Option<Vec<Reason>>,
    pub habit: Option<Habit>,
}

/// All that one turn contributes to a report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GradedTurn {
    pub(super) decisions: Vec<GradedDecision>,
    /// The roll's luck in points, or in a match on the scale from -1 to 1.
    pub(super) luck: f64,
    /// The mover's chance of winning the match, or for money the game, after his play.
    pub(super) chance: Option<f32>,
    /// What the game is then worth to him, on the scale of the luck.
    pub(super) worth: f64,
}

/// Grades a turn that comes after so many `rolls` of its game. If the Jacoby rule is unknown, each
/// decision is judged by the kinder reading.
pub(super) fn grade(
    reviewer: &Reviewer,
    record: &MatchRecord,
    game: &GameRecord,
    turn: &Turn,
    rolls: usize,
) -> GradedTurn {
    let may_double =
        !record.rules.holland_forbids(&turn.situation, rolls as u32) && !game.gives_dice_of(turn);
    let (search, second_look) = (&reviewer.search, reviewer.second_look);
    let (grader, old) = (Grader { search, second_look, turn, roll: rolls + 1, may_double }, turn.situation);
    let mut graded = grader.grade();
    let may_differ = record.jacoby_is_unknown && old.cube().owner() == CubeOwner::Centre;
    let format = Format::Money { jacoby: true, beavers: old.format().beavers() };
    if may_differ
        && graded.decisions.iter().any(|graded| graded.decision.loss > 0.0)
        && let Ok(situation) = Situation::new(*old.position(), old.cube(), format)
    {
        let with_jacoby = Grader { turn: &Turn { situation, ..turn.clone() }, ..grader }.grade();
        for (ours, other) in graded.decisions.iter_mut().zip(with_jacoby.decisions) {
            if other.decision.loss < ours.decision.loss {
                *ours = other;
            }
        }
    }
    graded
}

#[derive(Clone, Copy)]
struct Grader<'a> {
    search: &'a Search<'a>,
    second_look: Option<Level>,
    turn: &'a Turn,
    roll: usize,
    /// Whether all that the situation does not show allows a double.
    may_double: bool,
}

/// Wrong doubles and passes are measured against a plain take, so that allowing beavers does not
/// double them.
pub(crate) fn without_beavers(cube: CubeDecision) -> CubeDecision {
    CubeDecision { beavers: false, ..cube }
}

impl Grader<'_> {
    fn grade(&self) -> GradedTurn {
        let (search, situation, mut graded) = (self.search, &self.turn.situation, GradedTurn::default());
        let (unit, zero) = search.engine.scale(situation);
        let absolute = |equity: f32| zero + unit * f64::from(equity);
        match &self.turn.kind {
            TurnKind::Double(replies) => {
                let reply = replies.first().copied();
                let (verdict, decisions) = self.cube_decisions(|verdict| self.double(verdict, reply));
                let after = |cube: CubeDecision| reply.map_or(cube.doubled(), |reply| cube.after(reply));
                graded.worth = absolute(verdict.cube.map_or(verdict.equity, after));
                graded.decisions = decisions;
            }
            TurnKind::Roll { dice, opening, played } => {
                let values = search.engine.values_of_turn(situation, *opening);
                (graded.luck, graded.worth) = (values.absolute_luck(*dice), absolute(values.equity(*dice)));
                if !opening && self.may_double && situation.may_double() {
                    graded.decisions.extend(self.no_double());
                }
                if let Played::Legal(play) = played {
                    let is_match = situation.format().score().is_some();
                    let (mut made, played) = self.play(play);
                    made.decision.luck = Some(if is_match { graded.luck / 2.0 } else { graded.luck });
                    made.decision.normalised_luck = Some(graded.luck / unit);
                    graded.decisions.push(made);
                    graded.worth = absolute(played.equity);
                    let chance = if is_match {
                        ((1.0 + graded.worth) / 2.0) as f32
                    } else {
                        played.probabilities.win()
                    };
                    graded.chance = Some(chance.clamp(0.0, 1.0));
                }
            }
        }
        graded
    }

    fn decision(
        &self,
        seat: Seat,
        kind: DecisionKind,
        stage: Stage,
        [played, best]: [String; 2],
    ) -> Decision {
        let (situation, opinions) = (&self.turn.situation, &self.turn.opinions);
        let (r#type, opinion) = match kind {
            DecisionKind::Play => (DecisionType::of_play(situation.position()), &opinions.play),
            DecisionKind::Reply => (DecisionType::Take, &opinions.reply),
            _ if situation.cube().owner() == CubeOwner::Centre => (DecisionType::Double, &opinions.double),
            _ => (DecisionType::Redouble, &opinions.double),
        };
        Decision {
            r#type,
            xg: opinion.as_ref().map(|opinion| XgVerdict { best: opinion.best.clone(), loss: opinion.loss }),
            roll: self.roll,
            player: seat.index(),
            kind,
            xgid: Snapshot::new(self.turn.situation, stage).xgid(),
            played,
            best,
            loss: 0.0,
            counts: false,
            level: None,
            luck: None,
            normalised_luck: None,
            plays: Vec::new(),
            cube: None,
        }
    }

    fn play(&self, play: &Play) -> (GradedDecision, Candidate) {
        let (search, situation, dice) = (self.search, &self.turn.situation, play.dice());
        let is_played = |candidate: &Candidate| candidate.result == *play.result();
        let ends =
            |ranked: &[Candidate]| [ranked[0], ranked.iter().copied().find(is_played).unwrap_or(ranked[0])];
        let loss = |[best, played]: [Candidate; 2]| f64::from(best.equity - played.equity);
        let mut ranked = search.compare(situation, dice, play.result());
        let is_error = loss(ends(&ranked)) >= ERROR;
        // An error names the best play, which must be the one that a listing of the position gives.
        if is_error {
            let careful = Search { level: self.second_look.unwrap_or(search.level), ..*search };
            ranked = careful.rank(situation, dice, 1, &[*play.result()]);
        }
        let ([best, played], loss) = (ends(&ranked), loss(ends(&ranked)));
        let kept = ranked
            .iter()
            .enumerate()
            .filter(|(place, candidate)| *place < KEPT_PLAYS || is_played(candidate));
        let words = [play.to_string(), notation(situation.position(), dice, &best.result)];
        let decision = Decision {
            loss,
            level: self.second_look.filter(|_| is_error),
            counts: ranked.iter().any(|candidate| (best.equity - candidate.equity).abs() >= SAME),
            plays: kept
                .filter_map(|(_, candidate)| ranked_play(situation.position(), dice, candidate))
                .collect(),
            ..self.decision(self.turn.seat, DecisionKind::Play, Stage::Rolled(dice), words)
        };
        let reasons = (loss >= ERROR).then(|| {
            compare(search, situation, dice, [&best, &played], &Worths::measure(search, situation, dice))
                .reasons
        });
        let habit =
            reasons.as_ref().and_then(|_| Habit::of_play(situation.position(), &best.result, &played.result));
        (GradedDecision { choice: Choice::Play, decision, reasons, habit }, played)
    }

    /// A cube decision with the words for what was done and for what was right.
    fn cube(
        &self,
        verdict: &Verdict,
        choice: Choice,
        counts: bool,
        loss: f32,
        words: [String; 2],
    ) -> GradedDecision {
        let (is_reply, loss) =
            (matches!(choice, Choice::Take | Choice::NoBeaver | Choice::Pass), f64::from(loss));
        let stage = if is_reply { Stage::Doubled } else { Stage::ToRoll };
        let reasons =
            (loss >= ERROR).then(|| cube_reasons(self.search, &self.turn.situation, verdict, stage));
        let habit = reasons.as_ref().and(match choice {
            Choice::NoDouble => Some(Habit::Timid),
            Choice::Double => Some(Habit::Hasty),
            Choice::Take => Some(Habit::Takes),
            Choice::Pass => Some(Habit::Passes),
            Choice::Play | Choice::NoBeaver => None,
        });
        let plain = match is_reply {
            true => self.decision(self.turn.seat.other(), DecisionKind::Reply, stage, words),
            false => self.decision(self.turn.seat, DecisionKind::Double, stage, words),
        };
        let decision = Decision { loss, counts, cube: verdict.cube.as_ref().map(cube_action), ..plain };
        GradedDecision { choice, decision, reasons, habit }
    }

    /// The verdict on the cube and what `grade` makes of it, after any second look.
    fn cube_decisions(
        &self,
        grade: impl Fn(&Verdict) -> Vec<GradedDecision>,
    ) -> (Verdict, Vec<GradedDecision>) {
        let look = |level| {
            let verdict = Search { level, ..*self.search }.judge(&self.turn.situation);
            (verdict, grade(&verdict))
        };
        let (verdict, decisions) = look(self.search.level);
        let has_error = decisions.iter().any(|graded| graded.decision.loss >= ERROR);
        let Some(level) = self.second_look.filter(|_| has_error) else { return (verdict, decisions) };
        let (verdict, mut decisions) = look(level);
        decisions.iter_mut().for_each(|graded| graded.decision.level = Some(level));
        (verdict, decisions)
    }

    fn no_double(&self) -> Vec<GradedDecision> {
        let quick = self.search.at_ply(0).judge(&self.turn.situation);
        let grade = |verdict: &Verdict| Vec::from_iter(self.rolling(verdict));
        let is_far = quick.cube.is_none_or(|cube| without_beavers(cube).loss(true) > FAR_FROM_DOUBLE);
        if is_far { grade(&quick) } else { self.cube_decisions(grade).1 }
    }

    fn rolling(&self, verdict: &Verdict) -> Option<GradedDecision> {
        let cube = without_beavers(verdict.cube?);
        let gain = cube.doubled() - cube.no_double;
        let is_obvious = gain.abs() < SAME
            || gain < -OBVIOUS
            || gain < 0.0 && cube.no_double.max(cube.double_take) < HOPELESS;
        let words = ["no double".into(), cube.to_string()];
        Some(self.cube(verdict, Choice::NoDouble, !is_obvious, cube.loss(false), words))
    }

    fn double(&self, verdict: &Verdict, reply: Option<Reply>) -> Vec<GradedDecision> {
        let Some(by_the_rules) = verdict.cube else { return Vec::new() };
        let plain = without_beavers(by_the_rules);
        let doubling = self.cube(
            verdict,
            Choice::Double,
            true,
            plain.loss(true),
            ["double".into(), by_the_rules.to_string()],
        );
        let replying = reply.map(|reply| {
            let (choice, cube) = match (reply, by_the_rules.reply()) {
                (Reply::Pass, _) => (Choice::Pass, plain),
                (Reply::Take, Reply::Beaver) => (Choice::NoBeaver, by_the_rules),
                _ => (Choice::Take, by_the_rules),
            };
            let counts = (cube.double_take - CubeDecision::DOUBLE_PASS).abs() >= SAME;
            let words = [reply, by_the_rules.reply()].map(|reply| reply.to_string());
            self.cube(verdict, choice, counts, cube.reply_loss(reply), words)
        });
        [doubling].into_iter().chain(replying).collect()
    }
}
