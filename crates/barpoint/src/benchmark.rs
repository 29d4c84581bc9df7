//! Measuring the engine's speed.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use barpoint_engine::{Engine, sample_turns};
use barpoint_net::{Context, Network, Scratch};
use barpoint_rules::{Dice, Generator, Situation};
use rayon::prelude::*;
use serde::Serialize;

const TURNS: usize = 4096;
/// The turns decided in one pass, by ply.
const DECISIONS: [usize; 3] = [TURNS, 512, 32];
const LEAST_TIME: Duration = Duration::from_millis(100);

/// Medians over some repeats. All but `evaluations_per_s_all_threads` are for one thread.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Benchmark {
    /// The kernel's name.
    pub kernel: &'static str,
    /// The threads of the current pool.
    pub threads: usize,
    /// The rolls whose plays are generated in a second.
    pub rolls_generated_per_s: f64,
    /// Those plays.
    pub plays_generated_per_s: f64,
    /// The main net's evaluations in a second.
    pub evaluations_per_s: f64,
    /// The same on all threads.
    pub evaluations_per_s_all_threads: f64,
    /// The time of one evaluation.
    pub latency_ns: f64,
    /// The plays chosen in a second, by ply.
    pub decisions_per_s: BTreeMap<usize, f64>,
    /// For each figure, the range over the repeats as a share of the median.
    pub spread: BTreeMap<String, f64>,
    /// A digest of many results, which changes only if the model or the search does.
    pub signature: String,
}

struct Stopwatch {
    repeats: u16,
    spread: BTreeMap<String, f64>,
}

impl Stopwatch {
    fn median(&mut self, name: &str, mut measure: impl FnMut() -> f64) -> f64 {
        let mut values: Vec<f64> = (0..self.repeats).map(|_| measure()).collect();
        values.sort_by(f64::total_cmp);
        let median = values[values.len() / 2];
        self.spread.insert(name.into(), (values[values.len() - 1] - values[0]) / median);
        median
    }

    /// The rate of whatever `pass` counts.
    fn rate(&mut self, name: &str, mut pass: impl FnMut() -> usize) -> f64 {
        self.median(name, || {
            let (start, mut count) = (Instant::now(), 0);
            while start.elapsed() < LEAST_TIME {
                count += pass();
            }
            count as f64 / start.elapsed().as_secs_f64()
        })
    }
}

type Turn = (Situation, Dice);

fn evaluate_all(network: &Network, turns: &[Turn]) -> usize {
    let mut scratch = Scratch::default();
    for (situation, _) in turns {
        black_box(network.estimate(situation.position(), &Context::MONEY, &mut scratch));
    }
    turns.len()
}

/// The median time of an evaluation that is timed by itself.
fn latency_ns(network: &Network, turns: &[Turn]) -> f64 {
    let mut scratch = Scratch::default();
    let time = |(situation, _): &Turn| {
        let start = Instant::now();
        black_box(network.estimate(situation.position(), &Context::MONEY, &mut scratch));
        start.elapsed()
    };
    let mut times: Vec<Duration> = turns.iter().map(time).collect();
    times.sort();
    times[times.len() / 2].as_nanos() as f64
}

/// The equities of the best plays at every ply. The engine is new, so nothing is cached.
fn decide(engine: &Engine, turns: &[Turn], ply: usize) -> Vec<f32> {
    let engine = Engine::new(engine.network().clone()).with_table(engine.table().clone());
    let search = engine.search(ply as u8).sequential();
    turns
        .iter()
        .step_by(TURNS / DECISIONS[ply])
        .map(|(situation, dice)| search.best(situation, *dice).equity)
        .collect()
}

fn measure(engine: &Engine, repeats: u16) -> Benchmark {
    let (turns, network) = (sample_turns(engine, TURNS), engine.network());
    let (mut watch, mut generator) = (Stopwatch { repeats, spread: BTreeMap::new() }, Generator::default());
    let mut generate = || {
        turns
            .iter()
            .map(|(situation, dice)| black_box(generator.results(situation.position(), *dice)).len())
            .sum()
    };
    let plays_per_roll = generate() as f64 / TURNS as f64;
    let plays_generated_per_s = watch.rate("plays_generated_per_s", generate);
    let threads = rayon::current_num_threads();
    let everywhere = || (0..4 * threads).into_par_iter().map(|_| evaluate_all(network, &turns)).sum();
    let equities = (0..DECISIONS.len()).flat_map(|ply| decide(engine, &turns, ply));
    let signature = equities.fold(0_u64, |hash, equity| {
        (hash.rotate_left(5) ^ u64::from(equity.to_bits())).wrapping_mul(0x517c_c1b7_2722_0a95)
    });
    Benchmark {
        kernel: network.kernel().name(),
        threads,
        rolls_generated_per_s: plays_generated_per_s / plays_per_roll,
        plays_generated_per_s,
        evaluations_per_s: watch.rate("evaluations_per_s", || evaluate_all(network, &turns)),
        evaluations_per_s_all_threads: watch.rate("evaluations_per_s_all_threads", everywhere),
        latency_ns: watch.median("latency_ns", || latency_ns(network, &turns)),
        decisions_per_s: (0..DECISIONS.len())
            .map(|ply| {
                (ply, watch.rate(&format!("decisions_per_s_{ply}"), || decide(engine, &turns, ply).len()))
            })
            .collect(),
        spread: watch.spread,
        signature: format!("{signature:016x}"),
    }
}

impl crate::Engine {
    /// Measures move generation, evaluation and search, each so many times. A repeat takes about a second.
    pub fn benchmark(&self, repeats: u16) -> Benchmark {
        measure(&self.core, repeats.max(1))
    }
}
