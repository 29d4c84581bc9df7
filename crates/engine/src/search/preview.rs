//! A preview of 2-ply on six of the 21 rolls, which shows that most close plays will not catch up.

use barpoint_rules::Dice;

use super::line::Step;
use super::tree::Tree;
use crate::Outcome;
use crate::stakes::Turn;

/// Each face comes twice. Doubles are left out, because they count half as much for the same work.
const ROLLS: [[u8; 2]; 6] = [[2, 1], [4, 3], [6, 5], [3, 1], [5, 2], [6, 4]];

/// These rolls are a third of all throws. The others are taken to surprise half as much, in the same direction.
const SHARE: f32 = 2.0 / 3.0;

/// A play stays in while its gap is within this multiple of what one roll typically does to it.
const REACH: f32 = 0.9;

pub(super) struct Preview {
    /// The play's equity at 1-ply.
    equity: f32,
    /// What 2-ply would add to that, by the evidence of each roll.
    changes: [f32; ROLLS.len()],
}

impl Preview {
    pub fn new(tree: &Tree, play: &Outcome) -> Self {
        let theirs = tree.value(Turn::Theirs, &play.position, &play.evaluation, 1);
        let ours = |theirs| tree.stakes.for_other_player(Turn::Theirs, &theirs).equity();
        let changes = ROLLS.map(|[high, low]| {
            let dice = Dice::new(high, low).expect("these are faces of a die");
            let surprise = Step::new(tree, Turn::Theirs, &play.position, dice).surprise;
            ours(theirs + surprise * SHARE) - ours(theirs)
        });
        Self { equity: ours(theirs), changes }
    }

    /// The equity that 2-ply is expected to give.
    pub fn forecast(&self) -> f32 {
        self.equity + self.changes.iter().sum::<f32>() / ROLLS.len() as f32
    }

    /// Whether it is too far behind the play with the best forecast for the other rolls to matter.
    pub fn is_beaten_by(&self, leader: &Self) -> bool {
        let squares = self.changes.iter().zip(leader.changes).map(|(ours, leaders)| (ours - leaders).powi(2));
        leader.forecast() - self.forecast() > REACH * (squares.sum::<f32>() / ROLLS.len() as f32).sqrt()
    }
}
