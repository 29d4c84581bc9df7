//! Why a play or a cube action is right, in a player's words. Every reason is a measured figure.

mod cube;
mod facts;
mod play;

use barpoint_engine::Search;
use barpoint_rules::{Dice, Position, Situation};
use serde::Serialize;

use crate::answer::{self, CubeAction, RankedPlay};

pub(crate) use cube::cube_reasons;
pub(crate) use play::play_reasons;

/// One measured fact behind a verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What was measured, such as `shots` or `take_point`.
    pub term: &'static str,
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The best play, and then those that it is compared with. Empty for a cube action.
    pub plays: Vec<RankedPlay>,
    /// The cube action, before the roll.
    pub cube: Option<CubeAction>,
    /// The reasons, for each comparison the weightiest first.
    pub reasons: Vec<Reason>,
}

/// Compares the best play with each that leaves one of `named`, or else with the second best.
pub fn explain_play(search: &Search, situation: &Situation, dice: Dice, named: &[Position]) -> Explanation {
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
    Explanation { plays, cube: None, reasons }
}

/// Explains the cube action.
pub fn explain_cube(search: &Search, situation: &Situation) -> Explanation {
    let verdict = search.judge(situation);
    let reasons = cube_reasons(search, situation, &verdict);
    Explanation { plays: Vec::new(), cube: verdict.cube.as_ref().map(answer::cube_action), reasons }
}

fn percent(chance: f32) -> String {
    format!("{:.1}%", 100.0 * chance)
}
