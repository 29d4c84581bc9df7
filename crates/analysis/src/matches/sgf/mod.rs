//! Reading GNU Backgammon's SGF. White has the top seat.

mod nodes;

use barpoint_rules::{BAR, Cube, CubeOwner, Dice, OFF, Position, Seat, Side, Steps};

use super::error::{Fault, quoted};
use super::replay::{Entry, Replay, Rules, Written};
use super::{Match, MatchError};
use nodes::{Node, trees};

const COLOURS: [(&str, Seat); 2] = [("W", Seat::Top), ("B", Seat::Bottom)];

/// Where the first game starts, if the text is SGF.
pub(super) fn start(text: &str) -> Option<usize> {
    let opens_game = |&at: &usize| {
        let node = text[at + 1..].trim_start().strip_prefix(';').unwrap_or_default().trim_start();
        ["FF[", "GM[", "CA[", "AP["]
            .iter()
            .any(|name| node.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name)))
    };
    text.match_indices('(').map(|(at, _)| at).find(opens_game)
}

pub(super) fn read(text: &str, start: usize) -> Result<Match, MatchError> {
    let games = trees(&text[start..], 1 + text[..start].matches('\n').count())?;
    let root = games.first().and_then(|nodes| nodes.first()).ok_or(MatchError::whole("it holds no game"))?;
    let rules = rules(root).map_err(|fault| root.place.error(fault))?;
    let doubler = |node: &Node| {
        COLOURS
            .iter()
            .any(|(colour, _)| node.value(colour).is_some_and(|play| play.eq_ignore_ascii_case("double")))
    };
    let beavers = games.iter().any(|nodes| nodes.windows(2).any(|pair| pair.iter().all(doubler)));
    let mut replay = Replay::new(Rules { beavers, ..rules });
    for nodes in &games {
        let Some(first) = nodes.first() else { continue };
        begin(&mut replay, first, rules).map_err(|fault| first.place.error(fault))?;
        for (index, node) in nodes.iter().enumerate() {
            let is_last = nodes[index + 1..].iter().all(|node| node.value("W").or(node.value("B")).is_none());
            read_node(&mut replay, node, is_last).map_err(|fault| node.place.error(fault))?;
        }
        result(&mut replay, first).map_err(|fault| first.place.error(fault))?;
    }
    replay.finish(["PW", "PB"].map(|name| root.value(name).unwrap_or_default().into()))
}

/// A number in the match information; 0 if it is not there.
fn info(root: &Node, key: &str) -> Result<u32, Fault> {
    let mut pairs = root.values("MI").iter().filter_map(|pair| pair.split_once(':'));
    let value = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map_or("0", |(_, value)| value);
    value.trim().parse().map_err(|_| format!("cannot read {} as the {key}", quoted(value)).into())
}

fn has_rule(root: &Node, rule: &str) -> bool {
    root.value("RU").unwrap_or_default().split(':').any(|word| word.eq_ignore_ascii_case(rule))
}

fn rules(root: &Node) -> Result<Rules, Fault> {
    if root.value("GM").is_some_and(|game| game != "6") {
        return Err("this SGF file is not of backgammon".into());
    }
    let variations = ["Nackgammon", "Hypergammon1", "Hypergammon2", "Hypergammon3"];
    match variations.iter().find(|variation| has_rule(root, variation)) {
        Some(variation) => Err(format!("the variation {variation} is not supported").into()),
        None => {
            Ok(Rules { length: info(root, "length")?, jacoby: has_rule(root, "Jacoby"), ..Rules::default() })
        }
    }
}

fn begin(replay: &mut Replay, root: &Node, match_rules: Rules) -> Result<(), Fault> {
    if rules(root)?.length != match_rules.length {
        return Err("a second match begins; put each match in a file of its own".into());
    }
    replay.begin(root.place, [info(root, "ws")?, info(root, "bs")?], Some(has_rule(root, "CrawfordGame")))
}

fn result(replay: &mut Replay, root: &Node) -> Result<(), Fault> {
    let Some(result) = root.value("RE").map(str::to_uppercase) else { return Ok(()) };
    let unreadable = || format!("cannot read the result {}", quoted(&result));
    let (colour, points) = result.split_once('+').ok_or_else(unreadable)?;
    let (_, winner) = COLOURS.into_iter().find(|(known, _)| *known == colour).ok_or_else(unreadable)?;
    let number = points.trim_end_matches(char::is_alphabetic);
    if number == points && replay.game().is_some_and(|game| game.ending.is_none()) {
        return Err("the game has a result, but its plays stop before the end".into());
    }
    replay.result(root.place, winner, number.parse().map_err(|_| unreadable())?)
}

/// A letter as a place in `seat`'s numbering.
fn place(letter: u8, seat: Seat) -> Result<u8, Fault> {
    match letter.to_ascii_lowercase() {
        b'y' => Ok(BAR),
        b'z' => Ok(OFF),
        letter @ b'a'..=b'x' => Ok(seat.first([letter - b'a' + 1, b'x' - letter + 1])[0]),
        _ => Err(format!("{:?} is not a point", char::from(letter)).into()),
    }
}

fn read_node(replay: &mut Replay, node: &Node, is_last: bool) -> Result<(), Fault> {
    set_up(replay, node)?;
    for (colour, seat) in COLOURS {
        if let Some(action) = node.value(colour) {
            let entry = entry(&action.to_lowercase(), seat, replay.is_doubled())?;
            replay.enter(node.place, seat, entry)?;
        }
        let is_on_roll = node.value("PL").is_some_and(|player| player.eq_ignore_ascii_case(colour));
        if let Some(dice) = node.value("DI").filter(|_| is_on_roll && is_last) {
            replay.enter(node.place, seat, Entry::Roll(dice.parse()?, Written::Unplayed))?;
        }
    }
    Ok(())
}

fn entry(action: &str, seat: Seat, is_doubled: bool) -> Result<Entry, Fault> {
    Ok(match action {
        "double" if is_doubled => Entry::Beaver,
        "double" => Entry::Double(None),
        "take" => Entry::Take,
        "drop" => Entry::Pass,
        _ => {
            let unreadable = || format!("cannot read {} as a play", quoted(action));
            let (dice, letters) = action.split_at_checked(2).ok_or_else(unreadable)?;
            let (pairs @ ([] | [_] | [_, _] | [_, _, _] | [_, _, _, _]), []) = letters.as_bytes().as_chunks()
            else {
                return Err(unreadable().into());
            };
            let steps = pairs.iter().map(|&[from, to]| Ok((place(from, seat)?, place(to, seat)?)));
            Entry::Roll(
                dice.parse::<Dice>()?,
                Written::Steps(Steps::new(steps.collect::<Result<_, Fault>>()?)?),
            )
        }
    })
}

fn set_up(replay: &mut Replay, node: &Node) -> Result<(), Fault> {
    let side = |name, seat| -> Result<Side, Fault> {
        let checkers = node.values(name).iter().flat_map(|letters| letters.bytes());
        Ok(Side::new(
            checkers.map(|letter| Ok((place(letter, seat)?, 1))).collect::<Result<Vec<_>, Fault>>()?,
        )?)
    };
    if node.value("AE").is_some() {
        replay.set_up(Some(Position::new(side("AW", Seat::Top)?, side("AB", Seat::Bottom)?)?), None)?;
    }
    if node.value("CV").or(node.value("CP")).is_some() {
        let value = node.value("CV").map_or(Ok(replay.cube().value().into()), str::parse);
        let owner = match node.value("CP").map(str::to_lowercase).as_deref() {
            None => replay.cube().owner(),
            Some("w") => CubeOwner::Mover,
            Some("b") => CubeOwner::Opponent,
            Some(_) => CubeOwner::Centre,
        };
        replay.set_up(None, Some(Cube::new(value.map_err(|_| "cannot read the cube's value")?, owner)?))?;
    }
    Ok(())
}
