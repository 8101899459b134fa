//! Protocols and their connections, with the types erased.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use gamewire_core::layout::{Member, Overlay, Trial};
use gamewire_core::protocol::{
    Flow, FlowEncoder, Item, LogEntry, LogReader, Output, Protocol, Sample, StreamEncoder, Verdict,
};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Edition, Error, Event, Observer, Result};

/// Takes the events of any protocol, and holds the settings to read them with.
pub(crate) struct Outlet<'a> {
    pub(crate) direction: Direction,
    pub(crate) traced: bool,
    pub(crate) traces_values: bool,
    pub(crate) edition: Edition,
    pub(crate) overlay: Option<&'a Overlay>,
    pub(crate) sink: &'a mut dyn FnMut(Event<'_, dyn Item>),
}

impl Outlet<'_> {
    pub(crate) fn with<I: Item>(self, work: impl FnOnce(&mut Output<'_, I>)) {
        let Self { direction, traced, traces_values, edition, overlay, sink } = self;
        let run = |sink: &mut dyn FnMut(Event<'_, I>), trial: Option<&Trial<'_>>| {
            let mut output = Output::new(direction, sink)
                .traced(traced)
                .tracing_values(traces_values)
                .with_trial(trial);
            work(&mut output.in_edition(edition));
        };
        match overlay {
            None => run(&mut |event| sink(event.erase()), None),
            Some(overlay) => on_trial(overlay, direction, sink, |trial| {
                run(&mut |event| (trial.on_message)(event.erase()), Some(trial));
            }),
        }
    }
}

/// Lends `work` a trial whose events go to `sink`, each with the body that was announced before it.
fn on_trial(
    overlay: &Overlay,
    direction: Direction,
    sink: &mut dyn FnMut(Event<'_, dyn Item>),
    work: impl FnOnce(&Trial<'_>),
) {
    let (sink, announced) = (RefCell::new(sink), Cell::new(None));
    let on_member = &|member: &Member<'_>| {
        let has_layout = overlay.of_id(member.family, member.id, direction).is_some();
        announced.set((has_layout || overlay.keeps_bodies).then(|| member.body(overlay.stream)));
    };
    let on_message = &|event: Event<'_, dyn Item>| {
        let (body, mut event) = (announced.take(), event);
        event.body = body.as_ref();
        sink.borrow_mut()(event);
    };
    work(&Trial { overlay, on_member, on_message });
}

/// A [`Protocol`] with its options set.
pub(crate) trait Engine: Debug + Send + Sync {
    /// `None` if there is no such option.
    fn set_option(&mut self, key: &str, value: &str) -> Option<Result<()>>;
    fn recognise(&self, sample: &Sample<'_>) -> Verdict;
    fn expects(&self, client: IpAddr, server: SocketAddr) -> bool;
    fn connect(&self, flow: &Flow) -> Box<dyn Follower>;
    fn decode(&self, layer: &str, bytes: &[u8], outlet: Outlet<'_>);
    fn encode(&self, layer: &str, direction: Direction, records: &[Record]) -> Result<Vec<u8>>;
    fn stream_encoder(
        &self,
        layer: &str,
        direction: Direction,
    ) -> Option<Box<dyn StreamEncoder + '_>>;
    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_>;
    /// Starts to follow a connection in the log format with this index.
    fn follow_log(&self, format: usize) -> Box<dyn LogFollower + '_>;
}

impl<P: Protocol + Sync> Engine for P {
    fn set_option(&mut self, key: &str, value: &str) -> Option<Result<()>> {
        Some(P::SETTINGS.iter().find(|setting| setting.key() == key)?.set(self, value))
    }

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        Protocol::recognise(self, sample)
    }

    fn expects(&self, client: IpAddr, server: SocketAddr) -> bool {
        Protocol::expects(self, client, server)
    }

    fn connect(&self, flow: &Flow) -> Box<dyn Follower> {
        Box::new(Protocol::connect(self, flow))
    }

    fn decode(&self, layer: &str, bytes: &[u8], outlet: Outlet<'_>) {
        if let Some(layer) = P::layer(layer) {
            outlet.with(|output| layer.decode(self, bytes, output));
        }
    }

    fn encode(&self, layer: &str, direction: Direction, records: &[Record]) -> Result<Vec<u8>> {
        let layer = P::layer(layer).ok_or_else(|| Error::invalid("there is no such layer"))?;
        layer.encode(self, direction, records)
    }

    fn stream_encoder(
        &self,
        layer: &str,
        direction: Direction,
    ) -> Option<Box<dyn StreamEncoder + '_>> {
        P::layer(layer)?.stream_encoder(self, direction)
    }

    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        Protocol::flow_encoder(self, flow)
    }

    fn follow_log(&self, format: usize) -> Box<dyn LogFollower + '_> {
        Box::new(P::LOGS[format].reader(self))
    }
}

/// A [`LogReader`] of any protocol.
pub(crate) trait LogFollower {
    fn read(&mut self, entry: LogEntry<'_>, on_time: &mut dyn FnMut(Duration), outlet: Outlet<'_>);
    fn finish(&mut self, outlet: Outlet<'_>);
}

impl<I: Item> LogFollower for Box<dyn LogReader<I> + '_> {
    fn read(&mut self, entry: LogEntry<'_>, on_time: &mut dyn FnMut(Duration), outlet: Outlet<'_>) {
        outlet.with(|output| (**self).read(entry, on_time, output));
    }

    fn finish(&mut self, outlet: Outlet<'_>) {
        outlet.with(|output| (**self).finish(output));
    }
}

/// An [`Observer`] of any protocol.
pub(crate) trait Follower: Send {
    fn read(&mut self, bytes: &[u8], outlet: Outlet<'_>);
    fn skip(&mut self, missing: u64, outlet: Outlet<'_>);
    fn preview(&mut self, direction: Direction, bytes: &[u8]) -> bool;
    fn rest(&mut self);
    fn finish(&mut self, outlet: Outlet<'_>);
    fn held_bytes(&self) -> usize;
    fn client_version(&self) -> Option<String>;
}

impl<C: Observer + Send> Follower for C {
    fn read(&mut self, bytes: &[u8], outlet: Outlet<'_>) {
        outlet.with(|output| Observer::read(self, bytes, output));
    }

    fn skip(&mut self, missing: u64, outlet: Outlet<'_>) {
        outlet.with(|output| Observer::skip(self, missing, output));
    }

    fn preview(&mut self, direction: Direction, bytes: &[u8]) -> bool {
        Observer::preview(self, direction, bytes)
    }

    fn rest(&mut self) {
        Observer::rest(self);
    }

    fn finish(&mut self, outlet: Outlet<'_>) {
        outlet.with(|output| Observer::finish(self, output));
    }

    fn held_bytes(&self) -> usize {
        size_of::<C>() + Observer::held_bytes(self)
    }

    fn client_version(&self) -> Option<String> {
        Observer::client_version(self)
    }
}
