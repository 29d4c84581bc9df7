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

#[derive(Clone, clap::Args)]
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

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Position options (they override the ID)")]
struct Flags {
    /// The roll to play, such as 31
    #[arg(long)]
    dice: Option<Dice>,
    /// Take the dice off the ID, to ask about the cube
    #[arg(long, conflicts_with = "dice")]
    no_dice: bool,
    /// The match length, or 0 for money
    #[arg(long = "match", value_name = "LENGTH")]
    match_length: Option<u32>,
    /// Points won by the player on roll and by the opponent, such as 3-1
    #[arg(long, value_parser = score)]
    score: Option<[u32; 2]>,
    /// Or the points that they still need, such as 2-4
    #[arg(long, value_parser = away, conflicts_with = "score")]
    away: Option<[u32; 2]>,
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

fn away(text: &str) -> Result<[u32; 2], &'static str> {
    let points = score(&text.to_lowercase().replace("-away", "").replace('a', ""))
        .ok()
        .filter(|points| !points.contains(&0));
    points.ok_or("the points to go are two numbers from 1, such as 2-4")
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

    /// The same, and the match length for a command that has its own use for one. The position gets it
    /// only with a score.
    pub fn get_apart_from_length(&self) -> anyhow::Result<(Position, Option<u32>)> {
        let mut own = self.clone();
        own.flags.match_length =
            self.flags.match_length.filter(|_| self.flags.score.or(self.flags.away).is_some());
        Ok((own.get()?, self.flags.match_length))
    }

    /// Another position, with the same flags.
    pub fn read(&self, text: &str) -> Result<Position, Error> {
        self.amend(text.parse()?)
    }

    fn amend(&self, position: Position) -> Result<Position, Error> {
        let flags = &self.flags;
        let (mut match_length, mut score) = (flags.match_length, flags.score);
        if let Some(away) = flags.away {
            let least = away[0].max(away[1]);
            let length =
                *match_length.get_or_insert(position.score().map_or(least, |own| own.length.max(least)));
            if length < least {
                return Err(Error::Position(format!("nobody needs {least} points in a match to {length}")));
            }
            score = Some(away.map(|away| length - away));
        }
        let position = if flags.no_dice { position.without_dice() } else { position };
        position.amended(Amendments {
            dice: flags.dice,
            match_length,
            score,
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
