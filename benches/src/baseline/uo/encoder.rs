use gamewire::uo::ServerPacket;
use gamewire::uo::packet::Speaker;

use crate::baseline::append::{put, rest, utf_16, windows_1252};

/// Appends one packet, unless a value does not fit its field.
pub fn encode(packet: &ServerPacket, out: &mut Vec<u8>) -> Option<()> {
    let start = out.len();
    let trailing = match packet {
        ServerPacket::RemoveObject(it) if it.trailing.is_empty() => {
            put!(out: [0x1d], it.serial.0.to_be_bytes());
            return Some(());
        }
        ServerPacket::MoveAck(it) if it.trailing.is_empty() => {
            put!(out: [0x22, it.sequence, it.notoriety.0]);
            return Some(());
        }
        ServerPacket::Equip(it) if it.trailing.is_empty() => {
            put!(out:
                [0x2e],
                it.serial.0.to_be_bytes(),
                it.graphic.0.to_be_bytes(),
                [it.graphic_offset, it.layer.0],
                it.mobile.0.to_be_bytes(),
                it.hue.to_be_bytes(),
            );
            return Some(());
        }
        ServerPacket::MobileMoving(it) if it.trailing.is_empty() => {
            put!(out:
                [0x77],
                it.serial.0.to_be_bytes(),
                it.body.0.to_be_bytes(),
                it.x.to_be_bytes(),
                it.y.to_be_bytes(),
                [it.z.cast_unsigned(), it.direction.0],
                it.hue.to_be_bytes(),
                [it.flags.bits(), it.notoriety.0],
            );
            return Some(());
        }
        ServerPacket::Hits(it) if it.trailing.is_empty() => {
            put!(out: [0xa1], it.serial.0.to_be_bytes(), it.max.to_be_bytes(), it.current.to_be_bytes());
            return Some(());
        }
        ServerPacket::TooltipRevision(it) if it.trailing.is_empty() => {
            put!(out: [0xdc], it.serial.0.to_be_bytes(), it.revision.to_be_bytes());
            return Some(());
        }
        ServerPacket::ContainerContents(it) => {
            put!(out: [0x3c, 0, 0], u16::try_from(it.items.len()).ok()?.to_be_bytes());
            for item in &it.items {
                put!(out:
                    item.serial.0.to_be_bytes(),
                    item.graphic.0.to_be_bytes(),
                    [item.graphic_offset],
                    item.amount.to_be_bytes(),
                    item.x.to_be_bytes(),
                    item.y.to_be_bytes(),
                    [item.grid?],
                    item.container.0.to_be_bytes(),
                    item.hue.to_be_bytes(),
                );
            }
            &it.trailing
        }
        ServerPacket::UnicodeMessage(it) => {
            speaker(0xae, &it.speaker, out);
            padded(&it.language, 4, out)?;
            padded(&it.name, 30, out)?;
            terminated(&it.text, u16::to_be_bytes, out)?;
            &it.trailing
        }
        ServerPacket::ClilocMessage(it) => {
            speaker(0xc1, &it.speaker, out);
            put!(out: it.cliloc.to_be_bytes());
            padded(&it.name, 30, out)?;
            terminated(&it.arguments, u16::to_le_bytes, out)?;
            &it.trailing
        }
        ServerPacket::Tooltip(it) => {
            put!(out:
                [0xd6, 0, 0],
                it.unknown_1.to_be_bytes(),
                it.serial.0.to_be_bytes(),
                it.unknown_2.to_be_bytes(),
                it.revision.to_be_bytes(),
            );
            for property in &it.properties {
                let cliloc @ 1.. = property.cliloc else { return None };
                put!(out: cliloc.to_be_bytes(), [0, 0]);
                let text_start = out.len();
                utf_16(&property.arguments, u16::to_le_bytes, out);
                fill_in(out.len() - text_start, text_start - 2, out)?;
            }
            put!(out: [0; 4]);
            &it.trailing
        }
        _ => return None,
    };
    rest(trailing, out);
    fill_in(out.len() - start, start + 1, out)
}

#[inline(always)]
fn speaker(id: u8, it: &Speaker, out: &mut Vec<u8>) {
    put!(out:
        [id, 0, 0],
        it.serial.0.to_be_bytes(),
        it.graphic.0.to_be_bytes(),
        [it.r#type.0],
        it.hue.to_be_bytes(),
        it.font.to_be_bytes(),
    );
}

#[inline(always)]
fn padded(text: &str, bytes: usize, out: &mut Vec<u8>) -> Option<()> {
    let end = out.len() + bytes;
    windows_1252(text, out)?;
    (out.len() <= end).then(|| out.resize(end, 0))
}

#[inline(always)]
fn terminated(text: &str, to_bytes: impl Fn(u16) -> [u8; 2], out: &mut Vec<u8>) -> Option<()> {
    utf_16(text, to_bytes, out);
    put!(out: [0, 0]);
    (!text.contains('\0')).then_some(())
}

#[inline(always)]
fn fill_in(length: usize, at: usize, out: &mut [u8]) -> Option<()> {
    out[at..at + 2].copy_from_slice(&u16::try_from(length).ok()?.to_be_bytes());
    Some(())
}
