//! The request that writes down a match as it is played over the board.

use barpoint_formats::Transcript;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, BySeat, Ending, Error, MatchRecord, Phase, Position, PositionInfo, Rules, Seat};

/// Turns what a transcriber typed into a match, and says what does not fit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TranscribeRequest {
    /// The rules. The default is plain money play.
    #[serde(default)]
    pub rules: Rules,
    /// The top and the bottom player's names.
    pub names: Option<[String; 2]>,
    /// When it was played, such as `2020-01-31`.
    pub date: Option<String>,
    /// The tournament or other occasion.
    pub event: Option<String>,
    /// Each game's entries: a roll with its play (`31 8/5 6/5`), a cube action, the XGID after a gap, or a result (`top wins 2`).
    #[serde(default)]
    pub games: Vec<Vec<String>>,
    /// The next roll, whose play is not known yet. Only `position`, `phase` and `turn` show it.
    pub dice: Option<[u8; 2]>,
}

/// A transcript, and where its last game stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Transcribed {
    /// The games.
    pub games: Vec<TranscribedGame>,
    /// The position after the last entry that was accepted.
    pub position: PositionInfo,
    /// What the last game is waiting for.
    pub phase: Phase,
    /// Who must act.
    pub turn: Seat,
    /// Whether he may double.
    pub may_double: bool,
    /// Whether he may beaver or raccoon.
    pub may_beaver: bool,
    /// The top and the bottom player's points.
    pub score: [u32; 2],
    /// Who has won the match.
    pub winner: Option<Seat>,
    /// All that was accepted, as `.mat` text.
    pub mat: String,
}

/// One game of a transcript.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TranscribedGame {
    /// The entries that were accepted.
    pub entries: Vec<Entry>,
    /// Why the next entry cannot stand. It and the rest of the game are left out.
    pub fault: Option<String>,
    /// The result, once there is one.
    pub ending: Option<Ending>,
}

/// An entry that was accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// Whose it is.
    pub seat: Seat,
    /// The entry in its standard spelling.
    pub text: String,
    /// The rule that its play broke. The game goes on from the board that it left.
    pub illegal: Option<String>,
}

impl TranscribeRequest {
    pub(super) fn answer(&self) -> Result<Transcribed, Error> {
        let mut transcript =
            Transcript::new(self.rules).map_err(|error| Error::Options(error.to_string()))?;
        let mut games = Vec::new();
        for entries in &self.games {
            let opened = if games.is_empty() { Ok(()) } else { transcript.next_game() };
            games.push(match opened {
                Ok(()) => enter_game(&mut transcript, entries),
                Err(fault) => TranscribedGame {
                    entries: Vec::new(),
                    fault: entries.first().map(|_| fault.to_string()),
                    ending: None,
                },
            });
        }
        let (mut game, written, winner) = (*transcript.game(), transcript.game_record(), transcript.winner());
        let (score, is_over) = (written.score_after().0, written.ending.is_some());
        if let Some(dice) = self.dice.filter(|_| !is_over) {
            game.act(&Action::Roll(dice)).map_err(|error| Error::Play(error.to_string()))?;
        }
        let mut record = transcript.into_record();
        record.names = BySeat(self.names.clone().unwrap_or_default());
        (record.date, record.event) = (self.date.clone(), self.event.clone());
        Ok(Transcribed {
            games,
            position: PositionInfo::of(&Position(game.snapshot())),
            phase: if is_over { Phase::Over } else { game.phase() },
            turn: game.turn(),
            may_double: !is_over && game.may_double(),
            may_beaver: game.may_beaver(),
            score,
            winner,
            mat: MatchRecord(record).to_mat(),
        })
    }
}

fn enter_game(transcript: &mut Transcript, typed: &[String]) -> TranscribedGame {
    let mut entries = Vec::new();
    let fault = typed.iter().try_for_each(|entry| {
        let entered = transcript.enter(entry)?;
        let illegal = entered.broken.map(|broken| broken.to_string());
        entries.push(Entry { seat: entered.seat, text: entered.text, illegal });
        Ok(())
    });
    TranscribedGame { entries, fault: fault.err(), ending: transcript.game_record().ending }
}
