//! GNU Backgammon as a player, over its external interface on loopback.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use barpoint_engine::{Player, PlayerError};
use barpoint_files::Lines;
use barpoint_rules::{Dice, Play, Position, Situation, Snapshot, Stage};
use rand_xoshiro::Xoshiro256PlusPlus;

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

/// Starts one process for each thread that asks at the same time.
pub struct Gnubg {
    program: PathBuf,
    ply: u8,
    cubeless: bool,
    idle: Mutex<Vec<Server>>,
}

impl Gnubg {
    /// Starts a first process, so that a missing program is reported before any game.
    pub fn start(program: Option<&Path>, ply: u8, cubeless: bool) -> anyhow::Result<Self> {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let usual = std::env::split_paths(&folders)
            .map(|folder| folder.join("gnubg"))
            .chain([DEBIAN_PROGRAM.into()])
            .find(|path| path.is_file());
        let program = program
            .map(Into::into)
            .or(usual)
            .context("GNU Backgammon is not installed: put gnubg on the PATH, or name it with --gnubg")?;
        let gnubg = Self { program, ply, cubeless, idle: Mutex::default() };
        Ok(Self { idle: vec![gnubg.launch()?].into(), ..gnubg })
    }

    fn launch(&self) -> anyhow::Result<Server> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(&self.program);
        command.args(["-t", "-q", "-r"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = Process(
            command
                .spawn()
                .with_context(|| format!("cannot start GNU Backgammon as {}", self.program.display()))?,
        );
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
                (_, Some(status)) => bail!("GNU Backgammon ended as it started ({status})"),
                (Ok(stream), None) => break stream,
                (Err(error), None) if started.elapsed() > START_TIME => {
                    bail!("GNU Backgammon did not start listening: {error}")
                }
                (Err(_), None) => sleep(Duration::from_millis(20)),
            }
        };
        requests.set_nodelay(true)?;
        requests.set_read_timeout(Some(ANSWER_TIME * 3_u32.pow(ply.into())))?;
        Ok(Server { _process: process, replies: Lines::new(requests.try_clone()?), requests })
    }

    fn ask<T>(
        &self,
        situation: &Situation,
        stage: Stage,
        understand: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> Result<T, PlayerError> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let (waiting, snapshot) = (idle().pop(), Snapshot::new(*situation, stage));
        let mut server = waiting.map_or_else(|| self.launch(), Ok)?;
        let sent = server.requests.write_all((snapshot.fibs_request() + "\n").as_bytes());
        let reply = sent.and_then(|()| server.replies.read()?.ok_or(io::ErrorKind::UnexpectedEof.into()));
        let reply = reply.map_err(|error| format!("GNU Backgammon stopped answering: {error}"))??;
        idle().push(server);
        understand(reply.trim()).map_err(|error| {
            format!("GNU Backgammon answered {reply:?} in {}: {error}", snapshot.xgid()).into()
        })
    }

    fn ask_either(
        &self,
        situation: &Situation,
        stage: Stage,
        [yes, no]: [&str; 2],
    ) -> Result<bool, PlayerError> {
        let understand = |reply: &str| {
            (reply == yes || reply == no)
                .then_some(reply == yes)
                .ok_or_else(|| anyhow!("it must be {yes} or {no}"))
        };
        self.ask(situation, stage, understand)
    }
}

impl Player for Gnubg {
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        _: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        let understand = |reply: &str| {
            Play::parse(situation.position(), dice, reply)
                .map_err(|error| anyhow!("an illegal play: {error}"))
        };
        Ok(*self.ask(situation, Stage::Rolled(dice), understand)?.result())
    }

    fn doubles(&self, situation: &Situation, _: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        self.ask_either(situation, Stage::ToRoll, ["double", "roll"])
    }

    fn takes(&self, situation: &Situation, _: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        self.ask_either(situation, Stage::Doubled, ["take", "drop"])
    }
}
