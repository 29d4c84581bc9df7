//! A player that GNU Backgammon can seat: a FIBS board line in, an action out.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use barpoint::files::{Lines, printable};
use barpoint::{Action, Engine, Error, Level, Match, Options, Owner, Position, Rules};

use crate::die_by_die;

/// Each client has a thread, so one that stalls holds up nobody else.
const MOST_CLIENTS: usize = 256;
/// A client is dropped after this long without a request, or without reading an answer.
const PATIENCE: Duration = Duration::from_secs(3600);

/// The engine as an external player.
pub struct ExternalPlayer {
    /// Who decides.
    pub engine: Engine,
    /// How hard it thinks.
    pub level: Level,
    /// The money rules, which GNU Backgammon does not send.
    pub rules: Rules,
    /// The threads that search.
    pub pool: rayon::ThreadPool,
}

impl ExternalPlayer {
    /// Serves clients for ever. `warn` hears of those that could not be accepted.
    pub fn listen(&self, listener: &TcpListener, warn: impl Fn(io::Error)) {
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
                            let _ = self.serve_client(stream);
                            clients.fetch_sub(1, Ordering::Relaxed);
                        });
                    }
                    Err(error) => {
                        warn(error);
                        std::thread::sleep(Duration::from_secs(1));
                    }
                }
            }
        });
    }

    fn serve_client(&self, stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        self.serve(&stream, &stream)
    }

    /// Answers each line of `input` until it ends.
    pub fn serve(&self, input: impl Read, mut output: impl Write) -> io::Result<()> {
        let mut lines = Lines::new(input);
        while let Some(line) = lines.read()? {
            let reply = match line {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => self.pool.install(|| self.answer(&line)).map_err(|error| error.to_string()),
                Err(error) => Err(error.to_string()),
            };
            let reply = reply.unwrap_or_else(|cause| format!("Error: {}", printable(&cause)));
            output.write_all((reply + "\n").as_bytes())?;
        }
        Ok(())
    }

    fn answer(&self, line: &str) -> Result<String, Error> {
        let position = Position::from_fibs(line, &self.rules)?;
        // A double from the player who cannot have the cube is a beaver or a raccoon.
        if position.is_doubled() && position.cube().1 == Owner::Opponent {
            return Ok("take".into());
        }
        Ok(
            match self.engine.decide(&Match::from_position(&position)?, &Options::new().level(self.level))? {
                None => "roll".into(),
                Some(Action::Play(play)) => die_by_die(play.moves()),
                Some(Action::Pass) => "drop".into(),
                Some(action) => action.to_string(),
            },
        )
    }
}
