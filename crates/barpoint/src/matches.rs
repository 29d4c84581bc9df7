//! A match or a money session in progress.

use barpoint_rules::{RuleError, Snapshot, Stage};

use crate::{Action, BySeat, Ending, Error, MatchRecord, Phase, Play, Position, Rules, Seat, Throws};

/// A match or a money session in progress. It knows whose turn it is, and refuses what is illegal.
///
/// ```
/// use barpoint::{Action, Match, Rules, Seat};
///
/// let mut game = Match::new(Rules::match_to(5))?;
/// game.act(&Action::Roll([3, 1]))?;
/// for words in ["8/5 6/5", "double", "pass"] {
///     game.act(&game.parse(words)?)?;
/// }
/// assert_eq!(game.score()[Seat::Bottom], 1);
/// # Ok::<(), barpoint::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match(pub(crate) barpoint_rules::Match);

fn refused(error: RuleError) -> Error {
    Error::Play(error.to_string())
}

impl Match {
    /// A match before its first roll.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        Self::at_score(rules, BySeat::default(), false)
    }

    /// A match before the first roll of a game at `score`, which may be the Crawford game.
    pub fn at_score(rules: Rules, score: BySeat<u32>, crawford: bool) -> Result<Self, Error> {
        barpoint_rules::Match::new(rules, score, crawford)
            .map(Self)
            .map_err(|error| Error::Options(error.to_string()))
    }

    /// A match that goes on from any position, under the rules that it shows.
    pub fn from_position(position: &Position) -> Result<Self, Error> {
        barpoint_rules::Match::set_up(&position.checked()?).map(Self).map_err(Error::position)
    }

    /// The same match with the players' names, and the place or program, for its record.
    #[must_use]
    pub fn with_names(mut self, names: BySeat<String>, site: &str) -> Self {
        self.0.describe(names, site.into());
        self
    }

    /// What the present game is waiting for.
    pub fn phase(&self) -> Phase {
        self.0.game().phase()
    }

    /// Who must act: the player on roll, unless his double or resignation needs a reply.
    pub fn turn(&self) -> Seat {
        self.0.game().turn()
    }

    /// The present position, as the player on roll sees it.
    pub fn position(&self) -> Position {
        Position(self.0.snapshot())
    }

    /// The checkers, the cube and the score from one player's side, whoever is on roll.
    pub fn seen_by(&self, seat: Seat) -> Position {
        Position(Snapshot { seat, ..Snapshot::new(self.0.game().seen_by(seat), Stage::ToRoll) })
    }

    /// Whether the player on roll may double now, and has a live cube.
    pub fn may_double(&self) -> bool {
        self.0.game().may_double()
    }

    /// Whether the player who must reply may beaver or raccoon.
    pub fn may_beaver(&self) -> bool {
        self.0.game().may_beaver()
    }

    /// The legal plays, if there are dice to play. A dance is one play without moves.
    pub fn legal_plays(&self) -> Vec<Play> {
        self.0.game().legal_plays()
    }

    /// The play, if the dice leave no choice.
    pub fn forced_play(&self) -> Option<Play> {
        self.0.game().forced_play()
    }

    /// The next roll of the dice that `seed` picks. After an [`undo`](Self::undo) they fall as before.
    pub fn roll(&self, seed: u64) -> Action {
        let games = self.0.record().games.len() as u64;
        let (game, thrown) =
            if self.phase() == Phase::Over { (games, 0) } else { (games - 1, self.0.game().throws()) };
        let mut throws = Throws::new(seed, game);
        Action::Roll((0..thrown).fold(throws.throw(), |_, _| throws.throw()))
    }

    /// Reads an action: `roll 31`, a play in any usual notation, `double`, `take`, `pass`, `beaver`,
    /// `raccoon`, `resign`, `resign gammon`, `resign backgammon`, `accept` or `reject`.
    pub fn parse(&self, action: &str) -> Result<Action, Error> {
        self.0.game().parse(action).map_err(refused)
    }

    /// Takes an action for the player whose turn it is. Once a game is over, a roll opens the next.
    /// A refused action changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<(), Error> {
        self.0.act(action).map_err(refused)
    }

    /// Takes back the last action, if there is one, and gives it.
    pub fn undo(&mut self) -> Option<Action> {
        self.0.undo()
    }

    /// The actions so far.
    pub fn actions(&self) -> &[Action] {
        self.0.actions()
    }

    /// The result of the present game, once it is over.
    pub fn ending(&self) -> Option<Ending> {
        self.0.game().ending()
    }

    /// The points that each player has won.
    pub fn score(&self) -> BySeat<u32> {
        self.0.score()
    }

    /// Who has won the match. A money session never ends.
    pub fn winner(&self) -> Option<Seat> {
        self.0.winner()
    }

    /// All games so far, to save or to analyse.
    pub fn record(&self) -> MatchRecord {
        MatchRecord(self.0.record().clone())
    }
}
