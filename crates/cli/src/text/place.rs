//! The start of a line: the frame, the time and the endpoints.

use std::net::SocketAddr;

use gamewire::{Direction, Finding, Origin};

use super::push_spaces;
use crate::arguments::Clock;

#[derive(Clone)]
pub(super) struct Places {
    clock: Clock,
    /// The columns that a place may take in full.
    room: Option<usize>,
    /// Whether one did not fit. All are short from then on, so that the columns stay in line.
    are_short: bool,
    /// The width of the widest endpoint so far, which never shrinks for the same reason.
    endpoint_width: usize,
    /// The findings of one packet share their place, so the latest is kept.
    latest: Option<(Origin, Option<Direction>)>,
    text: String,
    columns: usize,
}

impl Places {
    pub(super) fn new(clock: Clock, room: Option<usize>) -> Self {
        let (are_short, endpoint_width, latest, text, columns) = Default::default();
        Self { clock, room, are_short, endpoint_width, latest, text, columns }
    }

    pub(super) fn are_short(&self) -> bool {
        self.are_short
    }

    /// A finding's place, and the columns that it takes.
    pub(super) fn of(&mut self, finding: &Finding<'_>) -> (&str, usize) {
        let Some(origin) = &finding.origin else { return ("", 0) };
        if self.latest.as_ref().is_none_or(|it| (&it.0, it.1) != (origin, finding.direction)) {
            self.latest = Some((*origin, finding.direction));
            if !self.are_short {
                self.write_full(origin);
                self.are_short = self.room.is_some_and(|room| self.columns > room);
            }
            if self.are_short {
                self.write_short(origin, finding.direction);
            }
        }
        (&self.text, self.columns)
    }

    /// Widens the columns as [`of`](Self::of) would, with less work.
    #[inline]
    pub(super) fn pass(&mut self, finding: &Finding<'_>) {
        if self.room.is_some() && !self.are_short {
            self.of(finding);
        } else if let Some(Origin { endpoints: Some((source, destination)), .. }) = &finding.origin
        {
            self.widen(source, destination);
        }
    }

    /// Gives the widths of the two.
    #[inline]
    fn widen(&mut self, source: &SocketAddr, destination: &SocketAddr) -> [usize; 2] {
        let widths = [width_of(source), width_of(destination)];
        if widths[0].max(widths[1]) > self.endpoint_width {
            (self.endpoint_width, self.latest) = (widths[0].max(widths[1]), None);
        }
        widths
    }

    fn write_full(&mut self, origin: &Origin) {
        const ARROW: &str = " → ";
        self.write_when(origin);
        self.text.push_str("  ");
        self.columns = self.text.len();
        let Some((source, destination)) = &origin.endpoints else { return };
        let [before, after] = self.widen(source, destination).map(|it| self.endpoint_width - it);
        push_spaces(before, &mut self.text);
        push_endpoint(source, &mut self.text);
        self.text.push_str(ARROW);
        push_endpoint(destination, &mut self.text);
        push_spaces(after + 2, &mut self.text);
        self.columns = self.text.len() - ARROW.len() + ARROW.chars().count();
    }

    /// It has no date, and of the endpoints only the client's port, which tells players apart.
    fn write_short(&mut self, origin: &Origin, direction: Option<Direction>) {
        let time = if origin.is_timed { self.clock.show(origin, 3) } else { "-".to_owned() };
        let time = time.rsplit('T').next().unwrap_or_default();
        let client = origin.endpoints.map(|(source, destination)| {
            let client = if direction == Some(Direction::ToClient) { destination } else { source };
            format!(":{:<5} ", client.port())
        });
        self.text = format!("{:>5} {time:>7} {}", origin.frame, client.unwrap_or_default());
        self.columns = self.text.len();
    }

    /// Starts the text anew, with the frame and the time.
    fn write_when(&mut self, origin: &Origin) {
        let (text, mut digits) = (&mut self.text, itoa::Buffer::new());
        let frame = digits.format(origin.frame);
        text.clear();
        push_spaces(5_usize.saturating_sub(frame.len()), text);
        text.extend([frame, " "]);
        let start = text.len();
        if origin.is_timed {
            self.clock.write(origin, 6, text)
        } else {
            text.push('-')
        }
        (text.len() - start..10).for_each(|_| text.insert(start, ' '));
    }
}

#[inline]
fn width_of(endpoint: &SocketAddr) -> usize {
    let SocketAddr::V4(endpoint) = endpoint else { return endpoint.to_string().len() };
    let digits = |octet: u8| 1 + usize::from(octet >= 10) + usize::from(octet >= 100);
    let of_port = endpoint.port().checked_ilog10().unwrap_or(0) as usize + 1;
    endpoint.ip().octets().map(digits).iter().sum::<usize>() + "...:".len() + of_port
}

/// `Display` takes several times as long.
fn push_endpoint(endpoint: &SocketAddr, out: &mut String) {
    let SocketAddr::V4(endpoint) = endpoint else { return out.push_str(&endpoint.to_string()) };
    for (octet, after) in endpoint.ip().octets().into_iter().zip(['.', '.', '.', ':']) {
        out.push_str(itoa::Buffer::new().format(octet));
        out.push(after);
    }
    out.push_str(itoa::Buffer::new().format(endpoint.port()));
}
