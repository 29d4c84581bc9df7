//! Reading GNU Backgammon's SGF. White has the top seat.

mod nodes;

use barpoint_rules::{BAR, BySeat, Cube, CubeOwner, Dice, OFF, Position, Rules, Seat, Side, Steps};

use crate::MatchError;
use crate::error::{Fault, quoted};
use crate::replay::{Entry, Replay};
use crate::series::{Header, Heading, Series, unless_blank};
use crate::written::Written;
use nodes::{Node, Tree, opens_game, trees};

const COLOURS: [(&str, Seat); 2] = [("W", Seat::Top), ("B", Seat::Bottom)];

/// Where the first game starts, if the text is SGF.
pub(super) fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&text[at + 1..]))
}

pub(super) fn read(text: &str, start: usize, series: &mut Series) -> Result<(), MatchError> {
    for Tree { nodes, fault } in trees(&text[start..], 1 + text[..start].matches('\n').count()) {
        let Some(root) = nodes.first() else { continue };
        let heading = heading(root).map_err(|fault| MatchError::at(root.place, fault))?;
        let mut replay = series.begin_game(root.place, &heading);
        let last_action = nodes.iter().rposition(|node| node.value("W").or(node.value("B")).is_some());
        for (index, node) in nodes.iter().enumerate() {
            let is_last = last_action.is_none_or(|last| index >= last);
            if let Err(fault) = read_node(&mut replay, node, is_last) {
                replay.slip(node.place, fault);
            }
        }
        if let Some((place, fault)) = fault {
            replay.slip(place, fault);
        }
        if let Err(fault) = result(&mut replay, root, &nodes[nodes.len() - 1]) {
            replay.slip(root.place, fault);
        }
        series.end_game(replay)?;
    }
    Ok(())
}

/// A number in the match information.
fn info(root: &Node, key: &str) -> Result<Option<u32>, Fault> {
    let mut pairs = root.values("MI").iter().filter_map(|pair| pair.split_once(':'));
    let value = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value);
    let number =
        |value: &str| value.trim().parse().map_err(|_| format!("cannot read {} as the {key}", quoted(value)));
    Ok(value.map(number).transpose()?)
}

fn has_rule(root: &Node, rule: &str) -> bool {
    root.value("RU").unwrap_or_default().split(':').any(|word| word.eq_ignore_ascii_case(rule))
}

fn heading(root: &Node) -> Result<Heading, Fault> {
    if root.value("GM").is_some_and(|game| game != "6") {
        return Err("this SGF file is not of backgammon".into());
    }
    let variations = ["Hypergammon1", "Hypergammon2", "Hypergammon3"];
    if let Some(variation) = variations.iter().find(|variation| has_rule(root, variation)) {
        return Err(format!("the variation {variation} is not supported").into());
    }
    let rules = Rules {
        length: info(root, "length")?.unwrap_or(0),
        jacoby: has_rule(root, "Jacoby"),
        nackgammon: has_rule(root, "Nackgammon"),
        cube_limit: has_rule(root, "NoCube").then_some(1),
        ..Rules::default()
    };
    let names = ["PW", "PB"].map(|name| root.value(name).unwrap_or_default().to_owned());
    let score = ["ws", "bs"].map(|key| info(root, key).map(|points| points.unwrap_or(0)).ok());
    let [date, event, site] = ["DT", "EV", "PC"].map(|name| root.value(name).and_then(unless_blank));
    Ok(Heading {
        header: Header { rules, states_jacoby: true, date, event, site },
        names: names.iter().any(|name| !name.is_empty()).then_some(BySeat(names)),
        score: score[0].zip(score[1]).map(|score| BySeat(score.into())),
        crawford: Some(has_rule(root, "CrawfordGame")),
        rules_are_assumed: false,
        is_first: matches!(info(root, "game"), Ok(Some(0))),
    })
}

fn result(replay: &mut Replay, root: &Node, last: &Node) -> Result<(), Fault> {
    let Some(result) = root.value("RE").map(str::to_uppercase) else { return Ok(()) };
    let unreadable = || format!("cannot read the result {}", quoted(&result));
    let (colour, points) = result.split_once('+').ok_or_else(unreadable)?;
    let (_, winner) = COLOURS.into_iter().find(|(known, _)| *known == colour).ok_or_else(unreadable)?;
    let number = points.trim_end_matches(char::is_alphabetic);
    if number == points && replay.record().ending.is_none() {
        replay.slip(last.place, "the game has a result, but its plays stop before the end");
    }
    replay.result(root.place, winner, number.parse().map_err(|_| unreadable())?);
    Ok(())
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
        match node.value(colour).map(str::to_lowercase) {
            // After a hint, GNU Backgammon saves its analysis on a double that nobody made.
            Some(action) if action == "double" && is_last && node.value("DA").is_some() => {
                replay.hand_dice_to(seat)
            }
            // Or on the best play, in a position that it has just set up.
            Some(action) if is_last && node.value("A").is_some() && replay.is_only_set_up() => replay.enter(
                node.place,
                seat,
                Entry::Roll(action.get(..2).unwrap_or_default().parse()?, Written::Unplayed),
            ),
            Some(action) => replay.enter(node.place, seat, entry(&action, seat, replay.is_doubled())?),
            None => {}
        }
        if node.value("PL").is_some_and(|player| player.eq_ignore_ascii_case(colour)) {
            replay.hand_dice_to(seat);
            if let Some(dice) = node.value("DI").filter(|_| is_last) {
                replay.enter(node.place, seat, Entry::Roll(dice.parse()?, Written::Unplayed));
            }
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
        let cube = replay.situation(Seat::Top).cube();
        let value = node.value("CV").map_or(Ok(cube.value().into()), str::parse);
        let owner = match node.value("CP").map(str::to_lowercase).as_deref() {
            None => cube.owner(),
            Some("w") => CubeOwner::Mover,
            Some("b") => CubeOwner::Opponent,
            Some(_) => CubeOwner::Centre,
        };
        replay.set_up(None, Some(Cube::new(value.map_err(|_| "cannot read the cube's value")?, owner)?))?;
    }
    Ok(())
}
