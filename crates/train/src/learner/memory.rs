//! All that a learner knows besides the average of its weights, as bytes.

use barpoint_selfplay::Episode;
use serde::{Deserialize, Serialize};

use super::Learner;
use super::optimiser::SavedParameter;
use crate::replay::Counts;

/// The replay buffers are copied so many items at a time.
const CHUNK: usize = 10_000;

/// What comes before the contents of the replay buffers.
#[derive(Serialize, Deserialize)]
struct Head {
    nets: [Vec<SavedParameter>; 2],
    counts: [Counts; 2],
    losses: Option<(f64, f64)>,
    steps: u64,
    steps_owed: f64,
}

impl Learner {
    /// Adds its memory to `bytes`.
    pub fn save(&self, bytes: Vec<u8>) -> Vec<u8> {
        let head = Head {
            nets: [self.main.save(), self.shortlist.save()],
            counts: [self.samples.counts, self.rankings.counts],
            losses: self.health.losses,
            steps: self.steps,
            steps_owed: self.steps_owed,
        };
        let samples =
            self.samples.chunks(CHUNK).map(|chunk| Episode { samples: chunk.into(), ..Episode::default() });
        let rankings =
            self.rankings.chunks(CHUNK).map(|chunk| Episode { rankings: chunk.into(), ..Episode::default() });
        postcard::to_extend(&head, bytes)
            .and_then(|bytes| {
                samples.chain(rankings).try_fold(bytes, |bytes, chunk| postcard::to_extend(&chunk, bytes))
            })
            .expect("it is plain data")
    }

    /// Gives a new learner that memory. Unless it `is_current`, the learner keeps its own weights,
    /// which are newer. `None` if the bytes do not fit.
    pub fn restore(&mut self, bytes: &[u8], is_current: bool) -> Option<()> {
        let (Head { nets: [main, shortlist], counts, losses, steps, steps_owed }, mut rest) =
            postcard::take_from_bytes(bytes).ok()?;
        self.main.restore(main, is_current)?;
        self.shortlist.restore(shortlist, is_current)?;
        [self.samples.counts, self.rankings.counts] = counts;
        (self.health.losses, self.steps, self.steps_owed) = (losses, steps, steps_owed);
        while !rest.is_empty() {
            let chunk: Episode;
            (chunk, rest) = postcard::take_from_bytes(rest).ok()?;
            self.samples.restore(chunk.samples);
            self.rankings.restore(chunk.rankings);
        }
        Some(())
    }
}
