//! A small bot that plays a money game against itself: `cargo run --release --example bot [SEED]`.

use barpoint::{Engine, Error, Options, Owner, Position};

/// Any source of dice will do; this one needs no crate.
fn die(state: &mut u64) -> u8 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    ((*state >> 33) % 6) as u8 + 1
}

fn main() -> Result<(), Error> {
    let mut seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let (engine, options) = (Engine::new(), Options::new().top(1));
    let mut position = Position::start();
    for player in ["White", "Black"].into_iter().cycle() {
        if let Some(points) = position.points_lost() {
            println!("{player} loses {points}");
            break;
        }
        if let Some(cube) = engine.cube_action(&position, &options)?.filter(|cube| cube.double) {
            println!("{player}: {}", cube.action);
            let (value, _) = position.cube();
            if !cube.take {
                println!("{player} wins {value}");
                break;
            }
            position = position.with_cube(2 * value, Owner::Opponent)?;
        }
        let (first, second) = (die(&mut seed), die(&mut seed));
        position = position.with_dice(first, second)?;
        let best = engine.best_plays(&position, &options)?;
        let play = best.first().map_or("", |best| &best.play);
        println!("{player} {first}{second}: {play}");
        position = position.after(play)?;
    }
    Ok(())
}
