//! What `eval` and `rollout` print about a position.

use std::fmt;

use barpoint_analysis::answer::{CubeAction, Evaluation, Probabilities, RankedPlay};
use barpoint_analysis::picture::text_board;
use barpoint_rules::Snapshot;
use serde::Serialize;

const CHANCES_HEADING: &str = "   Win Gammon     BG  Lose G Lose BG";

#[derive(Serialize)]
#[serde(untagged)]
pub enum Findings {
    Plays { plays: Vec<RankedPlay> },
    BeforeRoll(Evaluation),
}

#[derive(Serialize)]
pub struct Sheet {
    #[serde(skip)]
    snapshot: Snapshot,
    xgid: String,
    gnubg_id: String,
    ply: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    trials: Option<u64>,
    /// Whether a rollout that was to go on until it was sure got there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled: Option<bool>,
    #[serde(flatten)]
    pub findings: Findings,
}

impl Sheet {
    pub fn new(snapshot: Snapshot, ply: u8, trials: Option<u64>, findings: Findings) -> Self {
        Self {
            snapshot,
            xgid: snapshot.xgid(),
            gnubg_id: snapshot.gnubg_id(),
            ply,
            trials,
            settled: None,
            findings,
        }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}\nGNU ID {}\n\n{}\n",
            self.xgid,
            self.gnubg_id,
            text_board(&self.snapshot.to_judge())
        )?;
        let task = self.snapshot.dice().map_or("X on roll".into(), |dice| format!("X to play {dice}"));
        let trials = self.trials.map(|trials| format!(" rollout, {trials} trials")).unwrap_or_default();
        write!(f, "{task} ({}-ply{trials})\n\n{}", self.ply, self.findings)?;
        match self.settled {
            Some(true) => writeln!(f, "Settled: that is at least 99.9% sure."),
            Some(false) => {
                writeln!(f, "Not settled: that is less than 99.9% sure. More --trials may settle it.")
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plays { plays } => write_plays(f, plays),
            Self::BeforeRoll(evaluation) => write_evaluation(f, evaluation),
        }
    }
}

fn chances(chances: &Probabilities) -> String {
    let Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon, .. } = chances;
    format!("{win:6.3} {win_gammon:6.3} {win_backgammon:6.3} {lose_gammon:7.3} {lose_backgammon:7.3}")
}

fn error(standard_error: Option<f64>) -> String {
    standard_error.map(|error| format!(" ± {error:.3}")).unwrap_or_default()
}

fn write_plays(f: &mut fmt::Formatter<'_>, plays: &[RankedPlay]) -> fmt::Result {
    let Some(best) = plays.first() else { return writeln!(f, "No checker can move.") };
    let width = plays.iter().map(|play| play.play.len()).fold(4, usize::max);
    let gap = if best.standard_error.is_some() { "        " } else { "" };
    writeln!(f, "     {:width$}  Ply  Equity{gap}    Diff  {CHANCES_HEADING}", "Play")?;
    for (rank, play) in (1..).zip(plays) {
        let behind = if rank == 1 { String::new() } else { format!("{:+.3}", play.equity - best.equity) };
        let (equity, error, chances) =
            (play.equity, error(play.standard_error), chances(&play.probabilities));
        writeln!(
            f,
            "{rank:3}. {:width$}  {:3}  {equity:+6.3}{error}  {behind:>6}  {chances}",
            play.play, play.ply
        )?;
    }
    match best.confidence.filter(|_| plays.len() > 1) {
        Some(confidence) => writeln!(
            f,
            "\n{} is ahead of its closest rival with {:.1}% confidence.",
            best.play,
            100.0 * confidence
        ),
        None => Ok(()),
    }
}

fn write_evaluation(f: &mut fmt::Formatter<'_>, evaluation: &Evaluation) -> fmt::Result {
    writeln!(
        f,
        "{CHANCES_HEADING}  Cubeless\n{}  {:+8.3}\n",
        chances(&evaluation.probabilities),
        evaluation.cubeless_equity
    )?;
    match &evaluation.cube {
        Some(cube) => f.write_str(&cube_table(cube)),
        None => writeln!(
            f,
            "Equity {:+.3}{}, with no cube decision.",
            evaluation.equity,
            error(evaluation.standard_error)
        ),
    }
}

/// The three equities and the verdict.
pub fn cube_table(cube: &CubeAction) -> String {
    let CubeAction { no_double, double_take, double_pass, action, .. } = cube;
    let confidence = cube.confidence.map(|confidence| format!(" ({:.1}% confidence)", 100.0 * confidence));
    format!(
        "No double     {no_double:+.3}{}\nDouble, take  {double_take:+.3}{}\nDouble, pass  {double_pass:+.3}\n\n\
         Cube action: {action}{}\n",
        error(cube.standard_error),
        error(cube.take_standard_error),
        confidence.unwrap_or_default()
    )
}
