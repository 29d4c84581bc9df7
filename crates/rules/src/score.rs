//! What is being played for: money, or a match at some score.

/// Why a match cannot stand at a score.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// A length outside the supported range.
    #[error("a match is 1 to 64 points long, not {0}")]
    Length(u32),
    /// A player already has the points he needs.
    #[error("impossible score: with {points} points, a match to {length} is already over")]
    MatchOver {
        /// The leader's points.
        points: u32,
        /// The match length.
        length: u32,
    },
    /// The Crawford flag with nobody at match point.
    #[error("impossible score: the Crawford game needs a player who is 1 point from winning")]
    Crawford,
}

/// The score of an unfinished match, seen by the player on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    length: u8,
    points: [u8; 2],
    crawford: bool,
}

impl Score {
    /// The longest match.
    pub const LONGEST: u8 = 64;

    /// The score with the mover's `points` first. `crawford` marks the Crawford game itself.
    pub fn new(length: u32, points: [u32; 2], crawford: bool) -> Result<Self, ScoreError> {
        let lead = points[0].max(points[1]);
        if !(1..=Self::LONGEST.into()).contains(&length) {
            Err(ScoreError::Length(length))
        } else if lead >= length {
            Err(ScoreError::MatchOver { points: lead, length })
        } else if crawford && lead + 1 != length {
            Err(ScoreError::Crawford)
        } else {
            Ok(Self { length: length as u8, points: points.map(|points| points as u8), crawford })
        }
    }

    /// The score at which the mover and the opponent need so many points. At double match point
    /// there is no Crawford game.
    pub fn at_away(length: u32, away: [u32; 2], crawford: bool) -> Result<Self, ScoreError> {
        if crawford && away == [1, 1] {
            return Err(ScoreError::Crawford);
        }
        Self::new(length, away.map(|away| length.saturating_sub(away)), crawford)
    }

    /// Such as `3-away 1-away, Crawford`.
    pub fn in_words(self) -> String {
        let ([ours, theirs], is_after) = (self.away(), self.is_post_crawford() && self.away() != [1, 1]);
        let stage = if self.crawford {
            ", Crawford"
        } else if is_after {
            ", post-Crawford"
        } else {
            ""
        };
        format!("{ours}-away {theirs}-away{stage}")
    }

    /// The points needed to win the match.
    pub fn length(self) -> u32 {
        self.length.into()
    }

    /// The points won by the mover and by the opponent.
    pub fn points(self) -> [u32; 2] {
        self.points.map(u32::from)
    }

    /// The points still needed by the mover and by the opponent.
    pub fn away(self) -> [u32; 2] {
        self.points().map(|points| self.length() - points)
    }

    /// Whether this is the Crawford game, in which nobody may double.
    pub fn is_crawford(self) -> bool {
        self.crawford
    }

    /// Whether the Crawford game has been played.
    pub fn is_post_crawford(self) -> bool {
        !self.crawford && self.away().contains(&1)
    }

    /// The same score as the other player sees it.
    #[must_use]
    pub fn flipped(self) -> Self {
        let points = [self.points[1], self.points[0]];
        Self { points, ..self }
    }

    /// Whether a game at `points` is the Crawford game: the first with one player at match point.
    /// `before` is the score of the game before it, if there was one.
    pub fn is_crawford_game(length: u32, before: Option<[u32; 2]>, points: [u32; 2]) -> bool {
        let at_match_point = |points: [u32; 2]| {
            points.into_iter().filter(|&points| length.checked_sub(points) == Some(1)).count()
        };
        at_match_point(points) == 1 && before.is_none_or(|before| at_match_point(before) == 0)
    }

    /// The next game's score after the mover wins `points`, or `None` if they win the match.
    pub fn after_win(self, points: u32) -> Option<Self> {
        let before @ [mine, theirs] = self.points();
        let after = [mine + points, theirs];
        Self::new(self.length(), after, Self::is_crawford_game(self.length(), Some(before), after)).ok()
    }
}

/// Money play with its optional rules, or match play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Every point is worth the same.
    Money {
        /// Gammons count only once the cube has been turned.
        jacoby: bool,
        /// A doubled player may redouble at once and keep the cube.
        beavers: bool,
    },
    /// Only winning the match counts.
    Match(Score),
}

impl Format {
    /// Money play without the optional rules.
    pub const MONEY: Self = Self::Money { jacoby: false, beavers: false };

    /// The score, in a match.
    pub fn score(self) -> Option<Score> {
        match self {
            Self::Money { .. } => None,
            Self::Match(score) => Some(score),
        }
    }

    /// Whether the Jacoby rule is in force.
    pub fn jacoby(self) -> bool {
        matches!(self, Self::Money { jacoby: true, .. })
    }

    /// Whether beavers are allowed.
    pub fn beavers(self) -> bool {
        matches!(self, Self::Money { beavers: true, .. })
    }

    /// The same format as the other player sees it.
    #[must_use]
    pub fn flipped(self) -> Self {
        self.score().map_or(self, |score| Self::Match(score.flipped()))
    }
}
