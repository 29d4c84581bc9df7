//! A position with its cube, score and dice.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use barpoint_analysis::answer::notation;
use barpoint_files::{decode_text, read_limited};
use barpoint_render::{svg_board, text_board};
use barpoint_rules::{self as rules, Format, Generator, Situation, Snapshot, Stage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amendments, Dice, Error, MatchRecord, Move, Options, Owner, Play, Rules};

/// The score of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// The points needed to win.
    pub length: u32,
    /// The points won by the player on roll, and by his opponent.
    pub points: [u32; 2],
    /// Whether this is the Crawford game.
    pub crawford: bool,
}

/// The checkers, the cube, the score and any dice, seen by the player on roll.
///
/// `parse` reads an XGID, a GNU Backgammon ID, an OGID, a bare Position ID or `start`. The last two mean
/// money play with a centred cube and no optional rules. `Display` draws the board in characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position(pub(crate) Snapshot);

impl FromStr for Position {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        id.parse().map(Self).map_err(Error::position)
    }
}

impl Position {
    /// The start of a money game.
    pub fn start() -> Self {
        Self(Snapshot::new(Situation::start(Format::MONEY), Stage::ToRoll))
    }

    /// A money position from 26 counts: the opponent's bar, the points 1 to 24 of the player on
    /// roll, and his own bar. His checkers are positive; the signs of the bars are ignored.
    pub fn from_board(board: &[i8; 26]) -> Result<Self, Error> {
        let position = rules::Position::from_board(board).map_err(Error::position)?;
        Snapshot::bare(position).map(Self).map_err(Error::position)
    }

    /// Reads back what [`Position::xgid`] wrote. Unlike `parse`, it takes a finished game too.
    pub fn from_xgid(xgid: &str) -> Result<Self, Error> {
        let position = Self(Snapshot::from_xgid(xgid).map_err(Error::position)?);
        if position.points_lost().is_some() { Ok(position) } else { position.checked().map(Self) }
    }

    /// The position in a file: an `.xgp` or `.sgf` of one position, or text with an ID in it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&read_limited(path.as_ref(), MatchRecord::LARGEST_FILE_MB).map_err(Error::Io)?)
    }

    /// The same for the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match MatchRecord::from_bytes(bytes, &Options::new()) {
            Err(Error::MatchFile { is_no_match: true, .. }) => decode_text(bytes).parse(),
            records => match &records?[..] {
                [record] => record.0.only_position().map(Self),
                _ => None,
            }
            .ok_or(Error::position("it holds more than one position, so it can be analysed as a match")),
        }
    }

    /// Reads the board line that GNU Backgammon sends to an external player. The line does not tell
    /// the money rules, so they are taken from `rules`.
    pub fn from_fibs(line: &str, rules: &Rules) -> Result<Self, Error> {
        let money = Format::Money { jacoby: rules.jacoby, beavers: rules.beavers };
        Snapshot::from_fibs(line, money).map(Self).map_err(Error::position)
    }

    /// The same checkers with other details. Giving a cube of 1 an owner makes it 2.
    pub fn amended(self, amendments: Amendments) -> Result<Self, Error> {
        self.0.amended(&amendments).map(Self).map_err(Error::position)
    }

    /// The position before any dice were rolled.
    #[must_use]
    pub fn without_dice(self) -> Self {
        if self.0.dice().is_some() { Self(Snapshot { stage: Stage::ToRoll, ..self.0 }) } else { self }
    }

    /// The position with this roll to play.
    pub fn with_dice(self, first: u8, second: u8) -> Result<Self, Error> {
        let dice = Some(Dice::new(first, second).map_err(Error::position)?);
        self.amended(Amendments { dice, ..Amendments::default() })
    }

    /// The position with this cube.
    pub fn with_cube(self, value: u32, owner: Owner) -> Result<Self, Error> {
        self.amended(Amendments { cube: Some(value.into()), owner: Some(owner), ..Amendments::default() })
    }

    /// The position in a match of 1 to 64 points. `score` has the points of the player on roll
    /// first, and `crawford` marks the Crawford game itself.
    pub fn with_match(self, length: u32, score: [u32; 2], crawford: bool) -> Result<Self, Error> {
        let (match_length, score, crawford) = (Some(length), Some(score), Some(crawford));
        self.amended(Amendments { match_length, score, crawford, ..Amendments::default() })
    }

    /// The position in money play with these rules.
    pub fn with_money(self, jacoby: bool, beavers: bool) -> Result<Self, Error> {
        let (jacoby, beavers) = (Some(jacoby), Some(beavers));
        self.amended(Amendments { match_length: Some(0), jacoby, beavers, ..Amendments::default() })
    }

    /// The XGID, with its prefix.
    pub fn xgid(&self) -> String {
        self.0.xgid()
    }

    /// The GNU Backgammon ID: the Position ID, a colon and the Match ID.
    pub fn gnubg_id(&self) -> String {
        self.0.gnubg_id()
    }

    /// The first half of that, which has only the checkers.
    pub fn position_id(&self) -> String {
        self.0.situation.position().id()
    }

    /// The board line that asks GNU Backgammon, as a server, for its decision here.
    pub fn fibs_request(&self) -> String {
        self.0.fibs_request()
    }

    /// The 26 counts that [`Position::from_board`] reads, the opponent's bar negative.
    pub fn board(&self) -> [i8; 26] {
        self.0.situation.position().board()
    }

    /// The roll to play, the larger die first.
    pub fn dice(&self) -> Option<[u8; 2]> {
        self.0.dice().map(|dice| [dice.high(), dice.low()])
    }

    /// The cube's value and owner.
    pub fn cube(&self) -> (u32, Owner) {
        let cube = self.0.to_judge().cube();
        (cube.value(), cube.owner())
    }

    /// Whether a double is waiting for its reply. The cube is then as it was before it.
    pub fn is_doubled(&self) -> bool {
        self.0.stage == Stage::Doubled
    }

    /// The score, in a match.
    pub fn score(&self) -> Option<Score> {
        let score = self.0.situation.format().score()?;
        Some(Score { length: score.length(), points: score.points(), crawford: score.is_crawford() })
    }

    /// The pip counts of the player on roll and of his opponent.
    pub fn pips(&self) -> [u32; 2] {
        let position = self.0.situation.position();
        [position.mover().pips(), position.opponent().pips()]
    }

    /// The legal plays of the dice in standard notation; none if no checker can move.
    pub fn legal_plays(&self) -> Result<Vec<String>, Error> {
        let ((situation, dice), mut generator) = (self.to_play()?, Generator::default());
        let results = generator.results(situation.position(), dice).iter();
        let plays = results.map(|result| notation(situation.position(), dice, result));
        Ok(plays.filter(|play| !play.is_empty()).collect())
    }

    /// Reads a play of the dice in any usual notation. It gives its steps die by die.
    pub fn play(&self, play: &str) -> Result<Play, Error> {
        let (situation, dice) = self.to_play()?;
        Play::parse(situation.position(), dice, play)
            .map_err(|error| Error::Play(format!("cannot play {play:?}: {error}")))
    }

    /// The opponent's position after a play in any usual notation. A dance is the empty text.
    pub fn after(&self, play: &str) -> Result<Self, Error> {
        let situation = self.0.to_judge().after_play(self.play(play)?.result());
        let [ours, theirs] = self.0.money_score;
        let (seat, money_score) = (self.0.seat.other(), [theirs, ours]);
        Ok(Self(Snapshot { situation, stage: Stage::ToRoll, seat, money_score }))
    }

    /// If the last play ended the game, the points that the player now on roll has lost.
    pub fn points_lost(&self) -> Option<u32> {
        let situation = self.0.situation;
        situation.position().loss().map(|size| situation.points(size))
    }

    /// The board as a self-contained SVG picture.
    pub fn svg(&self) -> String {
        self.svg_with_arrows(&[])
    }

    /// The same with an arrow for each step of a play.
    pub fn svg_with_arrows(&self, steps: &[Move]) -> String {
        let on_board =
            Vec::from_iter(steps.iter().copied().filter(|step| step.from.max(step.to) <= rules::BAR).take(4));
        svg_board(&self.0.to_judge(), self.0.dice(), &on_board)
    }

    /// The snapshot of a game that is not over.
    pub(crate) fn checked(self) -> Result<Snapshot, Error> {
        self.0.checked().map_err(Error::position)
    }

    pub(crate) fn to_judge(self) -> Result<Situation, Error> {
        Ok(self.checked()?.to_judge())
    }

    pub(crate) fn to_play(self) -> Result<(Situation, Dice), Error> {
        Ok((self.to_judge()?, self.0.dice().ok_or(Error::position("the position has no dice to play"))?))
    }

    pub(crate) fn results_of(&self, plays: &[impl AsRef<str>]) -> Result<Vec<rules::Position>, Error> {
        plays.iter().map(|play| Ok(*self.play(play.as_ref())?.result())).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text_board(&self.0.to_judge()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.xgid()).finish()
    }
}
