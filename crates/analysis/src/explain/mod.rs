//! Why a play or a cube action is right, in a player's words. Every reason is a measured figure.

mod cube;
mod play;
mod race;
mod stakes;
mod terms;
mod worth;

use std::cell::LazyCell;

use barpoint_engine::{CubeDecision, Level, Search};
use barpoint_rules::{Dice, Play, Position, Situation, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::answer::{self, CubeAction, RankedPlay};
use crate::flip::{Flip, Question};
use crate::keyword::{self, Keyword};

pub(crate) use cube::cube_reasons;
pub(crate) use play::compare;
pub(crate) use worth::Worths;

#[rustfmt::skip]
const TERMS: &[Keyword] = &[
    "hits", "tempo", "race", "shots", "exposure", "duplication", "attacked", "blots",
    "pay_now", "pay_later", "next_turn", "clearing",
    "points_made", "points_given_up", "builders", "aim", "zone", "stacks", "spares", "buried", "prime", "escapes", "dances", "their_anchor",
    "anchor", "split", "back_checkers", "staying", "freedom", "connectivity", "timing", "contact",
    "borne_off", "crossovers", "outside", "wastage",
    "gammons", "score", "jacoby", "replies", "equal", "forced", "unexplained",
    "take_point", "market_losers", "too_good", "free_double", "beaver", "no_cube", "pips", "keith", "isight",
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
    /// The equity that it is measured to be worth to the best play. It is negative, or -0, where it speaks for the other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth: Option<f32>,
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
            worth: None,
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
    /// All that the plays differ in, including what is worth too little here to be a reason.
    pub differences: Vec<Reason>,
    /// Nearby decisions in which the first play that it is compared with is right, or the other cube action.
    pub flips: Vec<Flip>,
}

/// Compares the best play with each that leaves one of `named`, or else with the second best.
/// Without dice it explains the cube action. It leaves `flips` empty, and gives the question for them
/// and any cube decision that it judged.
pub fn explain(
    search: &Search,
    snapshot: &Snapshot,
    named: &[Position],
) -> (Explanation, Option<Question>, Option<CubeDecision>) {
    let situation = snapshot.to_judge();
    let mut explanation = Explanation {
        xgid: snapshot.xgid(),
        level: search.level,
        ply: search.level.ply(),
        plays: Vec::new(),
        cube: None,
        reasons: Vec::new(),
        differences: Vec::new(),
        flips: Vec::new(),
    };
    let (question, cube) = match snapshot.dice() {
        Some(dice) => (explanation.compare_plays(search, &situation, dice, named), None),
        None => {
            let verdict = search.judge(&situation);
            explanation.cube = verdict.cube.as_ref().map(answer::cube_action);
            explanation.reasons = cube_reasons(search, &situation, &verdict, snapshot.stage);
            (verdict.cube.map(|cube| Question::of_cube(&cube, snapshot.stage)), verdict.cube)
        }
    };
    (explanation, question, cube)
}

impl Explanation {
    fn compare_plays(
        &mut self,
        search: &Search,
        situation: &Situation,
        dice: Dice,
        named: &[Position],
    ) -> Option<Question> {
        let (ranked, position) = (search.rank(situation, dice, 2, named), situation.position());
        let (best, rest) = (&ranked[0], &ranked[1..]);
        let mut rivals: Vec<_> = rest.iter().filter(|play| named.contains(&play.result)).collect();
        if rivals.is_empty() {
            rivals.extend(rest.first());
        }
        let worths = LazyCell::new(|| Worths::measure(search, situation, dice));
        for rival in &rivals {
            let compared = compare(search, situation, dice, [best, rival], &worths);
            self.reasons.extend(compared.reasons);
            self.differences.extend(compared.differences);
        }
        self.plays = [&best]
            .into_iter()
            .chain(&rivals)
            .filter_map(|play| answer::ranked_play(position, dice, play))
            .collect();
        match self.plays.len() {
            0 => self.reasons.push(Reason::remark("forced", "No checker can move.")),
            1 => self.reasons.push(Reason::remark("forced", "There is no other legal play.")),
            _ => {}
        }
        let [best, rival] =
            [best, rivals.first()?].map(|play| Play::leading_to(position, dice, &play.result));
        Some(Question::Plays([best?, rival?]))
    }
}

fn percent(chance: f32) -> String {
    format!("{:.1}%", 100.0 * chance)
}
