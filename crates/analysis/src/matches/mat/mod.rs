//! Reading `.mat` and `.txt` matches. There is no standard, so this reads by meaning: the order of
//! play says whose a cell is, and its column is asked only where nothing else tells.

mod line;

use barpoint_rules::{Cube, CubeOwner, Position, Seat, Snapshot};

use super::error::{Fault, quoted};
use super::replay::{Entry, Replay, Rules, Written};
use super::{Deed, Match, MatchError, Place, Played, Step};
use line::{Cell, Content, Line, cells, classify, scores};

/// A lone cell that starts after this column is the right player's.
const LEFT_COLUMNS: usize = 20;

struct Reader<'a> {
    /// The lines that say something, with their numbers.
    lines: Vec<(usize, &'a str, Line<'a>)>,
    /// Whether the file keeps its columns. One whose gaps were each cut to a tab or a space does not.
    has_columns: bool,
    rules: Rules,
    replay: Replay,
    names: Option<[String; 2]>,
    /// In this game: the last move number, and who is said to have lost.
    move_number: Option<u32>,
    loser: Option<Seat>,
}

pub(super) fn read(text: &str) -> Result<Match, MatchError> {
    // Web pages leave no-break spaces, and old programs pad with NUL or end with Ctrl-Z.
    let is_blank = |c: char| !c.is_ascii() && c.is_whitespace() || matches!(c, '\0' | '\x1a');
    let text = text.replace(is_blank, " ");
    let lines = (1..).zip(text.lines()).map(|(number, text)| (number, text, classify(text)));
    let lines: Vec<_> = lines.filter(|(.., line)| !matches!(line, Line::Nothing)).collect();
    let is_game =
        |pair: &[(usize, &str, Line)]| matches!(pair[0].2, Line::Game) && scores(pair[1].1).is_some();
    let first_game =
        lines.windows(2).position(is_game).or(lines.iter().position(|(.., line)| matches!(line, Line::Game)));
    let first_game = first_game.ok_or(MatchError::whole("it is not a match file: .mat text, SGF or .xg"))?;
    let rules = rules(&lines, first_game)?;
    let is_spaced = |(_, text, line): &(usize, &str, Line)| {
        !matches!(line, Line::Tag(..)) && (text.contains("\t\t") || text.contains("        "))
    };
    let has_columns = lines[first_game..].iter().any(is_spaced);
    let mut reader = Reader {
        lines,
        has_columns,
        rules,
        replay: Replay::new(rules),
        names: None,
        move_number: None,
        loser: None,
    };
    for index in first_game..reader.lines.len() {
        reader.read_line(index).map_err(|fault| Place::Line(reader.lines[index].0).error(fault))?;
    }
    let last_step =
        reader.replay.game().filter(|game| game.ending.is_none()).and_then(|game| game.steps.last());
    if let Some(Step { place, deed: Deed::Roll { played: Played::Illegal(_), .. }, .. }) = last_step
        && *place == Place::Line(text.lines().count())
        && !text.ends_with('\n')
    {
        return Err(place.error("the file is cut off in the middle of a play"));
    }
    reader.replay.finish(reader.names.unwrap_or_default())
}

/// What the lines above the first game say.
fn rules(lines: &[(usize, &str, Line)], first_game: usize) -> Result<Rules, MatchError> {
    let (mut rules, mut has_header) = (Rules::default(), false);
    for (number, _, line) in &lines[..first_game] {
        match line {
            Line::Header(length) => (rules.length, has_header) = (*length, true),
            Line::Cells(Some(_), _) if has_header => {
                return Err(Place::Line(*number).error("a play comes before any line such as \"Game 1\""));
            }
            Line::Tag(name, value) => match (name.as_str(), value.to_lowercase().as_str()) {
                ("jacoby", "on") => rules.jacoby = true,
                ("beaver", "on") => rules.beavers = true,
                ("crawford", "off") => rules.no_crawford = true,
                ("variation", "backgammon" | "standard" | "") => {}
                ("variation", _) => {
                    return Err(Place::Line(*number)
                        .error(format!("the variation {} is not supported", quoted(value))));
                }
                _ => {}
            },
            _ => {}
        }
    }
    let beavers = |(_, text, line): &(usize, &str, Line)| {
        matches!(line, Line::Cells(..)) && text.to_lowercase().contains("beaver")
    };
    rules.beavers |= lines[first_game..].iter().any(beavers);
    let missing = Place::Line(lines[first_game].0)
        .error("no line such as \"7 point match\" comes before the first game");
    if has_header { Ok(rules) } else { Err(missing) }
}

impl Reader<'_> {
    fn read_line(&mut self, index: usize) -> Result<(), Fault> {
        let (number, text, ref line) = self.lines[index];
        let is_playing = self.replay.game().is_some_and(|game| game.ending.is_none());
        match *line {
            _ if index > 0 && matches!(self.lines[index - 1].2, Line::Game) => {
                self.begin(Place::Line(number), text)
            }
            Line::Cells(move_number, start) => self.read_cells(index, move_number, cells(text, start)?),
            Line::SetUp(board, cube) => self.set_up(board, cube),
            Line::Header(_) => Err("a second match begins; put each match in a file of its own".into()),
            Line::Text if is_playing => Err(format!("cannot read {}", quoted(text)).into()),
            Line::Game | Line::Nothing | Line::Tag(..) | Line::Text => Ok(()),
        }
    }

    fn begin(&mut self, place: Place, text: &str) -> Result<(), Fault> {
        let (names, score) =
            scores(text).ok_or_else(|| format!("expected both names and scores, not {}", quoted(text)))?;
        let first = self.names.get_or_insert_with(|| names.clone());
        if names[0] != names[1] && names[0] == first[1] && names[1] == first[0] {
            return Err("the players change columns".into());
        }
        if *first != names {
            self.replay.note(place, "the names differ from those of the first game, which are kept");
        }
        // A resignation that has no `Wins` shows only in the next score.
        if let Some(before) = self.replay.game().filter(|game| game.ending.is_none()).map(|game| game.score)
            && let Some(winner) = gainer(before, score)
            && self.loser.is_some()
        {
            self.replay.result(place, winner, score[winner.index()] - before[winner.index()])?;
        }
        (self.move_number, self.loser) = (None, None);
        self.replay.begin(place, score, None)
    }

    /// XG writes the board from the left player's side.
    fn set_up(&mut self, board: &str, cube: &str) -> Result<(), Fault> {
        let position: Position =
            *format!("XGID={board}:0:0:1:00:0:0:0:0:10").parse::<Snapshot>()?.situation.position();
        let level: i8 = cube
            .parse()
            .ok()
            .filter(|level| (-15..=15).contains(level))
            .ok_or("cannot read the cube of the position")?;
        let owner = [CubeOwner::Opponent, CubeOwner::Centre, CubeOwner::Mover][(level.signum() + 1) as usize];
        self.replay.set_up(Some(position), Some(Cube::new(1 << level.abs(), owner)?))
    }

    fn read_cells(&mut self, index: usize, move_number: Option<u32>, cells: Vec<Cell>) -> Result<(), Fault> {
        if let Some(number) = move_number {
            let expected = self.move_number.replace(number).map(|last| last.saturating_add(1));
            // The line with the result may repeat a number.
            let acts = cells.iter().any(|cell| matches!(cell.content, Content::Entry(_)));
            match expected {
                Some(expected) if acts && number != expected => {
                    return Err(format!("move {number} stands where move {expected} should").into());
                }
                None if acts && number > 1 => return Err(format!("the game starts at move {number}").into()),
                _ => {}
            }
        }
        let (place, count) = (Place::Line(self.lines[index].0), cells.len());
        for (order, cell) in cells.into_iter().enumerate() {
            let seat = match (count, order) {
                (1, _) => self.lone_seat(index, &cell),
                (_, 0) => Seat::Top,
                _ => Seat::Bottom,
            };
            match cell.content {
                Content::Entry(Entry::Double(_)) if self.replay.is_doubled() => {
                    self.replay.enter(place, seat, Entry::Beaver)?
                }
                Content::Entry(entry) => self.replay.enter(place, seat, entry)?,
                Content::Loses => self.loser = Some(seat),
                Content::Wins(points, the_match) => {
                    let stated = (count > 1 || self.has_columns).then_some(seat);
                    let winner = self.winner(index, stated, points, the_match);
                    self.replay.result(place, winner, points)?;
                }
            }
        }
        Ok(())
    }

    /// Whose the only cell of a line is.
    fn lone_seat(&self, index: usize, cell: &Cell) -> Seat {
        let acts = |(_, text, line): &(usize, &str, Line)| match line {
            Line::Cells(_, start) => cells(text, *start)
                .is_ok_and(|cells| matches!(cells.first(), Some(Cell { content: Content::Entry(_), .. }))),
            _ => false,
        };
        let is_right = match &cell.content {
            _ if cell.column > LEFT_COLUMNS => true,
            // The left player's turn would have been followed by the right player's.
            Content::Entry(_) if self.replay.game().is_some_and(|game| game.steps.is_empty()) => {
                self.lines.get(index + 1).is_some_and(acts)
            }
            Content::Entry(Entry::Roll(_, Written::Steps(steps))) => {
                !steps.is_empty() && self.replay.is_shut_out(Seat::Top)
            }
            _ => false,
        };
        if is_right { Seat::Bottom } else { Seat::Top }
    }

    /// Who won the game: the board says, or else the next score, the cell's place, or other hints.
    fn winner(&mut self, index: usize, stated: Option<Seat>, points: u32, the_match: bool) -> Seat {
        let Some(game) = self.replay.game() else { return Seat::Top };
        let next_game = self.lines[index..].windows(2).find(|pair| matches!(pair[0].2, Line::Game));
        let by_score =
            next_game.and_then(|pair| scores(pair[1].1)).and_then(|(_, score)| gainer(game.score, score));
        let reaches = game.score.map(|score| the_match && score.saturating_add(points) >= self.rules.length);
        let by_match =
            (reaches[0] != reaches[1]).then_some(if reaches[0] { Seat::Top } else { Seat::Bottom });
        let known =
            game.ending.map(|ending| ending.winner).or(by_score).or(stated).or(self.loser.map(Seat::other));
        let (winner, place) = (known.or(by_match), Place::Line(self.lines[index].0));
        if winner.is_none() {
            self.replay
                .note(place, "the file does not show who resigned, so that is guessed from the position");
        } else if stated.is_some() && stated != winner {
            self.replay.note(place, "the win stands in the loser's column");
        }
        winner.unwrap_or(self.replay.likely_to_resign().other())
    }
}

/// The one player whose score went up.
fn gainer(before: [u32; 2], after: [u32; 2]) -> Option<Seat> {
    let gained = |seat: &Seat| {
        after[seat.index()] > before[seat.index()]
            && after[seat.other().index()] == before[seat.other().index()]
    };
    [Seat::Top, Seat::Bottom].into_iter().find(gained)
}
