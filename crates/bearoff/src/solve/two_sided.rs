//! Exact equities, with and without the cube, for two small home boards.

use barpoint_rules::{Generator, Side};

use super::choices;
use crate::layout::{EQUITIES, shortest_first};

type Equities = [f64; EQUITIES];

/// What the position is worth to the player who just played, once the mover has had his chance
/// to double. No gammon is left to win, so a pass costs exactly 1.
fn for_other_player([cubeless, centred, owned, theirs]: Equities) -> Equities {
    let doubled = (2.0 * theirs).min(1.0);
    [-cubeless, -centred.max(doubled), -theirs, -owned.max(doubled)]
}

/// The table's entries, by the mover's board and then the opponent's.
pub fn solve(boards: &[Side]) -> impl Iterator<Item = f64> {
    let mut generator = Generator::default();
    let choices: Vec<_> = boards.iter().map(|board| choices(board, &mut generator)).collect();
    let count = boards.len();
    // Where the opponent has no checker left, the mover has lost.
    let mut table = vec![[-1.0; EQUITIES]; count * count];
    for (mover, opponent) in shortest_first(count) {
        let mut equities = [0.0; EQUITIES];
        for (chance, results) in &choices[mover] {
            let mut best = [-1.0_f64; EQUITIES];
            for result in results {
                let after = for_other_player(table[opponent * count + result]);
                best = std::array::from_fn(|state| best[state].max(after[state]));
            }
            equities = std::array::from_fn(|state| equities[state] + chance * best[state]);
        }
        table[mover * count + opponent] = equities;
    }
    table.into_iter().flatten()
}
