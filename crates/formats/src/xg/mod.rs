//! Reading eXtreme Gammon's `.xg` matches and `.xgp` positions. Its player 1 has the top seat.

mod archive;
mod opinions;

use barpoint_files::decode_text;
use barpoint_rules::{BAR, BySeat, Cube, CubeOwner, Dice, Place, Position, Rules, Seat, Steps};
use jiff::{Span, civil};

use crate::MatchError;
use crate::error::Fault;
use crate::replay::{Entry, Replay};
use crate::series::{Header, Heading, Series, unless_blank};
use crate::written::Written;

/// How such a file begins.
pub(super) const MAGIC: &[u8] = b"RGMH";
const RECORD: usize = 2560;
const MONEY: u32 = 99_999;

const MATCH: u8 = 0;
const GAME: u8 = 1;
const CUBE: u8 = 2;
const PLAY: u8 = 3;
const GAME_END: u8 = 4;

#[derive(Clone, Copy)]
struct Record<'a>(&'a [u8; RECORD]);

impl Record<'_> {
    fn kind(self) -> u8 {
        self.0[8]
    }

    fn number(self, offset: usize) -> i32 {
        i32::from_le_bytes(std::array::from_fn(|byte| self.0[offset + byte]))
    }

    fn count(self, offset: usize) -> Result<u32, Fault> {
        self.number(offset).try_into().map_err(|_| "a score is negative".into())
    }

    fn seat(self, offset: usize) -> Result<Seat, Fault> {
        match self.number(offset) {
            1 => Ok(Seat::Top),
            -1 => Ok(Seat::Bottom),
            other => Err(format!("there is no player {other}").into()),
        }
    }

    /// A name in UTF-16, or in older files only in a code page.
    fn name(self, wide: usize, narrow: usize) -> String {
        let units = self.0[wide..][..258].as_chunks().0.iter().copied().map(u16::from_le_bytes);
        match String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>()) {
            name if name.is_empty() => {
                decode_text(&self.0[narrow + 1..][..usize::from(self.0[narrow]).min(40)])
            }
            name => name,
        }
    }

    /// A date, which is stored as days since the end of 1899.
    fn date(self, offset: usize) -> Option<String> {
        let days = f64::from_le_bytes(std::array::from_fn(|byte| self.0[offset + byte])) as i64;
        let date = civil::date(1899, 12, 30).checked_add(Span::new().try_days(days).ok()?).ok()?;
        (days > 0).then(|| date.to_string())
    }

    /// The checkers as the top player sees them; `None` if the writer left the field blank.
    fn board(self, offset: usize) -> Result<Option<Position>, Fault> {
        let counts: [i8; 26] = std::array::from_fn(|point| self.0[offset + point] as i8);
        Ok((counts != [0; 26]).then(|| Position::from_board(&counts)).transpose()?)
    }
}

/// XG's cube: its level, positive if the top player owns it and negative if the other does.
pub(super) fn signed_cube(level: i32) -> Result<Cube, Fault> {
    let owner = [CubeOwner::Opponent, CubeOwner::Centre, CubeOwner::Mover][(level.signum() + 1) as usize];
    Ok(Cube::new(1 << level.unsigned_abs().min(63), owner)?)
}

pub(super) fn read(file: &[u8], series: &mut Series) -> Result<(), MatchError> {
    let bytes = archive::match_records(file).map_err(MatchError::whole)?;
    let (records @ [_, ..], []) = bytes.as_chunks() else {
        return Err(MatchError::whole("the match in the .xg file is cut off"));
    };
    let records: Vec<(Place, Record)> = (1..).map(Place::Record).zip(records.iter().map(Record)).collect();
    let (mut head, mut is_first) = (None, true);
    for part in records.chunk_by(|_, (_, next)| !matches!(next.kind(), MATCH | GAME)) {
        let (place, opener) = part[0];
        let fail = |fault| MatchError::at(place, fault);
        let heading = match (opener.kind(), &head) {
            (MATCH, _) => {
                (head, is_first) = (Some(match_heading(opener).map_err(fail)?), true);
                continue;
            }
            (GAME, Some(head)) => game_heading(opener, head, std::mem::take(&mut is_first)),
            _ => return Err(MatchError::at(place, "the file does not begin with a match")),
        };
        let mut replay = series.begin_game(place, &heading);
        for (&(place, record), &(_, before)) in part.iter().zip(part[..1].iter().chain(part)) {
            if let Err(fault) = read_record(&mut replay, place, record) {
                replay.slip(place, fault);
            }
            if let Some(turn) = replay.turn_at(place) {
                *turn.opinions = opinions::read(turn, record, before);
            }
        }
        series.end_game(replay)?;
    }
    Ok(())
}

fn match_heading(record: Record) -> Result<Heading, Fault> {
    let variation = record.number(96);
    if !matches!(variation, 0 | 1) {
        let name = ["Hypergammon", "Longgammon"].get((variation as usize).wrapping_sub(2));
        return Err(format!("the variation {} is not supported", name.unwrap_or(&"of this file")).into());
    }
    let length = record.count(92)?;
    let [crawford, jacoby, beavers] = [100, 101, 102].map(|offset| record.0[offset] != 0);
    let has_cube_limit = record.number(552) >= 8;
    let level = u8::try_from(record.number(612)).ok().filter(|_| has_cube_limit);
    let rules = Rules {
        length: if length == MONEY { 0 } else { length },
        crawford,
        jacoby,
        beavers,
        cube_limit: level.map(|level| 1 << level.min(Cube::TOP_LEVEL)),
        nackgammon: variation == 1,
        ..Rules::default()
    };
    let (date, event) = (record.date(128), unless_blank(&record.name(622, 136)));
    Ok(Heading {
        header: Header { rules, states_jacoby: true, date, event, site: None },
        names: Some(BySeat([record.name(880, 9), record.name(1138, 50)])),
        ..Heading::default()
    })
}

fn game_heading(record: Record, head: &Heading, is_first: bool) -> Heading {
    let (score, is_crawford) = (record.count(12).ok().zip(record.count(16).ok()), record.0[20] != 0);
    // After the first game the scores show the Crawford game, whatever program wrote the file.
    let crawford = (is_first || is_crawford).then_some(is_crawford);
    Heading { score: score.map(|score| BySeat(score.into())), crawford, is_first, ..head.clone() }
}

fn read_record(replay: &mut Replay, place: Place, record: Record) -> Result<(), Fault> {
    match record.kind() {
        GAME => {
            follow(replay, place, record.board(21)?, 0)?;
            let automatic_doubles = record.number(64);
            if (1..=Cube::TOP_LEVEL.into()).contains(&automatic_doubles) {
                replay.set_up(None, Some(Cube::new(1 << automatic_doubles, CubeOwner::Centre)?))?;
            }
        }
        CUBE => {
            follow(replay, place, record.board(36)?, record.number(32))?;
            let doubler = record.seat(12)?;
            replay.hand_dice_to(doubler);
            if record.number(16) == 1 {
                read_double(replay, place, record, doubler);
            }
        }
        // A position that was saved before the roll has no dice.
        PLAY if record.number(100) != 0 => {
            follow(replay, place, record.board(9)?, record.number(108))?;
            let die = |offset| u8::try_from(record.number(offset)).unwrap_or(u8::MAX);
            replay.enter(place, record.seat(64)?, Entry::Roll(Dice::new(die(100), die(104))?, play(record)?));
        }
        GAME_END => replay.result(place, record.seat(24)?, record.count(28)?),
        _ => {}
    }
    Ok(())
}

/// A double, its reply, and after a beaver or a raccoon the reply to that.
fn read_double(replay: &mut Replay, place: Place, record: Record, doubler: Seat) {
    replay.enter(place, doubler, Entry::Double(None));
    for (offset, seat) in [(20, doubler.other()), (24, doubler), (28, doubler.other())] {
        let Some(reply) =
            [Entry::Pass, Entry::Take, Entry::Beaver].into_iter().nth(record.number(offset) as usize)
        else {
            return;
        };
        replay.enter(place, seat, reply);
        if !replay.is_doubled() {
            return;
        }
    }
}

/// Takes up a record's board if the plays lead elsewhere, and its cube if the game starts with that turned.
fn follow(replay: &mut Replay, place: Place, board: Option<Position>, cube: i32) -> Result<(), Fault> {
    replay.go_on();
    let is_start = replay.record().turns.is_empty();
    let board = board.filter(|board| board != replay.situation(Seat::Top).position());
    let cube = (is_start && cube != 0).then(|| signed_cube(cube)).transpose()?;
    if board.is_none() && cube.is_none() || replay.record().slip.is_some() {
        return Ok(());
    }
    if !is_start {
        replay.note(place, "the board is not the one that the plays lead to; the game goes on from it");
    }
    replay.set_up(board, cube)
}

fn play(record: Record) -> Result<Written, Fault> {
    steps(|index| record.number(68 + 4 * index)).map(Written::Steps)
}

/// A play from its eight numbers.
fn steps(number: impl Fn(usize) -> i32) -> Result<Steps, Fault> {
    let pairs =
        (0..4).map(|pair| (number(2 * pair), number(2 * pair + 1))).take_while(|&(from, _)| from != -1);
    let point = |number: i32| (number.clamp(-1, BAR.into()) + 1) as u8;
    // A roll without a play may be written as moves that go nowhere.
    let moves = pairs.filter(|(from, to)| from != to).map(|(from, to)| (point(from), point(to)));
    Ok(Steps::new(moves.collect())?)
}
