//! One player's errors over many matches: by type, by month and by habit.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::habit::PAIRS;
use super::{DecisionType, Habit};
use crate::review::{Decision, PR_SCALE};

/// A few large errors make most of a PR, so fewer decisions than this tell nothing.
const ENOUGH: u32 = 50;
const Z_95: f64 = 1.96;

/// A player's decisions of one type in one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TypeTally {
    /// Their type.
    pub r#type: DecisionType,
    /// Those that count.
    pub decisions: u32,
    /// The normalised equity lost.
    pub equity_lost: f64,
    /// The sum of each loss squared.
    pub squares: f64,
    /// His errors among them, by the way in which they went wrong.
    pub habits: Vec<HabitTally>,
}

/// The errors of one habit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HabitTally {
    /// The habit.
    pub habit: Habit,
    /// The decisions that lost 0.02 or more in this way.
    pub errors: u32,
    /// What they lost.
    pub equity_lost: f64,
}

/// How a player did in one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Showing {
    /// The report's `date`.
    pub date: Option<String>,
    /// His `types` in the report.
    pub types: Vec<TypeTally>,
}

/// A PR, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rating {
    /// 500 times the equity lost for each decision.
    pub pr: f64,
    /// The decisions.
    pub decisions: u32,
    /// The normalised equity lost.
    pub equity_lost: f64,
    /// The 95% interval of `pr`; none with fewer than 50 decisions, which are too few to tell.
    pub ci95: Option<[f64; 2]>,
}

/// The rating in one type of decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TypeRating {
    /// The type.
    pub r#type: DecisionType,
    /// The rating.
    #[serde(flatten)]
    pub rating: Rating,
}

/// The rating in one month.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MonthRating {
    /// Such as `2020-01`; none for the matches without a date.
    pub month: Option<String>,
    /// The rating.
    #[serde(flatten)]
    pub rating: Rating,
}

/// The side to which a player errs, of two opposite ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tendency {
    /// The side on which he errs more often.
    #[serde(flatten)]
    pub usual: HabitTally,
    /// The other.
    pub opposite: HabitTally,
    /// Whether the counts differ by more than chance would explain, at 95%.
    pub is_clear: bool,
}

/// One of the things that cost a player most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cost {
    /// The type of decision.
    pub r#type: DecisionType,
    /// Its share of all that he lost.
    pub share: f64,
    /// The habit that cost most there.
    pub habit: Option<HabitTally>,
}

/// A player's strengths and weaknesses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// The matches that it rests on.
    pub matches: u32,
    /// The rating over all of them.
    #[serde(flatten)]
    pub rating: Rating,
    /// By type, the costliest first.
    pub types: Vec<TypeRating>,
    /// By month, in order.
    pub months: Vec<MonthRating>,
    /// His habits, the costliest first.
    pub habits: Vec<Tendency>,
    /// The three costliest types; none if all his decisions are too few to tell.
    pub costliest: Vec<Cost>,
}

impl TypeTally {
    pub(crate) fn add(tallies: &mut Vec<Self>, decision: &Decision, habit: Option<Habit>) {
        let &Decision { r#type, counts, loss, .. } = decision;
        if !counts && loss == 0.0 {
            return;
        }
        let place = tallies.binary_search_by_key(&r#type, |tally| tally.r#type).unwrap_or_else(|place| {
            tallies.insert(
                place,
                Self { r#type, decisions: 0, equity_lost: 0.0, squares: 0.0, habits: Vec::new() },
            );
            place
        });
        let tally = &mut tallies[place];
        tally.decisions += u32::from(counts);
        tally.equity_lost += loss;
        tally.squares += loss * loss;
        if let Some(habit) = habit {
            let old = tally.habits.extract_if(.., |old| old.habit == habit).next();
            let (errors, lost) = old.map_or((0, 0.0), |old| (old.errors, old.equity_lost));
            tally.habits.push(HabitTally { habit, errors: errors + 1, equity_lost: lost + loss });
        }
    }
}

fn rating(tallies: &[&TypeTally]) -> Rating {
    let decisions = tallies.iter().fold(0_u32, |sum, tally| sum.saturating_add(tally.decisions));
    let (equity_lost, squares) = tallies
        .iter()
        .fold((0.0, 0.0), |(lost, squares), tally| (lost + tally.equity_lost, squares + tally.squares));
    let count = f64::from(decisions.max(1));
    let (pr, variance) = (PR_SCALE * equity_lost / count, squares / count - (equity_lost / count).powi(2));
    // Losses are skewed, so the interval is symmetric in the logarithm.
    let factor = (Z_95 * PR_SCALE * (variance.max(0.0) / (count - 1.0)).sqrt() / pr.max(1e-9)).exp();
    Rating { pr, decisions, equity_lost, ci95: (decisions >= ENOUGH).then_some([pr / factor, pr * factor]) }
}

fn habit_tally(tallies: &[&TypeTally], habit: Habit) -> HabitTally {
    let own = tallies.iter().flat_map(|tally| &tally.habits).filter(|tally| tally.habit == habit);
    own.fold(HabitTally { habit, errors: 0, equity_lost: 0.0 }, |sum, tally| HabitTally {
        habit,
        errors: sum.errors.saturating_add(tally.errors),
        equity_lost: sum.equity_lost + tally.equity_lost,
    })
}

fn tendency(tallies: &[&TypeTally], pair: [Habit; 2]) -> Option<Tendency> {
    let mut sides = pair.map(|habit| habit_tally(tallies, habit));
    sides.sort_by(|a, b| b.errors.cmp(&a.errors).then(b.equity_lost.total_cmp(&a.equity_lost)));
    let ([usual, opposite], [more, fewer]) = (sides, sides.map(|side| f64::from(side.errors)));
    // The sign test, with its correction for small counts.
    (usual.errors > 0).then_some(Tendency {
        usual,
        opposite,
        is_clear: more - fewer - 1.0 >= Z_95 * (more + fewer).sqrt(),
    })
}

/// Adds up one player's matches.
pub fn progress(showings: &[Showing]) -> Progress {
    let (mut all, mut by_type, mut by_month) =
        (Vec::new(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for Showing { date, types } in showings {
        for tally in types {
            all.push(tally);
            by_type.entry(tally.r#type).or_default().push(tally);
            by_month.entry(date.as_deref().and_then(|date| date.get(..7))).or_default().push(tally);
        }
    }
    let whole = rating(&all);
    let mut types = Vec::from_iter(
        by_type.iter().map(|(&r#type, tallies)| TypeRating { r#type, rating: rating(tallies) }),
    );
    types.sort_by(|a, b| b.rating.equity_lost.total_cmp(&a.rating.equity_lost));
    let mut habits = Vec::from_iter(PAIRS.into_iter().filter_map(|pair| tendency(&all, pair)));
    habits.sort_by(|a, b| b.usual.equity_lost.total_cmp(&a.usual.equity_lost));
    let cost = |&TypeRating { r#type, rating }: &TypeRating| {
        let habits = PAIRS.as_flattened().iter().map(|&habit| habit_tally(&by_type[&r#type], habit));
        let habit =
            habits.filter(|habit| habit.errors > 1).max_by(|a, b| a.equity_lost.total_cmp(&b.equity_lost));
        (rating.equity_lost > 0.0 && whole.ci95.is_some()).then(|| Cost {
            r#type,
            share: rating.equity_lost / whole.equity_lost,
            habit,
        })
    };
    Progress {
        matches: showings.len() as u32,
        rating: whole,
        costliest: types.iter().take(3).filter_map(cost).collect(),
        types,
        months: by_month
            .iter()
            .map(|(month, tallies)| MonthRating { month: month.map(Into::into), rating: rating(tallies) })
            .collect(),
        habits,
    }
}
