//! The records of a whole connection back to bytes, through the switch of its key.

use std::net::IpAddr;

use gamewire_core::protocol::{Flow, FlowEncoder};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Result};

use super::records::{encode_frame, encode_message};
use crate::connection::events::Opener;
use crate::packet::{ClientHelloAuth, RealmHandoff, ServerHello, WorldHello};
use crate::{Cipher, Nexus, Packet, Wrapper};

pub(super) struct Encoder<'a> {
    nexus: &'a Nexus,
    /// A log has messages, and no frames.
    is_framed: bool,
    client: Option<IpAddr>,
    opener: Opener,
    /// Whether the `world_hello` that changes the key may be missing from the records.
    is_key_in_doubt: bool,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(nexus: &'a Nexus, flow: Option<&Flow>) -> Self {
        let (is_framed, client) = (flow.is_some(), flow.and_then(|flow| flow.client));
        Self { nexus, is_framed, client, opener: Opener::default(), is_key_in_doubt: is_framed }
    }

    /// Puts the key in force that `outermost`, which holds `message`, is under.
    fn choose_key(&mut self, outermost: &Record, message: &Record) {
        let wrapper = outermost.is::<Wrapper>().then(|| outermost.parse().ok()).flatten();
        if message.is::<ServerHello>() {
            // A login server's greeting comes bare, and its key never changes.
            (self.opener, self.is_key_in_doubt) = (Opener::default(), wrapper.is_some());
        } else if message.is::<WorldHello>() || matches!(wrapper, Some(Wrapper::LoginEnvelope(_))) {
            self.is_key_in_doubt = false;
        } else if self.is_key_in_doubt && wrapper.is_some() && !message.is::<ClientHelloAuth>() {
            let handed_off = || self.nexus.handoffs.keys_of(self.client).first().copied();
            if let Some(key) = self.nexus.session_key.map(|key| key.0).or_else(handed_off) {
                self.opener.cipher = Cipher::world(&key);
            }
            self.is_key_in_doubt = false;
        }
    }
}

impl FlowEncoder for Encoder<'_> {
    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        let inwards = std::iter::successors(Some(record), |outer| outer.children().first());
        let message = inwards.last().unwrap_or(record);
        if message.is::<Wrapper>() {
            return Err(message.error("the wrapper holds no record; one that was read without its key needs reading again, with the option `session-key`"));
        }
        self.choose_key(record, message);
        if message.is::<RealmHandoff>()
            && message.layout().is_none()
            && let Packet::RealmHandoff(to) = message.parse()?
        {
            self.nexus.handoffs.add(self.client, (to.address, to.port).into(), to.session_key);
        }
        if !self.is_framed {
            return encode_message(&mut self.opener, direction, record);
        }
        let mut frame = Vec::new();
        encode_frame(&mut self.opener, direction, record, &mut frame).map(|()| frame)
    }
}
