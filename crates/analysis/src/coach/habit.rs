//! The way in which an error went wrong.

use std::cmp::Ordering;

use barpoint_rules::{Points, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::facts::{BACK, Facts, checkers};

/// The way in which an error went wrong. They come in opposite pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its own words")]
pub enum Habit {
    #[serde(rename = "too timid with the cube")]
    Timid,
    #[serde(rename = "too quick with the cube")]
    Hasty,
    #[serde(rename = "passes too much")]
    Passes,
    #[serde(rename = "takes too much")]
    Takes,
    #[serde(rename = "hits too little")]
    HitsLittle,
    #[serde(rename = "hits too much")]
    HitsMuch,
    #[serde(rename = "stays back too long")]
    Stays,
    #[serde(rename = "runs too early")]
    Runs,
    #[serde(rename = "holds too few points")]
    FewPoints,
    #[serde(rename = "clings to points")]
    ManyPoints,
    #[serde(rename = "plays too safe")]
    Safe,
    #[serde(rename = "leaves too many shots")]
    Loose,
}

/// In each pair, the first does less of something than was right, and the second more.
pub(super) const PAIRS: [[Habit; 2]; 6] = [
    [Habit::Timid, Habit::Hasty],
    [Habit::Passes, Habit::Takes],
    [Habit::HitsLittle, Habit::HitsMuch],
    [Habit::Stays, Habit::Runs],
    [Habit::FewPoints, Habit::ManyPoints],
    [Habit::Safe, Habit::Loose],
];

/// Smaller differences in shots are no choice between safe and bold.
const SHOTS: i32 = 4;

impl Habit {
    /// The first way in which the `played` result differs from the `best`.
    pub(crate) fn of_play(position: &Position, best: &Position, played: &Position) -> Option<Self> {
        let [best, played] = [best, played].map(|result| Facts::new(position, result));
        let more = |count: fn(&Facts) -> i32| count(&played) - count(&best);
        let excesses = [
            more(|facts| facts.hits.into()),
            more(|facts| -i32::from(checkers(&facts.ours, BACK))),
            more(|facts| (facts.ours.made() & Points::span(3, 22)).len() as i32),
            more(|facts| facts.shots().into()) / SHOTS,
        ];
        let habit = |([less, more], excess): (&[Self; 2], i32)| match excess.cmp(&0) {
            Ordering::Less => Some(*less),
            Ordering::Equal => None,
            Ordering::Greater => Some(*more),
        };
        PAIRS[2..].iter().zip(excesses).find_map(habit).filter(|_| position.has_contact())
    }
}

crate::keyword::display_as_serialised!(Habit);
