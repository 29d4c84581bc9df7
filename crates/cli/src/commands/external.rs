//! `barpoint external`: a player that GNU Backgammon can seat, over TCP.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Context;
use barpoint_engine::{Reply, Search};
use barpoint_files::{Lines, printable};
use barpoint_rules::{CubeOwner, Format, IdError, Play, Snapshot, Stage};

use crate::failure::{bad_input, tell};
use crate::options::{MoneyRules, Options, plies};

/// Each client has a thread, so one that stalls holds up nobody else.
const MOST_CLIENTS: usize = 256;
/// A client is dropped after this long without a request, or without reading an answer.
const PATIENCE: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(
    after_help = "GNU Backgammon does not send its money rules, so its defaults are assumed: Jacoby and beavers."
)]
pub struct Args {
    /// Where to listen: PORT on loopback, or HOST:PORT; port 0 takes any free one
    address: String,
    /// Rolls to look ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    #[command(flatten)]
    money: MoneyRules,
}

fn addresses(text: &str) -> anyhow::Result<Vec<SocketAddr>> {
    let found = match text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        Ok(port) => Ok(vec![(Ipv4Addr::LOCALHOST, port).into()]),
        Err(_) => text.to_socket_addrs().map(Iterator::collect),
    };
    found.map_err(|error| {
        bad_input(format!("cannot listen on {text:?}, which should be PORT or HOST:PORT: {error}"))
    })
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (addresses, engine) = (addresses(&args.address)?, options.engine()?);
    let listener =
        TcpListener::bind(&addresses[..]).with_context(|| format!("cannot listen on {}", args.address))?;
    tell(format!("Listening on {}", listener.local_addr()?));
    // This thread waits for clients, so it cannot also be one of those that search.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
    let money = Format::Money {
        jacoby: args.money.jacoby().unwrap_or(true),
        beavers: args.money.beavers().unwrap_or(true),
    };
    let respond = |line: &str| pool.install(|| answer(&engine.search(args.ply), line, money));
    let clients = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming() {
            match stream {
                Ok(mut stream) if clients.load(Ordering::Relaxed) >= MOST_CLIENTS => {
                    let _ = writeln!(stream, "Error: there are already {MOST_CLIENTS} clients");
                }
                Ok(stream) => {
                    clients.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(|| {
                        // A client that vanishes is no failure of the server's.
                        let _ = serve(stream, respond);
                        clients.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                Err(error) => {
                    tell(format!("cannot accept a client: {error}"));
                    std::thread::sleep(Duration::from_secs(1));
                }
            }
        }
    });
    Ok(())
}

fn serve(mut stream: TcpStream, respond: impl Fn(&str) -> Result<String, IdError>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut lines = Lines::new(stream.try_clone()?);
    while let Some(line) = lines.read()? {
        let reply = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => respond(&line).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        let reply = reply.unwrap_or_else(|cause| format!("Error: {}", printable(&cause)));
        stream.write_all((reply + "\n").as_bytes())?;
    }
    Ok(())
}

fn answer(search: &Search, line: &str, money: Format) -> Result<String, IdError> {
    let Snapshot { situation, stage, .. } = Snapshot::from_fibs(line, money)?;
    let word = match stage {
        Stage::Rolled(dice) => {
            let play = Play::leading_to(situation.position(), dice, &search.best(&situation, dice).result);
            return Ok(play.map(|play| play.die_by_die()).unwrap_or_default());
        }
        Stage::ToRoll
            if situation.may_double()
                && search.judge(&situation).cube.is_some_and(|cube| cube.should_double()) =>
        {
            "double"
        }
        Stage::ToRoll => "roll",
        // A double from the player who cannot have the cube is a beaver or a raccoon.
        _ if situation.cube().owner() == CubeOwner::Opponent => "take",
        _ => match search.judge(&situation).cube.map_or(Reply::Take, |cube| cube.reply()) {
            Reply::Take => "take",
            Reply::Beaver => "beaver",
            Reply::Pass => "drop",
        },
    };
    Ok(word.into())
}
