//! The kinds of frame that give no UDP or TCP, by the names that users know them by.

use std::fmt;

use etherparse::IpNumber;

/// Why a frame gave no UDP or TCP. It displays as a short name, such as `ARP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Skipped {
    /// Its link, of this `LINKTYPE_` number, is not read.
    Link(u16),
    /// It has this Ethernet type, and not that of IP.
    EtherType(u16),
    /// Its link carries something other than IP, and has no Ethernet type for that.
    NotIp,
    /// It is IP, with this protocol number.
    IpProtocol(u8),
    /// The file calls it Ethernet, but it reads as a bare IP packet.
    RawIpAsEthernet,
    /// The file calls it Ethernet, but it reads as a Wi-Fi data frame.
    WiFiAsEthernet,
    /// A header is malformed, or cut off by the snap length.
    BadHeader,
    /// Its link or tunnel is read, but not this form of it, such as `multilink PPP`.
    Wrapped(&'static str),
    /// It is inside more than [`TUNNEL_DEPTH`](crate::limits::TUNNEL_DEPTH) tunnels.
    TooDeep,
}

const EXTRACT_IP: &str = "`tshark -r IN -U IP -w OUT` extracts the IP packets";

impl Skipped {
    /// The likely cause and what to do about it, where such frames could hold UDP or TCP.
    pub fn advice(self) -> Option<String> {
        Some(match self {
            Self::Link(252) => return None,
            Self::Link(link) if is_wifi(link) => {
                format!("{EXTRACT_IP}, if Wireshark has the network's key or it is open")
            }
            Self::Link(_) => EXTRACT_IP.to_owned(),
            Self::IpProtocol(47) | Self::TooDeep => "capture inside the tunnel".to_owned(),
            Self::IpProtocol(50) => "it is enciphered, so capture inside the tunnel".to_owned(),
            Self::RawIpAsEthernet => "mobile modems and VPN adapters are often labelled so; \
                 `editcap -T rawip IN OUT` corrects the label"
                .to_owned(),
            Self::WiFiAsEthernet => format!(
                "pktmon labels them so; `editcap -T ieee-802-11` corrects the label, and then {EXTRACT_IP}"
            ),
            _ => return None,
        })
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Link(link) => match link_name(link) {
                Some(name) => write!(f, "{name} (link type {link})"),
                None => write!(f, "link type {link}"),
            },
            Self::EtherType(number) => match ether_type_name(number) {
                Some(name) => f.write_str(name),
                None => write!(f, "Ethernet type {number:#06x}"),
            },
            Self::NotIp => f.write_str("not IP"),
            Self::IpProtocol(number) => match IpNumber(number).keyword_str() {
                Some(name) => write!(f, "{name} (IP protocol {number})"),
                None => write!(f, "IP protocol {number}"),
            },
            Self::RawIpAsEthernet => f.write_str("raw IP labelled as Ethernet"),
            Self::WiFiAsEthernet => f.write_str("Wi-Fi labelled as Ethernet"),
            Self::BadHeader => f.write_str("a malformed or cut header"),
            Self::Wrapped(name) => f.write_str(name),
            Self::TooDeep => f.write_str("tunnels nested too deep"),
        }
    }
}

fn is_wifi(link: u16) -> bool {
    link_name(link).is_some_and(|name| name.starts_with("Wi-Fi"))
}

fn link_name(link: u16) -> Option<&'static str> {
    Some(match link {
        6 => "Token Ring",
        8 => "SLIP",
        10 => "FDDI",
        105 => "Wi-Fi",
        107 => "Frame Relay",
        117 => "PF log",
        119 => "Wi-Fi with a Prism header",
        127 => "Wi-Fi with a radiotap header",
        149 | 258 => "Apple PKTAP",
        163 => "Wi-Fi with an AVS header",
        187 | 201 | 251 | 254 => "Bluetooth",
        189 | 220 | 249 => "USB",
        192 => "Wi-Fi or Ethernet with a PPI header",
        252 => "exported PDUs, as `gamewire export` writes them",
        253 => "Netlink",
        290 => "Windows event tracing",
        _ => return None,
    })
}

fn ether_type_name(number: u16) -> Option<&'static str> {
    Some(match number {
        0x0806 => "ARP",
        0x8137 => "IPX",
        0x8847 | 0x8848 => "MPLS that holds neither IP nor Ethernet",
        0x8863 => "PPPoE discovery",
        0x888e => "EAPOL",
        0x88cc => "LLDP",
        _ => return None,
    })
}
