//! Moving one checker by one die.

use crate::{BAR, Points, Position};

/// One checker moved by one die, in the mover's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
pub struct Move {
    /// The point it leaves; 25 is the bar.
    // `from` is a keyword in Python.
    #[cfg_attr(feature = "serde", serde(rename = "start"))]
    pub from: u8,
    /// The point it reaches; 0 is off.
    #[cfg_attr(feature = "serde", serde(rename = "end"))]
    pub to: u8,
    /// Whether it hits a blot there.
    pub hits: bool,
}

/// A position in the middle of a play: the mover keeps the dice until [`PartialPlay::finish`].
#[derive(Clone, Copy)]
pub(crate) struct PartialPlay {
    pub position: Position,
    /// Points where the mover may land.
    open: Points,
    /// The opponent's blots, in the mover's numbering.
    pub targets: Points,
}

impl PartialPlay {
    #[inline(always)]
    pub fn begin(position: &Position) -> Self {
        Self {
            position: *position,
            open: Points::BOARD & !position.opponent.made().mirrored(),
            targets: position.opponent.blots().mirrored(),
        }
    }

    /// The points from which `die` can be played.
    #[inline(always)]
    pub fn sources(&self, die: u8) -> Points {
        let mover = &self.position.mover;
        let occupied = mover.occupied();
        let unblocked = occupied & self.open.behind(die);
        if occupied.contains(BAR) {
            unblocked & Points::only(BAR)
        } else if mover.is_home() {
            unblocked | occupied & Points::only(die.min(mover.rearmost()))
        } else {
            unblocked
        }
    }

    /// Plays `die` from one of its [`PartialPlay::sources`].
    #[inline(always)]
    pub fn moved(mut self, from: u8, die: u8) -> Self {
        let to = from.saturating_sub(die);
        self.position.mover.shift(from, to);
        if self.targets.contains(to) {
            self.targets = self.targets & !Points::only(to);
            self.position.opponent.shift(BAR - to, BAR);
        }
        self
    }

    /// The move that [`PartialPlay::moved`] would make.
    pub fn describe(&self, from: u8, die: u8) -> Move {
        let to = from.saturating_sub(die);
        let hits = self.targets.contains(to);
        Move { from, to, hits }
    }

    /// Hands the dice to the opponent.
    #[inline(always)]
    pub fn finish(&self) -> Position {
        self.position.flipped()
    }
}
