//! The position argument, and the flags that amend it.

use std::path::PathBuf;

use anyhow::Context;
use barpoint::{Amendments, Dice, Error, MatchRecord, Position};

use crate::options::{MoneyRules, switch};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Owner {
    #[value(alias = "center")]
    Centre,
    /// The player on roll
    #[value(alias = "me")]
    Mover,
    Opponent,
}

#[derive(clap::Args)]
pub struct PositionArgs {
    /// An XGID, a GNU Backgammon ID, a Position ID, an OGID, `start`, 26 counts such as "0,-2,0,…", or a file
    ///
    /// The counts are the opponent's bar, points 1 to 24 and the own bar of the player on roll,
    /// whose checkers are positive. A file is an .xgp or .sgf of one position, or holds an ID.
    #[arg(allow_hyphen_values = true)]
    pub position: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position options (they override the ID)")]
struct Flags {
    /// The roll to play, such as 31
    #[arg(long)]
    dice: Option<Dice>,
    /// The match length, or 0 for money
    #[arg(long = "match", value_name = "LENGTH")]
    match_length: Option<u32>,
    /// Points won by the player on roll and by the opponent, such as 3-1
    #[arg(long, value_parser = score)]
    score: Option<[u32; 2]>,
    /// This is the Crawford game; without it, a player at match point means post-Crawford
    #[arg(long, overrides_with = "no_crawford")]
    crawford: bool,
    /// This is not the Crawford game
    #[arg(long)]
    no_crawford: bool,
    /// The cube's value
    #[arg(long, value_name = "VALUE")]
    cube: Option<u64>,
    /// Who owns the cube
    #[arg(long)]
    owner: Option<Owner>,
    #[command(flatten)]
    money: MoneyRules,
}

pub fn score(text: &str) -> Result<[u32; 2], &'static str> {
    let points = text
        .split_once(['-', ':', ','])
        .and_then(|(ours, theirs)| Some([ours.trim().parse().ok()?, theirs.trim().parse().ok()?]));
    points.ok_or("a score is two numbers, such as 3-1")
}

impl PositionArgs {
    /// The file that the argument names, unless it is an ID.
    pub fn file(&self) -> Option<PathBuf> {
        let names_file = |path: &PathBuf| {
            path.is_file()
                || path
                    .extension()
                    .is_some_and(|end| MatchRecord::EXTENSIONS.iter().any(|known| end == *known))
        };
        Some(PathBuf::from(&self.position))
            .filter(|path| names_file(path) && self.position.parse::<Position>().is_err())
    }

    /// The position on the command line.
    pub fn get(&self) -> anyhow::Result<Position> {
        let Some(path) = self.file() else { return Ok(self.read(&self.position)?) };
        Position::from_file(&path)
            .and_then(|position| self.amend(position))
            .with_context(|| path.display().to_string())
    }

    /// Another position, with the same flags.
    pub fn read(&self, text: &str) -> Result<Position, Error> {
        self.amend(text.parse()?)
    }

    fn amend(&self, position: Position) -> Result<Position, Error> {
        let flags = &self.flags;
        position.amended(Amendments {
            dice: flags.dice,
            match_length: flags.match_length,
            score: flags.score,
            crawford: switch(flags.crawford, flags.no_crawford),
            cube: flags.cube,
            owner: flags.owner.map(|owner| match owner {
                Owner::Centre => barpoint::Owner::Centre,
                Owner::Mover => barpoint::Owner::Mover,
                Owner::Opponent => barpoint::Owner::Opponent,
            }),
            jacoby: flags.money.jacoby(),
            beavers: flags.money.beavers(),
        })
    }
}
