//! Match files, reviews and explanations, with the built-in model.

mod explain;
mod faults;
mod generated;
mod mat;
mod reference;
mod review;
mod sgf;
mod xg;

use barpoint_analysis::matches::{self, Match, MatchError, Overrides};
use barpoint_analysis::review::{MatchReport, review};
use barpoint_engine::Engine;
use barpoint_net::{Network, Weights};

fn engine() -> Engine {
    Engine::new(Network::new(&Weights::from_bytes(barpoint_models::DEFAULT).unwrap()))
}

fn try_read(file: impl AsRef<[u8]>) -> Result<Vec<Match>, MatchError> {
    matches::read(file.as_ref(), Overrides::default())
}

/// The one match in a file.
fn read(file: impl AsRef<[u8]>) -> Match {
    let [record] = try_read(file).unwrap().try_into().unwrap();
    record
}

fn report(file: impl AsRef<[u8]>) -> MatchReport {
    review(&engine().search(2), &read(file)).unwrap()
}

/// Ann makes a poor opening play and passes a double that she should take; then Bo resigns.
const SHORT_MATCH: &str = "\
; [Site \"Nowhere\"]

 3 point match

 Game 1
 Ann Lee : 0                     Bo : 0
  1) 31: 6/2                     42: 8/4 6/4
  2) 65: 24/13                    Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 Ann Lee : 0                     Bo : 1
  1)                             61: 13/7 8/7
  2) 53: 8/3 6/3                 21: ????
      Wins 1 point
";
