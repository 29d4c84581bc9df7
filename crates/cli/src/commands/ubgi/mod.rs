//! `barpoint ubgi`: the Universal Backgammon Interface, version 0.2, and the commands of 0.1.

mod answer;
mod context;

use std::io::{self, Write};

use barpoint_engine::{DEEPEST_PLY, Engine, Search};
use barpoint_files::{Lines, printable};
use barpoint_rules::{Amendments, Dice, Play, Situation, Snapshot};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::options::{Options, plies};
use answer::{Answer, Code, bad_value, number};
use context::Context;

const MOST_THREADS: usize = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// Rolls to look ahead, until the runner sets engine.ply
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
}

struct Session {
    engine: Engine,
    ply: u8,
    pool: ThreadPool,
    /// The key lines, which give the values that the session began with.
    keys: String,
    /// A bare Position ID is played without the cube, as runners play it.
    cubeless: bool,
    /// Whether the runner has used a command of version 0.1.
    is_old: bool,
    context: Context,
    position: Option<Snapshot>,
    dice: Option<Dice>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
    let (engine, context) = (options.engine()?, Context::default());
    let mut session = Session {
        engine,
        ply: args.ply,
        keys: keys(args.ply, pool.current_num_threads()),
        pool,
        cubeless: true,
        is_old: false,
        context,
        position: None,
        dice: None,
    };
    let mut lines = Lines::new(io::stdin());
    while let Some(line) = lines.read()? {
        let answer = match &line {
            Ok(line) if line.trim() == "quit" => break,
            Ok(line) => session.obey(&line.split_whitespace().collect::<Vec<_>>()),
            Err(error) => Err((Code::Command, error.to_string())),
        };
        let reply = answer.unwrap_or_else(|(code, detail)| {
            format!("error {} {}", code.name(session.is_old), printable(&detail))
        });
        if !reply.is_empty() {
            writeln!(io::stdout(), "{reply}")?;
        }
    }
    Ok(())
}

fn keys(ply: u8, threads: usize) -> String {
    format!(
        "key engine.ply int 1..{} {} search depth, where 1 is no look-ahead\n\
         key engine.threads int 1..{MOST_THREADS} {threads} ! threads\n\
         key game.variant enum backgammon backgammon",
        DEEPEST_PLY + 1,
        ply + 1,
    )
}

impl Session {
    fn obey(&mut self, words: &[&str]) -> Answer {
        match words {
            ["ubgi"] => {
                let name = concat!("id name Barpoint ", env!("CARGO_PKG_VERSION"));
                return Ok(format!(
                    "{name}\nid author The Barpoint project\nproto 0.2\n{}\nubgiok",
                    self.keys
                ));
            }
            ["isready"] => return Ok("readyok".into()),
            ["keys"] => return Ok(self.keys.clone()),
            ["get", key] => return self.get(key).map(|value| format!("value {key} {value}")),
            ["go", rest @ ..] => return self.go(rest),
            ["set", key, value] => self.set(key, value)?,
            ["newgame"] => {
                (self.position, self.dice) = (None, None);
                self.context.new_game();
            }
            ["position", kind @ ("gnubgid" | "xgid"), id] => {
                (self.position, self.dice) = (None, None);
                self.position = Some(id.parse().map_err(bad_value)?);
                self.cubeless = *kind == "gnubgid" && !id.contains(':');
            }
            ["position", kind, ..] if !["gnubgid", "xgid"].contains(kind) => {
                return Err((Code::Unsupported, "a position is given as gnubgid or xgid".into()));
            }
            ["dice", first, second] => {
                self.dice = None;
                self.dice = Some(Dice::new(number(first)?, number(second)?).map_err(bad_value)?);
            }
            ["set"] | ["set", _] => return Err((Code::Command, "set needs a key and a value".into())),
            [command @ ("set" | "get" | "position" | "dice"), ..] => {
                return Err(bad_value(format!("wrong number of words for {command}")));
            }
            // Every search has ended before the next line is read.
            [] | ["stop"] => {}
            _ => self.obey_old(words)?,
        }
        Ok(String::new())
    }

    fn obey_old(&mut self, words: &[&str]) -> Answer<()> {
        if !["setoption", "newsession", "setscore", "setcube", "setturn"].contains(&words[0]) {
            return Err((
                Code::Command,
                format!("{:?}", words.join(" ").chars().take(40).collect::<String>()),
            ));
        }
        self.is_old = true;
        match words {
            ["setoption", "name", name, "value", value] => match *name {
                "Ply" => self.set("engine.ply", value)?,
                "Threads" => self.set("engine.threads", value)?,
                "Variant" => self.set("game.variant", value)?,
                // Play is always deterministic, and there is one mode of evaluation.
                "Seed" | "Deterministic" | "EvalMode" => {}
                _ => return Err((Code::Unsupported, format!("there is no option {name:?}"))),
            },
            _ => self.context.obey(words)?,
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Answer {
        match key {
            "engine.ply" => Ok((self.ply + 1).to_string()),
            "engine.threads" => Ok(self.pool.current_num_threads().to_string()),
            "game.variant" => Ok("backgammon".into()),
            _ => Err((Code::Unsupported, format!("there is no key {key:?}"))),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Answer<()> {
        match key {
            "engine.ply" => self.ply = depth(value)?,
            "engine.threads" => {
                let threads = Some(number(value)?).filter(|threads| (1..=MOST_THREADS).contains(threads));
                let threads = threads.ok_or_else(|| bad_value(format!("threads are 1 to {MOST_THREADS}")))?;
                self.pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(bad_value)?;
            }
            _ if self.get(key)? == value => {}
            _ => return Err(bad_value("the only variant is backgammon")),
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Answer {
        self.is_old |= words.first() == Some(&"role");
        let (role, limits) = match words {
            [] => ("chequer", words),
            ["role", role, limits @ ..] | [role, limits @ ..] => (*role, limits),
        };
        let depth =
            limits.chunks(2).find(|limit| limit[0] == "depth").map(|limit| depth(limit[limit.len() - 1]));
        let ply = depth.transpose()?.unwrap_or(self.ply);
        let snapshot = self.position.ok_or((Code::State, "there is no position".into()))?;
        let snapshot = snapshot.amended(&Amendments { dice: self.dice, ..self.context.amendments() });
        let snapshot = snapshot.map_err(|error| (Code::State, error.to_string()))?;
        let (situation, search) = (snapshot.to_judge(), self.engine.search(ply));
        let cube = || match self.pool.install(|| search.judge(&situation)).cube {
            Some(cube) if cube.should_double() => "double",
            _ => "nodouble",
        };
        let play = |situation: &Situation| {
            let dice = snapshot.dice().ok_or((Code::State, "there are no dice".into()))?;
            let cubeless = role == "chequer" && self.cubeless && !self.context.is_set();
            let best = self.pool.install(|| Search { cubeless, ..search }.best(situation, dice));
            let play = Play::leading_to(situation.position(), dice, &best.result)
                .filter(|play| !play.moves().is_empty());
            Ok(play.map_or("pass".into(), |play| play.die_by_die().replace('*', "")))
        };
        match role {
            "chequer" => Ok(format!("bestmove {}", play(&situation)?)),
            "cube" => Ok(format!("bestcube {}", cube())),
            "turn" => {
                let action = cube();
                let situation = if action == "double" { situation.after_take() } else { situation };
                Ok(format!("bestturn cube={action} move={}", play(&situation)?))
            }
            _ => Err(bad_value(format!("{role:?} is not chequer, cube or turn"))),
        }
    }
}

/// UBGI counts plies from 1, where Barpoint counts from 0.
fn depth(text: &str) -> Answer<u8> {
    let ply = number::<u8>(text)?.checked_sub(1).filter(|&ply| ply <= DEEPEST_PLY);
    ply.ok_or_else(|| bad_value(format!("the depth is 1 to {}", DEEPEST_PLY + 1)))
}
