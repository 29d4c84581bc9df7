//! Joining a file's games into matches, and settling the rules that only a whole match shows.

use barpoint_rules::{
    BySeat, Ending, Format, GameRecord, MatchRecord, Place, Reply, Rules, Score, Seat, Situation, TurnKind,
};

use crate::MatchError;
use crate::replay::Replay;

/// Rules that the user knows better than the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    /// Whether money games had the Jacoby rule.
    pub jacoby: Option<bool>,
    /// Whether money games allowed beavers.
    pub beavers: Option<bool>,
    /// The games were played without the cube.
    pub cubeless: bool,
}

/// What a file says about a whole match.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Header {
    pub rules: Rules,
    /// Whether it says if the Jacoby rule is in force.
    pub states_jacoby: bool,
    pub date: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
}

/// The characters that are kept of a date, an event or a site. Every match of a file has a copy.
pub(crate) const LONGEST_TAG: usize = 200;
/// More than a file of real games can hold within its size limit.
const MOST_GAMES: usize = 100_000;

/// A field that a file may leave blank.
pub(crate) fn unless_blank(text: &str) -> Option<String> {
    Some(text.trim().chars().take(LONGEST_TAG).collect::<String>()).filter(|text| !text.is_empty())
}

/// What a file says before a game. What it leaves out follows from the game before.
#[derive(Clone, Default)]
pub(crate) struct Heading {
    pub header: Header,
    pub names: Option<BySeat<String>>,
    pub score: Option<BySeat<u32>>,
    pub crawford: Option<bool>,
    /// Whether the file calls this the first game of a match.
    pub is_first: bool,
    /// Whether the rules are only those of the game before.
    pub rules_are_assumed: bool,
}

/// A match that is being read.
struct Draft {
    record: MatchRecord,
    /// The rules as the file gives them, before any override.
    written_rules: Rules,
    /// Whether the file or the user says if the Jacoby rule is in force.
    jacoby_is_stated: bool,
    /// What its results say about the Jacoby rule.
    shows_jacoby: Option<bool>,
}

pub(crate) struct Series {
    overrides: Overrides,
    drafts: Vec<Draft>,
    games: usize,
}

/// The one player whose score went up.
pub(crate) fn gainer(before: BySeat<u32>, after: BySeat<u32>) -> Option<Seat> {
    Seat::BOTH
        .0
        .into_iter()
        .find(|&seat| after[seat] > before[seat] && after[seat.other()] == before[seat.other()])
}

impl Series {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, drafts: Vec::new(), games: 0 }
    }

    /// Starts a game, and a match if the heading belongs to another. [`Series::end_game`] follows.
    pub fn begin_game(&mut self, place: Place, heading: &Heading) -> Replay {
        if !self.drafts.last().is_some_and(|draft| draft.goes_on_with(heading)) {
            let Header { rules, states_jacoby, date, event, site } = heading.header.clone();
            let record = MatchRecord {
                names: heading.names.clone().unwrap_or_default(),
                date,
                event,
                site,
                rules: self.overrides.applied_to(rules),
                jacoby_is_unknown: false,
                games: Vec::new(),
                notes: Vec::from_iter(heading.rules_are_assumed.then(|| {
                    format!("{place}: a match begins without a header, so it gets the length and rules of the last")
                })),
            };
            let jacoby_is_stated = states_jacoby || self.overrides.jacoby.is_some();
            self.drafts.push(Draft { record, written_rules: rules, jacoby_is_stated, shows_jacoby: None });
        }
        let draft = self.drafts.last_mut().expect("there is a match by now");
        if let Some(names) =
            heading.names.as_ref().filter(|_| draft.record.names.0.iter().all(String::is_empty))
        {
            draft.record.names = names.clone();
        }
        let score = draft.score_before(place, heading);
        let start = draft.record.rules.start(score, draft.is_crawford(score, heading.crawford));
        let situation = *start.as_ref().unwrap_or(&Situation::start(Format::MONEY));
        let mut replay = Replay::new(situation, score, draft.jacoby_is_stated);
        if let Err(fault) = start {
            replay.slip(place, fault);
        }
        replay
    }

    pub fn end_game(&mut self, replay: Replay) -> Result<(), MatchError> {
        self.games += 1;
        if self.games > MOST_GAMES {
            return Err(MatchError::whole(format!("it has more than the limit of {MOST_GAMES} games")));
        }
        let draft = self.drafts.last_mut().expect("a game has begun");
        let (game, notes, shows_jacoby) = replay.finish();
        draft.shows_jacoby = draft.shows_jacoby.or(shows_jacoby);
        draft.record.games.push(game);
        draft.record.notes.extend(notes);
        Ok(())
    }

    /// The matches, unless not one play of them could be read.
    pub fn finish(self) -> Result<Vec<MatchRecord>, MatchError> {
        let games = || self.drafts.iter().flat_map(|draft| &draft.record.games);
        let says_something = |game: &GameRecord| {
            !game.turns.is_empty() || game.slip.is_none() && (game.ending.is_some() || game.set_up.is_some())
        };
        if !games().any(says_something) {
            let slip = games().find_map(|game| game.slip.as_ref());
            return Err(slip.map_or(MatchError::whole("it holds no plays"), |slip| {
                MatchError::at(slip.place, &slip.cause)
            }));
        }
        Ok(self.drafts.into_iter().map(Draft::settle).collect())
    }
}

impl Overrides {
    fn applied_to(self, rules: Rules) -> Rules {
        let is_money = rules.length == 0;
        Rules {
            jacoby: is_money && self.jacoby.unwrap_or(rules.jacoby),
            beavers: is_money && self.beavers.unwrap_or(rules.beavers),
            cube_limit: self.cubeless.then_some(1).or(rules.cube_limit),
            ..rules
        }
    }
}

impl Draft {
    fn changed_names(&self, heading: &Heading) -> usize {
        let pairs = heading.names.iter().flat_map(|names| &names.0).zip(&self.record.names.0);
        pairs.filter(|(new, old)| !old.is_empty() && new.to_lowercase() != old.to_lowercase()).count()
    }

    /// One changed name is taken for a misspelling, as long as the score goes on.
    fn goes_on_with(&self, heading: &Heading) -> bool {
        let is_over = self.record.rules.length > 0 && self.record.is_finished();
        let is_level = heading.score == Some(BySeat([0, 0]));
        let changed = self.changed_names(heading);
        let starts_afresh = is_level && (heading.is_first || is_over || changed == 1);
        heading.header.rules == self.written_rules && changed < 2 && !starts_afresh
    }

    /// The score before the next game, which also gives the last game any result that it lacks.
    fn score_before(&mut self, place: Place, heading: &Heading) -> BySeat<u32> {
        let mut notes = Vec::new();
        if self.changed_names(heading) > 0 {
            notes.push("the names differ from those of the first game, which are kept");
        }
        match (self.record.games.last_mut(), heading.score) {
            (_, None) => notes.push("the score is missing, so it is taken from the results so far"),
            (Some(game @ GameRecord { ending: None, .. }), Some(score)) => match gainer(game.score, score) {
                Some(winner) => {
                    let points = score[winner] - game.score[winner];
                    game.ending = Some(Ending { winner, points, resigned: game.slip.is_none() });
                    notes.push("the game before has no result, so that is taken from this score");
                }
                None => notes.push("the game before has no result"),
            },
            (Some(game), Some(score)) if game.score_after() != score => {
                notes.push("the score does not follow from the game before; a game may be missing");
            }
            _ => {}
        }
        self.record.notes.extend(notes.iter().map(|note| format!("{place}: {note}")));
        heading.score.or(self.record.games.last().map(GameRecord::score_after)).unwrap_or_default()
    }

    /// What the file says counts only with one player at match point.
    fn is_crawford(&self, score: BySeat<u32>, stated: Option<bool>) -> bool {
        let (rules, before) = (self.record.rules, self.record.games.last().map(|game| game.score.0));
        match stated {
            Some(stated) => stated && Score::is_crawford_game(rules.length, None, score.0),
            None => rules.is_crawford_game(before, score.0),
        }
    }

    /// Gives money games the rules that the record shows, where nobody has stated them.
    fn settle(mut self) -> MatchRecord {
        let record = &mut self.record;
        let rules = &mut record.rules;
        if rules.length == 0 {
            let redoubles = record.games.iter().flat_map(|game| &game.turns).map(|turn| match &turn.kind {
                TurnKind::Double(replies) => replies.iter().filter(|&&reply| reply == Reply::Beaver).count(),
                TurnKind::Roll { .. } => 0,
            });
            let (redoubles, jacoby) = (redoubles.max().unwrap_or_default(), self.shows_jacoby);
            rules.jacoby |= jacoby == Some(true);
            rules.beavers |= redoubles > 0;
            rules.raccoons |= redoubles > 1;
            let format = Format::Money { jacoby: rules.jacoby, beavers: rules.beavers };
            record.games.iter_mut().for_each(|game| game.restate(|_| format));
            if !self.jacoby_is_stated && rules.cube_limit != Some(1) {
                record.jacoby_is_unknown = jacoby.is_none();
                let finding = match jacoby {
                    Some(true) => "a gammon that scored one point shows that it was on",
                    Some(false) => "a gammon that counted without a double shows that it was off",
                    None => "it is unknown, so no decision is charged that is right with it or without it",
                };
                record.notes.push(format!("the file does not state the Jacoby rule; {finding}"));
            }
        }
        self.record
    }
}
