//! A bot that plays a match against a beginner, and then analyses it: `cargo run --release --example bot [SEED]`.

use barpoint::{BySeat, Engine, Error, Level, Match, Options, Rules, render};

fn main() -> Result<(), Error> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let (engine, levels) = (Engine::new(), BySeat([Level::Ply(2), Level::Beginner]));
    let mut game = Match::new(Rules::match_to(5))?.with_names(levels.map(String::from), "");
    while game.winner().is_none() {
        let decision = engine.decide(&game, &Options::new().level(levels[game.turn()]))?;
        game.act(&decision.unwrap_or_else(|| game.roll(seed)))?;
    }
    let record = game.record();
    println!("{}", record.to_mat());
    println!("{}", render::report("Analysis", &engine.analyze_record(&record, &Options::new())?, 3));
    Ok(())
}
