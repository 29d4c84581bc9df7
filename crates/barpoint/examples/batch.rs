//! Evaluates boards from stdin, 26 signed bytes each, and prints the positions judged a second.

use std::io::Read;
use std::time::Instant;

use barpoint::{Engine, Options, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (engine, mut bytes) = (Engine::new(), Vec::new());
    std::io::stdin().read_to_end(&mut bytes)?;
    let boards = bytes.as_chunks().0.iter().map(|board| Position::from_board(&board.map(u8::cast_signed)));
    let positions = boards.collect::<Result<Vec<_>, _>>()?;
    let start = Instant::now();
    let evaluations = engine.evaluate_batch(&positions, &Options::new())?;
    println!("{:.0}", evaluations.len() as f64 / start.elapsed().as_secs_f64());
    Ok(())
}
