//! The actors: weights and a seed in, samples out.

mod starts;
mod structures;
mod targets;

use std::sync::Arc;

use barpoint_engine::{Evaluator, Monitor, Outcome, Shortlist};
use barpoint_net::Network;
use barpoint_rules::{Dice, Position};
use rand::{Rng, RngExt};

use crate::Recipe;
use crate::sample::{LESSON_PLAYS, Lesson, Sample};
use targets::{Turn, Value, best_play, runner_up};

pub(crate) use starts::Starts;

/// A new net can shuffle checkers for ever.
const LONGEST_GAME: usize = 250;
/// A race is not worth more samples once one outcome has this chance.
const DECIDED: f32 = 0.995;
/// The share of decided races that go on all the same, so that the net keeps knowing them.
const DECIDED_RACES: f64 = 0.5;

/// What one game yields.
#[derive(Default)]
pub(crate) struct Game {
    pub samples: Vec<Sample>,
    pub lessons: Vec<Lesson>,
    /// The position in which looking ahead changed the equity most.
    pub surprise: Option<Position>,
}

pub(crate) struct Actor<'a> {
    recipe: &'a Recipe,
    evaluator: Evaluator,
    /// Whether targets follow the roll that fell, not all rolls.
    sampled: bool,
}

impl<'a> Actor<'a> {
    pub fn new(recipe: &'a Recipe, network: Arc<Network>, sampled: bool) -> Self {
        Self { recipe, evaluator: Evaluator::new(network, 0), sampled }
    }

    /// `None` if it was cancelled.
    pub fn play(&mut self, start: Position, random: &mut impl Rng, monitor: &dyn Monitor) -> Option<Game> {
        let (targets, games) = (self.recipe.targets, self.recipe.games);
        let shortlist = Shortlist { keep: targets.keep, margin: targets.margin };
        let plays_race = self.sampled || random.random_bool(games.races);
        let mut here = Outcome { position: start, evaluation: self.evaluator.evaluate(&start) };
        let (mut turns, mut lessons) = (Vec::new(), Vec::new());
        let mut nearly_here: Option<Outcome> = None;
        while turns.len() < LONGEST_GAME && goes_on(&here, plays_race, random) {
            if monitor.is_cancelled() {
                return None;
            }
            let (position, dice) = (here.position, Dice::from_throw(random.random_range(0..36)));
            let is_lesson = random.random_bool(games.lessons);
            let every_play = (self.sampled || is_lesson)
                .then(|| self.evaluator.plays(&position, dice, Shortlist::ALL).to_vec());
            if let Some(plays) = every_play.as_ref().filter(|plays| is_lesson && plays.len() > 1) {
                lessons.push(lesson(plays, self.evaluator.shortlist_scores(&position, dice)));
            }
            let rival =
                nearly_here.take().filter(|rival| !is_known(rival) && random.random_bool(targets.rivals));
            let rival = rival.map(|Outcome { position, .. }| {
                (position, Value::of_all_rolls(self.evaluator.spread(&position, shortlist)))
            });
            let (looking_ahead, next) = match every_play.as_deref() {
                Some(plays) if self.sampled => (Value::of_roll(plays), best_play(plays)),
                plays => {
                    let spread = self.evaluator.spread(&position, shortlist);
                    let next = best_play(plays.unwrap_or(spread.of(dice)));
                    nearly_here = runner_up(spread.of(dice), &next);
                    (Value::of_all_rolls(spread), next)
                }
            };
            turns.push(Turn { position, at_a_glance: Value::of(&here.evaluation), looking_ahead, rival });
            here = next;
        }
        let surprise =
            |turn: &&Turn| (turn.looking_ahead.probabilities - turn.at_a_glance.probabilities).equity().abs();
        let most_surprising = turns.iter().skip(1).max_by(|a, b| surprise(a).total_cmp(&surprise(b)));
        Some(Game {
            samples: targets::samples(&turns, targets.lambda),
            lessons,
            surprise: most_surprising.filter(|_| !self.sampled).map(|turn| turn.position),
        })
    }
}

fn is_known(outcome: &Outcome) -> bool {
    outcome.evaluation.is_exact() || barpoint_bearoff::covers(&outcome.position)
}

/// Whether the net has anything to learn here.
fn goes_on(here: &Outcome, plays_race: bool, random: &mut impl Rng) -> bool {
    let is_decided = here.evaluation.probabilities.0.iter().any(|&chance| chance > DECIDED);
    !is_known(here)
        && (here.position.has_contact() || plays_race && (!is_decided || random.random_bool(DECIDED_RACES)))
}

/// The plays that either net likes best. They are the ones whose order matters, and they include
/// the shortlist net's worst mistakes.
fn lesson(plays: &[Outcome], scores: &[f32]) -> Lesson {
    let equities: Vec<f32> = plays.iter().map(|play| -play.evaluation.probabilities.equity()).collect();
    let place = |values: &[f32], play: usize| values.iter().filter(|&&value| value > values[play]).count();
    let mut order: Vec<usize> = (0..plays.len()).collect();
    order.sort_by_cached_key(|&play| place(&equities, play).min(place(scores, play)));
    Lesson(order.into_iter().take(LESSON_PLAYS).map(|play| (plays[play].position, equities[play])).collect())
}
