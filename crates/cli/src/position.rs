//! The position argument, and the flags that amend it.

use barpoint_rules::{Amendments, CubeOwner, Dice, IdError, Play, Position, Snapshot};

use crate::failure::bad_input;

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
    /// An XGID, a GNU Backgammon ID, a Position ID, `start`, or 26 counts such as "0,-2,0,…"
    ///
    /// The counts are the opponent's bar, points 1 to 24 and the own bar of the player on roll,
    /// whose checkers are positive.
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
    /// Gammons count only once the cube is turned
    #[arg(long, overrides_with = "no_jacoby")]
    jacoby: bool,
    /// Gammons always count
    #[arg(long)]
    no_jacoby: bool,
    /// Beavers are allowed
    #[arg(long, overrides_with = "no_beavers")]
    beavers: bool,
    /// Beavers are not allowed
    #[arg(long)]
    no_beavers: bool,
}

fn score(text: &str) -> Result<[u32; 2], &'static str> {
    let points = text
        .split_once(['-', ':', ','])
        .and_then(|(ours, theirs)| Some([ours.trim().parse().ok()?, theirs.trim().parse().ok()?]));
    points.ok_or("a score is two numbers, such as 3-1")
}

impl PositionArgs {
    /// The position on the command line.
    pub fn snapshot(&self) -> Result<Snapshot, IdError> {
        self.read(&self.position)
    }

    /// Another position, with the same flags.
    pub fn read(&self, text: &str) -> Result<Snapshot, IdError> {
        let flags = &self.flags;
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        text.parse::<Snapshot>()?.amended(&Amendments {
            dice: flags.dice,
            match_length: flags.match_length,
            score: flags.score,
            crawford: switch(flags.crawford, flags.no_crawford),
            cube: flags.cube,
            owner: flags.owner.map(|owner| match owner {
                Owner::Centre => CubeOwner::Centre,
                Owner::Mover => CubeOwner::Mover,
                Owner::Opponent => CubeOwner::Opponent,
            }),
            jacoby: switch(flags.jacoby, flags.no_jacoby),
            beavers: switch(flags.beavers, flags.no_beavers),
        })
    }
}

/// The positions that the plays named on the command line leave.
pub fn named_plays(snapshot: &Snapshot, plays: &[String]) -> anyhow::Result<Vec<Position>> {
    let result = |text: &String| {
        let dice = snapshot.dice().ok_or_else(|| bad_input("a play needs a position with dice"))?;
        let play = Play::parse(snapshot.situation.position(), dice, text);
        Ok(*play.map_err(|error| bad_input(format!("cannot play {text:?}: {error}")))?.result())
    };
    plays.iter().map(result).collect()
}
