//! Why one play beats another: their differences, weightiest first.

use barpoint_engine::{Candidate, Search};
use barpoint_rules::{Dice, Points, Situation};

use super::stakes::{gammons, score};
use super::terms::{Pair, TERMS};
use super::worth::Worths;
use super::{Reason, percent};
use crate::answer::notation;
use crate::facts::Facts;

/// Plays closer than this are equal.
const EQUAL: f32 = 0.001;
const MOST_REASONS: usize = 4;
/// Reasons worth less than this share of the gap, all together, do not account for it.
const ACCOUNTED: f32 = 0.25;
/// A difference worth less than this share of the gap is not worth a sentence.
const SLIGHT: f32 = 0.08;

/// A count in which two plays differ.
pub(super) struct Merit {
    /// The play that it speaks for: 0 for the better, or 1.
    pub owner: usize,
    /// To that play.
    pub worth: f32,
    pub reason: Reason,
}

fn point_list(points: Points) -> String {
    let names: Vec<String> = points.map(|point| point.to_string()).collect();
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("the {} and {last} points", others.join(", ")),
        _ => format!("the {}-point", names.concat()),
    }
}

struct Comparison {
    names: [String; 2],
    facts: [Facts; 2],
    merits: Vec<Merit>,
}

impl Comparison {
    fn count(&mut self, worths: &Worths) {
        for (index, term) in TERMS.iter().enumerate() {
            let [Some(a), Some(b)] = self.facts.each_ref().map(term.count) else { continue };
            if a != b {
                let owner = usize::from(term.sign * (a - b) < 0.0);
                let pair = Pair {
                    facts: [owner, 1 - owner].map(|play| &self.facts[play]),
                    counts: [[a, b], [b, a]][owner],
                };
                let reason =
                    Reason::new(term.name, [a, b], format!("{} {}.", self.names[owner], (term.says)(pair)));
                self.merits.push(Merit { owner, worth: worths.of_term(index) * (a - b).abs(), reason });
            }
        }
    }

    /// The points that only one play holds.
    fn points(&mut self, worths: &Worths, owner: usize) {
        let [(name, facts), (other, others)] =
            [owner, 1 - owner].map(|play| (&self.names[play], &self.facts[play]));
        let (own, anchors) = (facts.ours.made() & !others.ours.made(), Points::span(18, 24));
        let (made, kept) = (own & !facts.before.made(), own & facts.before.made());
        let gives_up = format!(", which {other} gives up");
        for (term, points, verb, rest) in [
            ("anchor", made & anchors, "makes an anchor on", ""),
            ("anchor", kept & anchors, "keeps the anchor on", &gives_up),
            ("points_made", made & !anchors, "makes", ""),
            ("points_given_up", kept & !anchors, "keeps", &gives_up),
        ] {
            if !points.is_empty() && facts.reply().and(others.reply()).is_some() {
                let reason =
                    Reason::new(term, points, format!("{name} {verb} {}{rest}.", point_list(points)));
                self.merits.push(Merit {
                    owner,
                    worth: points.map(|point| worths.of_point(point)).sum(),
                    reason,
                });
            }
        }
    }

    fn find(&self, term: &str, owner: usize) -> Option<usize> {
        self.merits.iter().position(|merit| merit.reason.term == term && merit.owner == owner)
    }

    /// Says once what several counts show, and names what players have a word for.
    fn join(&mut self, owner: usize) {
        for (whole, part) in [("hits", "race"), ("shots", "exposure"), ("crossovers", "outside")] {
            if let Some((whole, part)) = self.find(whole, owner).zip(self.find(part, owner)) {
                self.merits[whole].worth += self.merits[part].worth;
                self.merits.remove(part);
            }
        }
        let (name, [own, others]) = (&self.names[owner], [owner, 1 - owner].map(|play| &self.facts[play]));
        // The blots that it aims at may be those that the other play has hit.
        if let Some(aim) = self.find("aim", owner).filter(|_| own.hits < others.hits) {
            self.merits.remove(aim);
        }
        let rename =
            |reason: &mut Reason, term, text| *reason = Reason::new(term, reason.values.clone(), text);
        let (shots, other_shots) = (own.shots(), others.shots());
        if let Some(next_turn) = self.find("next_turn", owner).filter(|_| shots > other_shots) {
            let reason = &mut self.merits[next_turn].reason;
            let text = reason.text.replacen(
                " has ",
                &format!(" pays now, with {shots} shots against {other_shots}, but has "),
                1,
            );
            rename(reason, "pay_now", text);
        }
        let pays_later =
            self.find("next_turn", 1 - owner).or(self.find("pay_now", 1 - owner)).is_some() && shots == 0;
        let duplicated =
            own.duplicated().find(|(die, _)| others.duplicated().all(|(other, _)| other != *die));
        if let Some(index) = self.find("shots", owner) {
            let reason = &mut self.merits[index].reason;
            let text = reason.text.trim_end_matches('.').to_owned();
            match duplicated {
                Some((die, points)) => {
                    rename(
                        reason,
                        "duplication",
                        format!("{text}, and duplicates {die}s, which hit on {}.", point_list(points)),
                    );
                }
                None if pays_later => {
                    rename(reason, "pay_later", format!("{name} pays later: it{}.", &text[name.len()..]))
                }
                None => {}
            }
        }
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

/// What was found of two plays.
pub(crate) struct Compared {
    /// The reasons for the first play, then the chief merit of the second, then the key replies.
    pub reasons: Vec<Reason>,
    /// All that they differ in, whatever it is worth here.
    pub differences: Vec<Reason>,
}

pub(crate) fn compare(
    search: &Search,
    situation: &Situation,
    dice: Dice,
    plays: [&Candidate; 2],
    worths: &Worths,
) -> Compared {
    let (position, gap) = (situation.position(), plays[0].equity - plays[1].equity);
    let mut comparison = Comparison {
        names: plays.map(|play| notation(position, dice, &play.result)),
        facts: plays.map(|play| Facts::new(position, &play.result)),
        merits: Vec::new(),
    };
    comparison.count(worths);
    for owner in [0, 1] {
        comparison.points(worths, owner);
        comparison.join(owner);
    }
    let names = &comparison.names;
    let mut merits = std::mem::take(&mut comparison.merits);
    merits.extend(
        gammons(search, situation, plays, names)
            .into_iter()
            .chain(score(search, situation, dice, plays, names)),
    );
    merits.sort_by(|a, b| b.worth.total_cmp(&a.worth));

    let against = |reason| Reason { against: Some(names[1].clone()), ..reason };
    // Negative zero tells whom a worthless difference speaks for.
    let stated = |merit: &Merit| {
        against(Reason {
            worth: Some(merit.worth.copysign(0.5 - merit.owner as f32)),
            ..merit.reason.clone()
        })
    };
    let weighty = |owner| {
        merits.iter().filter(move |merit| merit.owner == owner && merit.worth >= SLIGHT * gap).map(stated)
    };
    let mut reasons = Vec::from_iter(weighty(0).take(MOST_REASONS));
    if gap < EQUAL {
        reasons =
            vec![against(Reason::new("equal", [gap], "The two plays are equal, to within 0.001.".into()))];
    } else {
        if reasons.iter().filter_map(|reason| reason.worth).sum::<f32>() < ACCOUNTED * gap {
            let [a, b] = plays.map(|play| percent(play.probabilities.win()));
            let text = format!(
                "No simple term accounts for the gap of {gap:.3}; {} wins {a} against {b}.",
                names[0]
            );
            reasons.insert(0, against(Reason::new("unexplained", [gap], text)));
        }
        reasons.extend(
            weighty(1).next().map(|reason| Reason { text: format!("But {}", reason.text), ..reason }),
        );
        reasons.extend(comparison.replies(search, situation, plays).map(against));
    }
    Compared { reasons, differences: merits.iter().map(stated).collect() }
}
