//! What a player would count after his play. Rolls are counted exactly, with the move generator.

use barpoint_rules::{BAR, Dice, Generator, Points, Position, Side};

/// The pips in an average roll.
const PIPS_PER_ROLL: f32 = 49.0 / 6.0;

/// The counts for the player who has just played. Points are in his numbering.
pub(super) struct Facts {
    /// The opponent's checkers on the bar.
    pub on_bar: u8,
    /// The opponent's pips less his own.
    pub race_lead: i32,
    /// The opponent's throws, of 36, that can hit.
    pub shots: u8,
    /// The pips that the worst hit of each throw would cost him, on average over all throws.
    pub exposure: f32,
    /// The throws with which the opponent's rearmost checker can pass all his blocking points.
    pub escapes: Option<u8>,
    /// Those that bring no checker in from the bar.
    pub dances: Option<u8>,
    pub points: Points,
    /// His longest row of points in front of an opposing checker.
    pub prime: u8,
    /// His checkers in the opponent's home board or on the bar.
    pub back: u8,
    /// His checkers on the ace and deuce points.
    pub buried: u8,
    pub off: u8,
    /// The moves from one quarter of the board to the next that he needs to bring everything home.
    pub crossovers: u8,
    /// The pips that his bear-off will waste on average, once all are home.
    pub wastage: Option<f32>,
}

fn checkers(side: &Side, points: Points) -> u8 {
    points.map(|point| side.count(point)).sum()
}

/// Where each roll can lead.
struct Replies([(Dice, Vec<Position>); 21]);

impl Replies {
    fn to(position: &Position) -> Self {
        let mut generator = Generator::default();
        Self(Dice::ALL.map(|dice| (dice, generator.results(position, dice).to_vec())))
    }

    /// The throws of which some legal play passes `test`.
    fn throws(&self, test: impl Fn(&Position) -> bool) -> u8 {
        self.0.iter().filter(|(_, results)| results.iter().any(&test)).map(|(dice, _)| dice.ways()).sum()
    }

    /// The average over all throws of the most that any legal play makes of `measure`.
    fn average_most(&self, measure: impl Fn(&Position) -> u32) -> f32 {
        let most = |results: &[Position]| results.iter().map(&measure).max().unwrap_or_default();
        self.0.iter().map(|(dice, results)| u32::from(dice.ways()) * most(results)).sum::<u32>() as f32 / 36.0
    }
}

fn longest_row(Points(mut points): Points) -> u8 {
    let mut length = 0;
    while points != 0 {
        (points, length) = (points & points << 1, length + 1);
    }
    length
}

impl Facts {
    /// `result` has the opponent on roll.
    pub fn after(result: &Position) -> Self {
        let (ours, theirs) = (result.opponent(), result.mover());
        let in_front = ours.made() & !Points::span(0, BAR - theirs.rearmost());
        // The blockade ends with the outfield: the midpoint is not part of it.
        let last_block = (in_front & Points::span(1, 11)).highest();
        let behind = |side: &Side| checkers(side, Points::span(BAR - last_block, BAR));
        let rearmost = theirs.rearmost();
        let escapes = |after: &Position| {
            behind(after.opponent()) < behind(theirs)
                && after.opponent().count(rearmost) < theirs.count(rearmost)
        };
        let (on_bar, replies) = (theirs.count(BAR), Replies::to(result));
        let crossovers = |(point, count): (u8, u8)| (point - 1) / 6 * count;
        Self {
            on_bar,
            race_lead: theirs.pips() as i32 - ours.pips() as i32,
            shots: replies.throws(|after| after.mover().count(BAR) > ours.count(BAR)),
            exposure: replies.average_most(|after| after.mover().pips() - ours.pips()),
            escapes: (last_block > 0).then(|| replies.throws(escapes)),
            dances: (on_bar > 0).then(|| 36 - replies.throws(|after| after.opponent().count(BAR) < on_bar)),
            points: ours.made(),
            prime: longest_row(in_front),
            back: checkers(ours, Points::span(19, BAR)),
            buried: checkers(ours, Points::span(1, 2)),
            off: ours.off(),
            crossovers: ours.stacks().map(crossovers).sum(),
            wastage: barpoint_bearoff::mean_rolls(ours)
                .map(|rolls| rolls * PIPS_PER_ROLL - ours.pips() as f32),
        }
    }
}
