//! What a player would count after his play. Rolls are counted exactly, with the move generator.

use barpoint_rules::{BAR, Dice, Generator, Points, Position, Side};

/// The opponent's bar point, his home board and the bar.
pub(crate) const BACK: Points = Points::span(18, BAR);
/// The 22, 21, 20 and 18 points.
pub(crate) const ADVANCED_ANCHORS: Points = Points(Points::span(20, 22).0 | Points::only(18).0);
/// The points that a player builds.
const KEY_POINTS: Points = Points::span(3, 8);

pub(crate) fn checkers(side: &Side, points: Points) -> u8 {
    (points & side.occupied()).map(|point| side.count(point)).sum()
}

/// The moves from one quarter of the board to the next that a side needs to bring everything home.
pub(crate) fn crossovers(side: &Side) -> u8 {
    side.stacks().map(|(point, count)| (point - 1) / 6 * count).sum()
}

/// The places that an opposing checker has still to pass.
pub(crate) fn in_front_of(theirs: &Side) -> Points {
    Points::BOARD & !Points::span(0, BAR - theirs.rearmost())
}

/// A side's longest row of points in front of an opposing checker.
pub(crate) fn prime(ours: &Side, theirs: &Side) -> u8 {
    let (Points(mut points), mut length) = (ours.made() & in_front_of(theirs), 0);
    while points != 0 {
        (points, length) = (points & points << 1, length + 1);
    }
    length
}

/// What the rolls of one player can do.
pub(crate) struct Chances {
    /// The throws, of 36, that can hit.
    pub shots: u8,
    /// The pips that the worst hit of each throw sends back, on average over all throws.
    pub damage: f32,
    /// The throws that hit a blot and make its point.
    pub pointing: u8,
    /// Those that make a new point from the 3 to the 8.
    pub building: u8,
    /// Those that make an advanced anchor, if he has checkers back and none yet.
    pub anchoring: Option<u8>,
    /// Those with which his rearmost checker can pass all blocking points, if there are any.
    pub escapes: Option<u8>,
    /// Those that bring no checker in, if he is on the bar.
    pub dances: Option<u8>,
    /// Those of which every play leaves a blot that can still be hit.
    pub blotting: u8,
}

impl Chances {
    /// Those of the player on roll.
    pub fn of(position: &Position) -> Self {
        let (his, others, mut generator) = (position.mover(), position.opponent(), Generator::default());
        // The blockade ends with the outfield: the midpoint is not part of it.
        let last_block = (others.made() & in_front_of(his) & Points::span(1, 11)).highest();
        let behind = |side: &Side| checkers(side, Points::span(BAR - last_block, BAR));
        let (was_behind, rearmost) = (behind(his), his.rearmost());

        let (mut throws, mut damage) = ([0; 7], 0);
        for dice in Dice::ALL {
            let (mut made, mut worst) = (Points::NONE, 0);
            let (mut escapes, mut enters, mut is_safe) = (false, false, false);
            for after in generator.results(position, dice) {
                let (new, hit) = (after.opponent(), after.mover());
                made = made | new.made();
                worst = worst.max((others.blots() & !hit.blots()).map(|point| u32::from(BAR - point)).sum());
                escapes = escapes
                    || last_block > 0
                        && new.count(rearmost) < his.count(rearmost)
                        && behind(new) < was_behind;
                enters = enters || new.count(BAR) < his.count(BAR);
                is_safe = is_safe || (new.blots() & in_front_of(hit)).is_empty();
            }
            let [points_on_blot, builds, anchors] = [others.blots().mirrored(), KEY_POINTS, ADVANCED_ANCHORS]
                .map(|points| !(made & !his.made() & points).is_empty());
            let can = [worst > 0, points_on_blot, builds, anchors, escapes, enters, is_safe];
            throws = std::array::from_fn(|deed| throws[deed] + u8::from(can[deed]) * dice.ways());
            damage += worst * u32::from(dice.ways());
        }
        let [shots, pointing, building, anchoring, escapes, entering, safe] = throws;
        let wants_anchor = checkers(his, BACK) > 1 && (his.made() & ADVANCED_ANCHORS).is_empty();
        Self {
            shots,
            damage: damage as f32 / 36.0,
            pointing,
            building,
            anchoring: wants_anchor.then_some(anchoring),
            escapes: (last_block > 0).then_some(escapes),
            dances: (his.count(BAR) > 0).then(|| 36 - entering),
            blotting: 36 - safe,
        }
    }
}

/// The board after a play, for the player who made it. Points are in his numbering.
pub(crate) struct Facts {
    pub ours: Side,
    pub theirs: Side,
    /// His checkers before it.
    pub before: Side,
    /// The checkers that it hit.
    pub hits: u8,
    /// While there is contact: his next roll as the board stands, and the opponent's.
    pub chances: Option<[Chances; 2]>,
}

impl Facts {
    /// `result` has the opponent on roll.
    pub fn new(position: &Position, result: &Position) -> Self {
        Self {
            ours: *result.opponent(),
            theirs: *result.mover(),
            before: *position.mover(),
            hits: result.mover().count(BAR) - position.opponent().count(BAR),
            chances: result.has_contact().then(|| [Chances::of(&result.flipped()), Chances::of(result)]),
        }
    }

    pub fn next(&self) -> Option<&Chances> {
        self.chances.as_ref().map(|[ours, _]| ours)
    }

    pub fn reply(&self) -> Option<&Chances> {
        self.chances.as_ref().map(|[_, theirs]| theirs)
    }

    pub fn shots(&self) -> u8 {
        self.reply().map_or(0, |reply| reply.shots)
    }

    /// The opponent's pips less his own.
    pub fn race_lead(&self) -> i32 {
        self.theirs.pips() as i32 - self.ours.pips() as i32
    }

    /// The numbers with which the opponent's checkers hit directly on more than one point, each with those points.
    pub fn duplicated(&self) -> impl Iterator<Item = (u8, Points)> {
        let hitters = if self.theirs.count(BAR) > 0 { Points::only(BAR) } else { self.theirs.occupied() };
        let targets = move |die: u8| {
            self.ours
                .blots()
                .filter(move |blot| BAR - blot + die <= BAR && hitters.contains(BAR - blot + die))
        };
        let points = move |die| (die, targets(die).fold(Points::NONE, |all, blot| all | Points::only(blot)));
        (1..=6).map(points).filter(|(_, points)| points.len() > 1)
    }

    /// The largest distance from one of his checkers outside his home board to the next in front of it.
    pub fn widest_gap(&self) -> u8 {
        let occupied = self.ours.occupied();
        let gap = |point: u8| point - (occupied & Points::span(1, point - 1)).highest().max(6);
        (occupied & Points::span(13, BAR)).map(gap).max().unwrap_or_default()
    }

    /// The pips that he can play outside his home board without breaking a point.
    pub fn spare_pips(&self) -> u8 {
        let spare = |(point, count): (u8, u8)| {
            u32::from(if count == 1 { 1 } else { count - 2 }) * u32::from(point.saturating_sub(6))
        };
        self.ours.stacks().map(spare).sum::<u32>().min(u8::MAX.into()) as u8
    }
}
