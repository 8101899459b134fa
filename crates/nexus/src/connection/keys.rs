//! How sure a connection is of its key, and where it may get another.

use std::net::IpAddr;

use gamewire_core::__private::{Referrals, Secret};
use gamewire_core::protocol::Output;

use super::events::{Cue, Opener, report_sealed};
use super::key_search::{KeySearch, holds_greeting};
use crate::field::SessionKey;
use crate::frame::LENGTH_BYTES;
use crate::{Cipher, Item, Wrapper};

#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    opener: Opener,
    state: State,
    /// Whether each direction has had an envelope under the connection's key.
    has_enveloped: [bool; 2],
    given: Option<Secret<SessionKey>>,
    /// The hand-offs that other connections have read, and the client that this one is of.
    handoffs: Option<(Referrals<SessionKey>, Option<IpAddr>)>,
}

#[derive(Clone, Debug, Default)]
enum State {
    /// Under the build's key, with nothing missed.
    #[default]
    Initial,
    /// The key may have changed unseen. The search starts with the next envelope.
    InDoubt(Option<KeySearch>),
    Final,
}

impl Keys {
    pub(crate) fn new(given: Option<SessionKey>) -> Self {
        Self { given: given.map(Secret), ..Self::default() }
    }

    /// The key of `opener`, which is not doubted whatever it gives.
    pub(crate) fn trusting(opener: Opener) -> Self {
        Self { opener, state: State::Final, has_enveloped: [true; 2], ..Self::default() }
    }

    pub(crate) fn sharing(self, handoffs: Referrals<SessionKey>, client: Option<IpAddr>) -> Self {
        Self { handoffs: Some((handoffs, client)), ..self }
    }

    /// Learns that the message which changes the key may be missed.
    pub(super) fn doubt(&mut self) {
        if let State::Initial = self.state {
            self.state = State::InDoubt(None);
        }
    }

    /// Reports a whole frame.
    #[inline]
    pub(super) fn report(&mut self, frame: &[u8], output: &mut Output<'_, Item>) {
        let is_routine = !matches!(self.state, State::InDoubt(_))
            && self.has_enveloped[output.direction().index()];
        if !is_routine && is_envelope(frame) && !self.prepare(frame, output) {
            return;
        }
        match self.opener.frame(frame, output) {
            None => {}
            Some(Cue::ChangeDue) => self.doubt(),
            Some(Cue::Final) => self.state = State::Final,
            Some(Cue::Handoff(server, key)) => {
                if let Some((handoffs, client)) = &self.handoffs {
                    handoffs.add(*client, server, key);
                }
            }
        }
    }

    pub(super) fn held_bytes(&self) -> usize {
        match &self.state {
            State::InDoubt(Some(search)) => search.held_bytes(),
            _ => 0,
        }
    }

    /// Puts the key of an envelope in force, or else reports it. Tells whether it is left to report.
    #[cold]
    fn prepare(&mut self, frame: &[u8], output: &mut Output<'_, Item>) -> bool {
        let (message, has_enveloped) =
            (&frame[LENGTH_BYTES..], &mut self.has_enveloped[output.direction().index()]);
        let search = match (&mut self.state, std::mem::replace(has_enveloped, true)) {
            (State::InDoubt(search), _) => search,
            // A gap can hold one direction back until the other has changed the key.
            (State::Final, false)
                if self.opener.cipher != Cipher::BUILD && holds_greeting(message) =>
            {
                Opener::default().frame(frame, output);
                return false;
            }
            _ => return true,
        };
        let search = search.get_or_insert_with(|| {
            let handed_off = self.handoffs.as_ref().map(|(all, client)| all.keys_of(*client));
            KeySearch::new(self.given.as_ref().map(|key| &key.0), &handed_off.unwrap_or_default())
        });
        let Some(cipher) = search.cipher_of(message, output) else {
            report_sealed(frame, search.failure(), output);
            return false;
        };
        self.opener.cipher = cipher;
        if search.is_over() {
            self.state = State::Final;
        }
        true
    }
}

/// Whether a frame is a sound envelope of a kind that is under the connection's key.
fn is_envelope(frame: &[u8]) -> bool {
    let opened = Wrapper::open(&frame[LENGTH_BYTES..], &Cipher::BUILD);
    matches!(opened, Ok(Some((Wrapper::ClientEnvelope(_) | Wrapper::WorldEnvelope(_), _))))
}
