//! Playing one game, and turning it into samples.
//!
//! An actor asks for the evaluations of a whole turn at once and waits to hear them. So it can be
//! answered by the kernels, or together with hundreds of others by a GPU.

use std::sync::Arc;

use barpoint_engine::{Evaluation, Evaluator, MatchTable, Outcome, Shortlist, Turn, Value};
use barpoint_net::{Context, Network};
use barpoint_rules::{Dice, Position};
use barpoint_trials::seeded;
use rand::{Rng, RngExt};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::scoring::Scoring;
use crate::targets::{self, Step, best_of, value_of_roll};
use crate::{Episode, Order, RANKED_PLAYS, Ranking, Start};

/// A new net can shuffle checkers for ever.
const LONGEST_GAME: usize = 250;
/// A race is not worth more samples once one outcome has this chance.
const DECIDED: f32 = 0.995;
/// The share of decided races that go on all the same, so that the net keeps knowing them.
const DECIDED_RACES: f64 = 0.5;

/// Different rolls often lead to the same positions, above all from the bar.
const CACHE_BITS: u8 = 9;

/// What an actor has asked for.
enum Question {
    /// The position that the game starts from.
    Start,
    /// The plays of every roll after the favourite, and then after its rival if that gets a target.
    Lookahead { dice: Dice, favourite: Outcome, rival: Option<Position> },
    /// More plays of the roll that fell. A lesson for the shortlist net has them all.
    Rolled { dice: Dice, here: Lookahead, is_lesson: bool },
}

/// A position, looked at one roll deep.
struct Lookahead {
    position: Position,
    value: Value,
    /// The plays of the roll that fell.
    plays: Vec<Outcome>,
}

/// The player of both sides of one game.
pub(crate) struct Actor<'a> {
    order: &'a Order,
    start: Start,
    plays_race: bool,
    scoring: Scoring,
    random: Xoshiro256PlusPlus,
    evaluator: Evaluator,
    /// Who is on roll in the positions that were asked for.
    turn: Turn,
    /// `None` once the game is over.
    question: Option<Question>,
    asked: Vec<Position>,
    /// How many of them belong to each roll.
    counts: Vec<usize>,
    steps: Vec<Step>,
    rankings: Vec<Ranking>,
}

impl<'a> Actor<'a> {
    /// An actor for one game, which is for money or in a match at random.
    pub fn new(order: &'a Order, network: Arc<Network>, table: &MatchTable, start: Start, seed: u64) -> Self {
        let mut random = seeded(seed, 0);
        let is_match = random.random_bool(order.games.matches);
        Self {
            order,
            start,
            plays_race: order.sampled
                || !start.position.has_contact()
                || random.random_bool(order.games.races),
            scoring: if is_match { Scoring::in_match(table, &mut random) } else { Scoring::money() },
            random,
            evaluator: Evaluator::new(network, CACHE_BITS),
            turn: Turn::Ours,
            question: Some(Question::Start),
            asked: vec![start.position],
            counts: vec![1],
            steps: Vec::new(),
            rankings: Vec::new(),
        }
    }

    /// The positions that it needs evaluated to go on, with their context; none once the game is over.
    pub fn question(&self) -> Option<(&[Position], &Context)> {
        self.question.as_ref().map(|_| (&self.asked[..], &self.scoring.prices(self.turn).context))
    }

    /// Answers the question with the kernels.
    pub fn answer_itself(&mut self) {
        let context = &self.scoring.prices(self.turn).context;
        let answers =
            Vec::from_iter(self.asked.iter().map(|position| self.evaluator.evaluate(position, context)));
        self.hear(&mut answers.into_iter());
    }

    /// Takes an answer for each position of the question, and plays on as far as the next question.
    pub fn hear(&mut self, answers: &mut impl Iterator<Item = Evaluation>) {
        let outcomes = self.asked.drain(..).zip(answers);
        let outcomes =
            Vec::from_iter(outcomes.map(|(position, evaluation)| Outcome { position, evaluation }));
        let mut rest = &outcomes[..];
        let rolls = Vec::from_iter(self.counts.drain(..).filter_map(|count| rest.split_off(..count)));
        match self.question.take() {
            None => {}
            Some(Question::Start) => self.roll(outcomes[0], None),
            Some(Question::Lookahead { dice, favourite, rival }) => {
                let (own, rivals) =
                    rolls.split_at(if rival.is_some() { rolls.len() / 2 } else { rolls.len() });
                let rival = rival.map(|rival| self.lookahead(rival, dice, rivals));
                self.step(dice, &favourite, self.lookahead(favourite.position, dice, own), rival);
            }
            Some(Question::Rolled { dice, here, is_lesson }) => {
                if self.order.targets.rolled_shortlist().is_some() {
                    let value = |plays| value_of_roll(&self.scoring, self.turn.next(), plays);
                    let missed = value(&outcomes) - value(&here.plays);
                    self.steps.last_mut().expect("this turn has a step").add(missed);
                }
                if is_lesson && outcomes.len() > 1 {
                    let ranking = self.ranking(self.turn.next(), &here.position, dice, &outcomes);
                    self.rankings.push(ranking);
                }
                self.choose(&outcomes, &here);
            }
        }
    }

    fn ask(&mut self, position: &Position, dice: Dice, shortlist: Shortlist) {
        let (context, before) = (&self.scoring.prices(self.turn).context, self.asked.len());
        self.evaluator.list(position, dice, context, shortlist, &mut self.asked);
        self.counts.push(self.asked.len() - before);
    }

    /// Begins a turn where the `favourite` play led, unless the game ends there.
    fn roll(&mut self, favourite: Outcome, runner_up: Option<Outcome>) {
        let (Order { targets, sampled, .. }, random) = (self.order, &mut self.random);
        if self.steps.len() >= LONGEST_GAME || !goes_on(&favourite, self.plays_race, random) {
            return;
        }
        let dice = Dice::from_throw(random.random_range(0..36));
        let rival =
            runner_up.filter(|rival| !sampled && !is_known(rival) && random.random_bool(targets.rivals));
        let rival = rival.map(|rival| rival.position);
        let (rolls, shortlist) = match sampled {
            true => (&[dice][..], Shortlist::ALL),
            false => (&Dice::ALL[..], Shortlist { keep: targets.keep, margin: targets.margin }),
        };
        self.turn = self.turn.next();
        for position in [favourite.position].iter().chain(&rival) {
            rolls.iter().for_each(|&dice| self.ask(position, dice, shortlist));
        }
        self.question = Some(Question::Lookahead { dice, favourite, rival });
    }

    /// From the plays of all 21 rolls, or of the one that fell.
    fn lookahead(&self, position: Position, dice: Dice, rolls: &[&[Outcome]]) -> Lookahead {
        let value = |plays: &&[Outcome]| value_of_roll(&self.scoring, self.turn.next(), plays);
        match rolls {
            [plays] => Lookahead { position, value: value(plays), plays: plays.to_vec() },
            _ => Lookahead {
                position,
                value: Value::average(rolls.iter().map(value)),
                plays: rolls[dice.index()].to_vec(),
            },
        }
    }

    /// Notes what looking ahead found, and goes on from the favourite or from a rival that beat it.
    fn step(&mut self, dice: Dice, favourite: &Outcome, mut here: Lookahead, mut rival: Option<Lookahead>) {
        let (turn, follows) = (self.turn.next(), self.order.targets.follow_rivals);
        let equity = |look: &Lookahead| self.scoring.ranking_equity(turn, &look.value.probabilities);
        if let Some(rival) = rival.as_mut().filter(|rival| follows && equity(rival) < equity(&here)) {
            std::mem::swap(&mut here, rival);
        }
        self.steps.push(Step {
            turn,
            position: here.position,
            static_value: self.scoring.leaf(turn, &favourite.evaluation),
            lookahead_value: here.value,
            rival: rival.map(|rival| (rival.position, rival.value)),
        });
        let is_lesson = self.random.random_bool(self.order.games.ranked_turns);
        let longer = self.order.targets.rolled_shortlist().filter(|_| !self.order.sampled);
        match if is_lesson { Some(Shortlist::ALL) } else { longer } {
            Some(shortlist) => {
                self.ask(&here.position, dice, shortlist);
                self.question = Some(Question::Rolled { dice, here, is_lesson });
            }
            None => self.choose(&here.plays, &here),
        }
    }

    /// Makes the best of `plays`.
    fn choose(&mut self, plays: &[Outcome], here: &Lookahead) {
        let turn = self.turn.next();
        let favourite = best_of(&self.scoring, turn, plays).expect("a roll has a result");
        let others = here.plays.iter().filter(|play| play.position != favourite.position);
        self.roll(favourite, best_of(&self.scoring, turn, others));
    }

    /// What the game taught, if it is over.
    pub fn finish(self) -> Option<Episode> {
        let (Order { targets, sampled, .. }, None) = (self.order, self.question) else { return None };
        let lambda =
            if self.start.is_rare { targets.rare_lambda.max(targets.lambda) } else { targets.lambda };
        let samples = targets::samples(&self.scoring, &self.steps, lambda, targets.cube_lambda.max(lambda));
        let gaps = self.steps.iter().zip(samples.iter().rev()).skip(1).map(|(step, sample)| {
            ((sample.played.probabilities - step.static_value.probabilities).equity().abs(), step.position)
        });
        let surprise =
            gaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !sampled).map(|(_, position)| position);
        Some(Episode { samples, rankings: self.rankings, surprise })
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
        Ranking { prices, unmoved: position.flipped(), plays: plays.collect() }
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

#[cfg(test)]
mod tests {
    use barpoint_net::Weights;
    use barpoint_rules::Snapshot;

    use super::*;
    use crate::{Games, Targets};

    #[test]
    fn the_roll_that_falls_makes_up_for_what_the_shortlists_miss() {
        const GAMES: u64 = 400;
        let network = Arc::new(Network::new(&Weights::from_bytes(barpoint_models::DEFAULT).unwrap()));
        let containing: Snapshot = "XGID=a---BBBBA-A-AA-A-AA-----e-:0:0:1:00:0:0:0:0:10".parse().unwrap();
        let start = Start { position: *containing.situation.position(), is_rare: false };
        let table = MatchTable::default();
        let mean_equity = |keep, margin, keep_rolled| {
            let targets = Targets { keep, margin, keep_rolled, ..Targets::default() };
            let order = Order { targets, games: Games::default(), sampled: false, starts: Vec::new() };
            let equities = (0..GAMES).map(|seed| {
                let mut actor = Actor::new(&order, network.clone(), &table, start, seed);
                while actor.steps.is_empty() || matches!(actor.question, Some(Question::Rolled { .. })) {
                    actor.answer_itself();
                }
                actor.steps[0].lookahead_value.probabilities.equity()
            });
            equities.sum::<f32>() / GAMES as f32
        };
        let (all, favourite) = (mean_equity(1000, 10.0, 0), mean_equity(1, 0.01, 0));
        let made_up = mean_equity(1, 0.01, 1000);
        assert!(all - favourite > 0.003, "{all} {favourite}");
        assert!((made_up - all).abs() < 0.2 * (all - favourite), "{all} {favourite} {made_up}");
    }
}
