//! The type of a decision, by rules that a player can check at the board.

use barpoint_rules::{BAR, Points, Position, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::facts::{BACK, checkers, prime};

/// What a decision is about. A play has the first type whose rule holds for either player before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum DecisionType {
    /// There is no contact.
    #[serde(rename = "race")]
    Race,
    /// One player has borne off, and has been hit.
    #[serde(rename = "containment")]
    Containment,
    /// One holds two points in the other's home board, and trails by 50 pips or more.
    #[serde(rename = "back game")]
    BackGame,
    /// One has all his checkers home.
    #[serde(rename = "bearing off against contact")]
    BearingOff,
    /// Both have at least 145 pips, and at most two points in their home boards.
    #[serde(rename = "opening")]
    Opening,
    /// Both have four points in a row in front of an opposing checker.
    #[serde(rename = "prime against prime")]
    PrimeAgainstPrime,
    /// One is on the bar without an anchor, against three home points or with two checkers, and the other has eight checkers in the zone.
    #[serde(rename = "blitz")]
    Blitz,
    /// One holds an advanced anchor, or any anchor once the other has nothing back.
    #[serde(rename = "holding game")]
    HoldingGame,
    /// Any other play.
    #[serde(rename = "middle game")]
    MiddleGame,
    /// Whether to turn a centred cube.
    #[serde(rename = "double")]
    Double,
    /// Whether to turn one's own.
    #[serde(rename = "redouble")]
    Redouble,
    /// The reply to either.
    #[serde(rename = "take")]
    Take,
}

impl DecisionType {
    pub(crate) fn of_play(position: &Position) -> Self {
        let views = [(position.mover(), position.opponent()), (position.opponent(), position.mover())];
        let either = |rule: fn(&Side, &Side) -> bool| views.iter().any(|(one, other)| rule(one, other));
        fn anchors(side: &Side) -> Points {
            side.made() & Points::span(19, 24)
        }
        fn board(side: &Side) -> u32 {
            (side.made() & Points::HOME).len()
        }
        if !position.has_contact() {
            Self::Race
        } else if either(|one, _| one.off() > 0 && !one.is_home()) {
            Self::Containment
        } else if either(|one, other| anchors(one).len() >= 2 && one.pips() >= other.pips() + 50) {
            Self::BackGame
        } else if either(|one, _| one.is_home()) {
            Self::BearingOff
        } else if !either(|one, _| one.pips() < 145 || board(one) > 2) {
            Self::Opening
        } else if !either(|one, other| prime(one, other) < 4) {
            Self::PrimeAgainstPrime
        } else if either(|one, other| {
            let is_attacked = one.count(BAR) > u8::from(board(other) < 3);
            is_attacked && anchors(one).is_empty() && checkers(other, Points::span(1, 11)) >= 8
        }) {
            Self::Blitz
        } else if either(|one, other| {
            !(one.made() & crate::facts::ADVANCED_ANCHORS).is_empty()
                || !anchors(one).is_empty() && checkers(other, BACK) == 0
        }) {
            Self::HoldingGame
        } else {
            Self::MiddleGame
        }
    }
}

crate::keyword::display_as_serialised!(DecisionType);
