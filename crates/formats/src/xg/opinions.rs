//! XG's own analysis of the turns in its file.

use barpoint_rules::{Opinion, Opinions, Turn, TurnKind};

use super::{CUBE, Record, steps};

/// What it has not analysed has an error of -1000.
fn opinion(record: Record, offset: usize, best: String) -> Option<Opinion> {
    let loss = f64::from_le_bytes(std::array::from_fn(|byte| record.0[offset + byte])).abs();
    (loss < 100.0).then(|| Opinion { best, loss: (loss * 1e6).round() / 1e6 })
}

fn on_the_cube(record: Record) -> Opinions {
    let [no_double, take, pass] =
        [152, 156, 160].map(|offset| f32::from_bits(record.number(offset).cast_unsigned()));
    if record.kind() != CUBE || pass <= 0.0 {
        return Opinions::default();
    }
    Opinions {
        double: opinion(record, 200, if take.min(pass) > no_double { "double" } else { "no double" }.into()),
        reply: opinion(record, 216, if take > pass { "pass" } else { "take" }.into()),
        play: None,
    }
}

/// The verdicts on the turn in `record`. That on not doubling is in the record `before`.
pub(super) fn read(turn: &Turn, record: Record, before: Record) -> Opinions {
    let TurnKind::Roll { dice, .. } = turn.kind else { return on_the_cube(record) };
    let first_candidate =
        steps(|index| (record.0[1024 + index] as i8).into()).ok().filter(|_| record.number(120) > 0);
    let best = first_candidate.and_then(|steps| steps.as_play(turn.situation.position(), dice).ok());
    Opinions {
        play: best.and_then(|best| opinion(record, 2312, best.to_string())),
        reply: None,
        ..on_the_cube(before)
    }
}
