//! The engine in a match in progress: as a player, as a tutor, and as the judge of luck.

use barpoint_engine::{CubeDecision, Search};
use barpoint_rules::Game;

use crate::engine::USUAL_LEVEL;
use crate::{Action, Engine, Error, Match, Options, Phase, Play, Win};

/// A resignation is accepted unless playing on is worth this much more.
const NEGLIGIBLE: f32 = 0.01;

impl Engine {
    /// The action of the player whose turn it is; `None` where he should roll. It never resigns.
    pub fn decide(&self, game: &Match, options: &Options) -> Result<Option<Action>, Error> {
        let (game, situation) = (game.0.game(), game.0.game().situation());
        self.search(options, USUAL_LEVEL, 0, |search| match game.phase() {
            Phase::ToRoll if game.may_double() => {
                search.judge(situation).cube.filter(CubeDecision::should_double).map(|_| Action::Double)
            }
            Phase::Opening | Phase::ToRoll | Phase::Over => None,
            Phase::ToPlay => {
                let dice = game.dice()?;
                Play::leading_to(situation.position(), dice, &search.best(situation, dice).result)
                    .map(Action::Play)
            }
            Phase::Doubled => Some(search.judge_double(situation).reply().into()),
            Phase::Beavered => Some(replies_to_beaver(&search, game).remove(0).0),
            Phase::Resigned => {
                let is_enough = given_away(&search, game, game.resignation()?) > -NEGLIGIBLE;
                Some(if is_enough { Action::Accept } else { Action::Reject })
            }
        })
    }

    /// The equity that an action would lose. A roll is judged as not doubling.
    pub fn loss(&self, game: &Match, action: &Action, options: &Options) -> Result<f32, Error> {
        game.clone().act(action)?;
        let (game, situation) = (game.0.game(), game.0.game().situation());
        let loss = self.search(options, USUAL_LEVEL, 0, |search| match action {
            Action::Play(play) => {
                let ranked = search.compare(situation, play.dice(), play.result());
                Some(
                    ranked[0].equity
                        - ranked.iter().find(|candidate| candidate.result == *play.result())?.equity,
                )
            }
            Action::Roll(_) => game.may_double().then(|| search.judge_double(situation).loss(false)),
            Action::Double => Some(search.judge_double(situation).loss(true)),
            &Action::Resign(size) => Some(given_away(&search, game, size)),
            Action::Accept => Some(-given_away(&search, game, game.resignation()?)),
            Action::Reject => Some(given_away(&search, game, game.resignation()?)),
            _ if game.phase() == Phase::Doubled => {
                Some(search.judge_double(situation).reply_loss(action.reply()?))
            }
            _ => {
                let replies = replies_to_beaver(&search, game);
                Some(replies[0].1 - replies.iter().find(|(reply, _)| reply == action)?.1)
            }
        });
        Ok(loss?.filter(|&loss| loss > 0.0).unwrap_or_default())
    }

    /// The luck of the dice that are to be played, for their player: in points, or in a match as a
    /// share of winning it. It averages to zero over all rolls.
    pub fn luck(&self, game: &Match) -> Option<f64> {
        let (game, situation) = (game.0.game(), game.0.game().situation());
        let luck = game
            .dice()
            .map(|dice| self.core.values_of_turn(situation, game.is_opening_roll()).absolute_luck(dice))?;
        Some(if situation.format().score().is_some() { luck / 2.0 } else { luck })
    }
}

/// The replies to a beaver, best first, with their equities per unit of the cube before it.
/// Redoubling doubles the stake again, and moves no cube.
fn replies_to_beaver(search: &Search, game: &Game) -> Vec<(Action, f32)> {
    let movers = search.judge(&game.if_taken()).equity;
    let take = 2.0 * if game.turn() == game.on_roll() { movers } else { -movers };
    let mut replies = vec![(Action::Take, take), (Action::Pass, -1.0)];
    replies.extend(game.may_beaver().then_some((Action::Raccoon, 2.0 * take.min(1.0))));
    replies.sort_by(|(_, first), (_, second)| second.total_cmp(first));
    replies
}

/// What playing on is worth to the player on roll, beyond losing `offered` at once.
fn given_away(search: &Search, game: &Game, offered: Win) -> f32 {
    let situation = game.situation();
    let playing_on = match game.dice() {
        Some(dice) => search.best(situation, dice).equity,
        None => search.judge(situation).equity,
    };
    playing_on - search.engine.equity_of_losing(situation, offered)
}
