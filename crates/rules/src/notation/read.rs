//! Reading a play: its net change is looked up among the legal plays.

use std::str::FromStr;

use super::write::Place;
use crate::{BAR, Dice, Generator, OFF, Play, Points, Position, Side};

/// Why a text is not a legal play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    /// Text that is not move notation.
    #[error("cannot read {0:?} as a move; write moves like 13/7, bar/22 or 6/off")]
    Syntax(String),
    /// A move away from home.
    #[error("{}/{} moves backwards", Place(*.0), Place(*.1))]
    Backwards(u8, u8),
    /// More checkers leave a point than stand there.
    #[error("there are not enough checkers on {}", Place(*.0))]
    NoChecker(u8),
    /// A landing on the opponent's point.
    #[error("point {0} is blocked")]
    Blocked(u8),
    /// Another checker moves while one is on the bar.
    #[error("the checker on the bar must enter first")]
    MustEnter,
    /// Bearing off too early.
    #[error("no checker may be borne off until all are home")]
    NotHome,
    /// A play that stops early.
    #[error("as much of {0} as possible must be played, and the larger die if only one can be")]
    Incomplete(Dice),
    /// Moves that the dice do not allow.
    #[error("those moves cannot be made with {0}")]
    WrongDice(Dice),
    /// An illegal play after which nobody could ever move.
    #[error("it leaves both players on the bar against a closed board")]
    Deadlock,
    /// A joined move whose routes hit different blots.
    #[error("that play can hit on either of two points; name the one it stops on")]
    Ambiguous,
}

impl Play {
    /// Reads a play of `dice` in any usual notation: one item for each die or joined, in any
    /// order, with hits starred or not. A joined move hits on its way only where it names the
    /// point or where every route does.
    #[doc(hidden)]
    pub fn parse(position: &Position, dice: Dice, text: &str) -> Result<Self, PlayError> {
        text.parse::<Steps>()?.as_play(position, dice)
    }
}

/// The `(from, to)` pairs that somebody wrote down for a play, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps(Vec<(u8, u8)>);

impl FromStr for Steps {
    type Err = PlayError;

    fn from_str(text: &str) -> Result<Self, PlayError> {
        steps(text).map(Self)
    }
}

impl Steps {
    /// Steps between places from [`OFF`] to [`BAR`].
    pub fn new(pairs: Vec<(u8, u8)>) -> Result<Self, PlayError> {
        match pairs.iter().find(|&&(from, to)| from.max(to) > BAR) {
            Some((from, to)) => Err(PlayError::Syntax(format!("{from}/{to}"))),
            None => Ok(Self(pairs)),
        }
    }

    /// Whether nothing moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The legal play of `dice` with the same net change.
    pub fn as_play(&self, position: &Position, dice: Dice) -> Result<Play, PlayError> {
        if let Some(&(from, to)) = self.0.iter().find(|(from, to)| to >= from) {
            return Err(PlayError::Backwards(from, to));
        }
        let (mover, landings) = (self.applied_to(position.mover())?, self.landings());
        let named_hits = landings.mirrored() & position.opponent().blots();

        let mut generator = Generator::default();
        let legal = generator.results(position, dice);
        let mut matching: Vec<&Position> = legal
            .iter()
            .filter(|result| *result.opponent() == mover)
            .filter(|result| (result.mover().blots() & named_hits).is_empty())
            .collect();
        let on_bar = |result: &Position| result.mover().count(BAR);
        matching.sort_by_key(|result| on_bar(result));
        match matching[..] {
            [] => Err(diagnose(position, dice, &mover, landings, legal)),
            [first, second, ..] if on_bar(first) == on_bar(second) => Err(PlayError::Ambiguous),
            [result, ..] => Play::leading_to(position, dice, result).ok_or(PlayError::WrongDice(dice)),
        }
    }

    /// The position, with the opponent on roll, after making the steps whatever the rules say.
    /// Bearing off from above the rearmost checker takes that checker.
    pub fn forced(&self, position: &Position) -> Result<Position, PlayError> {
        let rearmost = position.mover().rearmost();
        let steps = self.0.iter().map(|&(from, to)| (if to == OFF { from.min(rearmost) } else { from }, to));
        let (mover, mut opponent) =
            (Self(steps.collect()).applied_to(position.mover())?, *position.opponent());
        for blot in self.landings().mirrored() & opponent.blots() {
            opponent.shift(blot, BAR);
        }
        let shared = (mover.occupied() & opponent.occupied().mirrored()).next();
        Position::new(opponent, mover).map_err(|_| shared.map_or(PlayError::Deadlock, PlayError::Blocked))
    }

    fn landings(&self) -> Points {
        self.0.iter().fold(Points::NONE, |all, &(_, to)| all | Points::only(to))
    }

    fn applied_to(&self, mover: &Side) -> Result<Side, PlayError> {
        let (mut steps, mut mover) = (self.0.clone(), *mover);
        steps.sort_by(|a, b| b.cmp(a));
        for (from, to) in steps.into_iter().filter(|(from, to)| from != to) {
            if mover.count(from) == 0 {
                return Err(PlayError::NoChecker(from));
            }
            mover.shift(from, to);
        }
        Ok(mover)
    }
}

/// The `(from, to)` pairs that the text names, with repeats written out.
fn steps(text: &str) -> Result<Vec<(u8, u8)>, PlayError> {
    let text = text.trim().to_lowercase();
    if matches!(text.as_str(), "pass" | "cannot move" | "can't move" | "no move") {
        return Ok(Vec::new());
    }
    let syntax = |item: &str| PlayError::Syntax(item.chars().take(30).collect());
    let text = text.replace(" (", "(").replace(" *", "*").replace(['?', '!'], " ");
    let mut steps = Vec::new();
    let mut unpaired = None;
    for item in
        text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|item| !item.is_empty())
    {
        let (route, times) = route(item).ok_or_else(|| syntax(item))?;
        let route = match (unpaired.take(), &route[..]) {
            (None, &[point]) if times == 1 => {
                unpaired = Some(point);
                continue;
            }
            (Some(from), &[to]) => vec![from, to],
            (None, [_, _, ..]) => route,
            _ => return Err(syntax(item)),
        };
        for _ in 0..times {
            steps.extend(route.windows(2).map(|pair| (pair[0], pair[1])));
        }
    }
    unpaired.map_or(Ok(steps), |_| Err(syntax(&text)))
}

/// The points of one item such as `24/18*/13(2)`, and how often it is played.
fn route(item: &str) -> Option<(Vec<u8>, u8)> {
    let (points, times) = match item.trim_end_matches('*').strip_suffix(')') {
        Some(rest) => rest.split_once('(')?,
        None => (item, "1"),
    };
    let place = |word: &str| match word {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&point| point <= BAR),
    };
    let words = points.split(['/', '-', '*']).filter(|word| !word.is_empty());
    let times = times.parse().ok().filter(|times| (1..=4).contains(times))?;
    Some((words.map(place).collect::<Option<_>>()?, times))
}

/// The rule that leaving the mover's checkers as `after` would break.
fn diagnose(
    position: &Position,
    dice: Dice,
    after: &Side,
    landings: Points,
    legal: &[Position],
) -> PlayError {
    let before = position.mover();
    let pips_played = |side: &Side| before.pips() - side.pips();
    let entry_points = Points::span(19, 24);
    if let Some(point) = (landings & position.opponent().made().mirrored()).next() {
        PlayError::Blocked(point)
    } else if after.count(BAR) > 0
        && (after.count(BAR) == before.count(BAR) || !(landings & !entry_points).is_empty())
        && after != before
    {
        PlayError::MustEnter
    } else if after.off() > before.off() && !after.is_home() {
        PlayError::NotHome
    } else if legal.iter().all(|result| pips_played(result.opponent()) > pips_played(after)) {
        PlayError::Incomplete(dice)
    } else {
        PlayError::WrongDice(dice)
    }
}
