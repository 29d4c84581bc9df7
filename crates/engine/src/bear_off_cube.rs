//! The cube in a bear-off, at any score.
//!
//! There the chances move in a few large jumps, and Janowski's model is often off by a tenth. So the
//! game is solved backwards, doubles and all, with each side's board replaced by its class. That
//! gives each class of the mover a curve of his equities over his winning chance, with a point for
//! every class of the opponent. The plays of a roll share one curve, so its errors do not reorder them.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex};

use barpoint_bearoff::{CLASSES, shortest_first, transitions};
use barpoint_net::Probabilities;
use barpoint_rules::Win;

use crate::stakes::{CUBE_STATES, Ladder, Stakes, Turn};
use crate::{Evaluation, MoneyEquities, Value};

/// The scores whose solutions are kept, at 400 KB each.
const KEPT: usize = 24;
/// Longer boards borrow this class's curve, since no class is long enough to complete their own.
const LONGEST_CURVE: usize = CLASSES - 6;

static FOR_MONEY: LazyLock<Solution> = LazyLock::new(|| Solution::new(&Stakes::money()));
static RECENT: Mutex<VecDeque<(Ladder, Arc<Solution>)>> = Mutex::new(VecDeque::new());

/// The mover's value of not doubling, without gammons: by the turn and his class, from a sure loss up.
pub(crate) struct Solution([Vec<[Value; CLASSES]>; 2]);

impl Solution {
    fn new(stakes: &Stakes) -> Self {
        const TURNS: [Turn; 2] = [Turn::Ours, Turn::Theirs];
        let transitions = Vec::from_iter((0..CLASSES).map(transitions));
        let lost = TURNS.map(|turn| stakes.leaf(turn, &Evaluation::lost(Win::Single)));
        let mut curves = lost.map(|lost| vec![[lost; CLASSES]; CLASSES]);
        // What each is worth to the player who just played: by his turn, the other's class and his own.
        let mut played = TURNS.map(|turn| {
            vec![[stakes.for_other_player(turn.next(), &lost[turn.next() as usize]); CLASSES]; CLASSES]
        });
        for (mover, opponent) in shortest_first(CLASSES) {
            for turn in TURNS {
                let results = &played[turn as usize][opponent];
                let rolls = transitions[mover].iter().map(|&(class, chance)| results[class] * chance);
                let value = rolls.fold(Value::default(), |sum, roll| sum + roll);
                curves[turn as usize][mover][opponent] = value;
                played[turn.next() as usize][mover][opponent] = stakes.for_other_player(turn, &value);
            }
        }
        for curve in curves.iter_mut().flatten() {
            curve.sort_by(|a, b| a.probabilities.win().total_cmp(&b.probabilities.win()));
            // A better chance is never worth less.
            for point in 1..CLASSES {
                let below = curve[point - 1];
                curve[point].keep_higher_equities(&below);
            }
        }
        Self(curves)
    }

    /// Solving takes as long as a small search, and every decision of a game asks for the same few.
    pub fn shared(stakes: &Stakes) -> Arc<Self> {
        let (ladder, recent) = (stakes.ladder(), || RECENT.lock().expect("nothing panics with the lock"));
        if let Some((_, solution)) = recent().iter().find(|(known, _)| *known == ladder) {
            return solution.clone();
        }
        let (solution, mut recent) = (Arc::new(Self::new(stakes)), recent());
        recent.truncate(KEPT - 1);
        recent.push_front((ladder, solution.clone()));
        solution
    }

    fn equities(&self, turn: Turn, class: u8, win: f32) -> [f32; CUBE_STATES] {
        let curves = &self.0[turn as usize];
        let curve = &curves[usize::from(class).min(LONGEST_CURVE)];
        let next = curve.partition_point(|point| point.probabilities.0[0] < win).max(1);
        // A mover of class 1 is sure to win.
        let (below, above) = (&curve[next - 1], curve.get(next).unwrap_or(&curves[1][1]));
        let [low, high] = [below, above].map(|point| point.probabilities.0[0]);
        let share = ((win - low) / (high - low).max(f32::EPSILON)).min(1.0);
        (*below + (*above - *below) * share).equities
    }
}

/// A gammon is only possible where the game is all but decided and nobody takes, so its worth just adds.
fn worth_of_gammons(Probabilities(chances): &Probabilities, payoffs: &[f32; 6]) -> f32 {
    chances[1] * (payoffs[1] - payoffs[0]) + chances[4] * (payoffs[4] - payoffs[3])
}

/// The mover's money equities of not doubling.
pub(crate) fn money(class: u8, probabilities: &Probabilities) -> MoneyEquities {
    let equities = FOR_MONEY.equities(Turn::Ours, class, probabilities.win());
    let gammons = worth_of_gammons(probabilities, &Probabilities::POINTS);
    let [centred, owned, theirs] =
        [0, Turn::Ours.owning(1), Turn::Theirs.owning(1)].map(|state| equities[state] + gammons);
    MoneyEquities([centred, equities[0], owned, theirs])
}

impl Stakes {
    /// The same in each state of a cube that will die.
    pub(crate) fn bear_off_equities(
        &self,
        turn: Turn,
        class: u8,
        probabilities: &Probabilities,
    ) -> [f32; CUBE_STATES] {
        let solution = self.bear_offs.get_or_init(|| Solution::shared(self));
        let mut equities = solution.equities(turn, class, probabilities.win());
        for (state, equity) in equities.iter_mut().enumerate().take(2 * self.levels.len() - 1) {
            let payoffs = &self.levels[state.div_ceil(2)].payoffs[turn as usize];
            *equity += worth_of_gammons(probabilities, payoffs);
        }
        equities
    }
}
