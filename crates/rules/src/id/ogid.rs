//! The OGID of OpenGammon and HedgeHog: `white:black:cube`, and then as many as are known of
//! `:dice:colour:state:white's score:black's score:length:move:checkers`.

use super::{IdError, Snapshot, Stage, number};
use crate::{BAR, Cube, CubeOwner, Format, OFF, Position, Score, Seat, Side, Situation};

const WHITE: Seat = Seat::Top;
const BLACK: Seat = Seat::Bottom;

/// Whether the third field is a cube such as `N0N`, where an XGID has a number.
pub(super) fn is_ogid(text: &str) -> bool {
    text.split(':').nth(2).is_some_and(|cube| cube.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?'))
}

impl Snapshot {
    pub(super) fn from_ogid(text: &str) -> Result<Self, IdError> {
        let text = text.to_uppercase();
        let fields: Vec<&str> = text.split(':').collect();
        IdError::check_length("an OGID", "fields", fields.len().clamp(3, 11), fields.len())?;
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        if !matches!(field(10), "" | "15") {
            return Err(IdError::Mismatch("only standard backgammon, with 15 checkers, is supported"));
        }
        let bad_cube = || IdError::field("OGID cube", field(2));
        let [holder, level @ .., action] = field(2).as_bytes() else { return Err(bad_cube()) };
        let is_doubled = match (action, field(5)) {
            (b'P', _) | (_, "P" | "G" | "M" | "RG") => return Err(IdError::GameOver),
            (b'O', _) => true,
            (b'N' | b'T', _) => false,
            _ => return Err(bad_cube()),
        };
        // The colour is that of the player who acted last. After a double he is still on roll.
        let last = match field(4) {
            "W" | "" => WHITE,
            "B" => BLACK,
            other => return Err(IdError::field("OGID colour (W or B)", other)),
        };
        let mover = if is_doubled { last } else { last.other() };

        let owner = match (holder, mover) {
            (b'W', WHITE) | (b'B', BLACK) => CubeOwner::Mover,
            (b'W' | b'B', _) => CubeOwner::Opponent,
            (b'N' | b'D' | b'?', _) => CubeOwner::Centre,
            _ => return Err(bad_cube()),
        };
        let level: u8 = number("OGID cube level", &String::from_utf8_lossy(level), Cube::TOP_LEVEL)?;
        let cube = Cube::new(1 << level, owner)?;
        let cube = if *holder == b'D' { cube.limited_to(level) } else { cube };

        let count = |name, text: &str| if text.is_empty() { Ok(0) } else { number(name, text, u32::MAX) };
        let points = mover.first([count("OGID score", field(6))?, count("OGID score", field(7))?]);
        let (length, suffix) = field(8).split_at(field(8).find(['C', 'L', 'G']).unwrap_or(field(8).len()));
        let (format, money_score) = match count("OGID match length", length)? {
            0 => (Format::MONEY, points),
            length => (Format::Match(Score::new(length, points, suffix.contains('C'))?), [0; 2]),
        };
        let stage = match (field(3), field(5)) {
            _ if is_doubled => Stage::Doubled,
            // Once a play is finished, any dice are those that it used.
            ("" | "00", _) | (_, "C") => Stage::ToRoll,
            (dice, _) => Stage::Rolled(dice.parse()?),
        };
        let [ours, theirs] = mover.first([side(field(0), WHITE)?, side(field(1), BLACK)?]);
        let situation = Situation::new(Position::new(ours, theirs)?, cube, format)?;
        Self { money_score, ..Self::new(situation, stage) }.checked()
    }
}

/// A digit of base 27 for each checker, in Black's numbering. The highest means borne off.
fn side(digits: &str, colour: Seat) -> Result<Side, IdError> {
    let checker = |digit: char| match digit.to_digit(27).map(|place| place as u8) {
        Some(place @ ..=BAR) => Ok((if colour == WHITE { BAR - place } else { place }, 1)),
        Some(_) => Ok((OFF, 1)),
        None => Err(IdError::field("checker of an OGID", &digit.to_string())),
    };
    Ok(Side::new(digits.chars().map(checker).collect::<Result<Vec<_>, _>>()?)?)
}
