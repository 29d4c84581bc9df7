//! FIBS board lines, in the two dialects of GNU Backgammon's external interface.

use super::{IdError, Snapshot, Stage};
use crate::{Cube, CubeOwner, Dice, Format, Position, Score, Seat, Situation};

const FIELDS: usize = 52;

impl Snapshot {
    /// The request that asks GNU Backgammon, as a server, for the decision at this stage.
    pub fn fibs_request(&self) -> String {
        let (situation, doubled) = (&self.situation, self.stage == Stage::Doubled);
        let (score, cube) = (situation.format().score(), situation.cube());
        let length = score.map_or(0, Score::length);
        // The server takes the second score for that of the player who must answer.
        let [ours, theirs] = score.map(Score::points).unwrap_or_default();
        let [first, second] = if doubled { [ours, theirs] } else { [theirs, ours] };
        let board = situation.position().board().map(|count| count.to_string()).join(":");
        let dice = self.dice().map_or("0:0".into(), |dice| format!("{}:{}", dice.high(), dice.low()));
        let [we_may, they_may, doubled, post_crawford, not_crawford] = [
            cube.owner() != CubeOwner::Opponent,
            cube.owner() != CubeOwner::Mover,
            doubled,
            score.is_some_and(Score::is_post_crawford),
            !score.is_some_and(Score::is_crawford),
        ]
        .map(u8::from);
        let (value, jacoby) = (cube.value(), if situation.format().jacoby() { "on" } else { "off" });
        format!(
            "board:X:O:{length}:{first}:{second}:{board}:1:{dice}:{dice}:{value}:{we_may}:{they_may}:{doubled}:\
             1:-1:0:25:0:0:0:0:0:0:{post_crawford}:{not_crawford} crawfordrule on jacobyrule {jacoby}"
        )
    }

    /// Reads the line that GNU Backgammon sends to an external player. It does not tell the money
    /// rules, so they are given as `money`.
    pub fn from_fibs(line: &str, money: Format) -> Result<Self, IdError> {
        let fields = line.trim().strip_prefix("board:").ok_or_else(|| IdError::field("board line", line))?;
        // Names may hold colons, so the numbers are counted from the end.
        let fields: Vec<&str> = fields.split(':').collect();
        IdError::check_length("a board line", "fields", FIELDS, fields.len().min(FIELDS))?;
        let number = |text: &&str| text.trim().parse::<i32>().map_err(|_| IdError::field("number", text));
        let numbers =
            fields[fields.len() - (FIELDS - 2)..].iter().map(number).collect::<Result<Vec<_>, _>>()?;
        let field = |place: usize| numbers[place - 3];
        let count = |place: usize, name| {
            u32::try_from(field(place)).map_err(|_| IdError::field(name, &field(place).to_string()))
        };

        if [field(41), field(42)] != [1, -1] {
            return Err(IdError::Mismatch(
                "a board line must have colour 1 and direction -1, as GNU Backgammon's do",
            ));
        }
        let seat = match field(32) {
            1 => Seat::Bottom,
            -1 => Seat::Top,
            turn => return Err(IdError::field("turn", &turn.to_string())),
        };
        let bottoms =
            Position::from_board(&std::array::from_fn(|point| field(6 + point).clamp(-99, 99) as i8))?;
        let position = seat.first([bottoms.flipped(), bottoms])[0];
        let owner = match seat.first([field(39) != 0, field(38) != 0]) {
            [true, false] => CubeOwner::Mover,
            [false, true] => CubeOwner::Opponent,
            _ => CubeOwner::Centre,
        };
        let doubled = field(40) != 0;
        let points = [count(4, "score")?, count(5, "score")?];
        // The scores come in the other order while a double is pending.
        let points = if doubled { seat.other() } else { seat }.first(points);
        let format = match count(3, "match length")? {
            0 => money,
            length => {
                Format::Match(Score::new(length, points, field(52) == 0 && points.contains(&(length - 1)))?)
            }
        };
        let die = |place| u8::try_from(field(place)).unwrap_or(u8::MAX);
        let stage = match (die(33), die(34)) {
            _ if doubled => Stage::Doubled,
            (0, 0) => Stage::ToRoll,
            (first, second) => Stage::Rolled(Dice::new(first, second)?),
        };
        let situation = Situation::new(position, Cube::new(count(37, "cube")?.into(), owner)?, format)?;
        // A beaver arrives as a double by the player who does not own the cube, so that is let through.
        match position.is_over() {
            true => Err(IdError::GameOver),
            false => Ok(Self { seat, ..Self::new(situation, stage) }),
        }
    }
}
