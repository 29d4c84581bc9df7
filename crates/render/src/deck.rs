//! Cards as an Anki collection, in the layout of its schema 11, which every version of Anki imports.

use barpoint_analysis::coach::Card;
use barpoint_analysis::review::DecisionKind;
use barpoint_rules::Snapshot;
use maud::{Markup, html};
use serde_json::json;
use twox_hash::XxHash3_128;

use crate::page::parts::{board, equities, reasons};

/// Anki knows the note type and the deck again by these, so they never change.
const NOTE_TYPE: u64 = 1_798_000_000_001;
const DECK: u64 = 1_798_000_000_002;

const TABLES: &str = "
CREATE TABLE col (id integer PRIMARY KEY, crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags);
CREATE TABLE notes (id integer PRIMARY KEY, guid, mid, mod, usn, tags, flds, sfld, csum, flags, data);
CREATE TABLE cards (id integer PRIMARY KEY, nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses, left, odue, odid, flags, data);
CREATE TABLE revlog (id integer PRIMARY KEY, cid, usn, ease, ivl, lastIvl, factor, time, type);
CREATE TABLE graves (usn, oid, type);
";
const STYLE: &str = ".card { max-width: 34rem; margin: auto; font: 17px/1.4 system-ui, sans-serif }
svg { width: 100%; height: auto } table { width: 100% } td, th { text-align: right } tr > :first-child { text-align: left }";

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\0', "").replace('\'', "''"))
}

fn collection() -> String {
    let field = |(ord, name)| json!({"name": name, "ord": ord, "sticky": false, "rtl": false, "font": "Arial", "size": 20});
    let note_type = json!({
        "id": NOTE_TYPE, "name": "Barpoint", "type": 0, "mod": 0, "usn": 0, "sortf": 0, "did": DECK, "css": STYLE,
        "flds": Vec::from_iter((0..).zip(["XGID", "Question", "Answer"]).map(field)),
        "tmpls": [{"name": "Decision", "ord": 0, "qfmt": "{{Question}}", "afmt": "{{Answer}}", "bqfmt": "", "bafmt": "", "did": null}],
        "latexPre": "", "latexPost": "", "req": [[0, "any", [1]]],
    });
    let deck = |id: u64, name| {
        json!({
            "id": id, "name": name, "mod": 0, "usn": 0, "desc": "", "dyn": 0, "conf": 1, "collapsed": false,
            "newToday": [0, 0], "revToday": [0, 0], "lrnToday": [0, 0], "timeToday": [0, 0],
        })
    };
    let note_types = json!({NOTE_TYPE.to_string(): note_type});
    let decks = json!({"1": deck(1, "Default"), DECK.to_string(): deck(DECK, "Barpoint")});
    let [note_types, decks] = [note_types, decks].map(|json| literal(&json.to_string()));
    format!(
        "INSERT INTO col VALUES (1, 0, 0, 0, 11, 0, 0, 0, '{{}}', {note_types}, {decks}, '{{}}', '{{}}');\n"
    )
}

fn sides(card: &Card, snapshot: &Snapshot) -> [Markup; 2] {
    let question = match (card.kind, snapshot.dice()) {
        (_, Some(dice)) => format!("Light to play {dice}."),
        (DecisionKind::Reply, _) => "Light has doubled. Should Dark take?".into(),
        _ => "Light is on roll. Double?".into(),
    };
    let Card { best, wrong, loss, change, explanation, .. } = card;
    let answer = html! {
        (board(snapshot, best))
        p { (question) " " b { (best) } }
        @match change {
            None => p { "You chose " (wrong) ", which loses " (format!("{loss:.3}")) "." },
            Some(change) => p { "This is the twin of an error of yours, where " (wrong) " was right. " (change) },
        }
        (equities(&explanation.plays, explanation.cube.as_ref(), ""))
        (reasons(&explanation.reasons))
    };
    [html! { (board(snapshot, "")) p { (question) } }, answer]
}

/// The SQL that makes the `collection.anki2` of a deck. A note is known by its position, so a later
/// deck adds its new cards and leaves the others' history alone.
pub fn deck_sql(cards: &[Card]) -> String {
    let note = |card: &Card| {
        let snapshot: Snapshot = card.xgid.parse().ok()?;
        let hash = XxHash3_128::oneshot(snapshot.xgid().as_bytes());
        // An ID is read as a time in milliseconds. The order is shuffled, so that a twin does not follow its error.
        let (id, due) = (1_600_000_000_000 + hash % 100_000_000_000, (hash >> 64) % 100_000);
        let [question, answer] = sides(card, &snapshot).map(|side| side.into_string().replace('\x1f', ""));
        let (xgid, tag) = (snapshot.xgid(), if card.change.is_some() { "twin" } else { "error" });
        let fields = literal(&[&*xgid, &question, &answer].join("\x1f"));
        Some(format!(
            "INSERT OR IGNORE INTO notes VALUES ({id}, '{hash:x}', {NOTE_TYPE}, 0, 0, ' {tag} ', {fields}, {}, 0, 0, '');
INSERT OR IGNORE INTO cards VALUES ({id}, {id}, {DECK}, 0, 0, 0, 0, 0, {due}, 0, 0, 0, 0, 0, 0, 0, 0, '');\n",
            literal(&xgid)
        ))
    };
    format!("{TABLES}{}{}", collection(), cards.iter().filter_map(note).collect::<String>())
}
