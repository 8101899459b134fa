//! Where the player's own character is. A server that allows a step does not say where it led.

use std::collections::VecDeque;

use crate::field::Facing;

/// x, y and z.
pub(super) type Tile = [i32; 3];

#[derive(Default)]
pub(super) struct Walker {
    /// `None` until the server has stated it, and again after a step that was not captured.
    stance: Option<(Tile, Facing)>,
    unanswered: VecDeque<(u8, Facing)>,
    last_allowed: Option<u8>,
}

impl Walker {
    pub(super) fn put(&mut self, tile: Tile, facing: Option<Facing>) {
        let facing = facing.map(Facing::compass_point).or(self.stance.map(|(_, facing)| facing));
        (self.stance, self.last_allowed) = (facing.map(|facing| (tile, facing)), None);
    }

    pub(super) fn ask(&mut self, sequence: u8, direction: Facing) {
        // An earlier request with that number is one that the server has passed over.
        self.unanswered.retain(|&(earlier, _)| earlier != sequence);
        self.unanswered.push_back((sequence, direction.compass_point()));
    }

    /// The tile that an allowed step leads to. A turn has none.
    pub(super) fn allow(&mut self, sequence: u8) -> Option<Tile> {
        // The count goes from 255 to 1, and starts anew at 0.
        let follows = |last: u8| sequence == 0 || sequence == last.wrapping_add(1).max(1);
        let is_next = self.last_allowed.replace(sequence).is_none_or(follows);
        let request = self.unanswered.iter().position(|&(asked, _)| asked == sequence);
        let request = request.and_then(|index| self.unanswered.drain(..=index).next_back());
        let (([x, y, z], facing), (_, direction)) =
            self.stance.take().zip(request).filter(|_| is_next)?;
        let [east, south] = if direction == facing { offset(direction) } else { [0, 0] };
        let tile = [x + east, y + south, z];
        self.stance = Some((tile, direction));
        (direction == facing).then_some(tile)
    }
}

fn offset(direction: Facing) -> [i32; 2] {
    match direction {
        Facing::NORTH => [0, -1],
        Facing::NORTH_EAST => [1, -1],
        Facing::EAST => [1, 0],
        Facing::SOUTH_EAST => [1, 1],
        Facing::SOUTH => [0, 1],
        Facing::SOUTH_WEST => [-1, 1],
        Facing::WEST => [-1, 0],
        _ => [-1, -1],
    }
}
