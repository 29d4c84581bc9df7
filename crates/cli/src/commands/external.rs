//! `barpoint external`: a player that GNU Backgammon can seat, over TCP.

use barpoint::Rules;
use barpoint_protocols::external::ExternalPlayer;

use crate::address::listen;
use crate::failure::tell;
use crate::options::{LevelArgs, MoneyRules, Options};

#[derive(clap::Args)]
#[command(
    after_help = "GNU Backgammon does not send its money rules, so its defaults are assumed: Jacoby and beavers."
)]
pub struct Args {
    /// Where to listen: PORT on loopback, or HOST:PORT; port 0 takes any free one
    address: String,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    money: MoneyRules,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (jacoby, beavers) = (args.money.jacoby().unwrap_or(true), args.money.beavers().unwrap_or(true));
    let player = ExternalPlayer {
        engine: options.engine()?,
        level: args.level.get(),
        rules: Rules { jacoby, beavers, ..Rules::MONEY },
        // This thread waits for clients, so it cannot also be one of those that search.
        pool: rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?,
    };
    let listener = listen(&args.address)?;
    tell(format!("Listening on {}", listener.local_addr()?));
    player.listen(&listener, |error| tell(format!("cannot accept a client: {error}")));
    Ok(())
}
