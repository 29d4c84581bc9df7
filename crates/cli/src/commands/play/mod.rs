//! `barpoint play`.

mod advice;
mod game;
mod opponent;
mod scoresheet;
mod session;

use std::io;
use std::path::PathBuf;

use barpoint_analysis::matches::MatWriter;
use barpoint_engine::Throws;
use barpoint_files::Lines;
use barpoint_rules::{Format, Score};

use crate::failure::OrBadInput;
use crate::options::{Options, plies};
use game::{Game, USER};
use opponent::{Level, Opponent};
use scoresheet::Scoresheet;
use session::{Session, say};

/// The least depth of hints and warnings.
const ADVICE_PLY: u8 = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Play a match of this length instead of money games
    #[arg(long = "match", value_name = "LENGTH")]
    match_length: Option<u32>,
    /// Play money games with the Jacoby rule
    #[arg(long, conflicts_with = "match_length")]
    jacoby: bool,
    /// The rolls that Barpoint looks ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    /// How well Barpoint plays; below the top it errs on purpose
    #[arg(long, default_value = "best")]
    level: Level,
    /// Ask before you make a blunder
    #[arg(long)]
    warn: bool,
    /// Keep the games in this new .mat file, up to date after every turn
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Your name in that file
    #[arg(long, default_value = "Player")]
    name: String,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let mut format = match args.match_length.filter(|&length| length > 0) {
        Some(length) => Format::Match(Score::new(length, [0, 0], false).or_bad_input()?),
        None => Format::Money { jacoby: args.jacoby, beavers: false },
    };
    let empty = MatWriter::new("barpoint play", &["Barpoint".into(), args.name.clone()], format, false);
    let scoresheet = Scoresheet::new(empty, options.outputs([]), args.save.as_deref())?;
    let (engine, seed) = (options.engine()?, options.seed.unwrap_or_else(rand::random));
    let mut session = Session {
        opponent: Opponent::new(engine.search(args.ply), args.level, seed),
        adviser: engine.search(args.ply.max(ADVICE_PLY)),
        warns: args.warn,
        scoresheet,
        input: Lines::new(io::stdin()),
    };
    say("You are X, and move from 24 towards 1. Type help for the commands.")?;
    let mut points = [0; 2];
    for number in 0.. {
        let game = session.play(Game::new(format, Throws::new(seed, number)))?;
        let Some((winner, won)) = game.result else { break };
        points[winner.index()] += won;
        let (who, [ours, theirs]) =
            (if winner == USER { "You win" } else { "Barpoint wins" }, USER.first(points));
        say(format!(
            "\n{who} {won} point{}. You {ours}, Barpoint {theirs}.",
            if won == 1 { "" } else { "s" }
        ))?;
        match format.after_game(winner == USER, won) {
            Some(next @ Format::Match(_)) => format = next,
            None => {
                say(format!("{who} the match."))?;
                break;
            }
            Some(_)
                if session
                    .ask("Another game? [Y/n]")?
                    .is_some_and(|answer| !answer.to_lowercase().starts_with(['n', 'q'])) => {}
            Some(_) => break,
        }
    }
    session.offer_to_save()
}
