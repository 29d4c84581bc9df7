//! Everything that can be asked, as data. A request carries all its context, so nobody keeps a session.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Error, Level, Rules};

/// A command with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Ranks the plays of a roll, or gives the cube action.
    Eval(EvalRequest),
    /// Says why a play or a cube action is right.
    Explain(ExplainRequest),
    /// Judges a decision by playing it out many times.
    Rollout(RolloutRequest),
    /// Grades every decision in a match file.
    Analyze(AnalyzeRequest),
    /// Turns any match file into `.mat` text.
    Convert(ConvertRequest),
    /// Describes and draws a position.
    Position(PositionRequest),
    /// Plays actions by the rules, and says where they lead and what the engine would do next.
    Play(PlayRequest),
}

/// Ranks the plays of a roll, or gives the cube action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EvalRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 31")]
    pub position: String,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
    /// The plays to list; 0 lists all. The default is 5.
    pub top: Option<usize>,
    /// Judge as if there were no cube.
    #[serde(default)]
    pub cubeless: bool,
}

/// Says why a play or a cube action is right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExplainRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 31")]
    pub position: String,
    /// The plays to compare with the best. The default is the second best.
    #[serde(default)]
    pub plays: Vec<String>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
    /// Judge as if there were no cube.
    #[serde(default)]
    pub cubeless: bool,
}

/// Judges a decision by playing it out many times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RolloutRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 31")]
    pub position: String,
    /// The plays to roll out, in place of the top ones.
    #[serde(default)]
    pub plays: Vec<String>,
    /// How many of the best plays to roll out; 0 takes all. The default is 5.
    pub top: Option<usize>,
    /// How hard to think. The default is 0-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
    /// Judge as if there were no cube.
    #[serde(default)]
    pub cubeless: bool,
    /// The games to play for each alternative. The default is 1,296.
    pub trials: Option<u64>,
    /// Picks the dice. The default is 0.
    pub seed: Option<u64>,
    /// Stop each game after this many rolls, and evaluate.
    pub truncate: Option<u32>,
    /// Stop as soon as the verdict is 99.9% sure.
    #[serde(default)]
    pub until_settled: bool,
    /// Leave the luck in the results: no variance reduction.
    #[serde(default)]
    pub keep_luck: bool,
    /// Play on where the bear-off tables know the exact value.
    #[serde(default)]
    pub to_the_end: bool,
}

/// Grades every decision in a match file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeRequest {
    /// The text of a `.mat`, `.txt` or `.sgf` file.
    pub text: Option<String>,
    /// Or any match file, `.xg` and `.xgp` included, in Base64.
    pub base64: Option<String>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
    /// Whether money games had the Jacoby rule, whatever the file says.
    pub jacoby: Option<bool>,
    /// Whether they allowed beavers, whatever the file says.
    pub beavers: Option<bool>,
    /// The games were played without the cube.
    #[serde(default)]
    pub cubeless: bool,
    /// Also give a web page with every error.
    #[serde(default)]
    pub html: bool,
}

/// Turns any match file into `.mat` text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConvertRequest {
    /// The text of a `.mat`, `.txt` or `.sgf` file.
    pub text: Option<String>,
    /// Or any match file, `.xg` and `.xgp` included, in Base64.
    pub base64: Option<String>,
    /// Whether money games had the Jacoby rule, whatever the file says.
    pub jacoby: Option<bool>,
    /// Whether they allowed beavers, whatever the file says.
    pub beavers: Option<bool>,
}

/// Describes and draws a position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PositionRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 31")]
    pub position: String,
}

/// Plays actions by the rules, and says where they lead and what the engine would do next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    /// The rules of a new match. The default is plain money play.
    pub rules: Option<Rules>,
    /// Or a position to go on from, under the rules that it shows.
    pub position: Option<String>,
    /// The top and the bottom player's names.
    pub names: Option<[String; 2]>,
    /// All that has happened, such as `roll 31`, `8/5 6/5`, `double`, `take` or `resign gammon`.
    #[serde(default)]
    pub actions: Vec<String>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
}

fn read<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, Error> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| Error::Request(error.to_string()))
}

fn object(json: &[u8]) -> Result<Map<String, Value>, Error> {
    serde_json::from_slice(json)
        .map_err(|error| Error::Request(format!("the request is no JSON object: {error}")))
}

impl Request {
    /// The names of the commands.
    pub const COMMANDS: [&str; 7] = ["eval", "explain", "rollout", "analyze", "convert", "position", "play"];

    /// Reads a JSON object that names its `command`. An error names the field at fault.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let mut fields = object(json)?;
        let command = fields.remove("command").unwrap_or_default();
        Self::from_fields(command.as_str().unwrap_or_default(), fields)
    }

    /// The same for an object that has only the settings of `command`.
    pub fn for_command(command: &str, json: &[u8]) -> Result<Self, Error> {
        Self::from_fields(command, object(json)?)
    }

    fn from_fields(command: &str, fields: Map<String, Value>) -> Result<Self, Error> {
        match command {
            "eval" => read(fields).map(Self::Eval),
            "explain" => read(fields).map(Self::Explain),
            "rollout" => read(fields).map(Self::Rollout),
            "analyze" => read(fields).map(Self::Analyze),
            "convert" => read(fields).map(Self::Convert),
            "position" => read(fields).map(Self::Position),
            "play" => read(fields).map(Self::Play),
            _ => Err(Error::Request(format!("the command must be one of {}", Self::COMMANDS.join(", ")))),
        }
    }

    /// The level that it names, if any.
    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Eval(EvalRequest { level, ply, .. })
            | Self::Explain(ExplainRequest { level, ply, .. })
            | Self::Rollout(RolloutRequest { level, ply, .. })
            | Self::Analyze(AnalyzeRequest { level, ply, .. })
            | Self::Play(PlayRequest { level, ply, .. }) => level.or(ply.map(Level::Ply)),
            Self::Convert(_) | Self::Position(_) => None,
        }
    }
}
