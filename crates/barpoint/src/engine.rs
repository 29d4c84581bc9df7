//! The engine.

use std::fmt;
use std::path::Path;

use barpoint_analysis::matches::{self, LARGEST_FILE_MB, Match, Overrides};
use barpoint_analysis::{answer, explain, review};
use barpoint_engine::{MatchTable, Monitor, Search};
use barpoint_files::read_limited;
use barpoint_net::{ModelError, Network, Weights};
use rayon::prelude::*;

use crate::{CubeAction, Error, Evaluation, Explanation, MatchReport, Options, Position, RankedPlay};

const USUAL_PLY: u8 = 2;
const USUAL_TOP: usize = 5;

/// A model and a match equity table. Make one and share it: it is `Send + Sync`.
pub struct Engine(barpoint_engine::Engine);

/// What a rollout found.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Rollout {
    /// The games played for each alternative.
    pub trials: u64,
    /// With dice: the plays, best first.
    pub plays: Vec<RankedPlay>,
    /// Without dice: the position and its cube action.
    pub evaluation: Option<Evaluation>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    /// The built-in model, with the Kazaross-XG2 match equity table.
    pub fn new() -> Self {
        Self::from_model_bytes(barpoint_models::DEFAULT).expect("the built-in model is valid")
    }

    /// A model that `barpoint train` wrote.
    pub fn from_model(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_weights(Weights::load(path.as_ref()))
    }

    /// The contents of such a file.
    pub fn from_model_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_weights(Weights::from_bytes(bytes))
    }

    fn from_weights(weights: Result<Weights, ModelError>) -> Result<Self, Error> {
        match weights {
            Ok(weights) => Ok(Self(barpoint_engine::Engine::new(Network::new(&weights)))),
            Err(ModelError::Io(error)) => Err(Error::Io(error)),
            Err(error) => Err(Error::Model(error.to_string())),
        }
    }

    /// The same engine with a match equity table in GNU Backgammon's XML.
    pub fn with_match_table(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let xml = read_limited(path.as_ref(), MatchTable::LARGEST_FILE_MB).map_err(Error::Io)?;
        let table = MatchTable::from_xml(&xml).map_err(|error| Error::MatchTable(error.to_string()))?;
        Ok(Self(self.0.with_table(table)))
    }

    /// Runs `work`, which takes this many `steps`, with the search that the options ask for.
    fn search<T>(
        &self,
        options: &Options,
        usual_ply: u8,
        steps: u64,
        work: impl FnOnce(Search) -> T,
    ) -> Result<T, Error> {
        let (ply, watch) = (options.ply_or(usual_ply)?, options.watch(steps));
        let result = work(Search { cubeless: options.cubeless, monitor: &watch, ..self.0.search(ply) });
        if watch.is_cancelled() { Err(Error::Cancelled) } else { Ok(result) }
    }

    /// Judges a position as it stands before the roll. Any dice are ignored.
    pub fn evaluate(&self, position: &Position, options: &Options) -> Result<Evaluation, Error> {
        let situation = position.to_judge()?;
        self.search(options, USUAL_PLY, 0, |search| answer::evaluation(&search.judge(&situation)))
    }

    /// Judges many positions on all threads, at 0-ply unless the options say otherwise.
    pub fn evaluate_batch(
        &self,
        positions: &[Position],
        options: &Options,
    ) -> Result<Vec<Evaluation>, Error> {
        self.search(options, 0, positions.len() as u64, |search| {
            let evaluate = |position: &Position| {
                if search.monitor.is_cancelled() {
                    return Err(Error::Cancelled);
                }
                let verdict = search.sequential().judge(&position.to_judge()?);
                search.monitor.step();
                Ok(answer::evaluation(&verdict))
            };
            positions.par_iter().map(evaluate).collect()
        })?
    }

    /// The cube action, or `None` if the player on roll may not double.
    ///
    /// ```
    /// # use barpoint::{Engine, Options};
    /// let three_rolls = "XGID=-F----------------------f-:0:0:1:00:0:0:3:0:10".parse()?;
    /// let cube = Engine::new().cube_action(&three_rolls, &Options::new())?;
    /// assert_eq!(cube.unwrap().action, "double, pass");
    /// # Ok::<(), barpoint::Error>(())
    /// ```
    pub fn cube_action(&self, position: &Position, options: &Options) -> Result<Option<CubeAction>, Error> {
        Ok(self.evaluate(position, options)?.cube)
    }

    /// The top plays of the position's dice, best first; none if no checker can move.
    /// With `top(1)` it is fastest, because it may stop early on a clear winner.
    pub fn best_plays(&self, position: &Position, options: &Options) -> Result<Vec<RankedPlay>, Error> {
        let ((situation, dice), top) = (position.to_play()?, options.top.unwrap_or(USUAL_TOP));
        self.search(options, USUAL_PLY, 0, |search| answer::top_plays(&search, &situation, dice, top))
    }

    /// Rolls out the top plays, or without dice the cube action, with variance reduction.
    pub fn rollout(&self, position: &Position, options: &Options) -> Result<Rollout, Error> {
        let (situation, trials) =
            (position.to_judge()?, options.trials.unwrap_or(barpoint_engine::Rollout::USUAL_TRIALS));
        if trials < 2 || options.truncate == Some(0) {
            return Err(Error::Options("a rollout needs at least 2 trials of at least 1 roll".into()));
        }
        let found = self.search(options, 0, trials, |search| {
            let (seed, truncate) = (options.seed, options.truncate);
            let rollout =
                barpoint_engine::Rollout { trials, seed, truncate, ..barpoint_engine::Rollout::new(search) };
            let Ok((_, dice)) = position.to_play() else {
                let evaluation = Some(answer::rolled_evaluation(&rollout.cube(&situation)?));
                return Some(Rollout { trials, plays: Vec::new(), evaluation });
            };
            let results =
                answer::contenders(&search, &situation, dice, options.top.unwrap_or(USUAL_TOP), Vec::new());
            let plays =
                answer::rolled_plays(situation.position(), dice, &rollout.plays(&situation, &results)?);
            Some(Rollout { trials, plays, evaluation: None })
        });
        found?.ok_or(Error::Cancelled)
    }

    /// Compares the best play with each of `plays`, or if there are none with the second best.
    /// Without dice it explains the cube action.
    pub fn explain(
        &self,
        position: &Position,
        plays: &[&str],
        options: &Options,
    ) -> Result<Explanation, Error> {
        let named = plays.iter().map(|play| position.result_of(play)).collect::<Result<Vec<_>, _>>()?;
        let situation = position.to_judge()?;
        self.search(options, USUAL_PLY, 0, |search| match position.to_play() {
            Ok((_, dice)) => explain::explain_play(&search, &situation, dice, &named),
            Err(_) => explain::explain_cube(&search, &situation),
        })
    }

    /// Analyses the match in a file: `.mat` or `.txt`, GNU Backgammon's `.sgf`, or XG's `.xg` or
    /// `.xgp`. A file with several matches needs [`Engine::analyze_all`].
    pub fn analyze(&self, path: impl AsRef<Path>, options: &Options) -> Result<MatchReport, Error> {
        self.analyze_bytes(&read_match_file(path.as_ref())?, options)
    }

    /// The same for the contents of a file.
    pub fn analyze_bytes(&self, bytes: &[u8], options: &Options) -> Result<MatchReport, Error> {
        match &read_matches(bytes, options)?[..] {
            records @ [_] => Ok(self.review(records, options)?.remove(0)),
            records => {
                let message = format!("the file holds {} matches; use analyze_all", records.len());
                Err(Error::MatchFile { line: None, message })
            }
        }
    }

    /// Analyses every match and money session in a file.
    pub fn analyze_all(&self, path: impl AsRef<Path>, options: &Options) -> Result<Vec<MatchReport>, Error> {
        self.review(&read_matches(&read_match_file(path.as_ref())?, options)?, options)
    }

    fn review(&self, records: &[Match], options: &Options) -> Result<Vec<MatchReport>, Error> {
        let work = |search: Search| {
            let search = Search { cubeless: false, ..search };
            records.iter().map(|record| review::review(&search, record)).collect::<Option<_>>()
        };
        self.search(options, USUAL_PLY, records.iter().map(review::steps).sum(), work)?
            .ok_or(Error::Cancelled)
    }
}

fn read_match_file(path: &Path) -> Result<Vec<u8>, Error> {
    read_limited(path, LARGEST_FILE_MB).map_err(Error::Io)
}

fn read_matches(bytes: &[u8], options: &Options) -> Result<Vec<Match>, Error> {
    let overrides =
        Overrides { jacoby: options.jacoby, beavers: options.beavers, cubeless: options.cubeless };
    matches::read(bytes, overrides).map_err(|error| Error::MatchFile {
        line: error.place.map(|place| place.number()),
        message: error.to_string(),
    })
}
