//! What an agent's neighbours mean to it.

use super::GIVES_UP;
use super::body::{Body, Kind};
use super::leaders::Leaders;
use super::limits::Limits;
use crate::crowd::detour::Obstacle;
use crate::crowd::lanes::{least, most};
use crate::crowd::motive::{Claim, NO_PARTY};
use glam::Vec2;

/// Solid bodies never come nearer than this share of the distance at which they touch. The rest is a springy skin.
pub const CORE: f32 = 0.96;
/// Springs act within this share, and two homes within a little more conflict. So bodies at their homes are at rest.
const REST: f32 = 0.99;
/// Bodies that were put deeper in each other than this share are left to the springs, or a heap could not spread.
const HEAPED: f32 = 0.9;
/// Bodies count as touching within this multiple of the distance at which they do.
const TOUCH: f32 = 1.08;
/// The same for giving way to a claim: for one that stands, and for a walker.
pub const YIELDS_WITHIN: [f32; 2] = [1.5, 1.2];
/// The same for a walker that is held up, and an oncoming one.
const MAKES_WAY_WITHIN: f32 = 2.2;
/// The same for passing a body that moves.
const PASSING: f32 = 1.12;
/// Two walkers go the same way if the cosine between their aims is above this.
const SAME_WAY: f32 = 0.5;
/// A body is ahead if the cosine between the aim and the direction to it is above this.
const AHEAD: f32 = 0.5;
/// A claim that is passed on reaches walkers within a wider cone, of about 127° to each side, whose cosine is minus this.
/// Bodies that are packed in a zigzag between two walls can back out only if all of them do.
const WIDER_CONE: f32 = 0.6;
/// The impatience at which a stuck walker stops sending others to its right, and sends them to its left.
const CHANGES_SIDE: f32 = 0.7;
/// A walker overtakes one that wants less than this share of its pace.
const SLOWER: f32 = 0.8;
/// The most times that a claim is passed on, which ends any that runs in a circle: by those that stand, and by walkers.
const MOST_HOPS: [u8; 2] = [24, 200];
/// The most bodies that a walker steers round.
const MOST_OBSTACLES: usize = 48;

/// What is fixed while an agent surveys its neighbours.
pub struct Observer<'a> {
    pub body: &'a Body,
    pub slot: usize,
    /// Its own rank, even if it is passing on a claim.
    pub rank: u32,
    /// The share of touching distance that it must keep.
    pub core: f32,
    /// The longest move that it can make.
    pub stride: f32,
    /// The gap to a leader at which it can go at its full pace.
    pub free_gap: f32,
    /// It walks, but makes little headway.
    pub is_held_up: bool,
    pub keeps_time_gap: bool,
    /// It makes room for its own party only when a walker is further from their target than this.
    pub party_room: f32,
    /// The end of its way.
    pub destination: Vec2,
}

/// A claim to which an agent gives way.
#[derive(Clone, Copy)]
pub struct Yield {
    /// The claim, with the direction in which the agent steps aside.
    pub claim: Claim,
    /// From 0 to 1.
    pub urgency: f32,
}

/// The sums and extremes over an agent's neighbours.
pub struct Survey {
    /// The sum of overlaps, each as a vector away from the neighbour, in shares of touching distance.
    pub overlap: Vec2,
    /// The velocity that its leaders allow, as a share of its pace: x is along its aim, and y to the right.
    pub flow: Vec2,
    /// How much the leaders push it to its right.
    pub drift: f32,
    /// A leader with the right of way is close ahead.
    pub is_waiting: bool,
    pub yields: Option<Yield>,
    pub touches_any: bool,
    /// Where a settled member of its party is, if it touches one.
    pub touches_party: Option<Vec2>,
    /// Another stands on its home or its destination.
    pub is_taken: bool,
    pub touches_taker: bool,
    /// It is held up beside one of its party that has turned to go round fixed bodies.
    pub is_warned: bool,
    /// A fixed body is close ahead of it.
    pub faces_fixed: bool,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            overlap: Vec2::ZERO,
            flow: Vec2::X,
            drift: 0.0,
            is_waiting: false,
            yields: None,
            touches_any: false,
            touches_party: None,
            is_taken: false,
            touches_taker: false,
            is_warned: false,
            faces_fixed: false,
        }
    }

    #[inline]
    pub fn add(
        &mut self,
        me: &Observer,
        slot: usize,
        other: &Body,
        limits: &mut Limits,
        leaders: &mut Leaders,
        obstacles: &mut Vec<Obstacle>,
    ) {
        let (offset, contact) = (other.position - me.body.position, me.body.radius + other.radius);
        let distance = offset.length();
        let takes =
            other.home.distance_squared(me.destination) < (REST + 0.004) * (REST + 0.004) * contact * contact;
        self.is_taken |= takes;
        if distance < YIELDS_WITHIN[0] * contact + 2.0 * me.stride {
            let normal = if distance > 0.0 { offset / distance } else { parting(me.slot, slot) };
            let is_fixed = other.kind == Kind::Fixed;
            let room = (distance - me.core * contact) * if is_fixed { 1.0 } else { 0.5 };
            if room < me.stride && (is_fixed || distance > HEAPED * me.core * contact) {
                limits.add(normal, room);
            }
            self.overlap -= normal * most(REST - distance / contact, 0.0);
            self.is_warned |= other.goes_round && me.is_held_up && other.party == me.body.party;
            self.faces_fixed |= is_fixed && normal.dot(me.body.aim) > AHEAD;
            if distance < TOUCH * contact {
                let has_settled = other.is_gathered
                    || (other.kind != Kind::Walks && !other.home.is_nan() && other.party >> 31 == 1);
                if has_settled && other.party == me.body.party && other.party != NO_PARTY {
                    self.touches_party = Some(other.position);
                }
                (self.touches_any, self.touches_taker) = (true, self.touches_taker || takes);
            }
        }
        let may_yield = me.body.kind == Kind::Stands || me.is_held_up || other.insists;
        if may_yield && other.claim.rank < me.rank && distance > 0.0 && distance < MAKES_WAY_WITHIN * contact
        {
            self.weigh_claim(me, other, -offset / distance, distance / contact);
        }
        if me.body.kind != Kind::Walks || distance == 0.0 {
            return;
        }
        let is_alongside = other.kind == Kind::Walks
            && (other.party == me.body.party || other.aim.dot(me.body.aim) > SAME_WAY);
        if is_alongside {
            leaders.consider(me, slot, other, offset);
        }
        if (!is_alongside || other.pace < SLOWER * me.body.pace) && obstacles.len() < MOST_OBSTACLES {
            let (velocity, margin) = if matches!(other.kind, Kind::Fixed | Kind::Stands) {
                (Vec2::ZERO, 1.01)
            } else {
                (other.velocity, PASSING)
            };
            obstacles.push(Obstacle::new(
                offset,
                distance,
                velocity,
                margin * contact,
                other.kind == Kind::Fixed,
            ));
        }
    }

    /// Priority inheritance: an agent in the path of a better claim steps aside, and makes that claim its own.
    /// `away` is the direction from the other, and `distance` is a multiple of the distance at which they touch.
    fn weigh_claim(&mut self, me: &Observer, other: &Body, away: Vec2, distance: f32) {
        let (claim, stands) = (other.claim, me.body.kind == Kind::Stands);
        let (ahead, aside) = (claim.direction.dot(away), claim.direction.perp_dot(away));
        // A queue lets an oncoming walker through before that has to push, as people let others off a train.
        let makes_way =
            me.is_held_up && other.party != me.body.party && claim.direction.dot(me.body.aim) < 0.0;
        let is_refused = (claim.party == me.body.party && claim.party != NO_PARTY)
            && (stands || me.body.is_gathered)
            && (claim.rank >> 31 == 1 || f32::from_bits(claim.rank) <= me.party_room);
        let ahead = if claim.hops > 0 && !stands { ahead + WIDER_CONE } else { ahead };
        if ahead <= 0.0
            || claim.hops >= MOST_HOPS[usize::from(!stands)]
            || is_refused
            || !(stands || makes_way || other.insists)
        {
            return;
        }
        let (urgency, sideways) = if claim.hops > 0 {
            // A claim that is passed on reaches only those in touch, or one walker would stir a whole formation.
            let within = if stands { TOUCH } else { YIELDS_WITHIN[1] };
            (least(2.0 * (within - distance) / (within - 1.0), 4.0 * ahead), 0.2)
        } else {
            let within = if makes_way { MAKES_WAY_WITHIN } else { YIELDS_WITHIN[usize::from(!stands)] };
            // A claim ends where its maker stops, and there it needs no margin.
            let beyond = ahead * distance - other.reach() / (me.body.radius + other.radius);
            let off_path = if beyond > 0.0 {
                Vec2::new(beyond, aside * distance).length() + 0.1
            } else {
                aside.abs() * distance
            };
            (least(2.0 * (within - distance) / (within - 1.0), 10.0 * (1.09 - off_path)), 1.4)
        };
        let urgency = least(urgency, 1.0);
        let is_better =
            |best: Yield| urgency > best.urgency || (urgency == best.urgency && claim.rank < best.claim.rank);
        if urgency > 0.0 && self.yields.is_none_or(is_better) {
            // The nearer side may lead into a corner, so a walker that stays stuck has others try each side in turn.
            let side = if claim.hops == 0 && other.impatience > GIVES_UP {
                (10.0 * (CHANGES_SIDE - other.impatience)).clamp(-1.0, 1.0)
            } else if aside > 0.0 {
                1.0
            } else {
                -1.0
            };
            let direction = (away + claim.direction.perp() * sideways * side).normalize_or(away);
            self.yields = Some(Yield {
                claim: Claim { direction, rank: claim.rank + 1, hops: claim.hops + 1, ..claim },
                urgency,
            });
        }
    }
}

/// A direction from one agent to another on the same point. The other gets the opposite one.
pub fn parting(from: usize, to: usize) -> Vec2 {
    let mixed =
        ((from.min(to) as u32).wrapping_mul(0x2c1b_3c6d) ^ from.max(to) as u32).wrapping_mul(0x297a_2d39);
    let direction = Vec2::new((mixed >> 16) as i16 as f32 + 0.5, mixed as i16 as f32).normalize();
    if from < to { direction } else { -direction }
}
