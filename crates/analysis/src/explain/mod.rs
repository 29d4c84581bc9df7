//! Why a play or a cube action is right, in a player's words. Every reason is a measured figure.

mod cube;
mod facts;
mod play;

use barpoint_engine::{Level, Search};
use barpoint_rules::{Dice, Position, Situation, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::answer::{self, CubeAction, RankedPlay};
use crate::keyword::{self, Keyword};

pub(crate) use cube::cube_reasons;
pub(crate) use play::play_reasons;

const TERMS: &[Keyword] = &[
    "hits",
    "shots",
    "exposure",
    "points_made",
    "points_given_up",
    "prime",
    "escapes",
    "dances",
    "back_checkers",
    "buried",
    "contact",
    "race",
    "borne_off",
    "crossovers",
    "wastage",
    "gammons",
    "replies",
    "equal",
    "forced",
    "unexplained",
    "take_point",
    "market_losers",
    "too_good",
    "free_double",
    "beaver",
    "no_cube",
];

fn read_term<'de, D: Deserializer<'de>>(input: D) -> Result<Keyword, D::Error> {
    keyword::read(input, TERMS)
}

/// One measured fact behind a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    /// What was measured, such as `shots` or `take_point`.
    #[serde(deserialize_with = "read_term")]
    #[schemars(extend("enum" = TERMS))]
    pub term: Keyword,
    /// The fact as a sentence.
    pub text: String,
    /// Its figures. Where two plays are compared, the best play's comes first.
    pub values: Vec<f64>,
    /// The play that the best one is compared with, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
}

impl Reason {
    fn new(term: &'static str, values: impl IntoIterator<Item = impl Into<f64>>, text: String) -> Self {
        assert!(TERMS.contains(&term), "{term} is missing from the terms");
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        Self {
            term,
            text,
            values: values.into_iter().map(|value| rounded(value.into())).collect(),
            against: None,
        }
    }

    fn remark(term: &'static str, text: impl Into<String>) -> Self {
        Self::new(term, [0.0_f64; 0], text.into())
    }
}

/// A verdict with its reasons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// The position.
    pub xgid: String,
    /// The level that was asked for.
    pub level: Level,
    /// The rolls that it looks ahead.
    pub ply: u8,
    /// The best play, and then those that it is compared with. Empty for a cube action.
    pub plays: Vec<RankedPlay>,
    /// The cube action, before the roll.
    pub cube: Option<CubeAction>,
    /// The reasons, for each comparison the weightiest first.
    pub reasons: Vec<Reason>,
}

/// Compares the best play with each that leaves one of `named`, or else with the second best.
/// Without dice it explains the cube action.
pub fn explain(search: &Search, snapshot: &Snapshot, named: &[Position]) -> Explanation {
    let situation = snapshot.to_judge();
    let (plays, cube, reasons) = match snapshot.dice() {
        Some(dice) => {
            let (plays, reasons) = compare_plays(search, &situation, dice, named);
            (plays, None, reasons)
        }
        None => {
            let verdict = search.judge(&situation);
            (
                Vec::new(),
                verdict.cube.as_ref().map(answer::cube_action),
                cube_reasons(search, &situation, &verdict),
            )
        }
    };
    Explanation { xgid: snapshot.xgid(), level: search.level, ply: search.level.ply(), plays, cube, reasons }
}

fn compare_plays(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    named: &[Position],
) -> (Vec<RankedPlay>, Vec<Reason>) {
    let (ranked, position) = (search.rank(situation, dice, 2, named), situation.position());
    let (best, rest) = (&ranked[0], &ranked[1..]);
    let mut rivals: Vec<_> = rest.iter().filter(|play| named.contains(&play.result)).collect();
    if rivals.is_empty() {
        rivals.extend(rest.first());
    }
    let mut reasons: Vec<Reason> =
        rivals.iter().flat_map(|rival| play_reasons(search, situation, dice, [best, rival])).collect();
    let plays: Vec<_> = [best]
        .into_iter()
        .chain(rivals)
        .filter_map(|play| answer::ranked_play(position, dice, play))
        .collect();
    match plays.len() {
        0 => reasons.push(Reason::remark("forced", "No checker can move.")),
        1 => reasons.push(Reason::remark("forced", "There is no other legal play.")),
        _ => {}
    }
    (plays, reasons)
}

fn percent(chance: f32) -> String {
    format!("{:.1}%", 100.0 * chance)
}
