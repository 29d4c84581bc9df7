//! The conversation with the user during a game.

use anyhow::bail;
use barpoint::{Action, BLUNDER, Engine, Match, Options, Phase, Win, render};

use super::console::{Console, apology, say};
use super::scoresheet::Scoresheet;
use super::{USER, commentary};

const HELP: &str = "\
You are X, and move from 24 towards 1.
  13/7 8/7, bar/22 6/off, 13/7(2), 13 7 8 7   make a play
  roll (or just Enter), double, take, pass    handle the dice and the cube
  beaver, raccoon                             where the rules allow them
  hint, why                                   the best choices, and the reasons
  undo                                        take back your last decision in this game
  resign [single|gammon|backgammon]           give up the game
  board, save FILE, help, quit";

pub struct Session {
    pub game: Match,
    pub engine: Engine,
    pub opponent: Options,
    pub adviser: Options,
    pub warns: bool,
    /// Picks the dice.
    pub seed: u64,
    pub scoresheet: Scoresheet,
    pub console: Console,
}

/// What came of one line from the user.
enum Outcome {
    Decided,
    Undo,
    Quit,
    Say(String),
}

impl Session {
    /// Plays the next game, and says whether it was finished.
    pub fn play_game(&mut self) -> anyhow::Result<bool> {
        self.game.act(&self.game.roll(self.seed))?;
        // The number of actions before each of the user's decisions.
        let (mut decisions, mut is_shown) = (Vec::new(), false);
        while self.game.phase() != Phase::Over {
            self.scoresheet.update(&self.game)?;
            if let Some(action) = self.unchosen_action()? {
                commentary::announcement(&self.game, &action).map_or(Ok(()), say)?;
                self.game.act(&action)?;
                continue;
            }
            if !std::mem::replace(&mut is_shown, true) {
                say(format!("\n{}", self.game.seen_by(USER)))?;
            }
            let line = self.console.ask(&commentary::prompt(&self.game))?.unwrap_or("quit".into());
            let before = self.game.actions().len();
            match self.obey(&line).unwrap_or_else(|error| Outcome::Say(apology(&error))) {
                Outcome::Decided => {
                    decisions.push(before);
                    is_shown = false;
                }
                Outcome::Undo => match decisions.pop() {
                    Some(kept) => {
                        (kept..before).for_each(|_| drop(self.game.undo()));
                        is_shown = false;
                    }
                    None => say("There is nothing to undo in this game.")?,
                },
                Outcome::Say(text) => say(text)?,
                Outcome::Quit => return Ok(false),
            }
        }
        self.scoresheet.update(&self.game).map(|()| true)
    }

    /// The next action if it is the engine's, or leaves the user no choice.
    fn unchosen_action(&self) -> anyhow::Result<Option<Action>> {
        let (game, roll) = (&self.game, || self.game.roll(self.seed));
        Ok(match game.phase() {
            Phase::Opening | Phase::ToRoll if !game.may_double() => Some(roll()),
            _ if game.turn() == USER => game.forced_play().map(Action::Play),
            _ => Some(self.engine.decide(game, &self.opponent)?.unwrap_or_else(roll)),
        })
    }

    fn obey(&mut self, line: &str) -> anyhow::Result<Outcome> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let action = match (command.to_lowercase().as_str(), self.game.phase()) {
            ("quit" | "exit" | "q", _) => return Ok(Outcome::Quit),
            ("undo" | "u", _) => return Ok(Outcome::Undo),
            ("help" | "?", _) => return Ok(Outcome::Say(HELP.into())),
            ("board", _) => return Ok(Outcome::Say(self.game.seen_by(USER).to_string())),
            ("hint" | "h", _) | ("why" | "explain", Phase::Beavered) => return self.hint().map(Outcome::Say),
            ("why" | "explain", _) => {
                return Ok(Outcome::Say(render::reasons(&self.engine.explain(
                    &self.game.position(),
                    &[],
                    &self.adviser.clone().no_flips(true),
                )?)));
            }
            ("save", _) => {
                let is_saved = self.scoresheet.save_as(rest.trim(), &mut self.console)?;
                return Ok(Outcome::Say(if is_saved { "Saved." } else { "Not saved." }.into()));
            }
            ("" | "roll" | "r", Phase::ToRoll) => self.game.roll(self.seed),
            ("" | "roll", _) => bail!("answer the question, or type help"),
            ("d", _) => Action::Double,
            ("t" | "accept", _) => Action::Take,
            ("p" | "resign", Phase::Doubled | Phase::Beavered) => Action::Pass,
            _ => self.game.parse(line)?,
        };
        let loss = match action {
            Action::Resign(size) => self.check_resignation(size).map(|()| 0.0)?,
            _ if self.warns => self.engine.loss(&self.game, &action, &self.adviser)?,
            _ => 0.0,
        };
        if f64::from(loss) >= BLUNDER
            && !self
                .console
                .confirm(&format!("That is a blunder: it loses {loss:.3}. Do it anyway?"), false)?
        {
            return Ok(Outcome::Say("Taken back.".into()));
        }
        self.game.act(&action)?;
        if self.game.phase() == Phase::Resigned {
            self.game.act(&Action::Accept)?;
        }
        Ok(Outcome::Decided)
    }

    fn hint(&self) -> anyhow::Result<String> {
        let position = self.game.position();
        Ok(match self.game.phase() {
            Phase::ToPlay => render::plays(&self.engine.best_plays(&position, &self.adviser)?),
            Phase::Beavered => self
                .engine
                .decide(&self.game, &self.adviser)?
                .iter()
                .map(|best| format!("Best: {best}"))
                .collect(),
            _ => self.engine.cube_action(&position, &self.adviser)?.iter().map(render::cube).collect(),
        })
    }

    /// Refuses a resignation that Barpoint would reject, and names the least that it would accept.
    fn check_resignation(&self, offered: Win) -> anyhow::Result<()> {
        for size in Win::ALL.into_iter().filter(|&size| size >= offered) {
            let (mut game, resignation) = (self.game.clone(), Action::Resign(size));
            game.act(&resignation)?;
            match self.engine.decide(&game, &self.adviser)? {
                Some(Action::Accept) if size == offered => break,
                Some(Action::Accept) => {
                    bail!("Barpoint plays on for the larger win; it would accept \"{resignation}\"")
                }
                _ => {}
            }
        }
        Ok(())
    }
}
