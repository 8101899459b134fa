//! The start of a line: the frame, the time and the endpoints.

use gamewire::{Direction, Finding, Origin};

use crate::arguments::Clock;

pub(super) struct Places {
    clock: Clock,
    /// The columns that a place may take in full.
    room: Option<usize>,
    /// Whether one did not fit. All are short from then on, so that the columns stay in line.
    are_short: bool,
    /// The width of the widest endpoint so far, which never shrinks for the same reason.
    endpoint_width: usize,
}

impl Places {
    pub(super) fn new(clock: Clock, room: Option<usize>) -> Self {
        Self { clock, room, are_short: false, endpoint_width: 0 }
    }

    pub(super) fn are_short(&self) -> bool {
        self.are_short
    }

    pub(super) fn of(&mut self, finding: &Finding<'_>) -> String {
        let Some(origin) = &finding.origin else { return String::new() };
        if !self.are_short {
            let full = self.full(origin);
            if self.room.is_none_or(|room| full.chars().count() <= room) {
                return full;
            }
            self.are_short = true;
        }
        self.short(origin, finding.direction)
    }

    fn full(&mut self, origin: &Origin) -> String {
        let when = format!("{:>5} {:>10}", origin.frame, self.time(origin, 6));
        let Some((source, destination)) = origin.endpoints else { return when + "  " };
        let (source, destination) = (source.to_string(), destination.to_string());
        self.endpoint_width = self.endpoint_width.max(source.len()).max(destination.len());
        format!("{when}  {source:>0$} → {destination:<0$}  ", self.endpoint_width)
    }

    /// It has no date, and of the endpoints only the client's port, which tells players apart.
    fn short(&self, origin: &Origin, direction: Option<Direction>) -> String {
        let time = self.time(origin, 3);
        let time = time.rsplit('T').next().unwrap_or_default();
        let client = origin.endpoints.map(|(source, destination)| {
            let client = if direction == Some(Direction::ToClient) { destination } else { source };
            format!(":{:<5} ", client.port())
        });
        format!("{:>5} {time:>7} {}", origin.frame, client.unwrap_or_default())
    }

    fn time(&self, origin: &Origin, decimals: usize) -> String {
        if origin.is_timed { self.clock.show(origin, decimals) } else { "-".to_owned() }
    }
}
