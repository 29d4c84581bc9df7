//! The cube in bear-offs, against a plain recursion over the rules.

use std::collections::HashMap;

use barpoint_engine::{CubeDecision, Engine, Rollout};
use barpoint_rules::{Dice, Generator, Situation};

use crate::{engine, situation};

const FOUR_ROLLS: &str = "-H----------------------h-";
const FIVE_ROLLS: &str = "-J----------------------j-";
const SCORES: [[u32; 2]; 7] = [[2, 3], [3, 2], [3, 4], [4, 4], [3, 5], [5, 4], [9, 9]];

fn at(board: &str, [ours, theirs]: [u32; 2]) -> Situation {
    situation(&format!("{board}:0:0:1:00:{}:{}:0:9:10", 9 - ours, 9 - theirs))
}

/// The mover's chances in the match, from -1 to 1, where no gammon is possible.
struct Exact<'a> {
    engine: &'a Engine,
    known: HashMap<Situation, f64>,
}

impl Exact<'_> {
    fn cashing(&self, situation: &Situation) -> f64 {
        let (unit, zero) = self.engine.scale(situation);
        zero + unit
    }

    fn rolling(&mut self, situation: &Situation) -> f64 {
        if let Some(&known) = self.known.get(situation) {
            return known;
        }
        let mut mean = 0.0;
        for dice in Dice::ALL {
            let results = Generator::default().results(situation.position(), dice).to_vec();
            let values = results.iter().map(|result| match result.is_over() {
                true => self.cashing(situation),
                false => -self.on_turn(&situation.after_play(result)),
            });
            mean += values.fold(f64::MIN, f64::max) * f64::from(dice.ways()) / 36.0;
        }
        self.known.insert(*situation, mean);
        mean
    }

    fn on_turn(&mut self, situation: &Situation) -> f64 {
        let doubled = situation.may_double().then(|| self.rolling(&situation.after_take()));
        self.rolling(situation).max(doubled.map_or(f64::MIN, |taken| taken.min(self.cashing(situation))))
    }
}

/// How far no double, or double and take, is from the truth.
fn error(engine: &Engine, situation: &Situation, found: Option<CubeDecision>) -> f64 {
    let (mut exact, found) = (Exact { engine, known: HashMap::new() }, found.unwrap());
    let (unit, zero) = engine.scale(situation);
    let mut miss =
        |situation, found: f32| ((exact.rolling(&situation) - zero) / unit - f64::from(found)).abs();
    miss(*situation, found.no_double).max(miss(situation.after_take(), found.double_take))
}

#[test]
fn last_rolls_and_n_roll_positions_are_right_at_every_score_without_search() {
    let engine = engine();
    for board in ["--A--A------------------b-", "------A-----------------a-", FOUR_ROLLS, FIVE_ROLLS] {
        for situation in SCORES.map(|away| at(board, away)) {
            let error = error(&engine, &situation, engine.search(0).judge(&situation).cube);
            assert!(error < 0.02, "{error} in {situation:?}");
        }
    }
}

#[test]
fn the_four_roll_position_is_a_close_take_for_money() {
    let cube =
        engine().search(0).judge(&situation(&format!("{FOUR_ROLLS}:0:0:1:00:0:0:0:0:10"))).cube.unwrap();
    assert!((cube.no_double - 0.761).abs() < 0.002 && (cube.double_take - 0.917).abs() < 0.002, "{cube:?}");
}

#[test]
fn other_bear_offs_are_close_at_every_score_and_closer_with_search() {
    let engine = engine();
    let boards = ["--AAA---------------b-----", "-BABA-----------------bbb-", "-BCB------------------acc-"];
    for (ply, limit) in [(0, 0.04), (2, 0.015)] {
        let situations = boards.iter().flat_map(|board| SCORES.map(|away| at(board, away)));
        let errors =
            Vec::from_iter(situations.map(|at| error(&engine, &at, engine.search(ply).judge(&at).cube)));
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(mean < limit, "{mean} at {ply}-ply: {errors:?}");
    }
}

#[test]
fn a_rollout_of_a_bear_off_at_a_score_finds_the_truth() {
    let (engine, situation) = (engine(), at(FIVE_ROLLS, [3, 4]));
    let rollout = Rollout { trials: 216, ..Rollout::new(engine.search(0)) }.cube(&situation).unwrap();
    assert!(error(&engine, &situation, rollout.verdict.cube) < 0.005, "{:?}", rollout.verdict);
}

#[test]
fn a_play_with_worse_chances_never_ranks_higher() {
    let engine = engine();
    for board in ["--AAA---------------b-----", "-BABA-----------------bdb-", "-ABCBCB------------bbcbca-"] {
        for (situation, dice) in SCORES.iter().flat_map(|&away| Dice::ALL.map(|dice| (at(board, away), dice)))
        {
            let plays = engine.search(0).rank(&situation, dice, 0, &[]);
            assert!(plays.is_sorted_by(|a, b| a.cubeless_equity > b.cubeless_equity - 1e-3), "{plays:?}");
        }
    }
}

#[test]
fn against_a_last_roll_the_cube_is_of_no_use_to_the_taker() {
    let engine = engine();
    for board in ["--B---------------------b-", "--AA--------------------b-", "-----B------------------b-"] {
        let situation = situation(&format!("{board}:0:0:1:00:0:0:0:0:10"));
        let verdict = engine.search(2).judge(&situation);
        let needs = engine.take_point(&situation, &verdict.probabilities, &verdict.cube.unwrap());
        assert!((needs.with_cube - 0.25).abs() < 1e-3, "{needs:?} in {board}");
    }
}
