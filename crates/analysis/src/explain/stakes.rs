//! What gammons, the score and the Jacoby rule do to a decision.

use barpoint_engine::{Candidate, CubeDecision, Search};
use barpoint_rules::{CubeOwner, Dice, Format, Situation};

use super::play::Merit;
use super::{Reason, percent};

/// The same checkers and cube for plain money play, unless that is what it is.
fn for_plain_money(situation: &Situation) -> Option<Situation> {
    let format = situation.format();
    let is_special =
        format.score().is_some() || format.jacoby() && situation.cube().owner() == CubeOwner::Centre;
    let plain = Format::Money { jacoby: false, beavers: format.beavers() };
    Situation::new(*situation.position(), situation.cube(), plain).ok().filter(|_| is_special)
}

/// A trade between wins and gammons, at their price here.
pub(super) fn gammons(
    search: &Search,
    situation: &Situation,
    plays: [&Candidate; 2],
    [name, _]: &[String; 2],
) -> Option<Merit> {
    const NOTICED: f32 = 0.005;
    let [[win_a, gammon_a, _, loss_a, _], [win_b, gammon_b, _, loss_b, _]] =
        plays.map(|play| play.probabilities.cumulative());
    let [winning, losing] = search.engine.gammon_values(situation);
    let against = |[a, b]: [f32; 2]| format!("{} against {}", percent(a), percent(b));
    let (wins, more_wins) = (against([win_a, win_b]), 2.0 * (win_a - win_b));
    let gains = [
        ("wins more", 2.0 * winning * (gammon_a - gammon_b), [gammon_a, gammon_b]),
        ("loses fewer", 2.0 * losing * (loss_b - loss_a), [loss_a, loss_b]),
    ];
    let (verb, gain, values) = gains[usize::from(gains[1].1 > gains[0].1)];
    let (worth, values, text) = if gain >= NOTICED && more_wins < -NOTICED / 2.0 {
        (
            gain + more_wins,
            values,
            format!("{name} gives up wins ({wins}), but {verb} gammons ({}).", against(values)),
        )
    } else if gain >= NOTICED && gain > more_wins {
        (
            gain - more_wins,
            values,
            format!("{name} {verb} gammons ({}), with wins at {wins}.", against(values)),
        )
    } else if gammon_b - gammon_a >= 2.0 * NOTICED && more_wins > 0.0 {
        // The wins are the result to be explained, so only the gammons that they outweigh count.
        let gammons = [gammon_a, gammon_b];
        (
            more_wins.min(gammon_b - gammon_a),
            gammons,
            format!("{name} trades gammons ({}) for wins ({wins}).", against(gammons)),
        )
    } else {
        return None;
    };
    Some(Merit { owner: 0, worth: worth.max(0.0), reason: Reason::new("gammons", values, text) })
}

/// Where the better play would not be better in plain money play.
pub(super) fn score(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    plays: [&Candidate; 2],
    names: &[String; 2],
) -> Option<Merit> {
    const ABOUT_EQUAL: f32 = 0.01;
    let money = for_plain_money(situation).filter(|_| plays.iter().all(|play| !play.result.is_over()))?;
    // A quick look spares most decisions a second search.
    let quick = search.at_ply(0);
    let gap = |situation: &Situation| {
        let [best, other] = plays.map(|play| quick.judge(&situation.after_play(&play.result)).equity);
        other - best
    };
    let here = plays[0].equity - plays[1].equity;
    if gap(situation) - gap(&money) < here / 2.0 {
        return None;
    }
    let ranked = search.rank(&money, dice, 1, &plays.map(|play| play.result));
    let [best, other] = plays.map(|play| ranked.iter().find(|same| same.result == play.result));
    let there = Some(best?.equity - other?.equity)
        .filter(|there| *there < ABOUT_EQUAL && here - there >= ABOUT_EQUAL)?;
    let verdict = match there > -ABOUT_EQUAL {
        true => "the plays would be about equal".into(),
        false => format!("{} would be better, by {:.3}", names[1], -there),
    };
    let [winning, losing] = search.engine.gammon_values(situation);
    let reason = match situation.format().score() {
        Some(_) => {
            let gammons = format!(
                "Here a gammon is worth {winning:.2} of a win when won and {losing:.2} when lost, against 0.50 for money."
            );
            Reason::new("score", [here, there], score_matters(situation, &verdict, &gammons))
        }
        None => {
            Reason::new("jacoby", [here, there], format!("The Jacoby rule matters: without it {verdict}."))
        }
    };
    Some(Merit { owner: 0, worth: here - there, reason })
}

/// What would hold for money, and what `gammons` are worth while one is still possible.
fn score_matters(situation: &Situation, for_money: &str, gammons: &str) -> String {
    let position = situation.position();
    match position.mover().off() > 0 && position.opponent().off() > 0 {
        true => format!("The score matters: for money {for_money}."),
        false => format!("The score matters: for money {for_money}. {gammons}"),
    }
}

/// Where the cube action would be another in plain money play, or the Jacoby rule raises the gain
/// of doubling. It also says whether the action is another.
pub(super) fn other_cube_action(
    search: &Search,
    situation: &Situation,
    cube: &CubeDecision,
) -> Option<(Reason, bool)> {
    let plain = search.judge(&for_plain_money(situation)?).cube?;
    let (differs, values) = (plain.to_string() != cube.to_string(), [cube.no_double, plain.no_double]);
    if situation.format().score().is_some() {
        let [winning, losing] = search.engine.gammon_values(&situation.after_take());
        let gammons = format!(
            "After a take, a gammon is worth {winning:.2} of a win to the doubler and {losing:.2} to the taker, against 0.50 for money."
        );
        let text = score_matters(situation, &format!("it would be {plain}"), &gammons);
        return differs.then(|| (Reason::new("score", values, text), true));
    }
    let text = format!(
        "By the Jacoby rule, gammons count only once the cube is turned. Without it, not doubling would be worth {:+.3} in place of {:+.3}{}.",
        plain.no_double,
        cube.no_double,
        if differs { format!(", and it would be {plain}") } else { String::new() }
    );
    (differs || cube.should_double() && plain.no_double - cube.no_double >= 0.02)
        .then(|| (Reason::new("jacoby", values, text), differs))
}
