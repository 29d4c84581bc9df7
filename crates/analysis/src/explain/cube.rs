//! Why a cube action is right.

use barpoint_engine::{CubeDecision, Search, Verdict};
use barpoint_rules::{CubeOwner, Dice, Reply, Situation, Stage};

use super::race::race_counts;
use super::stakes::other_cube_action;
use super::{Reason, percent};

/// The exchanges of two rolls, of 1,296, after which a double would be passed or the game is won.
fn market_losers(search: &Search, situation: &Situation) -> u32 {
    let quick = Search { cubeless: false, ..search.at_ply(0) };
    let after = |situation: &Situation, dice| situation.after_play(&quick.best(situation, dice).result);
    let losing_replies = |theirs: &Situation| -> u32 {
        if theirs.position().is_over() {
            return 36;
        }
        let is_pass = |ours: Situation| {
            !ours.position().is_over()
                && quick.judge(&ours).cube.is_some_and(|cube| cube.reply() == Reply::Pass)
        };
        Dice::ALL
            .into_iter()
            .filter(|&dice| is_pass(after(theirs, dice)))
            .map(|dice| u32::from(dice.ways()))
            .sum()
    };
    Dice::ALL.into_iter().map(|dice| u32::from(dice.ways()) * losing_replies(&after(situation, dice))).sum()
}

fn why_no_double(search: &Search, situation: &Situation) -> &'static str {
    match situation.format().score() {
        _ if search.cubeless || situation.cube().limit() == 0 => "The game is played without the cube.",
        _ if situation.cube().doubles_left() == 0 => "The cube has reached its limit.",
        Some(score) if score.is_crawford() => "Nobody may double in the Crawford game.",
        _ if situation.cube().owner() == CubeOwner::Opponent => "The opponent owns the cube.",
        _ => "The cube is dead: a higher one could win no more.",
    }
}

/// Why to double or not.
fn doubling(search: &Search, situation: &Situation, cube: &CubeDecision) -> Reason {
    if cube.is_too_good() {
        let text = format!(
            "Playing on for the gammon is worth {:+.3}, more than the +1 of cashing.",
            cube.no_double
        );
        return Reason::new("too_good", [cube.no_double], text);
    }
    if cube.is_free && cube.should_double() {
        return Reason::remark(
            "free_double",
            "Any loss already loses the match, so the double risks nothing.",
        );
    }
    let effect = |doubled: f32| {
        let gain = doubled - cube.no_double;
        format!("{} {:.3}", if gain >= 0.0 { "gains" } else { "costs" }, gain.abs())
    };
    let (losers, mut effects) = (market_losers(search, situation), effect(cube.doubled()));
    if cube.reply() == Reply::Beaver {
        effects += &format!(" if it is beavered, and {} if not", effect(cube.double_take));
    }
    let text = format!(
        "The market is lost in {losers} of the next 1296 exchanges ({}), and doubling now {effects}.",
        percent(losers as f32 / 1296.0)
    );
    Reason::new("market_losers", [losers], text)
}

/// The reasons for the doubler's `verdict`. Those for the reply come first once he has doubled, and
/// before that those for the closer of the two decisions.
pub(crate) fn cube_reasons(
    search: &Search,
    situation: &Situation,
    verdict: &Verdict,
    stage: Stage,
) -> Vec<Reason> {
    let Some(cube) = verdict.cube else {
        return vec![Reason::remark("no_cube", why_no_double(search, situation))];
    };
    let [win, gammon, _, counter_gammon, _] = verdict.probabilities.cumulative();
    let needs = search.engine.take_point(situation, &verdict.probabilities, &cube);
    let text = format!(
        "The taker wins {} and needs {} here, counting gammons and his use of the cube; the {} alone asks {}.",
        percent(1.0 - win),
        percent(needs.with_cube),
        if situation.format().score().is_some() { "score" } else { "stake" },
        percent(needs.plain)
    );
    let mut reasons = vec![Reason::new("take_point", [1.0 - win, needs.with_cube, needs.plain], text)];
    if gammon.max(counter_gammon) > 0.0 {
        let shift = 100.0 * (needs.with_gammons - needs.plain);
        let effect = match shift.abs() < 0.05 {
            true => "leaves his take point as it is".into(),
            false => format!(
                "{} his take point by {:.1} points",
                if shift > 0.0 { "raises" } else { "lowers" },
                shift.abs()
            ),
        };
        let text = format!(
            "The taker loses {} gammons and wins {}, which {effect}.",
            percent(gammon),
            percent(counter_gammon)
        );
        reasons.push(Reason::new("gammons", [gammon, counter_gammon], text));
    }
    if cube.reply() == Reply::Beaver {
        let text = format!(
            "Owning the cube makes the taker the favourite, by {:.3}, so he beavers.",
            -cube.double_take
        );
        reasons.push(Reason::new("beaver", [cube.double_take], text));
    }
    let take_is_closer = cube.should_double()
        && (cube.double_take - CubeDecision::DOUBLE_PASS).abs() < cube.doubled() - cube.no_double;
    let is_cash = cube.should_double() && cube.reply() == Reply::Pass;
    let is_reply = stage == Stage::Doubled;
    reasons.insert(
        if is_reply || take_is_closer || is_cash { reasons.len() } else { 0 },
        doubling(search, situation, &cube),
    );
    if let Some((reason, decides)) = other_cube_action(search, situation, &cube) {
        // The Jacoby rule is over for one who is doubled.
        let leads = decides && !(is_reply && reason.term == "jacoby");
        reasons.insert(if leads { usize::from(is_reply) } else { reasons.len() }, reason);
    }
    reasons.extend(race_counts(situation, cube.is_redouble));
    reasons
}

#[cfg(test)]
mod tests {
    use barpoint_engine::Engine;
    use barpoint_net::{Network, Weights};
    use barpoint_rules::Format;

    use super::*;

    #[test]
    fn a_double_that_only_a_beaver_punishes_gains_against_a_take() {
        let engine = Engine::new(Network::new(&Weights::from_bytes(barpoint_models::DEFAULT).unwrap()));
        let cube = CubeDecision {
            no_double: -0.15,
            double_take: -0.1,
            is_redouble: false,
            beavers: true,
            is_free: false,
        };
        let text = doubling(&engine.search(0), &Situation::start(Format::MONEY), &cube).text;
        assert!(text.ends_with("costs 0.050 if it is beavered, and gains 0.050 if not."), "{text}");
    }
}
