//! `barpoint bench`.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use barpoint_engine::{Engine, sample_turns};
use barpoint_net::{Context, Network, Scratch};
use barpoint_rules::{Dice, Generator, Situation};
use rayon::prelude::*;
use serde::Serialize;

use crate::options::Options;

const TURNS: usize = 4096;
/// The turns decided in one pass, by ply.
const DECISIONS: [usize; 3] = [TURNS, 512, 32];
const LEAST_TIME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// How often to repeat each measurement
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,
}

/// Medians over the repeats. All but `evaluations_per_s_all_threads` are for one thread.
#[derive(Serialize)]
struct Figures {
    kernel: &'static str,
    threads: usize,
    rolls_generated_per_s: f64,
    plays_generated_per_s: f64,
    evaluations_per_s: f64,
    evaluations_per_s_all_threads: f64,
    latency_ns: f64,
    decisions_per_s: BTreeMap<usize, f64>,
    /// For each figure, the range over the repeats as a share of the median.
    spread: BTreeMap<String, f64>,
    signature: String,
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

fn measure(engine: &Engine, repeats: u16) -> Figures {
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
    Figures {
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

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let figures = measure(&options.engine()?, args.repeats);
    options.print(&figures, || {
        let line = |label: &str, value: f64, unit: &str, name: &str| {
            format!("{label:28}{value:>12.0} {unit:9} spread {:.0}%\n", 100.0 * figures.spread[name])
        };
        let mut text = format!(
            "Kernel {}, signature {}; medians of {} repeats\n\n",
            figures.kernel, figures.signature, args.repeats
        );
        text += &line("Move generation", figures.plays_generated_per_s, "plays/s", "plays_generated_per_s");
        text += &line("Evaluations, one thread", figures.evaluations_per_s, "/s", "evaluations_per_s");
        text += &line(
            &format!("Evaluations, all threads ({})", figures.threads),
            figures.evaluations_per_s_all_threads,
            "/s",
            "evaluations_per_s_all_threads",
        );
        text += &line("One evaluation", figures.latency_ns, "ns", "latency_ns");
        for (ply, &rate) in &figures.decisions_per_s {
            text += &line(&format!("Decisions at {ply}-ply"), rate, "/s", &format!("decisions_per_s_{ply}"));
        }
        text
    })
}
