//! GNU Backgammon as a player, over its external interface on loopback.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use barpoint::files::Lines;
use barpoint::{Action, Match, Phase};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Player, PlayerError};

const START_TIME: Duration = Duration::from_secs(30);
/// The time allowed for an answer at 0-ply. Each further ply gets three times as much.
const ANSWER_TIME: Duration = Duration::from_secs(20);
/// Debian installs games outside the usual `PATH`.
const DEBIAN_PROGRAM: &str = "/usr/games/gnubg";

/// Ends the process with it.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Server {
    _process: Process,
    requests: TcpStream,
    replies: Lines<TcpStream>,
}

/// GNU Backgammon at some depth. It starts one process for each thread that asks at the same time.
pub struct Gnubg {
    program: PathBuf,
    ply: u8,
    cubeless: bool,
    idle: Mutex<Vec<Server>>,
}

impl Gnubg {
    /// Starts a first process, so that a missing program is reported before any game.
    pub fn start(program: Option<&Path>, ply: u8, cubeless: bool) -> Result<Self, PlayerError> {
        let installed = || which::which("gnubg").or_else(|_| which::which(DEBIAN_PROGRAM)).ok();
        let program = program.map(Into::into).or_else(installed);
        let program = program
            .ok_or("GNU Backgammon is not installed: put gnubg on the PATH, or name it with --gnubg")?;
        let gnubg = Self { program, ply, cubeless, idle: Mutex::default() };
        Ok(Self { idle: vec![gnubg.launch()?].into(), ..gnubg })
    }

    fn launch(&self) -> Result<Server, PlayerError> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(&self.program);
        command.args(["-t", "-q", "-r"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = Process(command.spawn().map_err(|error| {
            format!("cannot start GNU Backgammon as {}: {error}", self.program.display())
        })?);
        let (ply, cubeful) = (self.ply, if self.cubeless { "off" } else { "on" });
        let setup = format!(
            "set threads 1\nset beavers 0\nset evaluation sameasanalysis off\n\
             set evaluation chequerplay evaluation plies {ply}\nset evaluation cubedecision evaluation plies {ply}\n\
             set evaluation chequerplay evaluation cubeful {cubeful}\nexternal {address}\n"
        );
        // A process that is already gone is reported below, with its exit status.
        let _ = process.0.stdin.as_mut().map(|stdin| stdin.write_all(setup.as_bytes()));
        let started = Instant::now();
        let requests = loop {
            match (TcpStream::connect(address), process.0.try_wait()?) {
                (_, Some(status)) => {
                    return Err(format!("GNU Backgammon ended as it started ({status})").into());
                }
                (Ok(stream), None) => break stream,
                (Err(error), None) if started.elapsed() > START_TIME => {
                    return Err(format!("GNU Backgammon did not start listening: {error}").into());
                }
                (Err(_), None) => sleep(Duration::from_millis(20)),
            }
        };
        requests.set_nodelay(true)?;
        requests.set_read_timeout(Some(ANSWER_TIME * 3_u32.pow(ply.into())))?;
        Ok(Server { _process: process, replies: Lines::new(requests.try_clone()?), requests })
    }

    fn ask(&self, request: &str) -> Result<String, PlayerError> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut server = waiting.map_or_else(|| self.launch(), Ok)?;
        let sent = server.requests.write_all(format!("{request}\n").as_bytes());
        let reply = sent.and_then(|()| server.replies.read()?.ok_or(io::ErrorKind::UnexpectedEof.into()));
        let reply = reply.map_err(|error| format!("GNU Backgammon stopped answering: {error}"))??;
        idle().push(server);
        Ok(reply)
    }
}

impl Player for Gnubg {
    fn decide(&self, game: &Match, _: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError> {
        let reply = self.ask(&game.position().fibs_request())?;
        if game.phase() == Phase::ToRoll && reply.trim() == "roll" {
            return Ok(None);
        }
        let what = if game.phase() == Phase::ToPlay { "an illegal play" } else { "no cube action" };
        let fault = |error| {
            format!("GNU Backgammon answered {reply:?} in {}, {what}: {error}", game.position().xgid())
        };
        Ok(Some(game.parse(&reply).map_err(fault)?))
    }
}
