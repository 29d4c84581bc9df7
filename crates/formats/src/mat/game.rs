//! The rows of one game of a `.mat` file.

use barpoint_rules::{BySeat, Place, Position, Seat, Snapshot};

use super::line::{Cell, Content, Line, cells};
use super::{POSITION_TAG, Row};
use crate::error::{Fault, quoted};
use crate::replay::{Entry, Replay};
use crate::series::gainer;
use crate::written::Written;
use crate::xg::signed_cube;

/// A lone cell that starts after this column is the right player's.
const LEFT_COLUMNS: usize = 20;

pub(super) struct GameReader {
    replay: Replay,
    match_length: u32,
    /// The score before the next game.
    next_score: Option<BySeat<u32>>,
    /// Whether the file keeps its columns. One whose gaps were each cut to a tab or a space does not.
    has_columns: bool,
    move_number: Option<u32>,
    /// Who is said to have lost.
    loser: Option<Seat>,
}

impl GameReader {
    pub fn new(
        replay: Replay,
        match_length: u32,
        next_score: Option<BySeat<u32>>,
        has_columns: bool,
    ) -> Self {
        Self { replay, match_length, next_score, has_columns, move_number: None, loser: None }
    }

    pub fn read(mut self, rows: &[Row]) -> Replay {
        for (index, row) in rows.iter().enumerate() {
            let read = match row.line {
                Line::Cells(number, start) => {
                    self.read_cells(row, rows.get(index + 1), number, cells(row.text, start));
                    Ok(())
                }
                Line::SetUp(board, cube) => self.set_up(board, cube),
                Line::Tag(ref name, id) if name.eq_ignore_ascii_case(POSITION_TAG) => self.set_up_id(id),
                Line::Text if self.replay.record().ending.is_none() => {
                    Err(format!("cannot read {}", quoted(row.text)).into())
                }
                _ => Ok(()),
            };
            if let Err(fault) = read {
                self.replay.slip(row.place, fault);
            }
        }
        self.replay
    }

    /// XG writes the board from the left player's side.
    fn set_up(&mut self, board: &str, cube: &str) -> Result<(), Fault> {
        let position: Position =
            *format!("XGID={board}:0:0:1:00:0:0:0:0:10").parse::<Snapshot>()?.situation.position();
        let level = cube.parse().map_err(|_| "cannot read the cube of the position")?;
        self.replay.set_up(Some(position), Some(signed_cube(level)?))
    }

    fn set_up_id(&mut self, id: &str) -> Result<(), Fault> {
        let Snapshot { situation, seat, stage, .. } = id.parse()?;
        let tops = situation.seen_by(Seat::Top, seat);
        self.replay.set_up(Some(*tops.position()), Some(tops.cube()))?;
        self.replay.hand_dice_to(seat);
        self.replay.set_up_stage(stage);
        Ok(())
    }

    fn read_cells(&mut self, row: &Row, next: Option<&Row>, number: Option<u32>, cells: Vec<Cell>) {
        let (place, count) = (row.place, cells.len());
        if let Some(number) = number {
            let expected =
                self.move_number.replace(number).map_or(number.min(1), |last| last.saturating_add(1));
            // The line with the result may repeat a number.
            if number != expected && cells.iter().any(|cell| matches!(cell.content, Content::Entry(_))) {
                self.replay.go_on();
                self.replay.slip(place, format!("move {number} stands where move {expected} should"));
            }
        }
        for (order, cell) in cells.into_iter().enumerate() {
            let seat = match (count, order) {
                (1, _) => self.lone_seat(&cell, next),
                (_, 0) => Seat::Top,
                _ => Seat::Bottom,
            };
            match cell.content {
                Content::Entry(entry)
                    if row.is_cut && order + 1 == count && self.is_half_a_play(seat, &entry) =>
                {
                    self.replay.slip(place, "the file is cut off in the middle of a play")
                }
                Content::Entry(Entry::Double(_)) if self.replay.is_doubled() => {
                    self.replay.enter(place, seat, Entry::Beaver)
                }
                Content::Entry(entry) => self.replay.enter(place, seat, entry),
                Content::Loses => self.loser = Some(seat),
                Content::Wins(points, the_match) => {
                    let stated = (count > 1 || self.has_columns).then_some(seat);
                    let winner = self.winner(place, stated, points, the_match);
                    self.replay.result(place, winner, points);
                }
                Content::Unreadable(fault) => {
                    self.replay.go_on();
                    self.replay.hand_dice_to(seat);
                    self.replay.slip(place, fault);
                }
            }
        }
    }

    fn is_half_a_play(&mut self, seat: Seat, entry: &Entry) -> bool {
        self.replay.go_on();
        let position = *self.replay.situation(seat).position();
        matches!(entry, Entry::Roll(dice, Written::Steps(steps))
            if !steps.is_empty() && steps.as_play(&position, *dice).is_err())
    }

    /// Whose the only cell of a line is.
    fn lone_seat(&self, cell: &Cell, next: Option<&Row>) -> Seat {
        let is_right = match &cell.content {
            _ if cell.column > LEFT_COLUMNS => true,
            // The left player's turn would have been followed by the right player's.
            Content::Entry(_) if self.replay.record().turns.is_empty() => next.is_some_and(Row::acts),
            Content::Entry(Entry::Roll(_, Written::Steps(steps))) => {
                !steps.is_empty() && self.replay.is_shut_out(Seat::Top)
            }
            _ => false,
        };
        if is_right { Seat::Bottom } else { Seat::Top }
    }

    /// Who won the game: the board says, or else the next score, the cell's place, or other hints.
    fn winner(&mut self, place: Place, stated: Option<Seat>, points: u32, the_match: bool) -> Seat {
        let score = self.replay.record().score;
        let by_score = self.next_score.and_then(|next| gainer(score, next));
        let reaches = score.map(|score| the_match && score.saturating_add(points) >= self.match_length).0;
        let by_match =
            (reaches[0] != reaches[1]).then_some(if reaches[0] { Seat::Top } else { Seat::Bottom });
        let winner =
            self.replay.winner().or(by_score).or(stated).or(self.loser.map(Seat::other)).or(by_match);
        if winner.is_none() {
            self.replay
                .note(place, "the file does not show who resigned, so that is guessed from the position");
        } else if stated.is_some() && stated != winner {
            self.replay.note(place, "the win stands in the loser's column");
        }
        winner.unwrap_or(self.replay.likely_to_resign().other())
    }
}
