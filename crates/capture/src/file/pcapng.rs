//! The pcapng format.
//!
//! Packet blocks are read here: pcap-parser lacks the obsolete kind, and allocates for the
//! options of the enhanced kind.

use pcap_parser::{
    BOM_MAGIC, CB_MAGIC, DCB_MAGIC, EPB_MAGIC, IDB_MAGIC, OptionCode, SHB_MAGIC, SJE_MAGIC,
    SPB_MAGIC, parse_interfacedescriptionblock_be, parse_interfacedescriptionblock_le,
    parse_sectionheaderblock,
};

use super::record::{ByteOrder, within_limit};
use super::timescale::Timescale;
use crate::Handler;
use crate::error::Halt;
use crate::frame::{Frame, Interface};
use crate::input::Input;
use crate::limits::SECTION_INTERFACES;
use crate::magic::Magic;
use crate::pipeline::Pipeline;

const OBSOLETE_PACKET_MAGIC: u32 = 2;
/// Blocks that hold no packet, yet take a frame number in Wireshark: journal entries, custom
/// blocks and three kinds of Sysdig event.
const NUMBERED_BLOCKS: [u32; 6] = [SJE_MAGIC, CB_MAGIC, DCB_MAGIC, 0x204, 0x216, 0x221];

/// A block's type and length.
const HEADER_BYTES: usize = 8;
/// Its length again.
const TRAILER_BYTES: usize = 4;
const EMPTY_BLOCK_BYTES: usize = HEADER_BYTES + TRAILER_BYTES;

/// Reads to the end of the input, or to a file of another format that is joined to this one.
pub(super) fn read<H: Handler>(
    input: &mut Input<'_>,
    pipeline: &mut Pipeline<'_, H>,
) -> Result<(), Halt> {
    let mut section = Section { order: ByteOrder::Little, interfaces: Vec::new() };
    while input.fill(1, pipeline.handler)? {
        let start = input.peek(EMPTY_BLOCK_BYTES, pipeline.handler)?;
        // A section header's type reads the same in both byte orders.
        let kind = section.order.u32(start, 0);
        if kind == SHB_MAGIC {
            section = Section::new(start)?;
        } else if kind != EPB_MAGIC && Magic::of(start).is_some() {
            break;
        }
        let length = section.order.u32(start, 4);
        if (length as usize) < EMPTY_BLOCK_BYTES || !length.is_multiple_of(4) {
            return Err(Halt::damaged(format_args!("a block cannot be {length} bytes long")));
        }

        if let SHB_MAGIC | IDB_MAGIC | EPB_MAGIC | SPB_MAGIC | OBSOLETE_PACKET_MAGIC = kind {
            let block = input.peek(within_limit(length.into())?, pipeline.handler)?;
            let (content, trailer) = block.split_at(block.len() - TRAILER_BYTES);
            section.check_trailer(trailer, length)?;
            match kind {
                SHB_MAGIC => check_version(block)?,
                IDB_MAGIC => section.add_interface(block)?,
                SPB_MAGIC => section.simple_packet(&content[HEADER_BYTES..], pipeline)?,
                _ => section.timed_packet(kind, &content[HEADER_BYTES..], pipeline)?,
            }
            input.consume(length as usize);
        } else {
            input.skip(length as usize - TRAILER_BYTES, pipeline.handler)?;
            section.check_trailer(input.peek(TRAILER_BYTES, pipeline.handler)?, length)?;
            input.consume(TRAILER_BYTES);
            if NUMBERED_BLOCKS.contains(&kind) {
                pipeline.skip_frames(1);
            }
        }
    }
    Ok(())
}

fn check_version(block: &[u8]) -> Result<(), Halt> {
    let (_, header) = parse_sectionheaderblock(block)
        .map_err(|_| Halt::damaged("a section header is malformed"))?;
    match header.major_version {
        1 => Ok(()),
        version => Err(Halt::damaged(format_args!("pcapng version {version} is unknown"))),
    }
}

struct Section {
    order: ByteOrder,
    interfaces: Vec<Description>,
}

struct Description {
    interface: Interface,
    timescale: Timescale,
    snap_length: u32,
}

impl Section {
    fn new(header: &[u8]) -> Result<Self, Halt> {
        let order = [ByteOrder::Little, ByteOrder::Big]
            .into_iter()
            .find(|order| order.u32(header, HEADER_BYTES) == BOM_MAGIC)
            .ok_or_else(|| Halt::damaged("a section header has no byte-order mark"))?;
        Ok(Self { order, interfaces: Vec::new() })
    }

    #[inline]
    fn check_trailer(&self, trailer: &[u8], length: u32) -> Result<(), Halt> {
        match self.order.u32(trailer, 0) {
            repeated if repeated == length => Ok(()),
            repeated => Err(Halt::damaged(format_args!(
                "a block's length is {length} at its start and {repeated} at its end"
            ))),
        }
    }

    fn add_interface(&mut self, block: &[u8]) -> Result<(), Halt> {
        if self.interfaces.len() == SECTION_INTERFACES {
            return Err(Halt::damaged(format_args!(
                "a section passes the limit of {SECTION_INTERFACES} interfaces"
            )));
        }
        let (_, block) = match self.order {
            ByteOrder::Little => parse_interfacedescriptionblock_le(block),
            ByteOrder::Big => parse_interfacedescriptionblock_be(block),
        }
        .map_err(|_| Halt::damaged("an interface description is malformed"))?;
        // pcap-parser's `if_tsoffset` is little-endian whatever the section is.
        let offset = block.options.iter().find(|option| option.code == OptionCode::IfTsoffset);
        let offset = offset.map_or(0, |it| i64::from_le_bytes(self.order.field(it.value(), 0)));
        let number = self.interfaces.len() as u32;
        self.interfaces.push(Description {
            interface: Interface::new(number, block.linktype.0 as u16),
            timescale: Timescale::new(block.if_tsresol, offset),
            snap_length: block.snaplen,
        });
        Ok(())
    }

    #[inline]
    fn description(&mut self, interface: u32) -> Result<&mut Description, Halt> {
        self.interfaces.get_mut(interface as usize).ok_or_else(|| {
            Halt::damaged(format_args!("a packet is from the undescribed interface {interface}"))
        })
    }

    /// An enhanced or obsolete packet block: interface, time in two halves, captured length,
    /// original length, packet.
    fn timed_packet<H: Handler>(
        &mut self,
        kind: u32,
        body: &[u8],
        pipeline: &mut Pipeline<'_, H>,
    ) -> Result<(), Halt> {
        let order = self.order;
        let (fields, rest) = body.split_first_chunk::<20>().ok_or_else(overflowing_packet)?;
        let description = self.description(match kind {
            OBSOLETE_PACKET_MAGIC => u16::from_le_bytes(order.field(fields, 0)).into(),
            _ => order.u32(fields, 0),
        })?;
        let ticks = u64::from(order.u32(fields, 4)) << 32 | u64::from(order.u32(fields, 8));
        let frame = Frame {
            time: Some(description.timescale.time(ticks)),
            bytes: rest.get(..order.u32(fields, 12) as usize).ok_or_else(overflowing_packet)?,
            original_length: order.u32(fields, 16),
        };
        pipeline.frame(&mut description.interface, &frame);
        Ok(())
    }

    /// A simple packet block: original length, and as much of the packet as interface 0 keeps.
    fn simple_packet<H: Handler>(
        &mut self,
        body: &[u8],
        pipeline: &mut Pipeline<'_, H>,
    ) -> Result<(), Halt> {
        let (field, rest) = body.split_first_chunk::<4>().ok_or_else(overflowing_packet)?;
        let original_length = self.order.u32(field, 0);
        let description = self.description(0)?;
        let captured = match description.snap_length {
            0 => original_length,
            snap_length => original_length.min(snap_length),
        };
        let bytes = rest.get(..captured as usize).ok_or_else(overflowing_packet)?;
        pipeline.frame(&mut description.interface, &Frame { time: None, bytes, original_length });
        Ok(())
    }
}

fn overflowing_packet() -> Halt {
    Halt::damaged("a packet does not fit in its block")
}
