//! Writing games as `.mat` text, in the dialect that GNU Backgammon writes itself.

use barpoint_files::printable;
use barpoint_rules::{
    BySeat, CubeOwner, GameRecord, MatchRecord, Move, Played, Position, Reply, Rules, Score, Seat, Situation,
    Snapshot, Stage, Turn, TurnKind,
};

use super::POSITION_TAG;
use crate::series::{LONGEST_TAG, unless_blank};

/// The width of the left player's cell. The longest play fits with room to spare.
const CELL: usize = 33;
/// The characters of a name that other programs keep.
const LONGEST_NAME: usize = 30;

/// A `.mat` file that grows record by record. The top seat has the left column.
#[derive(Clone, Debug, Default)]
pub struct MatWriter {
    /// The points that earlier records add to the score.
    earlier_points: BySeat<u32>,
    games: u32,
    text: String,
}

/// Users' text without the characters that would end its field.
fn field(text: &str, separators: &[char], longest: usize) -> String {
    printable(text).replace(separators, " ").chars().take(longest).collect()
}

fn header(record: &MatchRecord) -> String {
    let (rules, switch) = (record.rules, |on| Some(if on { "On" } else { "Off" }.to_owned()));
    let is_money = rules.length == 0;
    // No game is marked, so readers take the first at match point for the Crawford game.
    let at_match_point =
        record.games.iter().find(|game| Score::is_crawford_game(rules.length, None, game.score.0));
    let tags = [
        ("Site", record.site.clone()),
        ("Event", record.event.clone()),
        ("EventDate", record.date.as_ref().map(|date| date.replace('-', "."))),
        ("Variation", rules.nackgammon.then(|| "NackGammon".into())),
        (
            "Crawford",
            switch(at_match_point.map_or(rules.crawford, |game| game.crawford)).filter(|_| !is_money),
        ),
        ("Holland", switch(true).filter(|_| rules.holland)),
        ("Jacoby", switch(rules.jacoby).filter(|_| is_money && !record.jacoby_is_unknown)),
        ("Beaver", switch(rules.beavers).filter(|_| is_money)),
        ("CubeLimit", rules.cube_limit.map(|limit| limit.to_string())),
    ];
    let line = |(name, value): (&str, Option<String>)| {
        Some(format!("; [{name} \"{}\"]\n", field(&value?, &['"', ']'], LONGEST_TAG)))
    };
    format!("{}\n {} point match\n", tags.into_iter().filter_map(line).collect::<String>(), rules.length)
}

/// Snowie's way to give the board after an illegal play. Readers heed only who played, and the checkers.
fn illegal_play(seat: Seat, result: &Position) -> String {
    let counts: String = result.board().iter().map(|count| format!("{count};")).collect();
    format!("Illegal play (0;0;0;1;{};A;B;0;0;0;1;0;{counts}0;0;) ", seat.index())
}

/// A turn's cells, and what the player who was on roll sees after them.
fn cells(turn: &Turn) -> (Vec<(Seat, String)>, Situation) {
    let (seat, mut situation) = (turn.seat, turn.situation);
    match &turn.kind {
        TurnKind::Roll { dice, played, .. } => {
            let step = |&Move { from, to, hits }| format!(" {from}/{to}{}", if hits { "*" } else { "" });
            let (play, result) = match played {
                Played::Legal(play) => (play.moves().iter().map(step).collect(), *play.result()),
                Played::Illegal(_, result) => (format!(" {}", illegal_play(seat, result)), *result),
                Played::Unplayed => (" ????".into(), situation.position().flipped()),
            };
            (vec![(seat, format!("{dice}:{play}"))], situation.after_play(&result).flipped())
        }
        TurnKind::Double(replies) => {
            let mut cells = vec![(seat, format!(" Doubles => {}", 2 * situation.cube().value()))];
            situation = situation.after_take();
            for (reply, seat) in replies.iter().zip([seat.other(), seat].into_iter().cycle()) {
                match reply {
                    Reply::Beaver => {
                        situation = situation.after_take();
                        cells.push((seat, format!(" Beavers => {}", situation.cube().value())));
                    }
                    // The take of a beaver goes without saying.
                    Reply::Take if cells.len() > 1 => {}
                    Reply::Take => cells.push((seat, " Takes".into())),
                    Reply::Pass => cells.push((seat, " Drops".into())),
                }
            }
            (cells, situation)
        }
    }
}

/// The lines of one game, below its score.
struct Body {
    text: String,
    rows: u32,
    /// The left cell of a row that is not written yet.
    left: Option<String>,
    /// The checkers and the cube that a reader has by now, as the top player sees them.
    board: (Position, u32, CubeOwner),
}

fn board(seat: Seat, situation: &Situation) -> (Position, u32, CubeOwner) {
    let tops = situation.seen_by(Seat::Top, seat);
    (*tops.position(), tops.cube().value(), tops.cube().owner())
}

impl Body {
    fn of(game: &GameRecord, rules: &Rules) -> String {
        let start = (rules.starting_position(), 1, CubeOwner::Centre);
        let mut body = Self { text: String::new(), rows: 0, left: None, board: start };
        if let Some(board) = game.set_up.filter(|_| game.turns.is_empty()) {
            body.set_up(board.seat, &board.situation, true);
        }
        for turn in &game.turns {
            if board(turn.seat, &turn.situation) != body.board {
                body.set_up(turn.seat, &turn.situation, false);
            }
            if game.gives_dice_of(turn) {
                body.tag(Snapshot { seat: turn.seat, ..turn.snapshot() });
            }
            let (cells, after) = cells(turn);
            cells.into_iter().for_each(|(seat, cell)| body.add(seat, cell));
            body.board = board(turn.seat, &after);
        }
        body.end_row(None);
        if game.slip.is_some() {
            body.text += "; The rest of this game could not be read.\n";
        }
        if let Some(ending) = game.ending {
            let (indent, plural) =
                (BySeat([6, 6 + CELL])[ending.winner], if ending.points == 1 { "" } else { "s" });
            body.text += &format!("{:indent$}Wins {} point{plural}\n", "", ending.points);
        }
        body.text
    }

    fn add(&mut self, seat: Seat, cell: String) {
        match seat {
            Seat::Top => {
                self.end_row(None);
                self.left = Some(cell);
            }
            Seat::Bottom => self.end_row(Some(cell)),
        }
    }

    fn end_row(&mut self, right: Option<String>) {
        if self.left.is_some() || right.is_some() {
            let [left, right] = [self.left.take(), right].map(Option::unwrap_or_default);
            self.rows += 1;
            // The padding stays even before an empty cell: after a short line, GNU Backgammon reads
            // the right cell of the line before once more.
            self.text += &format!("{:3}) {left:CELL$}{right}\n", self.rows);
        }
    }

    /// XG's line tells neither who is on roll, which matters if no turn follows, nor a centred cube's value.
    fn set_up(&mut self, seat: Seat, situation: &Situation, is_last: bool) {
        let (tops, cube) = (situation.seen_by(Seat::Top, seat), situation.cube());
        if is_last || cube.owner() == CubeOwner::Centre && cube.level() > 0 {
            return self.tag(Snapshot { seat, ..Snapshot::new(*situation, Stage::ToRoll) });
        }
        self.end_row(None);
        let level = i32::from(cube.level()) * if tops.cube().owner() == CubeOwner::Opponent { -1 } else { 1 };
        let xgid = Snapshot::new(tops, Stage::ToRoll).xgid();
        self.text += &format!("; Set Pos={}/{level}\n", &xgid["XGID=".len()..][..26]);
    }

    /// Our own way to set a position up, which other programs take for a comment.
    fn tag(&mut self, board: Snapshot) {
        self.end_row(None);
        self.text += &format!("; [{POSITION_TAG} \"{}\"]\n", board.xgid());
    }
}

impl MatWriter {
    /// Adds a record's games. The first record gives the header, and later ones go on with its session.
    pub fn add(&mut self, record: &MatchRecord) {
        if self.text.is_empty() {
            self.text = header(record);
        }
        // GNU Backgammon cannot read a score without a name.
        let names = Seat::BOTH.map(|seat| {
            unless_blank(&field(&record.names[seat], &[':', ';'], LONGEST_NAME))
                .unwrap_or(MatchRecord::NAMELESS[seat].into())
        });
        let total = |points: BySeat<u32>, earlier: BySeat<u32>| {
            Seat::BOTH.map(|seat| points[seat].saturating_add(earlier[seat]))
        };
        for game in &record.games {
            self.games += 1;
            let score = total(game.score, self.earlier_points);
            let BySeat([left, right]) = Seat::BOTH.map(|seat| format!("{} : {}", names[seat], score[seat]));
            self.text += &format!("\n Game {}\n {left:width$} {right}\n", self.games, width = CELL + 3);
            self.text += &Body::of(game, &record.rules);
        }
        self.earlier_points = total(record.final_score(), self.earlier_points);
    }

    /// The file so far.
    pub fn text(&self) -> &str {
        &self.text
    }
}
