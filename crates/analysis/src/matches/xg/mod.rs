//! Reading eXtreme Gammon's `.xg` files. Its player 1 has the top seat.

mod archive;

use barpoint_rules::{BAR, Dice, Position, Seat, Steps};

use super::error::Fault;
use super::replay::{Entry, Replay, Rules, Written};
use super::{Match, MatchError, Place};

/// How such a file begins.
pub(super) const MAGIC: &[u8] = b"RGMH";
const RECORD: usize = 2560;
const MONEY: u32 = 99_999;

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

    /// A name in UTF-16, or in older files only in Latin-1.
    fn name(self, wide: usize, narrow: usize) -> String {
        let units = self.0[wide..][..258].as_chunks().0.iter().copied().map(u16::from_le_bytes);
        match String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>()) {
            name if name.is_empty() => self.0[narrow + 1..][..usize::from(self.0[narrow]).min(40)]
                .iter()
                .copied()
                .map(char::from)
                .collect(),
            name => name,
        }
    }

    /// The checkers before a play, as the top player sees them.
    fn board(self) -> Result<Position, Fault> {
        Ok(Position::from_board(&std::array::from_fn(|point| self.0[9 + point] as i8))?)
    }
}

pub(super) fn read(file: &[u8]) -> Result<Match, MatchError> {
    let bytes = archive::match_records(file).map_err(MatchError::whole)?;
    let (records @ [first, ..], []) = bytes.as_chunks() else {
        return Err(MatchError::whole("the match in the .xg file is cut off"));
    };
    let head = Some(Record(first)).filter(|head| head.kind() == 0);
    let head = head.ok_or(Place::Record(1).error("the file does not begin with a match"))?;
    let length = head.count(92).map_err(|fault| Place::Record(1).error(fault))?;
    let [crawford, jacoby, beavers] = [100, 101, 102].map(|offset| first[offset] != 0);
    let length = if length == MONEY { 0 } else { length };
    let mut replay = Replay::new(Rules { length, no_crawford: !crawford, jacoby, beavers });
    for (index, record) in records.iter().enumerate().skip(1) {
        let (place, next) = (Place::Record(index + 1), records.get(index + 1).map(Record));
        read_record(&mut replay, place, Record(record), next).map_err(|fault| place.error(fault))?;
    }
    replay.finish([head.name(880, 9), head.name(1138, 50)])
}

fn read_record(replay: &mut Replay, place: Place, record: Record, next: Option<Record>) -> Result<(), Fault> {
    match record.kind() {
        1 => replay.begin(place, [record.count(12)?, record.count(16)?], None),
        2 if record.number(16) == 1 => {
            let doubler = record.seat(12)?;
            // Only a play's record has the board, which an illegal play may have changed.
            next.filter(|next| next.kind() == 3).map_or(Ok(()), |play| follow_board(replay, place, play))?;
            replay.enter(place, doubler, Entry::Double(None))?;
            let reply = [Entry::Pass, Entry::Take, Entry::Beaver].into_iter().nth(record.number(20) as usize);
            reply.map_or(Ok(()), |reply| replay.enter(place, doubler.other(), reply))
        }
        3 => {
            follow_board(replay, place, record)?;
            let die = |offset| u8::try_from(record.number(offset)).unwrap_or(u8::MAX);
            replay.enter(place, record.seat(64)?, Entry::Roll(Dice::new(die(100), die(104))?, play(record)?))
        }
        4 => replay.result(place, record.seat(24)?, record.count(28)?),
        0 => Err("a second match begins".into()),
        _ => Ok(()),
    }
}

/// Goes on from the board in a play's record, if it is not the one that the plays lead to.
fn follow_board(replay: &mut Replay, place: Place, record: Record) -> Result<(), Fault> {
    let board = record.board()?;
    if board == replay.position(Seat::Top) {
        return Ok(());
    }
    replay.note(place, "the board is not the one that the plays lead to; the game goes on from it");
    replay.set_up(Some(board), None)
}

fn play(record: Record) -> Result<Written, Fault> {
    let pairs = (0..4).map(|pair| (record.number(68 + 8 * pair), record.number(72 + 8 * pair)));
    let pairs: Vec<(i32, i32)> = pairs.take_while(|&(from, _)| from != -1).collect();
    let point = |number: i32| (number.clamp(-1, BAR.into()) + 1) as u8;
    // A roll without a play may be written as moves that go nowhere.
    let moves = pairs.into_iter().filter(|(from, to)| from != to).map(|(from, to)| (point(from), point(to)));
    Ok(Written::Steps(Steps::new(moves.collect())?))
}
