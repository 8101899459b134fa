//! The formats that people save traffic in, and that are not read.

use crate::Error;

/// No magic number is longer.
pub(super) const MAGIC_BYTES: usize = 8;

const CONVERT: &str = "`editcap IN OUT.pcapng`, which comes with Wireshark, converts it";
const UNPACK: &str = "unpack it first";

/// The error that names the format of a file with this start, if it is a known one.
pub(super) fn identify(start: &[u8]) -> Option<Error> {
    let (format, advice) = match start {
        [b'G', b'M', b'B', b'U', ..] | [b'R', b'T', b'S', b'S', ..] => {
            ("a Microsoft Network Monitor (NetMon) capture", CONVERT)
        }
        b"snoop\0\0\0" => ("a Solaris snoop capture", CONVERT),
        b"btsnoop\0" => ("a Bluetooth snoop log", "it holds no IP traffic"),
        b"TRSNIFF " | [b'X', b'C', b'P', 0, ..] => ("a Sniffer or NetXRay capture", CONVERT),
        [0x7f, b'v', b'e', b'r', ..] => ("an OmniPeek capture", CONVERT),
        [0x02, 0x21, 0x4c, 0x18, ..] => ("compressed in the legacy format of lz4", UNPACK),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => ("compressed with xz", UNPACK),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => ("compressed with bzip2", UNPACK),
        [b'P', b'K', 3, 4, ..] => ("a zip archive", UNPACK),
        [b'7', b'z', 0xbc, 0xaf, ..] => ("a 7z archive", UNPACK),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => ("a RAR archive", UNPACK),
        _ => return None,
    };
    Some(Error::OtherFormat { format, advice })
}
