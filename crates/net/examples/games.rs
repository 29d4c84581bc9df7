//! Plays some games at 0-ply, and prints the number of evaluations and a checksum of all their bits.
//! `scripts/check-arm.sh` compares processors with it, and counts their instructions.
//!
//! Usage: `games MODEL KERNEL GAMES`

use std::error::Error;

use barpoint_net::{Context, Kernel, Network, Scratch, Weights};
use barpoint_rules::{Dice, Generator, Position};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, kernel, games] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a model, a kernel and a number of games".into());
    };
    let kernel =
        Kernel::available().find(|found| found.name() == kernel).ok_or("no such kernel runs here")?;
    let network = Network::with_kernel(&Weights::load(model.as_ref())?, kernel);
    let (mut scratch, mut generator, mut scores) = (Scratch::default(), Generator::default(), Vec::new());
    let (mut random, mut checksum, mut evaluations) =
        (Xoshiro256PlusPlus::seed_from_u64(0), crc32fast::Hasher::new(), 0);
    let mut note = |values: &[f32]| values.iter().for_each(|value| checksum.update(&value.to_le_bytes()));
    for _ in 0..games.parse()? {
        let mut position = Position::START;
        while position.has_contact() {
            let results = generator.results(&position, Dice::from_throw(random.random_range(0..36)));
            network.score_plays(&position, results, &Context::MONEY, &mut scratch, &mut scores);
            note(&scores);
            let equities = results.iter().map(|result| {
                let estimate = network.estimate(result, &Context::MONEY, &mut scratch);
                note(&estimate.probabilities.0);
                (estimate.probabilities.equity(), *result)
            });
            position = equities.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("a roll has a result")?.1;
            evaluations += results.len();
        }
    }
    println!("{evaluations} {:08x}", checksum.finalize());
    Ok(())
}
