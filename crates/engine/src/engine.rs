//! The engine: a model and a match equity table, shared by any number of threads.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use barpoint_net::{Network, Probabilities};
use barpoint_rules::{Position, Situation, Win};
use thread_local::ThreadLocal;

use crate::stakes::{Stakes, Turn};
use crate::{Evaluation, Evaluator, MatchTable};

/// 512 KB a thread. A larger cache saves fewer evaluations than it costs by pushing the
/// weights out of the processor's own.
const CACHE_BITS: u8 = 13;

/// Judges positions. Start from [`Engine::search`].
pub struct Engine {
    network: Arc<Network>,
    table: OnceLock<MatchTable>,
    evaluators: ThreadLocal<RefCell<Evaluator>>,
}

impl Engine {
    /// An engine with the default match equity table.
    pub fn new(network: impl Into<Arc<Network>>) -> Self {
        Self { network: network.into(), table: OnceLock::new(), evaluators: ThreadLocal::new() }
    }

    /// The same engine with another match equity table.
    #[must_use]
    pub fn with_table(self, table: MatchTable) -> Self {
        Self { table: table.into(), ..self }
    }

    /// The net in use.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// The match equity table in use.
    pub fn table(&self) -> &MatchTable {
        self.table.get_or_init(MatchTable::default)
    }

    /// Evaluates the position of the player whom `stakes` were made for, without looking ahead.
    pub(crate) fn evaluate(&self, position: &Position, stakes: &Stakes) -> Evaluation {
        self.with_evaluator(|evaluator| evaluator.evaluate(position, stakes.context(Turn::Ours)))
    }

    /// What one unit of normalised equity is worth, and where its zero lies: in points for money,
    /// and in a match on the scale from -1 (lost) to 1 (won).
    pub fn scale(&self, situation: &Situation) -> (f64, f64) {
        let stakes = self.stakes(situation, true);
        (stakes.unit(), stakes.absolute(0.0))
    }

    /// What a gammon adds to a win of the mover and to a loss, as a share of what separates a plain
    /// win from a plain loss: 0.5 for money.
    pub fn gammon_values(&self, situation: &Situation) -> [f32; 2] {
        let [win, win_gammon, _, lose, lose_gammon, _] = self.stakes(situation, true).payoffs(Turn::Ours);
        [win_gammon - win, lose - lose_gammon].map(|extra| extra / (win - lose) + 0.0)
    }

    /// The mover's equity if he loses so much with the cube as it stands.
    pub fn equity_of_losing(&self, situation: &Situation, size: Win) -> f32 {
        let stakes = self.stakes(situation, false);
        Probabilities::lost(size).expectation(&stakes.levels[0].payoffs[Turn::Ours as usize])
    }

    pub(crate) fn stakes(&self, situation: &Situation, cubeless: bool) -> Stakes {
        let situation = if cubeless { situation.with_cube_limit(0) } else { *situation };
        Stakes::new(&situation, self.table(), self.network.knows_score())
    }

    /// Lends this thread's evaluator. `work` must not start parallel work, during which this
    /// thread might pick up another job that needs it.
    pub(crate) fn with_evaluator<T>(&self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let new = || RefCell::new(Evaluator::new(self.network.clone(), CACHE_BITS));
        work(&mut self.evaluators.get_or(new).borrow_mut())
    }
}
