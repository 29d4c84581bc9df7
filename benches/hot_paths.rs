//! The hot paths, each over the same typical turns: `cargo bench -p barpoint-benches`.

use std::hint::black_box;

use barpoint_engine::{Engine, Rollout, sample_turns};
use barpoint_net::inputs::{INPUTS, encode};
use barpoint_net::{Context, Kernel, Network, Scratch, Weights};
use barpoint_rules::{Dice, Generator, Situation};
use criterion::Criterion;

/// Far more positions than the evaluation cache keeps, once their plays are counted.
const TURNS: usize = 50_000;

/// Times `work` on one turn after another.
fn each<T>(
    criterion: &mut Criterion,
    name: &str,
    turns: &[(Situation, Dice)],
    mut work: impl FnMut(&Situation, Dice) -> T,
) {
    let mut turns = turns.iter().cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| turns.next().map(|(situation, dice)| work(situation, *dice)))
    });
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let criterion = &mut Criterion::default().configure_from_args();
    let weights = Weights::from_bytes(barpoint_models::DEFAULT)?;
    let engine = Engine::new(Network::new(&weights));
    let turns = sample_turns(&engine, TURNS);
    let (mut generator, mut scratch, mut scores) = (Generator::default(), Scratch::default(), Vec::new());

    each(criterion, "generate a roll", &turns, |situation, dice| {
        generator.results(situation.position(), dice).len()
    });
    each(criterion, "encode the inputs", &turns, |situation, _| {
        encode(situation.position(), &Context::MONEY, black_box(&mut [0.0; INPUTS]))
    });
    for kernel in Kernel::available() {
        let (network, name) = (Network::with_kernel(&weights, kernel), kernel.name());
        each(criterion, &format!("main net/{name}"), &turns, |situation, _| {
            network.estimate(situation.position(), &Context::MONEY, &mut scratch)
        });
        each(criterion, &format!("generate and shortlist/{name}"), &turns, |situation, dice| {
            network.score_plays(
                situation.position(),
                generator.results(situation.position(), dice),
                &Context::MONEY,
                &mut scratch,
                &mut scores,
            );
        });
    }
    let bear_offs: Vec<_> = turns
        .iter()
        .copied()
        .filter(|(situation, _)| barpoint_bearoff::covers(situation.position()))
        .collect();
    each(criterion, "look up a bear-off", &bear_offs, |situation, _| {
        barpoint_bearoff::look_up(situation.position())
    });
    for ply in 0..=2 {
        let search = engine.search(ply).sequential();
        each(criterion, &format!("best play/{ply}-ply"), &turns, |situation, dice| {
            search.best(situation, dice)
        });
        each(criterion, &format!("cube action/{ply}-ply"), &turns, |situation, _| search.judge(situation));
    }
    let rollout = Rollout { trials: 2, ..Rollout::new(engine.search(0)) };
    each(criterion, "two rollout trials", &turns, |situation, _| rollout.cube(situation));
    criterion.final_summary();
    Ok(())
}
