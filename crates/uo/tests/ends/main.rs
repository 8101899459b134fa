//! The two ends, against each other, against the observer and against peers that misbehave.

mod captures;
mod ciphers;
mod closing;
mod examples;
mod halves;
mod pair;
mod proxy;
mod shards;
mod timers;
mod websocket;
