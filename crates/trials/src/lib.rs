//! Running many random trials, as rollouts, duels and self-play do: repeatably, on all threads,
//! under a monitor, and with the errors of their means.

mod monitor;
mod normal;
mod statistics;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub use monitor::{Monitor, in_batches};
pub use normal::{expected_regret, normal_chance, normal_score, t_chance, t_quantile};
pub use statistics::Moments;

/// The generator for one numbered stream of a seed. Streams are independent of one another.
pub fn seeded(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
    let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    let mixed: u64 = Xoshiro256PlusPlus::seed_from_u64(base ^ stream).random();
    Xoshiro256PlusPlus::seed_from_u64(mixed)
}
