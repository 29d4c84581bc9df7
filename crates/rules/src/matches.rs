//! A match or a money session in progress.

use crate::{
    Action, BySeat, Game, GameRecord, MatchRecord, Phase, RuleError, Rules, Score, Seat, Snapshot, Stage,
};

/// A match or a money session: its present game, and all that led there.
#[derive(Clone, Debug)]
pub struct Match {
    record: MatchRecord,
    game: Game,
    /// The first game before any of the actions.
    first: (Game, GameRecord),
    actions: Vec<Action>,
}

impl Match {
    /// A match before the opening roll of a game at `score`.
    pub fn new(rules: Rules, score: BySeat<u32>, is_crawford: bool) -> Result<Self, RuleError> {
        rules.check()?;
        let game = Game::new(rules, rules.start(score, is_crawford)?);
        Ok(Self::starting_with(rules, game, GameRecord::new(score, is_crawford)))
    }

    /// A match that goes on from any position, under the rules that it shows.
    pub fn set_up(snapshot: &Snapshot) -> Result<Self, RuleError> {
        let actions = match snapshot.stage {
            Stage::ToRoll => &[][..],
            Stage::Rolled(dice) => &[Action::Roll([dice.high(), dice.low()])],
            Stage::Doubled => &[Action::Double],
            Stage::Beavered => &[Action::Double, Action::Beaver],
            Stage::Raccooned => &[Action::Double, Action::Beaver, Action::Raccoon],
        };
        let situation =
            if actions.len() > 1 { snapshot.situation.with_beavers() } else { snapshot.situation };
        let rules = Rules { raccoons: actions.len() > 2, ..Rules::of(&situation) };
        let score = situation.format().score();
        let points = BySeat::from_view(snapshot.seat, score.map_or(snapshot.money_score, Score::points));
        let mut game = Game::set_up(rules, snapshot.seat, situation);
        let mut record = GameRecord::new(points, score.is_some_and(Score::is_crawford));
        record.set_up =
            Some(Snapshot { stage: snapshot.dice().map_or(Stage::ToRoll, Stage::Rolled), ..game.snapshot() });
        actions.iter().try_for_each(|action| record.act(&mut game, action, None))?;
        Ok(Self::starting_with(rules, game, record))
    }

    fn starting_with(rules: Rules, game: Game, first: GameRecord) -> Self {
        let record = MatchRecord { rules, games: vec![first.clone()], ..MatchRecord::default() };
        Self { record, game, first: (game, first), actions: Vec::new() }
    }

    /// The present game, or the last one until the next has begun.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// All games so far.
    pub fn record(&self) -> &MatchRecord {
        &self.record
    }

    /// Names the players, and says where they play.
    pub fn describe(&mut self, names: BySeat<String>, site: String) {
        (self.record.names, self.record.site) = (names, Some(site).filter(|site| !site.is_empty()));
    }

    /// The actions so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    fn present(&self) -> &GameRecord {
        self.record.games.last().expect("a match has a game")
    }

    /// The points that each player has won.
    pub fn score(&self) -> BySeat<u32> {
        self.present().score_after()
    }

    /// Who has won the match. A money session never ends.
    pub fn winner(&self) -> Option<Seat> {
        let length = self.record.rules.length;
        Seat::BOTH.0.into_iter().find(|&seat| length > 0 && self.score()[seat] >= length)
    }

    /// What an ID would say of the present game.
    pub fn snapshot(&self) -> Snapshot {
        let score = if self.record.rules.length == 0 { self.present().score } else { BySeat::default() };
        Snapshot { money_score: score.seen_by(self.game.on_roll()), ..self.game.snapshot() }
    }

    /// Takes an action for the player whose turn it is. Once a game is over, a roll opens the next.
    /// A refused action changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<(), RuleError> {
        if self.winner().is_some() {
            return Err(RuleError::Forbidden("the match is over"));
        }
        if self.game.phase() == Phase::Over && matches!(action, Action::Roll(_)) {
            let (rules, before, score) = (self.record.rules, self.present().score, self.score());
            let is_crawford = rules.is_crawford_game(Some(before.0), score.0);
            let mut game = Game::new(rules, rules.start(score, is_crawford)?);
            let mut record = GameRecord::new(score, is_crawford);
            record.act(&mut game, action, None)?;
            self.game = game;
            self.record.games.push(record);
        } else {
            self.record.games.last_mut().expect("a match has a game").act(&mut self.game, action, None)?;
        }
        self.actions.push(action.clone());
        Ok(())
    }

    /// Takes back the last action, if there is one, and gives it.
    pub fn undo(&mut self) -> Option<Action> {
        let last = self.actions.pop()?;
        (self.game, self.record.games) = (self.first.0, vec![self.first.1.clone()]);
        for action in std::mem::take(&mut self.actions) {
            self.act(&action).expect("the action was taken here before");
        }
        Some(last)
    }
}
