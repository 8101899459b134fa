//! What a client reports of its computer and of its faults.

use gamewire_core::{ByteArray, message};

use crate::field::{BugCategory, Map, Str, Utf16BeZ, Utf16Le};

/// Describes the computer, from old clients. The meaning of its fields is not known.
#[message(big, trailing)]
pub struct SystemInfo {
    /// Not known.
    pub unknown_1: u8,
    /// Not known.
    pub unknown_2: u16,
    /// Not known.
    pub unknown_3: u8,
    /// Always four.
    #[br(count = 4)]
    #[wire(default = vec![Str::default(); 4], personal = Machine)]
    pub texts: Vec<Str<32>>,
    /// Not known.
    pub unknown_4: u16,
    /// Not known.
    pub unknown_5: u16,
    /// Not known.
    #[wire(personal = Machine)]
    pub unknown_6: u32,
    /// Not known.
    #[wire(personal = Machine)]
    pub unknown_7: u32,
    /// Not known.
    #[wire(personal = Machine)]
    pub unknown_8: u32,
}

/// Describes the computer.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct HardwareInfo {
    /// 1 before 4.0.1a, and 2 from then on.
    #[wire(default = 2)]
    pub format: u8,
    /// Tells this installation from all others.
    #[wire(personal = Machine)]
    pub instance: u32,
    pub os_major: u32,
    pub os_minor: u32,
    pub os_revision: u32,
    pub cpu_maker: u8,
    pub cpu_family: u32,
    pub cpu_model: u32,
    pub cpu_speed: u32,
    pub cpu_count: u8,
    pub memory: u32,
    pub screen_width: u32,
    pub screen_height: u32,
    pub screen_depth: u32,
    pub directx_major: u16,
    pub directx_minor: u16,
    #[wire(personal = Machine)]
    pub video_card: Utf16Le<64>,
    pub video_vendor: u32,
    pub video_device: u32,
    pub video_memory: u32,
    pub distribution: u8,
    pub clients_running: u8,
    pub clients_installed: u8,
    pub partly_installed: u8,
    pub language: Utf16Le<4>,
    /// Not known.
    pub unknown_1: ByteArray<64>,
}

/// Sends a player's report of a fault.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BugReport {
    /// Three letters, such as `ENU`.
    pub language: Str<4>,
    pub category: BugCategory,
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Says that the client has crashed. It names the account and the client's address.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct CrashReport {
    /// The first number of the client's version.
    pub major: u8,
    /// The second.
    pub minor: u8,
    /// The third.
    pub revision: u8,
    /// The fourth.
    pub patch: u8,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    pub map: Map,
    #[wire(personal = Account)]
    pub account: Str<32>,
    #[wire(personal = Name)]
    pub character: Str<32>,
    /// The client's IP address.
    #[wire(volatile, personal = Address)]
    pub address: Str<15>,
    /// Not known.
    pub unknown_1: u32,
    /// The code that Windows gives it.
    pub exception: u32,
    #[wire(personal = Machine)]
    pub process: Str<100>,
    #[wire(personal = Typed)]
    pub report: Str<100>,
    /// Not known.
    pub unknown_2: u8,
    /// Where in the program it happened.
    pub offset: u32,
    /// The addresses of the calls that led there.
    #[wire(count = u8)]
    pub stack: Vec<u32>,
}
