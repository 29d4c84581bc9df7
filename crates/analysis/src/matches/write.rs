//! Writing games as `.mat` text, in the dialect that GNU Backgammon writes itself.

use barpoint_rules::{Action, Format, GameRecord, Move, Seat};

/// The width of the left player's cell. The longest play fits with room to spare.
const CELL: usize = 33;

/// A match or a money session, written game by game. The top seat has the left column.
#[derive(Clone)]
pub struct MatWriter {
    names: [String; 2],
    score: [u32; 2],
    games: u32,
    text: String,
}

fn cell(action: &Action) -> String {
    match action {
        Action::Roll(play) => {
            let step = |&Move { from, to, hits }| format!(" {from}/{to}{}", if hits { "*" } else { "" });
            format!("{}:{}", play.dice(), play.moves().iter().map(step).collect::<String>())
        }
        Action::Unplayed(dice) => format!("{dice}: ????"),
        Action::Double(value) => format!(" Doubles => {value}"),
        Action::Take => " Takes".into(),
        Action::Pass => " Drops".into(),
    }
}

impl MatWriter {
    /// An empty file from `site`, for players who start at the top player's `format`.
    pub fn new(site: &str, names: &[String; 2], format: Format, cubeless: bool) -> Self {
        let switch = |on| if on { "On" } else { "Off" };
        let (length, rules) = match format {
            Format::Match(score) => (score.length(), vec![("Crawford", "On")]),
            Format::Money { jacoby, beavers } => {
                (0, vec![("Jacoby", switch(jacoby)), ("Beaver", switch(beavers))])
            }
        };
        let tags = [("Site", site)].into_iter().chain(rules).chain(cubeless.then_some(("CubeLimit", "1")));
        let tags: String = tags.map(|(name, value)| format!("; [{name} \"{value}\"]\n")).collect();
        // A colon would end a name, and readers keep only its start.
        let name = |name: &String| {
            name.chars().map(|c| if c == ':' || c.is_control() { ' ' } else { c }).take(30).collect()
        };
        Self {
            names: names.each_ref().map(name),
            score: format.score().map(|score| score.points()).unwrap_or_default(),
            games: 0,
            text: format!("{tags}\n {length} point match\n"),
        }
    }

    /// Adds a finished game.
    pub fn add(&mut self, game: &GameRecord) {
        self.add_unfinished(&game.actions);
        let indent = game.winner.first([6, 6 + CELL])[0];
        self.text +=
            &format!("{:indent$}Wins {} point{}\n", "", game.points, if game.points == 1 { "" } else { "s" });
        self.score[game.winner.index()] += game.points;
    }

    /// Adds the start of a game.
    pub fn add_unfinished(&mut self, actions: &[(Seat, Action)]) {
        self.games += 1;
        let [left, right] = [0, 1].map(|seat| format!("{} : {}", self.names[seat], self.score[seat]));
        self.text += &format!("\n Game {}\n {left:width$} {right}\n", self.games, width = CELL + 3);
        let mut rows: Vec<[String; 2]> = Vec::new();
        for (seat, action) in actions {
            match (seat, rows.last_mut()) {
                (Seat::Bottom, Some([_, right])) if right.is_empty() => *right = cell(action),
                _ => rows.push(seat.first([cell(action), String::new()])),
            }
        }
        for (number, [left, right]) in (1..).zip(rows) {
            // The padding stays even before an empty cell: after a short line, GNU Backgammon reads
            // the right cell of the line before once more.
            self.text += &format!("{number:3}) {left:CELL$}{right}\n");
        }
    }

    /// The file so far.
    pub fn text(&self) -> &str {
        &self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_drop_is_padded_to_the_right_column() {
        let mut file = MatWriter::new("", &["A".into(), "B".into()], Format::MONEY, false);
        file.add_unfinished(&[(Seat::Bottom, Action::Double(2)), (Seat::Top, Action::Pass)]);
        let [.., doubles, drops] = file.text().lines().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!((drops.trim(), Some(drops.len())), ("2)  Drops", doubles.find(" Doubles")));
    }
}
