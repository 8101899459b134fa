//! The first bytes of the formats that are read.

/// A format, known by how it starts.
#[derive(Clone, Copy)]
pub(crate) enum Magic {
    Pcap(PcapKind),
    Pcapng,
    Gzip,
    Zstd,
    Lz4,
    /// A frame of metadata, which zstd and lz4 define alike.
    Skippable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PcapKind {
    Microseconds,
    Nanoseconds,
    /// With a longer record header, as some routers write it.
    Modified,
}

impl Magic {
    pub(crate) const BYTES: usize = 4;

    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            [0xa1, 0xb2, 0xc3, 0xd4, ..] | [0xd4, 0xc3, 0xb2, 0xa1, ..] => {
                Self::Pcap(PcapKind::Microseconds)
            }
            [0xa1, 0xb2, 0x3c, 0x4d, ..] | [0x4d, 0x3c, 0xb2, 0xa1, ..] => {
                Self::Pcap(PcapKind::Nanoseconds)
            }
            [0xa1, 0xb2, 0xcd, 0x34, ..] | [0x34, 0xcd, 0xb2, 0xa1, ..] => {
                Self::Pcap(PcapKind::Modified)
            }
            [0x0a, 0x0d, 0x0d, 0x0a, ..] => Self::Pcapng,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Zstd,
            [0x04, 0x22, 0x4d, 0x18, ..] => Self::Lz4,
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Skippable,
            _ => return None,
        })
    }

    pub(crate) fn is_compression(self) -> bool {
        !matches!(self, Self::Pcap(_) | Self::Pcapng)
    }
}
