//! The `Detail`s of a struct and of its fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::declaration::Structure;
use super::field::Field;
use super::layout::{Layout, List, Presence};
use super::magic::Magic;
use super::wording::{Wording, form_name};
use crate::codec::Codec;
use crate::syntax::{Integer, spelling};

/// A slice of details, each given without its enum's name.
fn slice(details: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let details = details.into_iter();
    quote!(&[#(gamewire_core::__private::Detail::#details),*])
}

/// A struct's order, and the parts of its wire form that it does not store.
pub(super) fn of_struct(structure: &Structure<'_>) -> TokenStream {
    let Some(codec) = structure.codec else { return slice([quote!(Form("its own"))]) };
    let order = order(codec);
    let magic = |index: usize, magic: &Magic| {
        let (bytes, bits) = (&magic.bytes, magic.length * 8);
        let details = slice([quote!(Bits(#bits)), quote!(Constant(&#bytes))]);
        quote!(Unstored(#index, "magic", #details))
    };
    let mut details = vec![quote!(Order(#order))];
    details.extend(structure.magic.iter().map(|it| magic(0, it)));
    let mut index = 0;
    for field in &structure.fields {
        details.extend(field.magic.iter().map(|it| magic(index, it)));
        if !field.temporary {
            index += 1;
        } else if field.is_on_wire() {
            let bits = Integer::of(&field.ty).map(|integer| integer.bits as usize);
            let own = bits.map(|bits| quote!(Bits(#bits))).into_iter().chain(own_details(field));
            let (name, own) = (field.name(), slice(own));
            details.push(quote!(Unstored(#index, #name, #own)));
        }
    }
    slice(details)
}

pub(super) fn of_field(structure: &Structure<'_>, field: &Field) -> TokenStream {
    slice(structure.codec.map(|_| own_details(field)).unwrap_or_default())
}

fn order(codec: Codec) -> &'static str {
    match codec {
        Codec::Lsb0 => "low bit first",
        Codec::Msb0 => "high bit first",
        Codec::Little => "little-endian",
        Codec::Big => "big-endian",
    }
}

fn own_details(field: &Field) -> Vec<TokenStream> {
    if !field.is_on_wire() {
        return vec![quote!(Derived)];
    }
    let layout = &field.layout;
    let of_binrw = field.for_reader.iter().map(|directive| {
        let order = match directive.name.to_string().as_str() {
            "big" => order(Codec::Big),
            "little" => order(Codec::Little),
            _ => return quote!(Form("its own")),
        };
        quote!(Order(#order))
    });
    let form = layout.with.as_ref().map(form_name);
    let form = form.or_else(|| (!layout.padding().is_empty()).then(|| "padded".to_owned()));
    let bits = layout.bits.map(|bits| bits as usize);
    let details = [
        form.map(|form| quote!(Form(#form))),
        bits.map(|bits| quote!(Bits(#bits))),
        layout.list.as_ref().map(|list| count(layout, list)),
        layout.condition.as_ref().map(|condition| {
            let (words, Wording { versions }) = words(layout, condition);
            quote!(Condition(#words, &[#(|| #versions.into()),*]))
        }),
        layout.presence.as_ref().map(|presence| match presence {
            Presence::Flagged => quote!(PresenceBit),
            Presence::Tail(bytes) => {
                let bytes = bytes.as_ref().map_or("1".to_owned(), |bytes| words(layout, bytes).0);
                quote!(BytesLeft(#bytes))
            }
        }),
    ];
    of_binrw.chain(details.into_iter().flatten()).collect()
}

fn count(layout: &Layout, list: &List) -> TokenStream {
    let words = match list {
        List::Counted(bits) => return quote!(CountBits(#bits)),
        List::Until(mark, bits) => return quote!(Until(#mark as u64, #bits)),
        List::UntilEnd => return quote!(UntilEnd),
        List::SameCountAs(other) => format!("count({})", spelling(other)),
        List::Given(count) => words(layout, count).0,
    };
    quote!(Count(#words))
}

/// An expression in the filters' notation, else as `means` words it, else as it is written.
fn words(layout: &Layout, expression: &Expr) -> (String, Wording) {
    let mut wording = Wording::default();
    match (wording.of(expression), &layout.means) {
        (Some(words), _) => (words, wording),
        (None, Some(means)) => (means.value(), Wording::default()),
        (None, None) => (spelling(expression), Wording::default()),
    }
}
