//! Joining a file's games into matches, and settling the rules that only a whole match shows.

use barpoint_engine::Reply;
use barpoint_rules::{Cube, Format, Position, Score, Seat, Situation};

use super::error::Fault;
use super::replay::Replay;
use super::{Deed, Ending, Game, Match, MatchError, Place};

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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rules {
    pub length: u32,
    pub no_crawford: bool,
    pub jacoby: Option<bool>,
    pub beavers: bool,
    /// The cube's highest level.
    pub cube_limit: Option<u8>,
}

/// What a file says before a game. What it leaves out follows from the game before.
#[derive(Clone, Default)]
pub(super) struct Heading {
    pub rules: Rules,
    pub names: Option<[String; 2]>,
    pub score: Option<[u32; 2]>,
    pub crawford: Option<bool>,
    /// Whether the file calls this the first game of a match.
    pub is_first: bool,
    /// Whether the rules are only those of the game before.
    pub rules_are_assumed: bool,
}

/// A match that is being read.
struct Draft {
    record: Match,
    rules: Rules,
    /// What its results say about the Jacoby rule.
    shows_jacoby: Option<bool>,
}

pub(super) struct Series {
    overrides: Overrides,
    drafts: Vec<Draft>,
}

/// The one player whose score went up.
pub(super) fn gainer(before: [u32; 2], after: [u32; 2]) -> Option<Seat> {
    [Seat::Top, Seat::Bottom].into_iter().find(|seat| {
        let ([ours, theirs], [ours_after, theirs_after]) = (seat.first(before), seat.first(after));
        ours_after > ours && theirs_after == theirs
    })
}

impl Series {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, drafts: Vec::new() }
    }

    /// Starts a game, and a match if the heading belongs to another. [`Series::end_game`] follows.
    pub fn begin_game(&mut self, place: Place, heading: &Heading) -> Replay {
        if !self.drafts.last().is_some_and(|draft| draft.goes_on_with(heading)) {
            let record = Match {
                names: heading.names.clone().unwrap_or_default(),
                length: heading.rules.length,
                jacoby_is_unknown: false,
                games: Vec::new(),
                notes: Vec::from_iter(heading.rules_are_assumed.then(|| {
                    format!("{place}: a match begins without a header, so it gets the length and rules of the last")
                })),
            };
            self.drafts.push(Draft { record, rules: heading.rules, shows_jacoby: None });
        }
        let overrides = self.overrides;
        let draft = self.drafts.last_mut().expect("there is a match by now");
        if let Some(names) =
            heading.names.as_ref().filter(|_| draft.record.names.iter().all(String::is_empty))
        {
            draft.record.names = names.clone();
        }
        let score = draft.score_before(place, heading);
        let crawford = draft.is_crawford(score, heading.crawford);
        let rules = draft.rules.overridden(overrides);
        let start = rules.start(score, crawford);
        let situation = *start.as_ref().unwrap_or(&Situation::start(Format::MONEY));
        let mut replay = Replay::new(situation, score, rules.jacoby.is_some());
        if let Err(fault) = start {
            replay.slip(place, fault);
        }
        replay
    }

    pub fn end_game(&mut self, replay: Replay) {
        let draft = self.drafts.last_mut().expect("a game has begun");
        let (game, notes, shows_jacoby) = replay.finish();
        draft.shows_jacoby = draft.shows_jacoby.or(shows_jacoby);
        draft.record.games.push(game);
        draft.record.notes.extend(notes);
    }

    /// The matches, unless not one play of them could be read.
    pub fn finish(self) -> Result<Vec<Match>, MatchError> {
        let games = || self.drafts.iter().flat_map(|draft| &draft.record.games);
        let says_something = |game: &Game| {
            !game.steps.is_empty() || game.slip.is_none() && (game.ending.is_some() || game.set_up.is_some())
        };
        if !games().any(says_something) {
            let slip = games().find_map(|game| game.slip.as_ref());
            return Err(
                slip.map_or(MatchError::whole("it holds no plays"), |slip| slip.place.error(&slip.cause))
            );
        }
        Ok(self.drafts.into_iter().map(|draft| draft.settle(self.overrides)).collect())
    }
}

impl Rules {
    fn overridden(self, overrides: Overrides) -> Self {
        Self {
            jacoby: overrides.jacoby.or(self.jacoby),
            beavers: overrides.beavers.unwrap_or(self.beavers),
            cube_limit: overrides.cubeless.then_some(0).or(self.cube_limit),
            ..self
        }
    }

    /// The top player's view of a game's start.
    fn start(self, score: [u32; 2], crawford: bool) -> Result<Situation, Fault> {
        let format = match self.length {
            0 => Format::Money { jacoby: self.jacoby == Some(true), beavers: self.beavers },
            length => Format::Match(Score::new(length, score, crawford)?),
        };
        let cube = self.cube_limit.map_or(Cube::CENTRED, |limit| Cube::CENTRED.limited_to(limit));
        Ok(Situation::new(Position::START, cube, format)?)
    }
}

impl Draft {
    fn changed_names(&self, heading: &Heading) -> usize {
        let pairs = heading.names.iter().flatten().zip(&self.record.names);
        pairs.filter(|(new, old)| !old.is_empty() && new.to_lowercase() != old.to_lowercase()).count()
    }

    /// One changed name is taken for a misspelling, as long as the score goes on.
    fn goes_on_with(&self, heading: &Heading) -> bool {
        let is_over = self.rules.length > 0 && self.record.is_finished();
        let is_level = heading.score == Some([0, 0]);
        let changed = self.changed_names(heading);
        let starts_afresh = is_level && (heading.is_first || is_over || changed == 1);
        heading.rules == self.rules && changed < 2 && !starts_afresh
    }

    /// The score before the next game, which also gives the last game any result that it lacks.
    fn score_before(&mut self, place: Place, heading: &Heading) -> [u32; 2] {
        let mut notes = Vec::new();
        if self.changed_names(heading) > 0 {
            notes.push("the names differ from those of the first game, which are kept");
        }
        match (self.record.games.last_mut(), heading.score) {
            (_, None) => notes.push("the score is missing, so it is taken from the results so far"),
            (Some(game @ Game { ending: None, .. }), Some(score)) => match gainer(game.score, score) {
                Some(winner) => {
                    let points = score[winner.index()] - game.score[winner.index()];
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
        heading.score.or(self.record.games.last().map(Game::score_after)).unwrap_or_default()
    }

    /// Unless the file says, the Crawford game is the first with one player at match point.
    fn is_crawford(&self, score: [u32; 2], stated: Option<bool>) -> bool {
        let at_match_point = |score: [u32; 2]| {
            score.iter().filter(|&&points| self.rules.length.checked_sub(points) == Some(1)).count()
        };
        let is_first = self.record.games.last().is_none_or(|game| at_match_point(game.score) == 0);
        at_match_point(score) == 1 && stated.unwrap_or(is_first && !self.rules.no_crawford)
    }

    /// Gives money games the rules that the record shows, where nobody has stated them.
    fn settle(mut self, overrides: Overrides) -> Match {
        let (rules, record) = (self.rules.overridden(overrides), &mut self.record);
        if rules.length == 0 {
            let mut steps = record.games.iter().flat_map(|game| &game.steps);
            let has_beaver = steps.any(|step| step.deed == Deed::Double(Some(Reply::Beaver)));
            let jacoby = rules.jacoby.or(self.shows_jacoby);
            let format = Format::Money { jacoby: jacoby == Some(true), beavers: rules.beavers || has_beaver };
            record.games.iter_mut().for_each(|game| game.restate(|_| format));
            if rules.jacoby.is_none() && rules.cube_limit != Some(0) {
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
