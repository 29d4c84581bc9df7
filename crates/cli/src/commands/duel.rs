//! `barpoint duel`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, anyhow, ensure};
use barpoint::files::{Destination, OutputKind, OutputRule, printable};
use barpoint::{BySeat, Engine, Level, MatWriter, Match, Rules};
use barpoint_arena::{Duel, DuelResult, EnginePlayer, Gnubg, Player, RandomPlayer, Score};

use crate::failure::tell;
use crate::options::{Options, at_least};
use crate::position::score;
use crate::progress::{catch_interrupt, counting};

const SITE: &str = "barpoint duel";
const GAMES: OutputKind = OutputKind { extensions: &["mat"], mark: Some("; [Site \"barpoint duel\"]") };

#[derive(clap::Args)]
pub struct Args {
    /// The player whose results are reported: default:PLY, FILE:PLY, gnubg:PLY or random; a level may stand for PLY
    a: Entrant,
    /// The opponent
    b: Entrant,
    /// The number of games, or of matches with --match
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = at_least(1_u64))]
    games: u64,
    /// Play without the cube
    #[arg(long)]
    cubeless: bool,
    /// Play matches of this length instead of money games
    #[arg(long = "match", value_name = "LENGTH", value_parser = at_least(1_u32))]
    match_length: Option<u32>,
    /// Start each match at this score, such as 3-1; the players take turns to have the first number
    #[arg(long, value_parser = score, requires = "match_length")]
    score: Option<[u32; 2]>,
    /// That score is the Crawford game's
    #[arg(long, requires = "score")]
    crawford: bool,
    /// Play money games with the Jacoby rule
    #[arg(long, conflicts_with_all = ["match_length", "cubeless"])]
    jacoby: bool,
    /// Write the games to this .mat file; several matches go to numbered files
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Skip the luck adjustment, which takes most of a 0-ply duel's time
    #[arg(long)]
    raw: bool,
    /// GNU Backgammon's program [default: gnubg]
    #[arg(long, value_name = "PROGRAM")]
    gnubg: Option<PathBuf>,
}

#[derive(Clone)]
enum Entrant {
    Default(Level),
    Model(PathBuf, Level),
    Gnubg(u8),
    Random,
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.rsplit_once(':').and_then(|(name, level)| Some((name, level.parse().ok()?))) {
            Some(("default", level)) => Ok(Self::Default(level)),
            Some(("gnubg", Level::Ply(ply))) => Ok(Self::Gnubg(ply)),
            Some((path, level)) if path != "gnubg" => Ok(Self::Model(path.into(), level)),
            None if text == "random" => Ok(Self::Random),
            _ => Err(format!(
                "a player is default:PLY, FILE:PLY, gnubg:PLY or random, with PLY from 0 to {} or one of Barpoint's levels",
                Level::DEEPEST_PLY
            )),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |level: &Level| level.to_string().replace("-ply", "");
        match self {
            Self::Default(level) => write!(f, "default:{}", short(level)),
            Self::Model(path, level) => write!(f, "{}:{}", printable(&path.to_string_lossy()), short(level)),
            Self::Gnubg(ply) => write!(f, "gnubg:{ply}"),
            Self::Random => f.write_str("random"),
        }
    }
}

impl Entrant {
    fn model(&self) -> Option<&PathBuf> {
        if let Self::Model(path, _) = self { Some(path) } else { None }
    }

    /// The engine of his own that he needs, if any.
    fn engine(&self, options: &Options) -> anyhow::Result<Option<Engine>> {
        self.model().map(|path| options.engine_with(Some(path))).transpose()
    }

    fn player<'a>(&self, engine: &'a Engine, args: &Args) -> anyhow::Result<Box<dyn Player + 'a>> {
        Ok(match *self {
            Self::Default(level) | Self::Model(_, level) => Box::new(EnginePlayer(engine, level)),
            Self::Gnubg(ply) => Box::new(
                Gnubg::start(args.gnubg.as_deref(), ply, args.cubeless).map_err(|error| anyhow!(error))?,
            ),
            Self::Random => Box::new(RandomPlayer),
        })
    }
}

/// `games.mat` becomes `games-007.mat`.
fn numbered(path: &Path, number: u64, total: u64) -> PathBuf {
    let (stem, width) = (path.file_stem().unwrap_or_default().display(), total.to_string().len());
    path.with_file_name(format!(
        "{stem}-{number:0width$}.{}",
        path.extension().unwrap_or("mat".as_ref()).display()
    ))
}

/// Checks the first numbered file, and every other that exists already.
fn check_numbered(outputs: &OutputRule, path: &Path, total: u64) -> anyhow::Result<()> {
    outputs.destination(&numbered(path, 1, total), GAMES)?;
    for entry in std::fs::read_dir(path.with_file_name("."))? {
        let name = PathBuf::from(entry?.file_name());
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(number) = stem.rsplit('-').next().and_then(|number| number.parse().ok())
            && (1..=total).contains(&number)
        {
            outputs.destination(&numbered(path, number, total), GAMES)?;
        }
    }
    Ok(())
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (length, score) = (args.match_length.unwrap_or_default(), args.score.unwrap_or_default());
    let rules = Rules { length, jacoby: args.jacoby, cube_limit: args.cubeless.then_some(1), ..Rules::MONEY };
    Match::at_score(rules, BySeat(score), args.crawford)?;
    let outputs =
        options.outputs([args.a.model(), args.b.model(), args.gnubg.as_ref()].into_iter().flatten());
    let file_per_match = args.match_length.is_some() && args.games > 1;
    let mut one_file: Option<Destination> = None;
    match &args.save {
        Some(path) if file_per_match => check_numbered(&outputs, path, args.games)?,
        Some(path) => one_file = Some(outputs.destination(path, GAMES)?),
        None => {}
    }
    let (default, own_a, own_b) = (options.engine()?, args.a.engine(options)?, args.b.engine(options)?);
    let a = args.a.player(own_a.as_ref().unwrap_or(&default), args)?;
    let b = args.b.player(own_b.as_ref().unwrap_or(&default), args)?;
    let cancel = catch_interrupt()?;

    // GNU Backgammon refuses a match between two players of one name.
    let names = BySeat([format!("A {}", args.a), format!("B {}", args.b)]);
    let (mut file, mut contests, mut saved) = (MatWriter::default(), 0, Ok(()));
    let what = match (args.match_length, args.games) {
        (Some(_), 1) => "match",
        (Some(_), _) => "matches",
        (None, 1) => "game",
        (None, _) => "games",
    };
    let result = counting(args.games, what, |bar| {
        let duel = Duel {
            rules,
            score,
            crawford: args.crawford,
            seed: options.seed.unwrap_or_default(),
            judge: (!args.raw).then_some(&default),
            keep_games: args.save.is_some(),
            progress: &|| bar.inc(1),
            cancel,
            ..Duel::new([&*a, &*b], args.games)
        };
        duel.run(|contest| {
            contests += 1;
            let record = contest.with_names(names.clone(), SITE).record();
            match args.save.as_ref().filter(|_| file_per_match) {
                Some(path) if saved.is_ok() => {
                    let destination = outputs.destination(&numbered(path, contests, args.games), GAMES);
                    saved =
                        destination.and_then(|mut destination| destination.write(record.to_mat().as_bytes()));
                }
                Some(_) => {}
                None => file.add(&record),
            }
        })
    });
    if let Some(mut destination) = one_file.filter(|_| contests > 0) {
        saved = destination.write(file.text().as_bytes());
    }
    let result = result.context("the duel has no result")?;
    ensure!(result.contests > 0, "interrupted before the first result");
    if result.contests < args.games {
        tell(format!("Interrupted after {} {what}.", result.contests));
    }
    let printed = print(args, options, &result, what);
    saved?;
    printed
}

fn print(args: &Args, options: &Options, result: &DuelResult, what: &str) -> anyhow::Result<()> {
    let seconds = result.thinking.map(|time| time.as_secs_f64());
    options.print(&result.to_json(), || {
        let line = |name: &str, Score { mean, interval: [low, high] }| match args.match_length {
            Some(_) => format!(
                "  {name:14} {:.1}% of matches, 95% interval {:.1}% to {:.1}%\n",
                100.0 * mean,
                100.0 * low,
                100.0 * high
            ),
            None if low.is_infinite() => format!("  {name:14} {mean:+.4} points a game\n"),
            None => format!("  {name:14} {mean:+.4} points a game, 95% interval {low:+.4} to {high:+.4}\n"),
        };
        let adjusted = if args.raw { String::new() } else { line("luck-adjusted", result.adjusted) };
        let times = format!("  {:14} {:.1} s against {:.1} s", "thinking time", seconds[0], seconds[1]);
        format!(
            "{} against {}, {} {what}\n{adjusted}{}{times}",
            args.a,
            args.b,
            result.contests,
            line("raw", result.raw)
        )
    })
}
