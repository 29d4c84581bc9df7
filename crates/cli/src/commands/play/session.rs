//! The conversation with the user, game after game.

use std::io::{self, IsTerminal, Stdin, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use barpoint_analysis::picture::text_board;
use barpoint_engine::{Reply, Search};
use barpoint_files::{Lines, printable};
use barpoint_rules::{BAR, Generator, OFF, Play, Stage, Win};

use super::advice::{self, Choice};
use super::game::{Game, USER};
use super::opponent::Opponent;
use super::scoresheet::Scoresheet;

const HELP: &str = "\
You are X, and move from 24 towards 1.
  13/7 8/7, bar/22 6/off, 13/7(2), 13 7 8 7   make a play
  roll (or just Enter), double, take, pass    handle the dice and the cube
  hint, why                                   the best choices, and the reasons
  undo                                        take back your last decision in this game
  resign [single|gammon|backgammon]           give up the game
  board, save FILE, help, quit";

/// The engine accepts a resignation unless a larger win has more than this chance.
const NEGLIGIBLE: f32 = 0.01;

pub struct Session<'a> {
    pub opponent: Opponent<'a>,
    pub adviser: Search<'a>,
    pub warns: bool,
    pub scoresheet: Scoresheet,
    pub input: Lines<Stdin>,
}

/// What came of one line from the user.
enum Outcome {
    Decided(Game),
    Undo,
    Quit,
    Say(String),
}

pub fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.as_ref().trim_end())
}

impl Session<'_> {
    /// `None` at the end of the input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()?;
        let line = self.input.read()?;
        Ok(line.map(|line| line.map_or("(an over-long line)".into(), |line| line.trim().into())))
    }

    /// Plays a game until it ends or the user quits.
    pub fn play(&mut self, mut game: Game) -> anyhow::Result<Game> {
        let (mut history, mut shown) = (Vec::new(), false);
        while game.result.is_none() {
            if self.go_on_alone(&mut game)? {
                continue;
            }
            if !std::mem::replace(&mut shown, true) {
                self.keep_file_current(&game)?;
                say(format!("\n{}", text_board(&game.users_view())))?;
            }
            let prompt = match game.stage {
                Stage::Rolled(dice) => format!("Your play of {dice}:"),
                Stage::ToRoll => "Roll or double?".into(),
                _ => "Take or pass?".into(),
            };
            let line = self.ask(&prompt)?.unwrap_or("quit".into());
            match self.obey(&game, &line).unwrap_or_else(|error| Outcome::Say(apology(&error))) {
                Outcome::Decided(next) => {
                    history.push(std::mem::replace(&mut game, next));
                    shown = false;
                }
                Outcome::Undo => match history.pop() {
                    Some(earlier) => (game, shown) = (earlier, false),
                    None => say("There is nothing to undo in this game.")?,
                },
                Outcome::Say(text) => say(text)?,
                Outcome::Quit => break,
            }
        }
        self.keep_file_current(&game)?;
        Ok(game)
    }

    /// Takes the next step if it is the engine's, or leaves the user no choice.
    fn go_on_alone(&mut self, game: &mut Game) -> anyhow::Result<bool> {
        let (situation, is_users) = (game.situation, game.decider() == USER);
        let search = self.opponent.search;
        let cube = || search.judge(&situation).cube;
        match game.stage {
            Stage::ToRoll if !situation.may_double() => game.roll(),
            Stage::Rolled(dice)
                if !is_users || Generator::default().results(situation.position(), dice).len() == 1 =>
            {
                let result = self.opponent.play(&situation, dice);
                let play =
                    Play::leading_to(situation.position(), dice, &result).context("a result has a play")?;
                say(announcement(is_users, &play))?;
                game.play(play);
            }
            _ if is_users => return Ok(false),
            Stage::ToRoll if cube().is_some_and(|cube| cube.should_double()) => {
                say(format!("Barpoint doubles to {}.", 2 * situation.cube().value()))?;
                game.double();
            }
            Stage::ToRoll => game.roll(),
            _ => {
                let takes = cube().is_none_or(|cube| cube.reply() != Reply::Pass);
                say(if takes { "Barpoint takes." } else { "Barpoint passes." })?;
                game.reply(takes);
            }
        }
        Ok(true)
    }

    fn obey(&mut self, game: &Game, line: &str) -> anyhow::Result<Outcome> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let choice = match (command.to_lowercase().as_str(), game.stage) {
            ("quit" | "exit" | "q", _) => return Ok(Outcome::Quit),
            ("undo" | "u", _) => return Ok(Outcome::Undo),
            ("help" | "?", _) => return Ok(Outcome::Say(HELP.into())),
            ("board", _) => return Ok(Outcome::Say(text_board(&game.users_view()))),
            ("hint" | "h", _) => return Ok(Outcome::Say(advice::hint(&self.adviser, game))),
            ("why" | "explain", _) => return Ok(Outcome::Say(advice::why(&self.adviser, game))),
            ("resign", _) => return self.resign(game, rest.trim()).map(Outcome::Decided),
            ("save", _) => {
                let named = Some(PathBuf::from(rest.trim())).filter(|path| !path.as_os_str().is_empty());
                let path = named.or(self.scoresheet.path().map(Into::into));
                let saved = self.save_as(&path.context("name the file, as in: save match.mat")?)?;
                return Ok(Outcome::Say(if saved { "Saved." } else { "Not saved." }.into()));
            }
            ("" | "roll" | "r", Stage::ToRoll) => Choice::Roll,
            ("double" | "redouble" | "d", Stage::ToRoll) => Choice::Double,
            (_, Stage::ToRoll) => bail!("type roll or double first, or help"),
            ("take" | "t" | "accept", Stage::Doubled) => Choice::Reply(Reply::Take),
            ("pass" | "p" | "drop", Stage::Doubled) => Choice::Reply(Reply::Pass),
            ("" | "roll" | "double" | "redouble", Stage::Rolled(dice)) => {
                bail!("you have rolled {dice}; type a play, or help")
            }
            (_, Stage::Rolled(dice)) => Choice::Play(Play::parse(game.situation.position(), dice, line)?),
            _ => bail!("type take or pass, or help"),
        };
        if let Some(loss) = self.warns.then(|| advice::blunder(&self.adviser, game, &choice)).flatten()
            && !self.confirm(&format!("That is a blunder: it loses {loss:.3}. Do it anyway?"))?
        {
            return Ok(Outcome::Say("Taken back.".into()));
        }
        let mut next = game.clone();
        match choice {
            Choice::Play(play) => next.play(play),
            Choice::Reply(reply) => next.reply(reply != Reply::Pass),
            Choice::Double => next.double(),
            Choice::Roll => next.roll(),
        }
        Ok(Outcome::Decided(next))
    }

    fn resign(&self, game: &Game, size: &str) -> anyhow::Result<Game> {
        let size = match size.to_lowercase().as_str() {
            "" | "1" | "single" | "normal" => Win::Single,
            "2" | "gammon" => Win::Gammon,
            "3" | "backgammon" => Win::Backgammon,
            _ => bail!("resign single, gammon or backgammon"),
        };
        let mut next = game.clone();
        if game.stage == Stage::Doubled {
            next.reply(false);
            return Ok(next);
        }
        let (situation, [.., gammon, backgammon]) =
            (game.situation, self.adviser.judge(&game.situation).probabilities.cumulative());
        let needed = situation.format().score().map_or(u32::MAX, |score| score.away()[1]);
        let is_better =
            |larger: Win| situation.points(larger).min(needed) > situation.points(size).min(needed);
        let hopes = [(Win::Gammon, gammon, "gammon"), (Win::Backgammon, backgammon, "backgammon")];
        if let Some((.., name)) =
            hopes.into_iter().rfind(|&(larger, chance, _)| is_better(larger) && chance > NEGLIGIBLE)
        {
            return Err(anyhow!("Barpoint plays on for the {name}; it would accept \"resign {name}\""));
        }
        next.resign(situation.points(size));
        Ok(next)
    }

    /// A file that cannot be written is no reason to stop playing: the next turn tries again.
    fn keep_file_current(&mut self, game: &Game) -> io::Result<()> {
        self.scoresheet.update(game).or_else(|error| {
            say(format!("{} The game goes on; type save FILE to keep it elsewhere.", apology(&error.into())))
        })
    }

    /// Saves under a name that the user typed, asking before it replaces another file.
    fn save_as(&mut self, path: &Path) -> anyhow::Result<bool> {
        let replaces = path.is_file() && Some(path) != self.scoresheet.path();
        if replaces && !self.confirm("That file exists. Replace it?")? {
            return Ok(false);
        }
        self.scoresheet.save_as(path, replaces)?;
        Ok(true)
    }

    fn confirm(&mut self, question: &str) -> io::Result<bool> {
        Ok(self
            .ask(&format!("{question} [y/N]"))?
            .is_some_and(|answer| answer.to_lowercase().starts_with('y')))
    }

    /// Gives a last chance to keep the games. If a file was asked for and none could be written,
    /// they are printed.
    pub fn offer_to_save(&mut self) -> anyhow::Result<()> {
        let is_wanted = self.scoresheet.path().is_some();
        while !self.scoresheet.is_saved() && (is_wanted || io::stdin().is_terminal()) {
            let name = self.ask("Save the games as (Enter for no file):")?.unwrap_or_default();
            if name.is_empty() {
                break;
            }
            if let Err(error) = self.save_as(Path::new(&name)) {
                say(apology(&error))?;
            }
        }
        if is_wanted && !self.scoresheet.is_saved() {
            say(format!("\n{}", self.scoresheet.text()))?;
            bail!("the games could not be saved, so they are printed above");
        }
        Ok(())
    }
}

fn apology(error: &anyhow::Error) -> String {
    printable(&format!("Sorry: {error:#}."))
}

/// Barpoint's plays are also given in the numbers on the user's board.
fn announcement(is_users: bool, play: &Play) -> String {
    let dice = play.dice();
    match (is_users, play.moves().is_empty()) {
        (true, true) => format!("You roll {dice} and cannot move."),
        (true, false) => format!("You roll {dice}, and {play} is forced."),
        (false, true) => format!("Barpoint rolls {dice} and cannot move."),
        (false, false) => {
            format!("Barpoint rolls {dice} and plays {play} (on your numbers, {}).", mirrored(play))
        }
    }
}

fn mirrored(play: &Play) -> String {
    let place = |point: u8| match point {
        BAR => "bar".into(),
        OFF => "off".into(),
        _ => (BAR - point).to_string(),
    };
    play.moves()
        .iter()
        .map(|step| format!("{}/{}", place(step.from), place(step.to)))
        .collect::<Vec<_>>()
        .join(" ")
}
