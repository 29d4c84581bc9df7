//! The most recent samples.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// A young net's targets go stale quickly, so the buffer grows with the run: to this share of all
/// samples so far, between a twentieth of its capacity and all of it.
const SHARE_KEPT: u64 = 4;

/// How far a buffer has come.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// The items that the net has had in its whole life. They are numbered in that order.
    seen: u64,
    /// The places that the draws have visited.
    visits: u64,
}

pub(crate) struct Replay<T> {
    items: VecDeque<T>,
    capacity: usize,
    pub counts: Counts,
}

impl<T> Replay<T> {
    /// A buffer for a net that has already learned from `seen` samples.
    pub fn new(capacity: usize, seen: u64) -> Self {
        Self { items: VecDeque::with_capacity(capacity), capacity, counts: Counts { seen, visits: 0 } }
    }

    fn room(&self) -> usize {
        ((self.counts.seen / SHARE_KEPT) as usize).clamp(self.capacity.div_ceil(20), self.capacity)
    }

    pub fn push(&mut self, item: T) {
        self.counts.seen += 1;
        if self.items.len() >= self.room() {
            self.items.pop_front();
        }
        self.items.push_back(item);
    }

    /// What it holds, the oldest first, in pieces of at most `size`.
    pub fn chunks(&self, size: usize) -> impl Iterator<Item = &[T]> {
        let (older, newer) = self.items.as_slices();
        older.chunks(size).chain(newer.chunks(size))
    }

    /// Puts back what it held before, without counting it again.
    pub fn restore(&mut self, items: Vec<T>) {
        self.items.extend(items);
    }

    /// How full it is, from 0 to 1.
    pub fn fullness(&self) -> f64 {
        self.items.len() as f64 / self.room() as f64
    }

    /// The next `count` items to learn from, or none while it is empty.
    ///
    /// Every item has its turn before any has another. Drawn at random, some would count several
    /// times and others never, which at a reuse of 1 is like losing half of the games. So each item
    /// has a place on a ring, by its number, and the places are visited in bit-reversed order. That
    /// also spreads a batch evenly over the games.
    pub fn draw(&mut self, count: usize) -> Vec<&T> {
        let Self { items, counts: Counts { seen, visits }, .. } = self;
        let (places, oldest) = (items.len().next_power_of_two().max(2) as u64, *seen - items.len() as u64);
        let indexes = std::iter::repeat_with(|| {
            *visits += 1;
            let place = visits.reverse_bits() >> (u64::BITS - places.ilog2());
            (place.wrapping_sub(oldest) % places) as usize
        });
        indexes.filter_map(|index| items.get(index)).take(if items.is_empty() { 0 } else { count }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: u64 = 1 << 30;

    #[test]
    fn every_item_is_drawn_equally_often_while_new_ones_arrive() {
        for (capacity, reuse) in [(1000, 1), (1024, 2), (1500, 3)] {
            let (mut replay, mut draws) = (Replay::new(capacity, OLD), vec![0; 20_000]);
            for first in (0..draws.len()).step_by(20) {
                (first..first + 20).for_each(|item| replay.push(item));
                replay.draw(20 * reuse).into_iter().for_each(|&item| draws[item] += 1);
            }
            let settled = &draws[2 * capacity..draws.len() - capacity];
            let fair = settled.iter().filter(|&&draws| draws == reuse).count();
            assert!(fair as f64 > 0.95 * settled.len() as f64, "{fair} of {}", settled.len());
        }
    }

    #[test]
    fn a_batch_is_spread_evenly_over_the_buffer() {
        let mut replay = Replay::new(5000, OLD);
        (0..7000).for_each(|item| replay.push(item));
        for _ in 0..200 {
            let mut tenths = [0; 10];
            replay.draw(100).into_iter().for_each(|item| tenths[(item - 2000) / 500] += 1);
            assert!(tenths.iter().all(|count| (7..=13).contains(count)), "{tenths:?}");
        }
    }

    #[test]
    fn a_batch_is_full_unless_the_buffer_is_empty() {
        let mut replay = Replay::new(100, 0);
        assert!(replay.draw(3).is_empty());
        replay.push(7);
        assert_eq!(replay.draw(3), [&7; 3]);
    }
}
