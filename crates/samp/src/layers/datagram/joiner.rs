use std::fmt;

use gamewire_core::{Error, Result};

use super::Frame;
use crate::{Body, limits};

/// Joins the fragments of one direction, in whatever order they come and however often.
///
/// What it holds is [bounded](crate::limits): to stay so, it gives up the oldest packets.
/// [`join_reporting`](Self::join_reporting) tells which.
#[derive(Clone, Debug, Default)]
pub struct Joiner {
    /// The oldest first.
    pending: Vec<Pending>,
    /// The ids that were given up lately for want of room, the oldest first. Their other fragments must
    /// not push out packets that can still be completed.
    crowded_out: Vec<u16>,
}

/// A split packet that was given up. It displays as a sentence that says why.
#[derive(Clone, Debug)]
pub struct Abandoned {
    packet: Pending,
    occasion: String,
}

/// A packet that lacks fragments.
#[derive(Clone, Debug)]
struct Pending {
    split_id: u16,
    split_count: u32,
    /// In the order of their indices.
    fragments: Vec<(u32, Body<'static>)>,
    /// What the fragments take, their places in the list included.
    bytes: usize,
}

impl Joiner {
    /// Takes the next frame, and gives the packet that it completes. That of a frame which is no
    /// fragment is its own body.
    ///
    /// # Errors
    ///
    /// If the packet has more than [`limits::SPLIT_COUNT`] fragments.
    pub fn join<'a>(&mut self, frame: &Frame<'a>) -> Result<Option<Body<'a>>> {
        self.join_reporting(frame, drop)
    }

    /// How many packets still lack fragments.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Joins as [`join`](Self::join) does, and hands each packet that is given up to `on_abandoned`.
    ///
    /// # Errors
    ///
    /// As for [`join`](Self::join).
    pub fn join_reporting<'a>(
        &mut self,
        frame: &Frame<'a>,
        mut on_abandoned: impl FnMut(Abandoned),
    ) -> Result<Option<Body<'a>>> {
        let mut give_up =
            |packet: Pending, why: fmt::Arguments<'_>| on_abandoned(packet.abandon(why));
        let Some(split) = frame.header.split else { return Ok(Some(frame.body.clone())) };
        let (split_id, split_count) = (split.split_id, split.split_count.get());
        if split_count as usize > limits::SPLIT_COUNT {
            let error = Error::limit(format_args!("{split_count}"), limits::SPLIT_COUNT);
            return Err(error.in_field("split_count").in_message("frame"));
        }
        let is_outdated =
            |it: &mut Pending| it.split_id == split_id && it.split_count != split_count;
        for outdated in self.pending.extract_if(.., is_outdated) {
            give_up(outdated, format_args!("another packet took its id"));
        }
        let place =
            self.pending.iter().position(|it| it.split_id == split_id).unwrap_or_else(|| {
                self.pending.push(Pending {
                    split_id,
                    split_count,
                    fragments: Vec::new(),
                    bytes: 0,
                });
                self.pending.len() - 1
            });
        let packet = &mut self.pending[place];
        packet.add(split.split_index.get(), &frame.body);
        if packet.fragments.len() == split_count as usize {
            let packet = self.pending.remove(place);
            // Thousands of idle connections must not each keep a list.
            self.pending.shrink_to_fit();
            return Ok(Some(packet.joined()));
        }
        if self.pending.len() > limits::PENDING_PACKETS {
            let why = format_args!("the limit of {} waiting packets", limits::PENDING_PACKETS);
            let packet =
                self.pending.remove(if self.crowded_out.contains(&split_id) { place } else { 0 });
            self.crowded_out
                .drain(..self.crowded_out.len().saturating_sub(limits::PENDING_PACKETS - 1));
            self.crowded_out.push(packet.split_id);
            give_up(packet, format_args!("{why} was passed"));
        }
        while self.pending.iter().map(|it| it.bytes).sum::<usize>() > limits::PENDING_BYTES {
            let why = format_args!("the limit of {} waiting bytes", limits::PENDING_BYTES);
            give_up(self.pending.remove(0), format_args!("{why} was passed"));
        }
        Ok(None)
    }

    /// Whether it has some of the fragments with this id.
    pub(crate) fn awaits(&self, split_id: u16) -> bool {
        self.pending.iter().any(|packet| packet.split_id == split_id)
    }

    pub(crate) fn abandon_all(
        &mut self,
        why: fmt::Arguments<'_>,
        on_abandoned: impl FnMut(Abandoned),
    ) {
        self.pending.drain(..).map(|packet| packet.abandon(why)).for_each(on_abandoned);
    }

    pub(crate) fn held_bytes(&self) -> usize {
        let held =
            |it: &Pending| it.bytes + (it.fragments.capacity() - it.fragments.len()) * ENTRY_BYTES;
        self.crowded_out.capacity() * size_of::<u16>()
            + self.pending.capacity() * size_of::<Pending>()
            + self.pending.iter().map(held).sum::<usize>()
    }
}

const ENTRY_BYTES: usize = size_of::<(u32, Body<'_>)>();

impl Pending {
    fn add(&mut self, index: u32, body: &Body<'_>) {
        if let Err(place) = self.fragments.binary_search_by_key(&index, |fragment| fragment.0) {
            self.fragments.insert(place, (index, body.clone().into_owned()));
            self.bytes += ENTRY_BYTES + body.bytes().len();
        }
    }

    fn abandon(self, occasion: fmt::Arguments<'_>) -> Abandoned {
        Abandoned { packet: self, occasion: occasion.to_string() }
    }

    /// The fragments that there are, one after the other.
    fn joined(&self) -> Body<'static> {
        let bodies = self.fragments.iter().map(|fragment| &fragment.1);
        let bytes = bodies.clone().map(Body::bytes).collect::<Vec<_>>().concat();
        Body::new(bytes, bodies.map(Body::bits).sum())
    }
}

impl Abandoned {
    /// The number that its fragments share.
    pub fn split_id(&self) -> u16 {
        self.packet.split_id
    }

    /// The fragments that had come, one after the other.
    pub fn body(&self) -> Body<'static> {
        self.packet.joined()
    }
}

impl fmt::Display for Abandoned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pending { split_id, split_count, fragments, .. } = &self.packet;
        let (count, occasion) = (fragments.len(), &self.occasion);
        write!(
            f,
            "split packet {split_id} had {count} of its {split_count} fragments when {occasion}"
        )
    }
}
