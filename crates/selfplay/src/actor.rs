//! Playing one game, and turning it into samples.

use std::sync::Arc;

use barpoint_engine::{Evaluator, MatchTable, Outcome, Shortlist, Turn, Value};
use barpoint_net::Network;
use barpoint_rules::{Dice, Position};
use barpoint_trials::Monitor;
use rand::{Rng, RngExt};

use crate::scoring::Scoring;
use crate::targets::{self, Step, best_of, value_of_all_rolls, value_of_roll};
use crate::{Games, RANKED_PLAYS, Ranking, Sample, Start, Targets};

/// A new net can shuffle checkers for ever.
const LONGEST_GAME: usize = 250;
/// A race is not worth more samples once one outcome has this chance.
const DECIDED: f32 = 0.995;
/// The share of decided races that go on all the same, so that the net keeps knowing them.
const DECIDED_RACES: f64 = 0.5;

/// Different rolls often lead to the same positions, above all from the bar.
const CACHE_BITS: u8 = 9;

/// What one game yields.
#[derive(Default)]
pub struct Episode {
    /// For the main net.
    pub samples: Vec<Sample>,
    /// For the shortlist net.
    pub rankings: Vec<Ranking>,
    /// The position in which the rest of the game disagreed most with the net.
    pub surprise: Option<Position>,
}

/// The player of both sides of one game.
pub struct Actor {
    targets: Targets,
    games: Games,
    evaluator: Evaluator,
    scoring: Scoring,
    /// Whether targets follow the roll that fell, not all rolls.
    sampled: bool,
}

/// A position, looked at one roll deep.
struct Lookahead {
    position: Position,
    value: Value,
    /// The plays of the roll that fell.
    plays: Vec<Outcome>,
}

impl Actor {
    /// An actor for one game, which is for money or in a match at random. If it is `sampled`, its
    /// targets follow only the rolls that fall.
    pub fn new(
        targets: Targets,
        games: Games,
        network: Arc<Network>,
        table: &MatchTable,
        sampled: bool,
        random: &mut impl Rng,
    ) -> Self {
        let is_match = random.random_bool(games.matches);
        let scoring = if is_match { Scoring::in_match(table, random) } else { Scoring::money() };
        Self { targets, games, evaluator: Evaluator::new(network, CACHE_BITS), scoring, sampled }
    }

    /// Plays the game; `None` if it was cancelled.
    pub fn play(&mut self, start: Start, random: &mut impl Rng, monitor: &dyn Monitor) -> Option<Episode> {
        let (targets, games) = (self.targets, self.games);
        let plays_race = self.sampled || !start.position.has_contact() || random.random_bool(games.races);
        let (mut turn, position) = (Turn::Ours, start.position);
        let evaluation = self.evaluator.evaluate(&position, &self.scoring.prices(turn).context);
        let (mut favourite, mut runner_up) = (Outcome { position, evaluation }, None::<Outcome>);
        let (mut steps, mut rankings) = (Vec::new(), Vec::new());
        while steps.len() < LONGEST_GAME && goes_on(&favourite, plays_race, random) {
            if monitor.is_cancelled() {
                return None;
            }
            let dice = Dice::from_throw(random.random_range(0..36));
            let mut here = self.look_ahead(turn, favourite.position, dice);
            let rival = runner_up
                .filter(|rival| !self.sampled && !is_known(rival) && random.random_bool(targets.rivals));
            let mut rival = rival.map(|rival| self.look_ahead(turn, rival.position, dice));
            let equity = |look: &Lookahead| self.scoring.ranking_equity(turn, &look.value.probabilities);
            if let Some(rival) =
                rival.as_mut().filter(|rival| targets.follow_rivals && equity(rival) < equity(&here))
            {
                std::mem::swap(&mut here, rival);
            }
            steps.push(Step {
                turn,
                position: here.position,
                static_value: self.scoring.leaf(turn, &favourite.evaluation),
                lookahead_value: here.value,
                rival: rival.map(|rival| (rival.position, rival.value)),
            });

            let every_play =
                random.random_bool(games.ranked_turns).then(|| self.every_play(turn, &here.position, dice));
            if let Some(plays) = every_play.as_ref().filter(|plays| plays.len() > 1) {
                rankings.push(self.ranking(turn, &here.position, dice, plays));
            }
            favourite = best_of(&self.scoring, turn, every_play.as_ref().unwrap_or(&here.plays))?;
            runner_up = best_of(
                &self.scoring,
                turn,
                here.plays.iter().filter(|play| play.position != favourite.position),
            );
            turn = turn.next();
        }
        let lambda = if start.is_rare { targets.rare_lambda.max(targets.lambda) } else { targets.lambda };
        let samples = targets::samples(&self.scoring, &steps, lambda);
        let gaps = steps.iter().zip(samples.iter().rev()).skip(1).map(|(step, sample)| {
            ((sample.played.probabilities - step.static_value.probabilities).equity().abs(), step.position)
        });
        let surprise =
            gaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !self.sampled).map(|(_, position)| position);
        Some(Episode { samples, rankings, surprise })
    }

    fn look_ahead(&mut self, turn: Turn, position: Position, dice: Dice) -> Lookahead {
        if self.sampled {
            let plays = self.every_play(turn, &position, dice);
            return Lookahead { position, value: value_of_roll(&self.scoring, turn, &plays), plays };
        }
        let shortlist = Shortlist { keep: self.targets.keep, margin: self.targets.margin };
        let by_roll =
            self.evaluator.plays_by_roll(&position, &self.scoring.prices(turn.next()).context, shortlist);
        Lookahead {
            position,
            value: value_of_all_rolls(&self.scoring, turn, by_roll),
            plays: by_roll.of(dice).to_vec(),
        }
    }

    fn every_play(&mut self, turn: Turn, position: &Position, dice: Dice) -> Vec<Outcome> {
        self.evaluator
            .plays(position, dice, &self.scoring.prices(turn.next()).context, Shortlist::ALL)
            .to_vec()
    }

    /// The plays that either net likes best. They are the ones whose order matters, and they include
    /// the shortlist net's worst mistakes.
    fn ranking(&mut self, turn: Turn, position: &Position, dice: Dice, plays: &[Outcome]) -> Ranking {
        let prices = self.scoring.prices(turn.next()).clone();
        let scores = self.evaluator.shortlist_scores(position, dice, &prices.context);
        let equities: Vec<f32> = plays
            .iter()
            .map(|play| -prices.context.shortlist_equity(&play.evaluation.probabilities))
            .collect();
        let place =
            |values: &[f32], play: usize| values.iter().filter(|&&value| value > values[play]).count();
        let mut order: Vec<usize> = (0..plays.len()).collect();
        order.sort_by_cached_key(|&play| place(&equities, play).min(place(scores, play)));
        let plays = order.into_iter().take(RANKED_PLAYS).map(|play| (plays[play].position, equities[play]));
        Ranking { prices, plays: plays.collect() }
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
