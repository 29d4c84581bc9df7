//! What each term is worth in one position, as the evaluator sees it.
//!
//! The evaluator judges the better plays of many rolls. They differ by a few checkers, so a linear
//! fit of their equities to their counts tells what one more shot or point is worth just here.

use barpoint_engine::Search;
use barpoint_rules::{Dice, Situation};

use super::terms::TERMS;
use crate::facts::Facts;

/// The plays that are looked at, of the roll in question and of each other.
const PLAYS: [usize; 2] = [20, 10];
/// Shares the credit among terms that go together, and holds back those that seldom vary.
const RIDGE: f32 = 0.1;
const SWEEPS: usize = 25;

/// The equity of one unit of each merit. None is negative.
pub(crate) struct Worths(Vec<f32>);

/// The terms, then the 24 points, and last whether each term has a meaning at all.
fn features(facts: &Facts) -> Vec<f32> {
    let counts = Vec::from_iter(TERMS.iter().map(|term| (term.count)(facts).map(|count| term.sign * count)));
    let points =
        (1..=24).map(|point| f32::from(facts.reply().is_some() && facts.ours.made().contains(point)));
    let meaningful = counts.iter().map(|count| f32::from(count.is_some()));
    counts.iter().map(|count| count.unwrap_or_default()).chain(points).chain(meaningful).collect()
}

impl Worths {
    pub fn measure(search: &Search, situation: &Situation, dice: Dice) -> Self {
        // A column for each feature, and a last one for the equity.
        let mut columns = vec![Vec::new(); 2 * TERMS.len() + 24 + 1];
        // Other doubles have the most plays, and the least like those in question.
        for roll in Dice::ALL.into_iter().filter(|&roll| roll == dice || !roll.is_double()) {
            let ranked = search.at_ply(0).rank(situation, roll, 1, &[]);
            let rows = Vec::from_iter(ranked.iter().take(PLAYS[usize::from(roll != dice)]).map(|play| {
                [features(&Facts::new(situation.position(), &play.result)), vec![play.equity]].concat()
            }));
            // Only plays of one roll are compared, so that its luck is no merit.
            for (index, column) in columns.iter_mut().enumerate() {
                let mean = rows.iter().map(|row| row[index]).sum::<f32>() / rows.len() as f32;
                column.extend(rows.iter().map(|row| row[index] - mean));
            }
        }
        let equities = columns.pop().unwrap_or_default();
        let limits = Vec::from_iter(TERMS.iter().map(|term| term.most).chain([f32::INFINITY; 24]));
        Self(fit(&columns, equities, &limits))
    }

    /// That of one of the [`TERMS`].
    pub fn of_term(&self, index: usize) -> f32 {
        self.0[index]
    }

    pub fn of_point(&self, point: u8) -> f32 {
        self.0[TERMS.len() + usize::from(point) - 1]
    }
}

/// Ridge regression by coordinate descent, in which the first weights stay between 0 and their `limits`.
fn fit(columns: &[Vec<f32>], mut residuals: Vec<f32>, limits: &[f32]) -> Vec<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let sizes = columns.iter().map(|column| dot(column, column)).enumerate();
    let (varying, mut weights) =
        (Vec::from_iter(sizes.filter(|(_, size)| *size > 1e-4)), vec![0.0; columns.len()]);
    for &(index, size) in varying.iter().cycle().take(SWEEPS * varying.len()) {
        let (column, old) = (&columns[index], weights[index]);
        let best = (dot(column, &residuals) / size + old) / (1.0 + RIDGE);
        weights[index] = limits.get(index).map_or(best, |&limit| best.clamp(0.0, limit));
        residuals
            .iter_mut()
            .zip(column)
            .for_each(|(residual, value)| *residual -= (weights[index] - old) * value);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_finds_the_weights_but_gives_no_merit_a_negative_one() {
        let columns = [vec![1.0, -1.0, 1.0, -1.0], vec![1.0, 1.0, -1.0, -1.0], vec![1.0, -1.0, -1.0, 1.0]];
        let sums =
            (0..4).map(|row| 2.0 * columns[0][row] - columns[1][row] - 3.0 * columns[2][row]).collect();
        let weights =
            fit(&columns, sums, &[9.0; 2]).into_iter().map(|weight| (weight * (1.0 + RIDGE) * 100.0).round());
        assert!(weights.eq([200.0, 0.0, -300.0]));
    }
}
