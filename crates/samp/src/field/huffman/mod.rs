mod table;

use gamewire_core::codec::{Charset, Extent, Format, Nul, Sink, Source, TextFormat};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Error, Result};

use self::table::{BYTES, CODES, LONGEST, RUN_BITS, RUNS};
use super::{CompressedText, read_compressed, write_compressed};

/// The layout of [`CompressedText`]: a compressed count of bits, and that many bits of a prefix
/// code.
///
/// Writers fill the code up to whole bytes with the start of the code of a NUL. Readers drop a code
/// that is not finished.
#[derive(Debug)]
pub enum Huffman {}

/// The field as it is on the wire.
struct Coded {
    count_form: u8,
    bits: usize,
    /// The bits, with the last byte filled up with zeros.
    bytes: Vec<u8>,
}

impl Coded {
    fn of(text: &[u8]) -> Self {
        let (mut bytes, mut window, mut held) = (Vec::with_capacity(text.len()), 0_u32, 0);
        for &byte in text {
            let (code, length) = CODES[usize::from(byte)];
            window |= u32::from(code) << (LONGEST - held);
            held += u32::from(length);
            while held >= 8 {
                bytes.push(window.to_be_bytes()[0]);
                (window, held) = (window << 8, held - 8);
            }
        }
        if held > 0 {
            bytes.push((window | u32::from(CODES[0].0) << (LONGEST - held)).to_be_bytes()[0]);
        }
        Self { count_form: 0, bits: bytes.len() * 8, bytes }
    }

    /// The text, and whether encoding it again gives these very bits.
    fn decode(&self, context: &Context) -> (CompressedText, bool) {
        let (mut text, (words, odd)) = (Vec::with_capacity(self.bits / 4), self.bytes.as_chunks());
        let mut last = Some(std::array::from_fn(|at| odd.get(at).copied().unwrap_or(0)));
        let mut input = words.iter();
        let (mut window, mut held, mut left) = (0_u64, 0, self.bits);
        loop {
            if held < LONGEST {
                let word = input.next().copied().or_else(|| last.take()).unwrap_or_default();
                window |= u64::from(u32::from_be_bytes(word)) << (u32::BITS - held);
                held += u32::BITS;
            }
            let run = RUNS[(window >> (u64::BITS - RUN_BITS)) as usize];
            if run.count > 0 && usize::from(run.length) <= left {
                // Appending both and taking one back is faster than a branch.
                text.extend_from_slice(&run.bytes);
                text.truncate(text.len() - run.bytes.len() + usize::from(run.count));
                (window, held) = (window << run.length, held - u32::from(run.length));
                left -= usize::from(run.length);
                continue;
            }
            let next = (window >> (u64::BITS - LONGEST)) as u16;
            let byte = BYTES[usize::from(next)];
            let length = CODES[usize::from(byte)].1;
            if usize::from(length) > left {
                let is_filled = left < 8 && next == CODES[0].0 & !(u16::MAX >> left);
                let is_usual = is_filled && self.bits.is_multiple_of(8) && self.count_form == 0;
                let text = CompressedText::from_payload(&text, context);
                let is_exact = text.wire_form().is_none();
                return (text, is_usual && is_exact);
            }
            text.push(byte);
            (window, held) = (window << length, held - u32::from(length));
            left -= usize::from(length);
        }
    }

    fn to_wire_form(&self) -> Vec<u8> {
        [&[self.count_form][..], &(self.bits as u16).to_le_bytes(), &self.bytes].concat()
    }

    /// The form that `text` was read in, if that still holds the text.
    fn kept_by(text: &CompressedText, context: &Context) -> Option<Self> {
        let (&[count_form, low, high], bytes) = text.wire_form()?.split_first_chunk()?;
        let kept =
            Self { count_form, bits: u16::from_le_bytes([low, high]).into(), bytes: bytes.into() };
        (kept.bits.div_ceil(8) == bytes.len() && kept.decode(context).0 == *text).then_some(kept)
    }
}

impl TextFormat for Huffman {
    const OWN_LAYOUT: Option<&str> = Some("Huffman codes, after a compressed count of their bits");
    // `read` and `write` are replaced, so this gives only the field's least size and its charset.
    const FORMAT: Format = Format::new(Extent::Bytes(6), Nul::None, Charset::CodePage);
    const MOST_BYTES: usize = (u16::MAX as usize - 7) / LONGEST as usize;

    fn read(source: &mut impl Source) -> Result<CompressedText> {
        let (bits, count_form) = read_compressed::<2>(source)?;
        source.mark_prefix("length", View::Unsigned(bits.into()));
        source.require(bits.into(), 1)?;
        let mut bytes = source.read_vec((bits / 8).into())?;
        if let part @ 1.. = bits % 8 {
            bytes.push((source.read_uint(part)? << (8 - part)) as u8);
        }
        let coded = Coded { count_form, bits: bits as usize, bytes };
        Ok(match coded.decode(source.context()) {
            (text, true) => text,
            (text, false) => text.with_wire_form(coded.to_wire_form()),
        })
    }

    fn write(text: &CompressedText, sink: &mut impl Sink) -> Result<()> {
        let Coded { count_form, bits, bytes } = match Coded::kept_by(text, sink.context()) {
            Some(kept) => kept,
            None => Coded::of(&Charset::CodePage.encode(text, sink.context())?),
        };
        write_compressed::<2>(bits, count_form, sink).map_err(|_| {
            Error::out_of_range(format_args!("a text of {bits} coded bits"), "at most 65535")
        })?;
        let (whole, last) = bytes.split_at(bits / 8);
        sink.write_bytes(whole)?;
        let part = (bits % 8) as u32;
        last.first().map_or(Ok(()), |&last| sink.write_uint((last >> (8 - part)).into(), part))
    }
}
