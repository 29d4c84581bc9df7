//! The engine with its built-in model.

mod bear_off;
mod cube;
mod deep;
mod level;
mod rollout;
mod search;
mod table;

use barpoint_engine::Engine;
use barpoint_net::{Network, Weights};
use barpoint_rules::{Situation, Snapshot};

fn engine() -> Engine {
    Engine::new(Network::new(&Weights::from_bytes(barpoint_models::DEFAULT).unwrap()))
}

fn situation(id: &str) -> Situation {
    id.parse::<Snapshot>().unwrap().to_judge()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
