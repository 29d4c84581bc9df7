//! Barpoint for JavaScript: JSON text in and out. `web/engine` gives it types.

use barpoint::{Kernel, Level, MatchRecord, Options, Request, render};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// An engine, with one thread.
#[wasm_bindgen]
pub struct Core(barpoint::Engine);

#[wasm_bindgen]
impl Core {
    /// Loads the contents of a model's file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> Result<Self, JsError> {
        Ok(Self(barpoint::Engine::from_model_bytes(model)?))
    }

    /// What never changes: names, thresholds and limits.
    pub fn facts(&self) -> String {
        let facts = json!({
            "model": self.0.model(),
            "kernel": Kernel::fastest().name(),
            "levels": Vec::from_iter(Level::all()),
            "error": barpoint::ERROR,
            "blunder": barpoint::BLUNDER,
            "lucky": barpoint::LUCKY,
            "extensions": MatchRecord::EXTENSIONS,
            "largestFileMb": MatchRecord::LARGEST_FILE_MB,
        });
        facts.to_string()
    }

    /// Answers a request.
    pub fn request(&self, command: &str, request: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.respond(&read(command, request)?, &Options::new())?)?)
    }

    /// The number of a request's steps.
    pub fn steps(&self, command: &str, request: &str) -> Result<f64, JsError> {
        Ok(read(command, request)?.steps()? as f64)
    }

    /// Does the steps from `start` up to `end`.
    pub fn piece(&self, command: &str, request: &str, start: u32, end: u32) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.piece(&read(command, request)?, start.into()..end.into())?)?)
    }

    /// Answers a request from an array of its pieces.
    pub fn assemble(&self, command: &str, request: &str, pieces: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.assemble(&read(command, request)?, serde_json::from_str(pieces)?)?)?)
    }

    /// A match's report as a web page.
    pub fn page(&self, title: String, report: &str) -> Result<String, JsError> {
        Ok(render::page(&[(title, Ok(serde_json::from_str(report)?))]))
    }

    /// The SQL that makes an Anki collection of an array of cards.
    pub fn deck(&self, cards: &str) -> Result<String, JsError> {
        Ok(render::deck_sql(&serde_json::from_str::<Vec<_>>(cards)?))
    }

    /// The bear-off tables, which this solves unless it has them.
    pub fn tables(&self) -> Vec<u8> {
        barpoint::bear_off_tables().into()
    }

    /// Takes what [`Core::tables`] gave elsewhere.
    pub fn supply(&self, tables: Vec<u8>) -> Result<(), JsError> {
        Ok(barpoint::supply_bear_off_tables(tables)?)
    }
}

fn read(command: &str, request: &str) -> Result<Request, barpoint::Error> {
    Request::for_command(command, request.as_bytes())
}
