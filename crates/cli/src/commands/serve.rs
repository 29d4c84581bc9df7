//! `barpoint serve`.

use std::time::Duration;

use barpoint_server::{Limits, serve};

use crate::address::listen;
use crate::failure::tell;
use crate::options::{Options, at_least};

#[derive(clap::Args)]
#[command(after_help = "The page at /docs describes the API. It has no authentication.")]
pub struct Args {
    /// Where to listen: PORT on loopback, or HOST:PORT; port 0 takes any free one
    #[arg(default_value = "8321")]
    address: String,
    /// The most time for one request
    #[arg(long, default_value_t = 60, value_name = "SECONDS", value_parser = at_least(1_u32))]
    timeout: u32,
    /// The most requests in hand at once
    #[arg(long, default_value_t = 256, value_name = "N", value_parser = at_least(1_u16))]
    requests: u16,
    /// The most of them that are long: rollouts, tables, cards, progress, match files, and levels beyond 2-ply
    #[arg(long, default_value_t = 4, value_name = "N")]
    long_requests: u16,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let limits = Limits {
        time: Duration::from_secs(args.timeout.into()),
        requests: args.requests.into(),
        long_requests: args.long_requests.into(),
        threads: rayon::current_num_threads(),
    };
    let (engine, listener) = (options.engine()?, listen(&args.address)?);
    tell(format!("Listening on http://{}", listener.local_addr()?));
    Ok(serve(engine, listener, args.address.rsplit_once(':').map_or("", |(host, _)| host), limits)?)
}
