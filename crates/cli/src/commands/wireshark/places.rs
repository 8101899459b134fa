//! Where the bytes of a frame's records can be marked: in the frame itself, or else in a tab.

use std::ops::Range;

use gamewire::Finding;
use memchr::memmem;

/// Fewer bytes can turn up by chance in what is enciphered or compressed.
const TELLING_BYTES: usize = 8;

pub(super) struct Places {
    /// The frame's UDP or TCP payload, and then each tab, with its title.
    pub(super) sources: Vec<(String, Vec<u8>)>,
    /// The payload, and the records that the next one may be inside.
    open: Vec<Outer>,
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) source: usize,
    pub(super) bytes: Range<usize>,
}

struct Outer {
    name: &'static str,
    place: Place,
    /// Where the last record that was found in it ends.
    taken_to: Option<usize>,
}

impl Places {
    pub(super) fn new(payload: Vec<u8>) -> Self {
        let whole = Outer {
            name: "",
            place: Place { source: 0, bytes: 0..payload.len() },
            taken_to: Some(0),
        };
        Self { sources: vec![(String::new(), payload)], open: vec![whole] }
    }

    pub(super) fn payload(&self) -> Place {
        self.open[0].place.clone()
    }

    pub(super) fn of_record(&mut self, finding: &Finding<'_>) -> Place {
        self.open.truncate(finding.depth + 1);
        let innermost = self.open.len() - 1;
        let outer = &mut self.open[innermost];
        let Place { source, bytes } = outer.place.clone();
        let found = outer.find(finding.data, &self.sources[source].1[..bytes.end], innermost == 0);
        let place = match (found, outer.name) {
            (Some(start), _) => {
                outer.taken_to = Some(start + finding.data.len());
                Place { source, bytes: start..start + finding.data.len() }
            }
            (None, "") => self.append("Plain bytes".to_owned(), finding.data),
            (None, name) => self.append(format!("Inside {name}"), finding.data),
        };
        if let Some(item) = finding.item() {
            self.open.push(Outer { name: item.name(), place: place.clone(), taken_to: None });
        }
        place
    }

    /// Wireshark reads a field of bytes from its place, so that has to hold just them. It does not
    /// where they start inside a byte, or are compressed.
    pub(super) fn of_bytes(&mut self, value: &[u8], Place { source, bytes }: Place) -> Place {
        match self.sources[source].1.get(bytes.clone()) {
            Some(marked) if marked.ends_with(value) => {
                Place { source, bytes: bytes.end - value.len()..bytes.end }
            }
            _ => self.append("Unpacked fields".to_owned(), value),
        }
    }

    fn append(&mut self, title: String, bytes: &[u8]) -> Place {
        let source = self.sources.iter().position(|it| it.0 == title).unwrap_or(self.sources.len());
        if source == self.sources.len() {
            self.sources.push((title, Vec::new()));
        }
        let tab = &mut self.sources[source].1;
        tab.extend(bytes);
        Place { source, bytes: tab.len() - bytes.len()..tab.len() }
    }
}

impl Outer {
    /// Where `data` starts in this, if there is no doubt of it. `all` is its source up to its end.
    fn find(&self, data: &[u8], all: &[u8], is_payload: bool) -> Option<usize> {
        let next = self.taken_to.unwrap_or(self.place.bytes.start);
        // Two records that are not whole bytes share one.
        let first = next.saturating_sub(1).max(self.place.bytes.start);
        let is_at = |start: &usize| all[*start..].starts_with(data);
        if let Some(start) = [next, first]
            .into_iter()
            .find(is_at)
            .filter(|_| self.taken_to.is_some() || data.is_empty())
        {
            return Some(start);
        }
        if is_payload && data.len() < TELLING_BYTES {
            return None;
        }
        let (earliest, latest) =
            (memmem::find(&all[first..], data)?, memmem::rfind(&all[first..], data)?);
        (earliest == latest || all.ends_with(data)).then_some(first + latest)
    }
}
