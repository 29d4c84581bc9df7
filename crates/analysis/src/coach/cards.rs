//! Questions to drill: a player's error, and its twin in which his choice is right.

use barpoint_engine::Search;
use barpoint_rules::{Action, Reply, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::explain::{Explanation, explain};
use crate::flip::{Question, flips};
use crate::review::{DecisionKind, ERROR, without_beavers};

/// A question with its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Card {
    /// The decision, with the player on roll at the bottom.
    pub xgid: String,
    /// What is asked: a play, whether to double, or the reply to a double.
    pub kind: DecisionKind,
    /// The answer: a play, `double`, `no double`, `take`, `pass` or `beaver`.
    pub best: String,
    /// The tempting answer: the player's own, or in a twin the one that was right for him.
    pub wrong: String,
    /// What that loses.
    pub loss: f32,
    /// In a twin, how it differs from the position of his error.
    pub change: Option<String>,
    /// The equities and the reasons.
    pub explanation: Explanation,
}

/// The card for a decision at which `wrong` was chosen, if that is an error, and what it asks.
/// A roll stands for not doubling.
fn card(search: &Search, snapshot: &Snapshot, wrong: &Action) -> Option<(Card, Question)> {
    let named = if let Action::Play(play) = wrong { vec![*play.result()] } else { Vec::new() };
    let (explanation, question, cube) = explain(search, snapshot, &named);
    let (kind, loss, question) = match (wrong, wrong.reply()) {
        (Action::Play(play), _) => {
            let made = explanation.plays.iter().find(|ranked| ranked.position_id == play.result().id())?;
            (DecisionKind::Play, explanation.plays[0].equity - made.equity, question?)
        }
        (_, Some(reply)) => {
            let cube = cube?;
            let judged = if reply == Reply::Pass { without_beavers(cube) } else { cube };
            (DecisionKind::Reply, judged.reply_loss(reply), Question::Reply([cube.reply(), reply]))
        }
        _ => {
            let doubles = *wrong == Action::Double;
            (DecisionKind::Double, without_beavers(cube?).loss(doubles), Question::Double(!doubles))
        }
    };
    let [best, wrong] = question.choices();
    (f64::from(loss) >= ERROR).then(|| {
        (Card { xgid: snapshot.xgid(), kind, best, wrong, loss, change: None, explanation }, question)
    })
}

/// The card for an error, and its twin if there is one. None if `search` finds it no error after all.
pub fn cards(search: &Search, snapshot: &Snapshot, played: &Action) -> Vec<Card> {
    let Some((own, question)) = card(search, snapshot, played) else { return Vec::new() };
    // The twin's card looks at it in full, so the search for it need not.
    let candidates = flips(&search.at_ply(search.level.ply().min(2)), &snapshot.to_judge(), &question);
    let twin = candidates.into_iter().find_map(|flip| {
        let snapshot = flip.xgid.parse().ok()?;
        let (twin, _) = card(search, &snapshot, &snapshot.choice(&own.best).ok()?)?;
        (twin.best == own.wrong).then_some(Card { change: Some(flip.change), ..twin })
    });
    [own].into_iter().chain(twin).collect()
}
