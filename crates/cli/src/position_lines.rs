//! Positions from stdin: one a line, except that GNU Backgammon's two halves may take two.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use barpoint::IdHalf;
use barpoint::files::{LineTooLong, Lines};

/// How long a line such as `Position ID: …` waits for its Match ID before it is taken as complete.
const PATIENCE: Duration = Duration::from_secs(1);

/// A line that is not blank, with its number.
pub type Line = (usize, Result<String, LineTooLong>);

pub struct PositionLines {
    batches: Receiver<io::Result<Vec<Line>>>,
    arrived: VecDeque<Line>,
}

fn half((_, line): &Line) -> Option<IdHalf> {
    IdHalf::of(line.as_ref().ok()?)
}

impl PositionLines {
    /// A thread reads ahead, so that waiting for a line can be given up.
    pub fn from_stdin() -> Self {
        let (sender, batches) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let (mut lines, mut batch) = (Lines::new(io::stdin()), Vec::new());
            for number in 1.. {
                match lines.read() {
                    Ok(Some(line)) if line.as_ref().is_ok_and(|line| line.trim().is_empty()) => {}
                    Ok(Some(line)) => batch.push((number, line)),
                    Ok(None) => return,
                    Err(error) => return drop(sender.send(Err(error))),
                }
                let is_complete = !lines.is_ready() && !batch.is_empty();
                if is_complete && sender.send(Ok(std::mem::take(&mut batch))).is_err() {
                    return;
                }
            }
        });
        Self { batches, arrived: VecDeque::new() }
    }

    /// Waits for a position, and gives up to `most` that have arrived. None means the end.
    pub fn read(&mut self, most: usize) -> io::Result<Vec<Line>> {
        if self.arrived.is_empty() {
            self.arrived.extend(self.batches.recv().unwrap_or(Ok(Vec::new()))?);
        }
        let mut positions = Vec::new();
        while positions.len() < most
            && let Some(line) = self.arrived.pop_front()
        {
            positions.push(self.completed(line)?);
        }
        Ok(positions)
    }

    /// A Position ID, joined with the Match ID on the next line.
    fn completed(&mut self, line: Line) -> io::Result<Line> {
        let patience = match half(&line) {
            Some(IdHalf::LabelledPosition) => PATIENCE,
            Some(IdHalf::BarePosition) => Duration::ZERO,
            _ => return Ok(line),
        };
        if self.arrived.is_empty() {
            self.arrived.extend(self.batches.recv_timeout(patience).unwrap_or(Ok(Vec::new()))?);
        }
        Ok(match (line, self.arrived.pop_front_if(|next| half(next) == Some(IdHalf::Match))) {
            ((number, Ok(first)), Some((_, Ok(second)))) => (number, Ok(format!("{first}\n{second}"))),
            (line, _) => line,
        })
    }
}
