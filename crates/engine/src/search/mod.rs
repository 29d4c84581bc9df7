//! Cubeful expectimax, for plays and for the cube.

mod contenders;
mod effort;
mod filter;
mod line;
mod preview;
mod tree;

use barpoint_net::Probabilities;
use barpoint_rules::{CubeOwner, Dice, Position, Situation};
use barpoint_trials::Monitor;
use rayon::prelude::*;

use crate::stakes::Turn;
use crate::{CubeDecision, Engine, Level};
use effort::Effort;
use line::Line;
use tree::Tree;

pub(crate) use tree::{REPLIES, best_of};

const FEWEST_LEADING: usize = 5;

/// How to look at a decision. Make one with [`Engine::search`] and change what differs.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The engine that evaluates.
    pub engine: &'a Engine,
    /// How hard to think.
    pub level: Level,
    /// Play as if the cube could never be turned.
    pub cubeless: bool,
    /// Give every play and every reply the full treatment, to measure what shortlisting costs.
    pub exhaustive: bool,
    /// Use all threads. A caller with many decisions does better to run those side by side.
    pub parallel: bool,
    /// Can cut the search short, which leaves its result meaningless.
    pub monitor: &'a dyn Monitor,
}

/// A play, judged for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The position after the play, with the opponent on roll.
    pub result: Position,
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// The equity that plays are ranked by.
    pub equity: f32,
    /// The equity without the cube.
    pub cubeless_equity: f32,
    /// The depth that this play was judged at.
    pub ply: u8,
    /// The short trials that it got on top of that.
    pub short_trials: u32,
}

/// A position before the roll, judged for the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// The equity without the cube.
    pub cubeless_equity: f32,
    /// The equity with right cube play.
    pub equity: f32,
    /// The cube action, if he may double.
    pub cube: Option<CubeDecision>,
    /// The short trials that it got.
    pub short_trials: u32,
}

impl Engine {
    /// A cubeful search on all threads.
    pub fn search(&self, level: impl Into<Level>) -> Search<'_> {
        Search {
            engine: self,
            level: level.into(),
            cubeless: false,
            exhaustive: false,
            parallel: true,
            monitor: &(),
        }
    }
}

impl Search<'_> {
    /// The same search with so many plies.
    #[must_use]
    pub fn at_ply(self, ply: u8) -> Self {
        Self { level: Level::Ply(ply), ..self }
    }

    /// The same search on the calling thread alone.
    #[must_use]
    pub fn sequential(self) -> Self {
        Self { parallel: false, ..self }
    }

    /// Works through large jobs, side by side if it may.
    fn map<T: Sync, U: Send>(&self, jobs: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
        match self.parallel {
            true => jobs.par_iter().with_max_len(1).map(work).collect(),
            false => jobs.iter().map(work).collect(),
        }
    }

    /// Judges a situation before the roll.
    pub fn judge(&self, situation: &Situation) -> Verdict {
        let tree = Tree::for_cube(self, situation);
        let position = situation.position();
        let evaluation = self.engine.evaluate(position, &tree.stakes);
        let (value, short_trials) = match Effort::of(self.level) {
            Some(effort) => {
                let mut line = Line::new(&tree, Turn::Ours, position, &evaluation);
                (effort.settle_cube(&tree, &mut line), line.short_trials())
            }
            None => (tree.value(Turn::Ours, position, &evaluation, self.level.ply()), 0),
        };
        // A misjudged position counts twice once the cube is doubled.
        let error = self.level.error(position);
        let cube = tree.stakes.cube_decision(Turn::Ours, &value).map(|cube| CubeDecision {
            no_double: cube.no_double + error,
            double_take: cube.double_take + 2.0 * error,
            ..cube
        });
        Verdict {
            probabilities: value.probabilities,
            cubeless_equity: tree.stakes.cubeless(Turn::Ours, &value.probabilities),
            equity: cube.map_or(value.equity(), |cube| cube.equity()),
            cube,
            short_trials,
        }
    }

    /// Judges a double that the rules allow, even the pointless turn of a dead cube.
    pub fn judge_double(&self, situation: &Situation) -> CubeDecision {
        let verdict = self.judge(situation);
        verdict.cube.unwrap_or_else(|| {
            let taken = situation.after_take();
            let [before, after] = [situation, &taken].map(|situation| self.engine.stakes(situation, false));
            CubeDecision {
                no_double: verdict.equity,
                double_take: before.normalised(after.absolute(self.judge(&taken).equity)).min(verdict.equity),
                is_redouble: situation.cube().owner() != CubeOwner::Centre,
                beavers: false,
                is_free: false,
            }
        })
    }

    /// Every legal play, best first. The `leading` plays, which are at least five so that all
    /// listings agree on the order, and those that leave one of `required` get the full depth.
    /// When no checker can move, the one candidate moves none.
    pub fn rank(
        &self,
        situation: &Situation,
        dice: Dice,
        leading: usize,
        required: &[Position],
    ) -> Vec<Candidate> {
        filter::rank(
            &Tree::for_plays(self, situation),
            situation.position(),
            dice,
            Some(leading.max(FEWEST_LEADING)),
            required,
        )
    }

    /// Every legal play, best first, with the play that leaves `played` judged as deeply as the
    /// best. It stops early if that play is a clear winner.
    pub fn compare(&self, situation: &Situation, dice: Dice, played: &Position) -> Vec<Candidate> {
        filter::rank(&Tree::for_plays(self, situation), situation.position(), dice, None, &[*played])
    }

    /// The best play. At 0-ply it spares hopeless plays the main net; deeper, it stops early on a clear winner.
    pub fn best(&self, situation: &Situation, dice: Dice) -> Candidate {
        filter::rank(&Tree::for_plays(self, situation), situation.position(), dice, None, &[])[0]
    }
}
