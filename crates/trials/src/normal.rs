//! The standard normal distribution, and Student's t.

use std::f64::consts::{SQRT_2, TAU};

/// The chance that a standard normal variable is below `score`.
pub fn normal_chance(score: f64) -> f64 {
    libm::erfc(-score / SQRT_2) / 2.0
}

/// The same for a positive `score` whose error was estimated from `count` observations: Student's t,
/// by Wallace's approximation (1959), which errs a little on the safe side for very few.
pub fn t_chance(score: f64, count: u64) -> f64 {
    let freedom = (count.max(2) - 1) as f64;
    let shrink = (8.0 * freedom + 1.0) / (8.0 * freedom + 3.0);
    normal_chance(shrink * (freedom * (score * score / freedom).ln_1p()).sqrt())
}

/// How many standard errors either side of a mean of `count` observations make a 95% interval.
pub fn t_quantile(count: u64) -> f64 {
    match count {
        0 | 1 => f64::INFINITY,
        2 => 12.706,
        3 => 4.303,
        4 => 3.182,
        _ => 1.96 + 2.372 / (count - 1) as f64 + 3.6 / ((count - 1) as f64).powi(2),
    }
}

/// The inverse of [`normal_chance`], by bisection.
pub fn normal_score(chance: f64) -> f64 {
    let halve = |score: f64, step: i32| score + (chance - normal_chance(score)).signum() * 0.5_f64.powi(step);
    (-2..30).fold(0.0, halve)
}

/// What a choice is expected to lose, if it leads by `gap` as measured with a normal `error`.
pub fn expected_regret(gap: f64, error: f64) -> f64 {
    let score = gap.abs() / error.max(1e-12);
    error * (libm::exp(-score * score / 2.0) / TAU.sqrt() - score * normal_chance(-score))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edge_of_a_95_percent_interval_is_no_surer_than_that_for_any_count() {
        for (count, quantile) in [(2, 12.706), (3, 4.303), (5, 2.776), (11, 2.228), (1001, 1.962)] {
            let least = if count == 2 { 0.965 } else { 0.973 };
            assert!((least..0.9752).contains(&t_chance(quantile, count)), "{count}");
            assert!((t_quantile(count) - quantile).abs() < 0.01, "{count}");
        }
    }
}
