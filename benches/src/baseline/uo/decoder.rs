use gamewire::gamewire_core::Text;
use gamewire::uo::ServerPacket;
use gamewire::uo::packet::*;

use crate::baseline::slice::{Slice, before_nul, utf_16, windows_1252};

/// Decodes one packet, from its id on.
pub fn decode(bytes: &[u8]) -> Option<ServerPacket> {
    let s = &mut Slice(bytes);
    let id = s.byte()?;
    if matches!(id, 0x3c | 0xae | 0xc1 | 0xd6) && usize::from(short(s)?) != bytes.len() {
        return None;
    }
    Some(match (id, bytes.len()) {
        (0x1d, 5) => RemoveObject { serial: long(s)?.into(), trailing: s.rest() }.into(),
        (0x22, 3) => {
            MoveAck { sequence: s.byte()?, notoriety: s.byte()?.into(), trailing: s.rest() }.into()
        }
        (0x2e, 15) => ServerPacket::Equip(Equip {
            serial: long(s)?.into(),
            graphic: short(s)?.into(),
            graphic_offset: s.byte()?,
            layer: s.byte()?.into(),
            mobile: long(s)?.into(),
            hue: short(s)?,
            trailing: s.rest(),
        }),
        (0x3c, _) => {
            let count = usize::from(short(s)?);
            let (rows, mut items) = (s.take(count * 20)?.as_chunks().0, Vec::with_capacity(count));
            for row in rows {
                items.push(contained_item(row)?);
            }
            ContainerContents { items, trailing: s.rest() }.into()
        }
        (0x77, 17) => ServerPacket::MobileMoving(MobileMoving {
            serial: long(s)?.into(),
            body: short(s)?.into(),
            x: short(s)?,
            y: short(s)?,
            z: s.byte()?.cast_signed(),
            direction: s.byte()?.into(),
            hue: short(s)?,
            flags: s.byte()?.into(),
            notoriety: s.byte()?.into(),
            trailing: s.rest(),
        }),
        (0xa1, 9) => ServerPacket::Hits(Hits {
            serial: long(s)?.into(),
            max: short(s)?,
            current: short(s)?,
            trailing: s.rest(),
        }),
        (0xae, _) => ServerPacket::UnicodeMessage(UnicodeMessage {
            speaker: speaker(s)?,
            language: padded(s.take(4)?),
            name: padded(s.take(30)?),
            text: terminated(s, u16::from_be_bytes)?,
            trailing: s.rest(),
        }),
        (0xc1, _) => ServerPacket::ClilocMessage(ClilocMessage {
            speaker: speaker(s)?,
            cliloc: long(s)?,
            name: padded(s.take(30)?),
            arguments: terminated(s, u16::from_le_bytes)?,
            trailing: s.rest(),
        }),
        (0xd6, _) => ServerPacket::Tooltip(Tooltip {
            unknown_1: short(s)?,
            serial: long(s)?.into(),
            unknown_2: short(s)?,
            revision: long(s)?,
            properties: properties(s)?,
            trailing: s.rest(),
        }),
        (0xdc, 9) => {
            TooltipRevision { serial: long(s)?.into(), revision: long(s)?, trailing: s.rest() }
                .into()
        }
        _ => return None,
    })
}

#[inline(always)]
fn contained_item(row: &[u8; 20]) -> Option<ContainedItem> {
    let s = &mut Slice(row);
    Some(ContainedItem {
        serial: long(s)?.into(),
        graphic: short(s)?.into(),
        graphic_offset: s.byte()?,
        amount: short(s)?,
        x: short(s)?,
        y: short(s)?,
        grid: Some(s.byte()?),
        container: long(s)?.into(),
        hue: short(s)?,
    })
}

#[inline(always)]
fn speaker(s: &mut Slice<'_>) -> Option<Speaker> {
    let s = &mut Slice(s.take(11)?);
    Some(Speaker {
        serial: long(s)?.into(),
        graphic: short(s)?.into(),
        r#type: s.byte()?.into(),
        hue: short(s)?,
        font: short(s)?,
    })
}

#[inline(always)]
fn properties(s: &mut Slice<'_>) -> Option<Vec<Property>> {
    let mut properties = Vec::new();
    while let cliloc @ 1.. = long(s)? {
        let length = short(s)?.into();
        properties.push(Property {
            cliloc,
            arguments: utf_16(s.take(length)?.as_chunks().0, u16::from_le_bytes)?,
        });
    }
    Some(properties)
}

#[inline(always)]
fn padded<F>(bytes: &[u8]) -> Text<F> {
    windows_1252(before_nul(bytes).unwrap_or(bytes))
}

#[inline(always)]
fn terminated<F>(s: &mut Slice<'_>, to_unit: impl Fn([u8; 2]) -> u16) -> Option<Text<F>> {
    let units = s.0.as_chunks().0.iter().position(|&pair| pair == [0, 0])?;
    utf_16(&s.take(units * 2 + 2)?.as_chunks().0[..units], to_unit)
}

#[inline(always)]
fn short(s: &mut Slice<'_>) -> Option<u16> {
    s.array().map(u16::from_be_bytes)
}

#[inline(always)]
fn long(s: &mut Slice<'_>) -> Option<u32> {
    s.array().map(u32::from_be_bytes)
}
