//! Made-up positions of the kinds that play from the opening seldom reaches.

use std::ops::RangeInclusive;

use barpoint_rules::{BAR, CHECKERS, OFF, Points, Position, Side};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use Group::{Checkers, Made, Prime, Rest};

type Count = RangeInclusive<u8>;
/// In their own side's numbers.
type Places = RangeInclusive<u8>;

/// Some of a side's checkers. Every range is drawn from at random.
enum Group {
    /// So many points, of two checkers each.
    Made(Count, Places),
    /// So many points in a row, the lowest of them among the places.
    Prime(Count, Places),
    /// So many checkers, each placed by itself.
    Checkers(Count, Places),
    /// All that are left.
    Rest(Places),
}

/// The two sides. The second goes on the points that the first leaves open.
type Structure = [&'static [Group]; 2];

const BORNE_OFF: Places = OFF..=OFF;

const BACK_GAME: Structure = [
    &[Made(2..=3, 20..=24), Checkers(0..=2, 18..=BAR), Made(1..=3, 4..=8), Rest(4..=16)],
    &[Made(3..=5, 4..=9), Checkers(0..=2, 13..=22), Rest(2..=13)],
];
const EARLY_BACK_GAME: Structure = [
    &[
        Made(2..=2, 20..=24),
        Checkers(0..=3, 18..=BAR),
        Made(1..=1, 6..=6),
        Made(1..=1, 8..=8),
        Made(0..=1, 13..=13),
        Rest(4..=13),
    ],
    &[
        Made(1..=1, 6..=6),
        Made(1..=1, 8..=8),
        Made(1..=1, 13..=13),
        Made(0..=2, 4..=9),
        Checkers(0..=2, 14..=24),
        Rest(6..=13),
    ],
];
const DEEP_BACK_GAME: Structure = [
    &[Made(2..=3, 20..=24), Checkers(2..=6, 15..=BAR), Made(1..=2, 5..=8), Rest(4..=14)],
    &[Made(2..=5, 3..=9), Checkers(0..=3, 13..=BAR), Rest(1..=13)],
];
const CLEARING_A_BACK_GAME: Structure = [
    &[Made(2..=2, 20..=24), Checkers(0..=1, 20..=BAR), Prime(2..=4, 3..=5), Rest(2..=16)],
    &[Made(2..=4, 3..=8), Checkers(0..=2, BORNE_OFF), Checkers(0..=2, 7..=10), Rest(1..=7)],
];
const WAITING_FOR_A_SHOT: Structure = [
    &[Made(1..=2, 22..=24), Checkers(0..=1, 22..=BAR), Prime(3..=5, 2..=4), Rest(1..=12)],
    &[Checkers(0..=7, BORNE_OFF), Made(2..=4, 2..=6), Rest(1..=6)],
];
const LATE_HIT: Structure = [
    &[Prime(2..=5, 2..=6), Checkers(1..=3, 13..=24), Checkers(0..=2, 1..=3), Rest(3..=13)],
    &[Checkers(1..=2, 23..=BAR), Checkers(0..=13, BORNE_OFF), Rest(1..=5)],
];
const OUTSIDE_PRIME: Structure = [
    &[Prime(3..=6, 6..=15), Rest(6..=22)],
    &[Checkers(1..=2, 22..=BAR), Checkers(0..=9, BORNE_OFF), Rest(1..=3)],
];
const PRIMING: &[Group] = &[Prime(4..=6, 3..=6), Checkers(1..=3, 22..=BAR), Rest(3..=14)];
const PRIME_AGAINST_PRIME: Structure = [PRIMING, PRIMING];
const CRASHED_BOARD: Structure = [
    &[Checkers(1..=3, 22..=BAR), Checkers(5..=10, 1..=3), Rest(3..=8)],
    &[Prime(3..=6, 3..=7), Checkers(0..=3, 14..=BAR), Rest(2..=13)],
];
const SAVING_THE_GAMMON: Structure = [
    &[Checkers(0..=2, 21..=BAR), Checkers(2..=4, 7..=18), Rest(1..=6)],
    &[Checkers(2..=10, BORNE_OFF), Rest(1..=5)],
];

const STRAGGLERS: Structure = [
    &[Checkers(1..=2, 7..=BAR), Checkers(6..=14, BORNE_OFF), Rest(1..=5)],
    &[Checkers(0..=2, 7..=BAR), Checkers(6..=14, BORNE_OFF), Rest(1..=5)],
];

const RACING: &[Group] = &[Checkers(1..=6, 7..=12), Checkers(2..=5, 4..=6), Rest(1..=9)];
const RACE: Structure = [RACING, RACING];

const STRUCTURES: [Structure; 12] = [
    RACE,
    EARLY_BACK_GAME,
    DEEP_BACK_GAME,
    CLEARING_A_BACK_GAME,
    BACK_GAME,
    WAITING_FOR_A_SHOT,
    LATE_HIT,
    OUTSIDE_PRIME,
    PRIME_AGAINST_PRIME,
    CRASHED_BOARD,
    SAVING_THE_GAMMON,
    STRAGGLERS,
];

/// A position of any of the structures, with either side on roll.
pub(crate) fn rare_position(random: &mut impl Rng) -> Position {
    let structure = STRUCTURES.choose(random).expect("there are structures");
    let position = std::iter::repeat_with(|| set_up(structure, random)).flatten().next();
    let position = position.expect("the attempts never end");
    if random.random() { position } else { position.flipped() }
}

/// Fails if the first side happens to leave the second no room.
fn set_up([first, second]: &Structure, random: &mut impl Rng) -> Option<Position> {
    let first = side(first, Points::NONE, random)?;
    let second = side(second, first.occupied().mirrored() & Points::BOARD, random)?;
    Position::new(first, second).ok()
}

fn side(groups: &[Group], taken: Points, random: &mut impl Rng) -> Option<Side> {
    let open = |places: &Places| places.clone().filter(|&place| !taken.contains(place)).collect::<Vec<u8>>();
    let mut checkers: Vec<u8> = Vec::new();
    for group in groups {
        checkers.extend(match group {
            Made(count, places) => {
                let count = random.random_range(count.clone());
                open(places).into_iter().sample(random, count.into()).repeat(2)
            }
            Prime(count, places) => {
                let (count, lowest) =
                    (random.random_range(count.clone()), random.random_range(places.clone()));
                open(&(lowest..=lowest + count - 1)).repeat(2)
            }
            Checkers(count, places) => scatter(random.random_range(count.clone()), &open(places), random)?,
            Rest(places) => scatter(CHECKERS, &open(places), random)?,
        });
    }
    checkers.truncate(CHECKERS.into());
    Side::new(checkers.into_iter().filter(|&place| place != OFF).map(|place| (place, 1))).ok()
}

fn scatter(checkers: u8, places: &[u8], random: &mut impl Rng) -> Option<Vec<u8>> {
    (0..checkers).map(|_| places.choose(random).copied()).collect()
}

#[cfg(test)]
mod tests {
    use barpoint_trials::seeded;

    use super::*;

    fn examples(structure: &Structure) -> Vec<Position> {
        let random = &mut seeded(1, 0);
        (0..200).filter_map(|_| set_up(structure, random)).collect()
    }

    #[test]
    fn every_structure_mostly_sets_up_and_gives_unfinished_games() {
        for structure in &STRUCTURES {
            let examples = examples(structure);
            assert!(examples.len() > 150, "{}", examples.len());
            assert!(examples.iter().all(|position| !position.is_over()));
        }
    }

    #[test]
    fn a_back_game_has_two_anchors_and_a_late_hit_has_checkers_off() {
        let anchors = |position: &Position| (position.mover().made() & Points::HOME.mirrored()).len();
        assert!(examples(&BACK_GAME).iter().all(|position| anchors(position) >= 2));
        let late_hits = examples(&LATE_HIT);
        assert!(late_hits.iter().all(|position| position.has_contact() && position.mover().off() == 0));
        assert!(late_hits.iter().any(|position| position.opponent().off() >= 10));
    }
}
