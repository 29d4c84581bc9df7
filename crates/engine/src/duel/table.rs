//! Refereeing one game or one match.

use std::time::{Duration, Instant};

use barpoint_rules::{
    Action, Dice, Format, GameRecord, Generator, Play, Position, Seat, Situation, Snapshot, Stage,
};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Duel, DuelError, Player, PlayerError};
use crate::{Throws, seeded};

/// Far beyond any game in which somebody makes progress.
const LONGEST_GAME: usize = 20_000;

/// A finished money game or match. The first player sits at the top.
pub struct Contest {
    /// Its games, if the duel keeps them.
    pub games: Vec<GameRecord>,
    /// The first player's points, or for a match 1 or -1.
    pub(super) result: f64,
    /// His luck less his opponent's, on the same scale.
    pub(super) luck: f64,
    pub(super) thinking: [Duration; 2],
}

pub(super) struct Table<'a> {
    duel: &'a Duel<'a>,
    /// Seeds the dice, which both contests of a pair share.
    dice_seed: u64,
    /// Whether the players get each other's dice.
    swapped: bool,
    random: Xoshiro256PlusPlus,
    generator: Generator,
    actions: Vec<(Seat, Action)>,
    contest: Contest,
}

fn sign(seat: Seat) -> f64 {
    seat.first([1.0, -1.0])[0]
}

impl<'a> Table<'a> {
    /// Plays the contest with this number.
    pub fn play(duel: &'a Duel<'a>, number: u64) -> Result<Contest, DuelError> {
        let dice_seed = seeded(duel.seed, number / 2).random();
        let mut table = Self {
            duel,
            dice_seed,
            swapped: number % 2 == 1,
            random: seeded(dice_seed, u64::MAX - number % 2),
            generator: Generator::default(),
            actions: Vec::new(),
            contest: Contest { games: Vec::new(), result: 0.0, luck: 0.0, thinking: [Duration::ZERO; 2] },
        };
        let mut format = Duel::format_of(duel.format, number);
        for game in 0.. {
            let (winner, points) = table.play_game(format, game)?;
            if duel.keep_games {
                table.contest.games.push(GameRecord {
                    actions: std::mem::take(&mut table.actions),
                    winner,
                    points,
                });
            }
            match format.after_game(winner == Seat::Top, points) {
                Some(next @ Format::Match(_)) => format = next,
                next => {
                    table.contest.result = sign(winner) * if next.is_none() { 1.0 } else { points.into() };
                    break;
                }
            }
        }
        Ok(table.contest)
    }

    /// Plays a game at the top player's `format`, and gives its winner and his points.
    fn play_game(&mut self, format: Format, game: u64) -> Result<(Seat, u32), DuelError> {
        let mut throws = Throws::new(self.dice_seed, game);
        let (mut dice, first_wins) = throws.opening();
        let mut seat = if first_wins != self.swapped { Seat::Top } else { Seat::Bottom };
        let mut situation = Situation::start(seat.first([format, format.flipped()])[0]);
        for turn in 0..LONGEST_GAME {
            if let Some(judge) = self.duel.judge {
                let values = match turn {
                    0 => judge.opening_values(&situation, self.duel.cubeless),
                    _ => judge.roll_values(&situation, self.duel.cubeless),
                };
                self.contest.luck += sign(seat) * values.absolute_luck(dice);
            }
            let result = self.play_roll(seat, &situation, dice)?;
            situation = situation.after_play(&result);
            if let Some(size) = result.loss() {
                return Ok((seat, situation.points(size)));
            }
            (seat, dice) = (seat.other(), throws.roll());
            let may_double = !self.duel.cubeless && situation.may_double();
            if may_double && self.ask(seat, |player, random| player.doubles(&situation, random))? {
                self.record(seat, || Some(Action::Double(2 * situation.cube().value())));
                let takes = self.ask(seat.other(), |player, random| player.takes(&situation, random))?;
                self.record(seat.other(), || Some(if takes { Action::Take } else { Action::Pass }));
                if !takes {
                    return Ok((seat, situation.cube().value()));
                }
                situation = situation.after_take();
            }
        }
        Err(DuelError::Endless(LONGEST_GAME))
    }

    fn play_roll(&mut self, seat: Seat, situation: &Situation, dice: Dice) -> Result<Position, DuelError> {
        let position = situation.position();
        let result = match *self.generator.results(position, dice) {
            [forced] => forced,
            _ => self.ask(seat, |player, random| player.play(situation, dice, random))?,
        };
        if !self.generator.results(position, dice).contains(&result) {
            let xgid = Snapshot::new(*situation, Stage::Rolled(dice)).xgid();
            return Err(DuelError::Player {
                seat,
                cause: format!("it made an illegal play in {xgid}").into(),
            });
        }
        self.record(seat, || Play::leading_to(position, dice, &result).map(Action::Roll));
        Ok(result)
    }

    fn ask<T>(
        &mut self,
        seat: Seat,
        question: impl FnOnce(&dyn Player, &mut Xoshiro256PlusPlus) -> Result<T, PlayerError>,
    ) -> Result<T, DuelError> {
        let (index, asked) = (seat.index(), Instant::now());
        let answer = question(self.duel.players[index], &mut self.random);
        self.contest.thinking[index] += asked.elapsed();
        answer.map_err(|cause| DuelError::Player { seat, cause })
    }

    fn record(&mut self, seat: Seat, action: impl FnOnce() -> Option<Action>) {
        if self.duel.keep_games {
            self.actions.extend(action().map(|action| (seat, action)));
        }
    }
}
