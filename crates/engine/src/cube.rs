//! To double or not, and the right reply.

use std::fmt;

use barpoint_rules::Reply;

/// The mover's equities when he may double.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeDecision {
    /// If he rolls without doubling.
    pub no_double: f32,
    /// If he doubles and the opponent plainly takes.
    pub double_take: f32,
    /// Whether he owns the cube.
    pub is_redouble: bool,
    /// Whether the opponent may beaver.
    pub beavers: bool,
    /// Whether doubling risks nothing, because any loss already loses the match.
    pub is_free: bool,
}

impl CubeDecision {
    /// The equity if the opponent passes.
    pub const DOUBLE_PASS: f32 = 1.0;

    /// The opponent's right reply, whether or not doubling is right.
    pub fn reply(&self) -> Reply {
        if self.double_take > Self::DOUBLE_PASS {
            Reply::Pass
        } else if self.beavers && self.double_take < 0.0 {
            Reply::Beaver
        } else {
            Reply::Take
        }
    }

    /// The equity of doubling, against `reply`.
    pub fn after(&self, reply: Reply) -> f32 {
        match reply {
            Reply::Take => self.double_take,
            Reply::Beaver => 2.0 * self.double_take,
            Reply::Pass => Self::DOUBLE_PASS,
        }
    }

    /// The equity of doubling, against the right reply.
    pub fn doubled(&self) -> f32 {
        self.after(self.reply())
    }

    /// What the mover gives up if he `doubles`, or if he does not.
    pub fn loss(&self, doubles: bool) -> f32 {
        self.equity() - if doubles { self.doubled() } else { self.no_double }
    }

    /// What the opponent gives up with `reply`.
    pub fn reply_loss(&self, reply: Reply) -> f32 {
        (self.after(reply) - self.doubled()).max(0.0)
    }

    /// Whether to double. A tie goes to the double if it is free or ends the game.
    pub fn should_double(&self) -> bool {
        const TIE: f32 = 1e-4;
        let ties = self.is_free || self.reply() == Reply::Pass;
        self.doubled() > self.no_double + if ties { -TIE } else { 0.0 }
    }

    /// Whether playing on for a gammon beats cashing.
    pub fn is_too_good(&self) -> bool {
        !self.should_double() && self.no_double > Self::DOUBLE_PASS
    }

    /// The equity with right play by both.
    pub fn equity(&self) -> f32 {
        self.no_double.max(self.doubled())
    }
}

/// The action in players' words, such as `double, take` or `too good, pass`.
impl fmt::Display for CubeDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = match (self.should_double(), self.is_redouble) {
            _ if self.is_too_good() => "too good",
            (true, true) => "redouble",
            (true, false) => "double",
            (false, true) => "no redouble",
            (false, false) => "no double",
        };
        write!(f, "{action}, {}", self.reply())
    }
}
