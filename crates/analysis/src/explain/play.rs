//! Why one play beats another.
//!
//! Each difference gets a rough worth in equity. That only orders the reasons and decides whether
//! they account for the gap; what is said is the count itself.

use barpoint_engine::{Candidate, Search};
use barpoint_rules::{Dice, Points, Situation};

use super::facts::Facts;
use super::{Reason, percent};
use crate::answer::notation;

/// Plays closer than this are equal.
const EQUAL: f32 = 0.001;
const MOST_REASONS: usize = 4;
/// Differences worth less than this share of the gap, all together, do not account for it.
const ACCOUNTED: f32 = 0.25;

/// The differences between two plays, each with its worth to the better one.
struct Comparison {
    names: [String; 2],
    found: Vec<(f32, Reason)>,
}

fn counted(count: u8, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn point_worth(point: u8) -> f32 {
    match point {
        5 | 20 => 0.10,
        4 | 6 | 21 => 0.08,
        7 | 18 => 0.06,
        3 | 8 | 22 => 0.04,
        1 | 24 => 0.01,
        _ => 0.025,
    }
}

fn point_list(points: Points) -> String {
    let names: Vec<String> = points.map(|point| point.to_string()).collect();
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("the {} and {last} points", others.join(", ")),
        _ => format!("the {}-point", names.concat()),
    }
}

impl Comparison {
    /// Notes a count in which the plays differ. `says` words it for the play that it favours.
    fn count<T: Copy + Into<f64>>(
        &mut self,
        term: &'static str,
        values: [T; 2],
        worth: f32,
        says: impl Fn(T, T) -> String,
    ) {
        let worth = worth * (values[0].into() - values[1].into()) as f32;
        if worth != 0.0 {
            let favoured = usize::from(worth < 0.0);
            let text = format!("{} {}.", self.names[favoured], says(values[favoured], values[1 - favoured]));
            self.found.push((worth, Reason::new(term, values, text)));
        }
    }

    fn contact(&mut self, [a, b]: &[Facts; 2], [stay_a, stay_b]: [bool; 2], before: Points) {
        self.count("hits", [a.on_bar, b.on_bar], 0.1, |more, fewer| {
            format!("puts {} on the bar, against {fewer}", counted(more, "checker"))
        });
        self.risk(a, b);
        if a.prime.max(b.prime) >= 3 {
            let worth = 0.015 * f32::from(a.prime.max(b.prime));
            self.count("prime", [a.prime, b.prime], worth, |long, short| {
                format!("has a prime of {long} points, against {short}")
            });
        }
        if let (Some(a), Some(b)) = (a.escapes, b.escapes) {
            self.count("escapes", [a, b], -0.004, |fewer, more| {
                format!(
                    "lets the opponent's rearmost checker escape with {} of 36, against {more}",
                    counted(fewer, "roll")
                )
            });
        }
        if let (Some(a), Some(b)) = (a.dances, b.dances) {
            self.count("dances", [a, b], 0.006, |more, fewer| {
                format!("keeps the opponent on the bar with {} of 36, against {fewer}", counted(more, "roll"))
            });
        }
        if a.back.min(b.back) <= 1 {
            self.count("back_checkers", [a.back, b.back], -0.03, |fewer, more| {
                format!("leaves {} back, against {more}", counted(fewer, "checker"))
            });
        }
        if a.crossovers.min(b.crossovers) > 2 {
            self.count("buried", [a.buried, b.buried], -0.025, |fewer, more| {
                format!(
                    "has {} buried on the ace and deuce points, against {more}",
                    counted(fewer, "checker")
                )
            });
        }
        let leads = if a.race_lead > 0 { -0.06 } else { 0.06 };
        self.count("contact", [u8::from(stay_a), u8::from(stay_b)], leads, |stays, _| {
            let race = if a.race_lead > 0 { "ahead" } else { "behind" };
            format!(
                "{} contact, {} pips {race} in the race",
                if stays == 1 { "keeps" } else { "breaks" },
                a.race_lead.abs()
            )
        });
        if stay_a && stay_b {
            self.points(0, a.points & !b.points, before);
            self.points(1, b.points & !a.points, before);
        }
    }

    /// Shots matter by what a hit costs, and far more once checkers are off.
    fn risk(&mut self, a: &Facts, b: &Facts) {
        let per_pip = if a.off.max(b.off) > 0 { -0.07 } else { -0.018 };
        let (pips, shots) = (a.exposure - b.exposure, f32::from(a.shots) - f32::from(b.shots));
        if pips * shots > 0.0 {
            self.count("shots", [a.shots, b.shots], per_pip * pips / shots, |fewer, more| {
                format!("leaves {} out of 36, against {more}", counted(fewer, "shot"))
            });
        } else if pips.abs() >= 0.5 {
            self.count("exposure", [a.exposure, b.exposure], per_pip, |less, more| {
                format!("stands to lose {less:.1} pips to hits on an average roll, against {more:.1}")
            });
        }
    }

    /// Notes the points that only play number `owner` holds.
    fn points(&mut self, owner: usize, own: Points, before: Points) {
        let (name, other) = (&self.names[owner], &self.names[1 - owner]);
        let (made, kept) = (own & !before, own & before);
        for (term, points, text) in [
            ("points_made", made, format!("{name} makes {}.", point_list(made))),
            ("points_given_up", kept, format!("{name} keeps {}, which {other} gives up.", point_list(kept))),
        ] {
            if !points.is_empty() {
                let worth: f32 = points.map(point_worth).sum();
                self.found.push((if owner == 0 { worth } else { -worth }, Reason::new(term, points, text)));
            }
        }
    }

    fn race(&mut self, [a, b]: &[Facts; 2], has_contact: bool) {
        self.count("race", [a.race_lead, b.race_lead], 0.007, |more, less| {
            format!("leaves a race lead of {more:+} pips, against {less:+}")
        });
        self.count("borne_off", [a.off, b.off], 0.025, |more, fewer| {
            format!("has {} off, against {fewer}", counted(more, "checker"))
        });
        if has_contact {
            return;
        }
        self.count("crossovers", [a.crossovers, b.crossovers], -0.015, |fewer, more| {
            format!("needs {} to bring everything home, against {more}", counted(fewer, "crossover"))
        });
        if let (Some(a), Some(b)) = (a.wastage, b.wastage)
            && (a - b).abs() >= 0.01
        {
            self.count("wastage", [a, b], -0.04, |less, more| {
                format!("will waste {less:.2} pips in the bear-off, against {more:.2}")
            });
        }
    }

    fn gammons(&mut self, [a, b]: [&Candidate; 2]) {
        const NOTICED: f32 = 0.005;
        let ([win_a, gammon_a, _, loss_a, _], [win_b, gammon_b, _, loss_b, _]) =
            (a.probabilities.cumulative(), b.probabilities.cumulative());
        let (name, wins) = (&self.names[0], format!("{} against {}", percent(win_a), percent(win_b)));
        let gains = [
            ("wins more", gammon_a - gammon_b, [gammon_a, gammon_b]),
            ("loses fewer", loss_b - loss_a, [loss_a, loss_b]),
        ];
        let (verb, gain, values) = gains[usize::from(gains[1].1 > gains[0].1)];
        let gammons = |[a, b]: [f32; 2]| format!("{} against {}", percent(a), percent(b));
        let (worth, text) = if gain >= NOTICED && win_a < win_b - NOTICED / 5.0 {
            (gain, format!("{name} trades wins ({wins}) for gammons: it {verb} ({}).", gammons(values)))
        } else if gain >= NOTICED && gain > 2.0 * (win_a - win_b) {
            (gain / 2.0, format!("{name} {verb} gammons ({}), with wins at {wins}.", gammons(values)))
        } else if gammon_b - gammon_a >= 2.0 * NOTICED && win_a > win_b {
            let text =
                format!("{name} trades gammons ({}) for wins ({wins}).", gammons([gammon_a, gammon_b]));
            return self.found.push((win_a - win_b, Reason::new("gammons", [gammon_a, gammon_b], text)));
        } else {
            return;
        };
        self.found.push((worth, Reason::new("gammons", values, text)));
    }

    /// The opponent's rolls that gain most from the worse play.
    fn replies(&self, search: &Search, situation: &Situation, plays: [&Candidate; 2]) -> Option<Reason> {
        const SWING: f32 = 0.02;
        let after = plays.map(|play| situation.after_play(&play.result));
        if plays.iter().any(|play| play.result.is_over()) {
            return None;
        }
        let [best, other] = after.map(|situation| search.engine.roll_values(&situation, search.cubeless));
        let mut swings = Dice::ALL.map(|dice| (other.equity(dice) - best.equity(dice), dice));
        swings.sort_by(|a, b| b.0.total_cmp(&a.0));
        let swings: Vec<_> = swings.into_iter().take(3).filter(|(swing, _)| *swing >= SWING).collect();
        let words = swings.iter().map(|&(swing, dice)| {
            let reply = search.at_ply(0).best(&after[1], dice).result;
            let reply = Some(notation(after[1].position(), dice, &reply)).filter(|reply| !reply.is_empty());
            format!("{dice} ({}, by {swing:.2})", reply.as_deref().unwrap_or("no move"))
        });
        let text = format!(
            "The replies that gain most from {} are {}.",
            self.names[1],
            words.collect::<Vec<_>>().join(", ")
        );
        (!swings.is_empty()).then(|| Reason::new("replies", swings.iter().map(|(swing, _)| *swing), text))
    }
}

/// The reasons for the first of `plays`, then the chief merit of the second, then the key replies.
pub(crate) fn play_reasons(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    plays: [&Candidate; 2],
) -> Vec<Reason> {
    let (position, gap) = (situation.position(), plays[0].equity - plays[1].equity);
    let names = plays.map(|play| notation(position, dice, &play.result));
    let mut comparison = Comparison { names, found: Vec::new() };
    let (facts, contact) =
        (plays.map(|play| Facts::after(&play.result)), plays.map(|play| play.result.has_contact()));
    if contact.contains(&true) {
        comparison.contact(&facts, contact, position.mover().made());
    }
    comparison.race(&facts, contact.contains(&true));
    comparison.gammons(plays);

    let mut found = std::mem::take(&mut comparison.found);
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let concession = found
        .pop_if(|(worth, _)| *worth < 0.0)
        .map(|(_, reason)| Reason { text: format!("But {}", reason.text), ..reason });
    found.retain(|(worth, _)| *worth > 0.0);
    let accounted: f32 = found.iter().map(|(worth, _)| worth).sum();
    let mut reasons: Vec<Reason> = found.into_iter().take(MOST_REASONS).map(|(_, reason)| reason).collect();
    if gap < EQUAL {
        reasons = vec![Reason::new("equal", [gap], "The two plays are equal, to within 0.001.".into())];
    } else {
        if accounted < ACCOUNTED * gap {
            let [a, b] = plays.map(|play| percent(play.probabilities.win()));
            let text = format!(
                "No simple term accounts for the gap of {gap:.3}; {} wins {a} against {b}.",
                comparison.names[0]
            );
            reasons.insert(0, Reason::new("unexplained", [gap], text));
        }
        reasons.extend(concession.into_iter().chain(comparison.replies(search, situation, plays)));
    }
    reasons
        .into_iter()
        .map(|reason| Reason { against: Some(comparison.names[1].clone()), ..reason })
        .collect()
}
