//! The request that plays a match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, BySeat, Ending, Engine, Error, Level, Match, Options, Phase, PositionInfo, Rules, Seat};

/// Plays actions by the rules, and says where they lead and what the engine would do next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    /// The rules of a new match. The default is plain money play.
    pub rules: Option<Rules>,
    /// Or a position to go on from, under the rules that it shows.
    pub position: Option<String>,
    /// The top and the bottom player's names.
    pub names: Option<[String; 2]>,
    /// When it is played, such as `2020-01-31`.
    pub date: Option<String>,
    /// The tournament or other occasion.
    pub event: Option<String>,
    /// Picks the dice: `roll` alone then takes the next of them, and any other dice are refused.
    pub seed: Option<u64>,
    /// All that has happened, such as `roll 31`, `8/5 6/5`, `double`, `take` or `resign gammon`.
    #[serde(default)]
    pub actions: Vec<String>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
    /// Leave `best` out, which spares the search.
    #[serde(default)]
    pub rules_only: bool,
    /// An action to judge, as the next one, without taking it.
    pub judge: Option<String>,
}

/// Where a match in progress stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchState {
    /// The present position.
    pub xgid: String,
    /// The same in its parts.
    pub position: PositionInfo,
    /// The actions so far, in their standard spelling.
    pub actions: Vec<Taken>,
    /// What the present game is waiting for. Once it is over, a roll opens the next.
    pub phase: Phase,
    /// Who must act.
    pub turn: Seat,
    /// Whether he may double.
    pub may_double: bool,
    /// Whether he may beaver or raccoon.
    pub may_beaver: bool,
    /// The legal plays, if there are dice to play.
    pub legal_plays: Vec<String>,
    /// The engine's action for him; none where he should roll, or the match is over.
    pub best: Option<String>,
    /// The equity that the action to `judge` would lose.
    pub loss: Option<f32>,
    /// The result of the present game, once it is over.
    pub ending: Option<Ending>,
    /// The top and the bottom player's points.
    pub score: [u32; 2],
    /// Who has won the match.
    pub winner: Option<Seat>,
    /// All games so far as `.mat` text.
    pub mat: String,
}

/// An action that was taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Taken {
    /// By whom. An opening roll is that of the player who wins it.
    pub seat: Seat,
    /// Such as `roll 31`, `8/5 6/5` or `double`.
    pub action: String,
}

impl PlayRequest {
    pub(super) fn answer(&self, engine: &Engine, options: &Options) -> Result<MatchState, Error> {
        let (game, actions) = self.replay()?;
        let (position, mut record) = (PositionInfo::of(&game.position()), game.record());
        (record.0.date, record.0.event) = (self.date.clone(), self.event.clone());
        let judge = |words: &String| engine.loss(&game, &self.action(&game, words)?, options);
        let best = if self.rules_only { None } else { engine.decide(&game, options)? };
        Ok(MatchState {
            xgid: position.xgid.clone(),
            position,
            actions,
            phase: game.phase(),
            turn: game.turn(),
            may_double: game.may_double(),
            may_beaver: game.may_beaver(),
            legal_plays: game.legal_plays().into_iter().map(|play| Action::Play(play).to_string()).collect(),
            best: best.map(|action| action.to_string()),
            loss: self.judge.as_ref().map(judge).transpose()?,
            ending: game.ending(),
            score: game.score().0,
            winner: game.winner(),
            mat: record.to_mat(),
        })
    }

    fn replay(&self) -> Result<(Match, Vec<Taken>), Error> {
        let game = match (self.rules, &self.position) {
            (rules, None) => Match::new(rules.unwrap_or_default())?,
            (None, Some(position)) => Match::from_position(&position.parse()?)?,
            _ => {
                return Err(Error::Request(
                    "give `rules` or a `position`, which has its own, and not both".into(),
                ));
            }
        };
        let mut game =
            game.with_names(BySeat(self.names.clone().unwrap_or(["Top", "Bottom"].map(Into::into))), "");
        let take = |(number, words): (u64, &String)| {
            let before = game.turn();
            let taken = self.action(&game, words).and_then(|action| game.act(&action).map(|()| action));
            let action = taken.map_err(|error| Error::Play(format!("action {number}: {error}")))?;
            let seat = if matches!(action, Action::Roll(_)) { game.turn() } else { before };
            Ok(Taken { seat, action: action.to_string() })
        };
        let actions = (1..).zip(&self.actions).map(take).collect::<Result<_, Error>>()?;
        Ok((game, actions))
    }

    fn action(&self, game: &Match, words: &str) -> Result<Action, Error> {
        if words.trim().eq_ignore_ascii_case("roll") {
            return (self.seed.map(|seed| game.roll(seed)))
                .ok_or(Error::Play("give the dice, as in `roll 31`, or a `seed` that throws them".into()));
        }
        let action = game.parse(words)?;
        match self.seed.filter(|_| matches!(action, Action::Roll(_))).map(|seed| game.roll(seed)) {
            Some(roll) if roll != action => Err(Error::Play(format!("the seed gives {roll}"))),
            _ => Ok(action),
        }
    }
}
