//! GNU Backgammon's Position ID and Match ID.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::{IdError, Snapshot, Stage};
use crate::{BAR, Cube, CubeOwner, Dice, Format, Position, Score, Seat, Side, Situation};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// A string of bits, the first in the lowest place.
#[derive(Default)]
struct Bits {
    value: u128,
    written: u32,
}

impl Bits {
    fn decode(what: &'static str, field: &'static str, length: usize, text: &str) -> Result<Self, IdError> {
        IdError::check_length(what, "characters", length, text.chars().count())?;
        let mut bytes = [0; 16];
        let decoded = BASE64.decode_slice(text, &mut bytes);
        decoded.map_err(|_| IdError::field(field, text))?;
        let value = u128::from_le_bytes(bytes);
        Ok(Self { value, written: 0 })
    }

    fn encode(&self, bytes: usize) -> String {
        BASE64.encode(&self.value.to_le_bytes()[..bytes])
    }

    fn take(&mut self, width: u32) -> u32 {
        let field = self.value & ((1 << width) - 1);
        self.value >>= width;
        field as u32
    }

    fn put(&mut self, width: u32, field: impl Into<u128>) {
        self.value |= field.into() << self.written;
        self.written += width;
    }
}

impl Position {
    /// Reads a GNU Backgammon Position ID.
    pub fn from_id(text: &str) -> Result<Self, IdError> {
        let mut bits = Bits::decode("a Position ID", "Position ID", 14, text)?;
        let mut side = || {
            Side::new((1..=BAR).map(|point| {
                let count = bits.value.trailing_ones();
                bits.take(count + 1);
                (point, count as u8)
            }))
        };
        let (opponent, mover) = (side()?, side()?);
        if bits.value != 0 {
            return Err(IdError::field("Position ID", text));
        }
        Ok(Self::new(mover, opponent)?)
    }

    /// The GNU Backgammon Position ID.
    pub fn id(&self) -> String {
        // Each place is a 1 for every checker, and then a 0.
        let mut bits = Bits::default();
        for side in [self.opponent(), self.mover()] {
            let (mut ones, mut checkers) = (0_u64, 0);
            for (point, count) in side.stacks() {
                ones |= ((1 << count) - 1) << (checkers + point - 1);
                checkers += count;
            }
            bits.put(u32::from(checkers + BAR), ones);
        }
        bits.encode(10)
    }
}

const CENTRE: u32 = 3;
const PLAYING: u32 = 1;
const HIGHEST_SCORE: u32 = (1 << 15) - 1;

impl Snapshot {
    pub(super) fn from_gnubg_id(position_id: &str, match_id: &str) -> Result<Self, IdError> {
        let position = Position::from_id(position_id)?;
        let mut bits = Bits::decode("a Match ID", "Match ID", 12, match_id)?;
        let [level, holder, on_roll, crawford, state, deciding, doubled, _resignation] =
            [4, 2, 1, 1, 3, 1, 1, 2].map(|width| bits.take(width));
        let [first_die, second_die, length, top, bottom, no_jacoby] =
            [3, 3, 15, 15, 15, 1].map(|width| bits.take(width));
        if state > PLAYING {
            return Err(IdError::GameOver);
        }
        let seat = if on_roll == 1 { Seat::Bottom } else { Seat::Top };
        let owner = match holder {
            CENTRE => CubeOwner::Centre,
            2 => return Err(IdError::field("Match ID: its cube has no owner", match_id)),
            _ if holder == on_roll => CubeOwner::Mover,
            _ => CubeOwner::Opponent,
        };
        // A beaver or raccoon shows as a pending double on a cube that is already the beaverer's.
        let (stage, turns) = match (doubled == 1, owner) {
            (true, CubeOwner::Opponent) if deciding == on_roll && level >= 1 => (Stage::Beavered, 1),
            (true, CubeOwner::Opponent) if level >= 2 => (Stage::Raccooned, 2),
            (true, _) => (Stage::Doubled, 0),
            (false, _) if (first_die, second_die) == (0, 0) => (Stage::ToRoll, 0),
            (false, _) => (Stage::Rolled(Dice::new(first_die as u8, second_die as u8)?), 0),
        };
        let cube = match (turns, level - turns) {
            (0, level) => Cube::new(1 << level, owner)?,
            (_, 0) => Cube::CENTRED,
            (_, level) => Cube::new(1 << level, CubeOwner::Mover)?,
        };
        let points = seat.first([top, bottom]);
        let (format, money_score) = match length {
            0 => (Format::Money { jacoby: no_jacoby == 0, beavers: false }, points),
            _ => (Format::Match(Score::new(length, points, crawford == 1)?), [0; 2]),
        };
        let snapshot = Self::new(Situation::new(position, cube, format)?, stage);
        Self { seat, money_score, ..snapshot }.checked()
    }

    /// The GNU Backgammon ID: the Position ID, a colon and the Match ID.
    pub fn gnubg_id(&self) -> String {
        let (cube, format) = (self.situation.cube(), self.situation.format());
        let (cube, deciding, doubled) = match self.stage {
            Stage::ToRoll | Stage::Rolled(_) => (cube, self.seat, false),
            Stage::Doubled => (cube, self.seat.other(), true),
            Stage::Beavered => (cube.taken(), self.seat, true),
            Stage::Raccooned => (cube.taken().taken(), self.seat.other(), true),
        };
        let holder = match cube.owner() {
            CubeOwner::Centre => CENTRE,
            CubeOwner::Mover => self.seat as u32,
            CubeOwner::Opponent => self.seat.other() as u32,
        };
        let (length, [top, bottom]) = self.scoreboard();
        let mut bits = Bits::default();
        bits.put(4, cube.level());
        bits.put(2, holder);
        bits.put(1, self.seat as u32);
        bits.put(1, format.score().is_some_and(Score::is_crawford));
        bits.put(3, PLAYING);
        bits.put(1, deciding as u32);
        bits.put(1, doubled);
        bits.put(2, 0_u32);
        bits.put(3, self.dice().map_or(0, Dice::high));
        bits.put(3, self.dice().map_or(0, Dice::low));
        bits.put(15, length);
        bits.put(15, top.min(HIGHEST_SCORE));
        bits.put(15, bottom.min(HIGHEST_SCORE));
        bits.put(1, !format.jacoby());
        format!("{}:{}", self.situation.position().id(), bits.encode(9))
    }
}
