//! Following an enciphered client that may stay on its login connection after the relay.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::Output;

use super::events::report_cipher;
use super::state::{ClientStage, Session};
use crate::Item;
use crate::cipher::Next;

impl Session {
    /// Starts to watch for the game's cipher, if the client has the login cipher.
    pub(super) fn expect_game_cipher(&mut self, relay_key: u32) {
        let client = &self.streams[ToServer.index()];
        if let (ClientStage::Packets, None) = (&self.client, &client.lost)
            && let Some(handover) = client.received.handover(relay_key, self.version.in_force())
        {
            self.client = ClientStage::AfterRelay(handover);
        }
    }

    pub(super) fn read_after_relay(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        if let ClientStage::AfterRelay(handover) = &mut self.client {
            handover.push(bytes);
        }
        while let ClientStage::AfterRelay(handover) = &mut self.client {
            match handover.next() {
                Next::Undecided => return,
                Next::Packet(packet) => self.read_packets(&packet, output),
                Next::NoChange => self.end_handover(output),
                Next::Change(change) => {
                    report_cipher(change.scheme.into(), output);
                    self.streams[ToServer.index()].received.cipher = change.client;
                    self.streams[ToClient.index()].received.cipher = change.server;
                    self.end_handover(output);
                }
            }
        }
    }

    /// Reads the bytes that were held back after the relay, under the cipher that is now in force.
    pub(super) fn end_handover(&mut self, output: &mut Output<'_, Item>) {
        if let ClientStage::AfterRelay(handover) =
            std::mem::replace(&mut self.client, ClientStage::Packets)
            && let held @ [_, ..] = handover.into_held().as_slice()
        {
            self.read_packets(held, output);
        }
    }
}
