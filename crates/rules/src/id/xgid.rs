//! eXtreme Gammon's XGID.

use super::{IdError, Snapshot, Stage, number};
use crate::{Cube, CubeOwner, Format, Position, Score, Seat, Situation};

impl Snapshot {
    /// Reads a bare XGID, with or without its prefix. The result is not yet [`checked`](Self::checked).
    pub fn from_xgid(text: &str) -> Result<Self, IdError> {
        let fields: Vec<&str> = text.strip_prefix("XGID=").unwrap_or(text).split(':').collect();
        IdError::check_length("an XGID", "fields", 10, fields.len())?;
        let seat = match fields[3] {
            "1" => Seat::Bottom,
            "-1" => Seat::Top,
            other => return Err(IdError::field("XGID turn (1 or -1)", other)),
        };
        let mut position = board(fields[0])?;
        let mut owner = match fields[2] {
            "0" => CubeOwner::Centre,
            "1" => CubeOwner::Mover,
            "-1" => CubeOwner::Opponent,
            other => return Err(IdError::field("XGID cube owner (0, 1 or -1)", other)),
        };
        if seat == Seat::Top {
            (position, owner) = (position.flipped(), owner.flipped());
        }
        let level: u8 = number("XGID cube level (0 to 15)", fields[1], Cube::TOP_LEVEL)?;
        let stage = match fields[4] {
            "00" => Stage::ToRoll,
            "D" | "d" => Stage::Doubled,
            "B" | "b" => Stage::Beavered,
            "R" | "r" => Stage::Raccooned,
            dice => Stage::Rolled(dice.parse()?),
        };
        let score = |text| number("XGID score", text, u32::MAX);
        let points = seat.first([score(fields[6])?, score(fields[5])?]);
        let (format, money_score) = match number("XGID match length", fields[8], u32::MAX)? {
            0 => {
                let rules: u8 = number("XGID rules field (0 to 3)", fields[7], 3)?;
                let (jacoby, beavers) = (rules & 1 != 0, rules & 2 != 0);
                (Format::Money { jacoby, beavers }, points)
            }
            length => {
                let crawford = number("XGID Crawford flag (0 or 1)", fields[7], 1)? == 1;
                (Format::Match(Score::new(length, points, crawford)?), [0; 2])
            }
        };
        let cube = Cube::new(1 << level, owner)?.limited_to(number("XGID cube limit", fields[9], u8::MAX)?);
        Ok(Self { situation: Situation::new(position, cube, format)?, stage, seat, money_score })
    }

    /// The XGID, with its prefix.
    pub fn xgid(&self) -> String {
        let (bottom, turn) = match self.seat {
            Seat::Bottom => (self.situation, 1),
            Seat::Top => (self.situation.flipped(), -1),
        };
        let letter = |count: i8| match count {
            0 => '-',
            1.. => char::from(b'A' - 1 + count.unsigned_abs()),
            _ => char::from(b'a' - 1 + count.unsigned_abs()),
        };
        let board: String = bottom.position().board().into_iter().map(letter).collect();
        let owner = match bottom.cube().owner() {
            CubeOwner::Centre => 0,
            CubeOwner::Mover => 1,
            CubeOwner::Opponent => -1,
        };
        let dice = match self.stage {
            Stage::ToRoll => "00".into(),
            Stage::Rolled(dice) => dice.to_string(),
            Stage::Doubled => "D".into(),
            Stage::Beavered => "B".into(),
            Stage::Raccooned => "R".into(),
        };
        let rules = match bottom.format() {
            Format::Money { jacoby, beavers } => u8::from(jacoby) + 2 * u8::from(beavers),
            Format::Match(score) => score.is_crawford().into(),
        };
        let (length, [top_points, bottom_points]) = self.scoreboard();
        let (level, limit) = (bottom.cube().level(), bottom.cube().limit());
        format!(
            "XGID={board}:{level}:{owner}:{turn}:{dice}:{bottom_points}:{top_points}:{rules}:{length}:{limit}"
        )
    }
}

/// The board as the bottom player sees it.
fn board(text: &str) -> Result<Position, IdError> {
    IdError::check_length("an XGID's board", "characters", 26, text.chars().count())?;
    let mut board = [0; 26];
    for (count, letter) in board.iter_mut().zip(text.chars()) {
        *count = match letter {
            '-' => 0,
            'A'..='Z' => (letter as u8 - b'A' + 1) as i8,
            'a'..='z' => -((letter as u8 - b'a' + 1) as i8),
            _ => return Err(IdError::field("character of an XGID's board", &letter.to_string())),
        };
    }
    if board[0] > 0 || board[25] < 0 {
        return Err(IdError::field("XGID board: a checker is on the other player's bar", text));
    }
    Ok(Position::from_board(&board)?)
}
