//! The session, score and cube commands of version 0.1.

use barpoint::{Amendments, Owner, Rules, Seat};

use super::answer::{Answer, bad_value, number, switch};

/// What version 0.1 can say about the match and the cube. Pairs list player 0 first.
#[derive(Default)]
pub struct Context {
    length: Option<u32>,
    jacoby: Option<bool>,
    no_crawford: bool,
    score: Option<[u32; 2]>,
    score_before: Option<[u32; 2]>,
    cube: Option<(u64, Option<Seat>)>,
    turn: Option<Seat>,
}

impl Context {
    /// Whether the runner has said anything about the stakes or the cube.
    pub fn is_set(&self) -> bool {
        self.length.is_some() || self.cube.is_some()
    }

    pub fn new_game(&mut self) {
        self.cube = None;
    }

    pub fn obey(&mut self, words: &[&str]) -> Answer<()> {
        let seat = |player: &str| match player {
            "p0" => Ok(Seat::Top),
            "p1" => Ok(Seat::Bottom),
            _ => Err(bad_value(format!("{player:?} is not p0 or p1"))),
        };
        match words {
            ["newsession", "type", kind @ ("money" | "match"), settings @ ..] => {
                let mut new = Context::default();
                for setting in settings.chunks(2) {
                    match setting {
                        ["length", length] => new.length = Some(number(length)?),
                        ["jacoby", value] => new.jacoby = Some(switch(value)?),
                        ["crawford", value] => new.no_crawford = !switch(value)?,
                        _ => return Err(bad_value(format!("cannot read {:?}", setting.join(" ")))),
                    }
                }
                new.length = Some(if *kind == "money" {
                    0
                } else {
                    new.length.ok_or(bad_value("a match needs a length"))?
                });
                *self = new;
            }
            ["setscore", first, second] => {
                let score = Some([number(first)?, number(second)?]);
                if self.score != score {
                    self.score_before = std::mem::replace(&mut self.score, score);
                }
            }
            ["setcube", "value", value, "owner", "center"] => self.cube = Some((number(value)?, None)),
            ["setcube", "value", value, "owner", owner] => {
                self.cube = Some((number(value)?, Some(seat(owner)?)))
            }
            ["setturn", player] => self.turn = Some(seat(player)?),
            _ => return Err(bad_value(format!("wrong words for {}", words[0]))),
        }
        Ok(())
    }

    pub fn amendments(&self) -> Amendments {
        let (seat, is_match) = (self.turn.unwrap_or(Seat::Top), self.length.is_some_and(|length| length > 0));
        let is_turned = self.cube.is_some_and(|(value, _)| value > 1);
        let rules = Rules { crawford: !self.no_crawford, ..Rules::match_to(self.length.unwrap_or_default()) };
        let is_crawford =
            !is_turned && self.score.is_some_and(|score| rules.is_crawford_game(self.score_before, score));
        let owner = |holder| if holder == seat { Owner::Mover } else { Owner::Opponent };
        Amendments {
            match_length: self.length,
            score: self.score.filter(|_| is_match).map(|score| seat.first(score)),
            crawford: self.score.filter(|_| is_match).map(|_| is_crawford),
            cube: self.cube.map(|(value, _)| value),
            owner: self.cube.map(|(_, holder)| holder.map_or(Owner::Centre, owner)),
            jacoby: self.jacoby.filter(|_| !is_match),
            ..Amendments::default()
        }
    }
}
