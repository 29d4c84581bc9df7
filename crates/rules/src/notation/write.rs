//! Writing a play.

use std::cmp::Reverse;
use std::fmt;

use arrayvec::ArrayVec;

use crate::{BAR, Move, OFF, Play, Points};

/// A point as players write it.
pub(super) struct Place(pub u8);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            BAR => f.write_str("bar"),
            OFF => f.write_str("off"),
            point => write!(f, "{point}"),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let star = if self.hits { "*" } else { "" };
        write!(f, "{}/{}{star}", Place(self.from), Place(self.to))
    }
}

/// The points worth naming on one checker's way: its start, where it hit, and its end.
type Route = ArrayVec<u8, 5>;

fn routes(play: &Play) -> ArrayVec<Route, 4> {
    let mut moves: ArrayVec<Move, 4> = play.moves().iter().copied().collect();
    moves.sort_by_key(|step| Reverse(step.from));
    let mut routes = ArrayVec::<(Route, bool), 4>::new();
    for step in moves {
        // Of two checkers that arrived on a point, the one that did not hit moves on.
        let arrived = routes.iter_mut().filter(|(route, _)| route.last() == Some(&step.from));
        // Where one die alone could bear the checker off, joining would hide that both were used.
        let hides_die = |start: u8| step.to == OFF && start <= play.dice().high() && !play.result().is_over();
        let arrived = arrived.filter(|(route, _)| !hides_die(route[0]));
        match arrived.min_by_key(|(_, hit)| *hit) {
            Some((route, hit)) => {
                if !*hit {
                    route.pop();
                }
                route.push(step.to);
                *hit = step.hits;
            }
            None => routes.push(([step.from, step.to].into_iter().collect(), step.hits)),
        }
    }
    let mut routes: ArrayVec<Route, 4> = routes.into_iter().map(|(route, _)| route).collect();
    routes.sort_by(|a, b| b.cmp(a));
    routes
}

/// Joins each checker's moves, counts repeats and stars hits: `24/18*/13`, `13/7(2)`.
/// A play without moves is the empty text.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hits = self.moves().iter().filter(|step| step.hits);
        let mut unstarred = hits.fold(Points::NONE, |all, step| all | Points::only(step.to));
        let mut separator = "";
        for alike in routes(self).chunk_by(|a, b| a == b) {
            write!(f, "{separator}{}", Place(alike[0][0]))?;
            for &point in &alike[0][1..] {
                let star = if unstarred.contains(point) { "*" } else { "" };
                write!(f, "/{}{star}", Place(point))?;
                unstarred = unstarred & !Points::only(point);
            }
            if alike.len() > 1 {
                write!(f, "({})", alike.len())?;
            }
            separator = " ";
        }
        Ok(())
    }
}
