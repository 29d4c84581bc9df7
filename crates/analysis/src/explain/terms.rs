//! The things that players count to compare two plays, and how they say them.

use barpoint_rules::{BAR, Points};

use super::race::wastage;
use crate::facts::{BACK, Facts, checkers, crossovers, in_front_of, prime};
use crate::keyword::Keyword;

/// One thing to count.
pub(super) struct Term {
    pub name: Keyword,
    /// 1 if more of it is a merit, and -1 if less is. How much of one is measured in each position.
    pub sign: f32,
    /// The most equity that one of it can be worth.
    pub most: f32,
    /// `None` where it has no meaning.
    pub count: fn(&Facts) -> Option<f32>,
    /// The merit in words, after the name of the play that has it.
    pub says: fn(Pair) -> String,
}

/// The play that has a merit and the other, with their counts.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub facts: [&'a Facts; 2],
    pub counts: [f32; 2],
}

pub(super) fn counted(count: f32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1.0 { "" } else { "s" })
}

impl Pair<'_> {
    /// Such as `leaves 11 shots, against 15`.
    fn words(self, before: &str, thing: &str, after: &str) -> String {
        format!("{before} {}{after}, against {}", counted(self.counts[0], thing), self.counts[1])
    }
}

fn some(count: u8) -> Option<f32> {
    Some(count.into())
}

fn in_contact(facts: &Facts, count: u8) -> Option<f32> {
    facts.reply().and(some(count))
}

/// Whether he had nothing left back, so that his game is to get home safely.
fn is_coming_home(facts: &Facts) -> bool {
    facts.before.rearmost() <= 18
}

fn race_words(facts: &Facts) -> String {
    match facts.race_lead() {
        0 => "level in the race".into(),
        lead => format!(
            "{} {} in the race",
            counted(lead.abs() as f32, "pip"),
            if lead > 0 { "ahead" } else { "behind" }
        ),
    }
}

const fn term(name: Keyword, sign: i8, count: fn(&Facts) -> Option<f32>, says: fn(Pair) -> String) -> Term {
    Term { name, sign: sign as f32, most: f32::INFINITY, count, says }
}

/// A count of throws. One throw in 36 can at best turn a loss into a win.
const fn rolls(name: Keyword, sign: i8, count: fn(&Facts) -> Option<f32>, says: fn(Pair) -> String) -> Term {
    Term { most: 2.0 / 36.0, ..term(name, sign, count, says) }
}

#[rustfmt::skip]
pub(super) const TERMS: &[Term] = &[
    term("hits", 1, |facts| some(facts.hits), |Pair { facts: [a, b], counts }| {
        let others = if b.hits == 0 { String::new() } else { format!(", against {}", b.hits) };
        let pips = a.theirs.pips() as f32 - b.theirs.pips() as f32;
        let gain = if pips > 0.0 { format!(", and gains {} in the race", counted(pips, "pip")) } else { String::new() };
        format!("hits {}{others}{gain}", counted(counts[0], "checker"))
    }),
    term("race", 1, |facts| Some(facts.race_lead() as f32), |Pair { counts: [a, b], .. }| {
        format!("leaves a race lead of {a:+} pips, against {b:+}")
    }),
    rolls("tempo", -1, |facts| some(facts.reply()?.building), |pair| {
        let lead = if pair.facts[0].hits > pair.facts[1].hits { "takes the tempo: it leaves" } else { "leaves" };
        pair.words(&format!("{lead} the opponent"), "roll", " to build a point with")
    }),
    rolls("shots", -1, |facts| some(facts.shots()), |pair| pair.words("leaves", "shot", "")),
    term("exposure", -1, |facts| Some(facts.reply().map_or(0.0, |reply| reply.damage)), |Pair { counts: [a, b], .. }| {
        format!("stands to lose {a:.1} pips to hits on an average roll, against {b:.1}")
    }),
    rolls("attacked", -1, |facts| some(facts.reply()?.pointing), |pair| pair.words("can be pointed on with", "roll", "")),
    term("blots", -1, |facts| in_contact(facts, facts.ours.blots().len() as u8), |pair| pair.words("has", "blot", "")),
    rolls("next_turn", -1, |facts| some(facts.next().filter(|_| is_coming_home(facts))?.blotting), |pair| {
        pair.words("has", "roll", " that must leave a blot next turn")
    }),
    term("clearing", -1, |facts| {
        some((facts.ours.occupied() & in_front_of(&facts.theirs)).len() as u8).filter(|_| is_coming_home(facts))
    }, |pair| pair.words("has", "point", " left to clear")),
    rolls("builders", 1, |facts| some(facts.next()?.building), |pair| {
        pair.words("has builders for", "roll", " that make a new point from the 3 to the 8 next turn")
    }),
    rolls("aim", 1, |facts| some(facts.next()?.shots), |pair| pair.words("aims", "roll", " at the opponent's blots as they stand")),
    term("zone", 1, |facts| {
        in_contact(facts, checkers(&facts.ours, Points::span(1, 11))).filter(|_| facts.theirs.rearmost() > 18 && !is_coming_home(facts))
    }, |pair| pair.words("has", "checker", " in the zone, on the 11-point or nearer")),
    rolls("split", 1, |facts| some(facts.next()?.anchoring?), |pair| {
        let blots = |facts: &Facts| (facts.ours.blots() & Points::span(18, 24)).len();
        let lead = if blots(pair.facts[0]) > blots(pair.facts[1]) { "splits the back checkers, and has" } else { "has" };
        pair.words(lead, "roll", " that make an advanced anchor next turn")
    }),
    rolls("their_anchor", -1, |facts| some(facts.reply()?.anchoring?), |pair| {
        pair.words("lets the opponent make an advanced anchor with", "roll", "")
    }),
    term("back_checkers", -1, |facts| some(checkers(&facts.ours, BACK)), |pair| {
        let [before, now] = [&pair.facts[0].before, &pair.facts[0].ours];
        let has_left = |points| checkers(now, points) < checkers(before, points);
        let lead = if has_left(Points::span(14, BAR)) { "escapes, and leaves" } else if has_left(BACK) { "runs, and leaves" } else { "leaves" };
        pair.words(lead, "checker", " back")
    }),
    term("staying", 1, |facts| in_contact(facts, checkers(&facts.ours, BACK)).filter(|_| facts.race_lead() < 0), |pair| {
        pair.words(&format!("is {}, and keeps", race_words(pair.facts[0])), "checker", " back")
    }),
    rolls("freedom", 1, |facts| some(facts.next()?.escapes?), |pair| {
        pair.words("has", "roll", " that free its rearmost checker next turn")
    }),
    term("connectivity", -1, |facts| in_contact(facts, facts.widest_gap().max(6)), |Pair { counts: [a, b], .. }| {
        format!("keeps its checkers connected: none is more than {a} pips from the next, against {b}")
    }),
    term("prime", 1, |facts| some(prime(&facts.ours, &facts.theirs)).filter(|_| prime(&facts.before, &facts.theirs) >= 2), |pair| {
        pair.words("has", "point", " in a row in front of the opponent")
    }),
    rolls("escapes", -1, |facts| some(facts.reply()?.escapes?), |pair| {
        pair.words("lets the opponent's rearmost checker escape with", "roll", "")
    }),
    rolls("dances", 1, |facts| some(facts.reply()?.dances?), |pair| pair.words("keeps the opponent on the bar with", "roll", "")),
    term("timing", 1, |facts| {
        let holds = !(facts.before.made() & Points::span(18, 24)).is_empty() && facts.race_lead() < 0 || prime(&facts.before, &facts.theirs) >= 4;
        in_contact(facts, facts.spare_pips()).filter(|_| holds)
    }, |pair| pair.words("keeps its timing, with", "spare pip", " to play outside before a point must break")),
    term("stacks", -1, |facts| in_contact(facts, facts.ours.stacks().map(|(_, count)| count).fold(4, u8::max)), |pair| {
        pair.words("stacks at most", "checker", " on a point")
    }),
    term("spares", 1, |facts| {
        in_contact(facts, ((facts.ours.spares() | facts.ours.blots()) & Points::span(4, 11)).len() as u8)
    }, |pair| pair.words("has a spare checker on", "point", " from the 4 to the 11")),
    term("buried", -1, |facts| in_contact(facts, checkers(&facts.ours, Points::span(1, 2))).filter(|_| crossovers(&facts.before) > 2), |pair| {
        pair.words("has", "checker", " buried on the ace and deuce points")
    }),
    term("contact", 1, |facts| some(facts.reply().is_some().into()), |pair| format!("keeps contact, {}", race_words(pair.facts[0]))),
    term("contact", -1, |facts| some(facts.reply().is_some().into()), |pair| format!("breaks contact, {}", race_words(pair.facts[0]))),
    term("borne_off", 1, |facts| some(facts.ours.off()), |pair| pair.words("has", "checker", " off")),
    term("crossovers", -1, |facts| some(crossovers(&facts.ours)).filter(|_| facts.reply().is_none() || facts.theirs.is_home()), |pair| {
        pair.words("needs", "crossover", " to bring everything home")
    }),
    term("outside", -1, |facts| {
        let pips = (facts.ours.occupied() & Points::span(7, BAR)).map(|point| f32::from(facts.ours.count(point)) * f32::from(point - 6));
        Some(pips.sum::<f32>() + 0.0).filter(|_| facts.theirs.off() > 0)
    }, |pair| pair.words("needs", "pip", " to get everything home")),
    term("wastage", -1, |facts| wastage(&facts.ours).filter(|_| facts.reply().is_none()).map(|pips| (pips * 100.0).round() / 100.0), |Pair { counts: [a, b], .. }| {
        format!("will waste {a:.2} pips in the bear-off, against {b:.2}")
    }),
];
