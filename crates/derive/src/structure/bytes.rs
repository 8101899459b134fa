//! The reader and the writer of a byte-aligned struct.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::declaration::Structure;
use super::field::{Field, Origin};
use crate::codec::{Codec, ShortCuts};

pub(super) fn expand(structure: &Structure<'_>, codec: Codec) -> TokenStream {
    // What binrw derives takes several times as long to compile, and is slower.
    if structure.needs_binrw() { derived(structure, codec) } else { direct(structure, codec) }
}

/// The fields are read and written on binrw's streams, and binrw's traits call that.
fn direct(structure: &Structure<'_>, codec: Codec) -> TokenStream {
    let (ident, fields, endian) = (&structure.item.ident, &structure.fields, codec.order());
    let reads =
        structure.reads(fields, &quote!(gamewire_core::codec::Source::scope(__source).argument()));
    let writes =
        structure.writes(fields, &quote!(gamewire_core::codec::Sink::scope(__sink).argument()));
    let (read_magic, write_magic) =
        structure.magic.as_ref().map(|it| (it.read(), it.write())).unzip();
    let idents = fields.iter().map(|field| &field.ident);
    let read = quote!(let __source = &mut __source.in_order(#endian); #read_magic #reads Ok(Self { #(#idents),* }));
    let write = quote!(let __sink = &mut __sink.in_order(#endian); #write_magic #writes Ok(()));
    let implementation = codec.implement(ident, &read, &write, &ShortCuts::default());
    let declaration = structure.declaration();
    quote!(#declaration #implementation gamewire_core::impl_binrw!(#ident, #endian);)
}

/// binrw derives the struct, with a hook on each field for spans, paths and checks.
fn derived(structure: &Structure<'_>, codec: Codec) -> TokenStream {
    let endian = if matches!(codec, Codec::Big) { quote!(big) } else { quote!(little) };
    let magic = structure.magic.as_ref().map(|magic| magic.field(&format_ident!("__magic")));
    let fields = structure.fields.iter().map(|field| {
        let magic =
            field.magic.as_ref().map(|it| it.field(&format_ident!("__magic_{}", field.name())));
        let (attributes, declaration) = (attributes(structure, field, codec), field.declaration());
        quote!(#magic #attributes #declaration)
    });
    let declaration = structure.declaration_with(magic.into_iter().chain(fields));
    let read = quote!(gamewire_core::__private::read_derived(__source));
    let write = quote!(gamewire_core::__private::write_derived(self, __sink));
    let implementation =
        codec.implement(&structure.item.ident, &read, &write, &ShortCuts::default());
    quote! {
        // A glob, because every declaration in a module repeats it.
        #[allow(unused_imports)]
        use gamewire_core::__private::binrw_in_scope::*;

        #[binrw::binrw]
        #[brw(#endian, import_raw(__scope: gamewire_core::codec::Scope<'_>))]
        #[br(stream = __stream)]
        #declaration
        #implementation
    }
}

fn attributes(structure: &Structure<'_>, field: &Field, codec: Codec) -> TokenStream {
    let (context, argument) = (quote!(__scope.context()), quote!(__scope.argument()));
    let resolve = |tokens: TokenStream| structure.resolve(tokens, &context, &argument, |_| None);
    let for_reader = field.for_reader.iter().map(|it| resolve(it.to_token_stream()));
    let for_writer = field.for_writer.iter().map(|it| resolve(it.to_token_stream()));
    let (label, private) = (field.label(), quote!(gamewire_core::__private));
    let derived = |value: TokenStream| quote!(#private::derived(__stream, __scope, #label, #value));
    let read = match &field.origin {
        Origin::Wire => {
            let (form, endian) = (resolve(field.form()), codec.order());
            let arguments = quote!((__scope, #label, #form));
            // `calc` compiles to far less code than `parse_with`, but excludes `map` and `big`.
            if field.for_reader.is_empty() {
                quote!(calc = #private::read_field(__stream, #endian, #arguments)?)
            } else {
                quote!(parse_with = #private::read_field, args_raw = #arguments)
            }
        }
        Origin::Skipped => {
            quote!(calc = gamewire_core::codec::Field::initial())
        }
        Origin::Calculated(value) => {
            let value = derived(resolve(value.to_token_stream()));
            quote!(calc = #value)
        }
        Origin::Tried(result) => {
            let (result, value) = (resolve(result.to_token_stream()), derived(quote!(__value)));
            quote!(try_calc = (#result).map(|__value| #value))
        }
    };
    let write = if field.temporary {
        // binrw writes a temporary field by itself, and so its padding too.
        let pads = field.layout.padding().iter().map(|it| resolve(it.to_token_stream()));
        quote!(#(#pads),*)
    } else if field.is_on_wire() {
        // binrw's writer has the stored fields by reference.
        let by_value =
            |it: &Field| (!it.temporary).then_some(&it.ident).map(|ident| quote!((*#ident)));
        let form = structure.resolve(field.form(), &context, &argument, by_value);
        quote!(write_with = #private::write_field, args_raw = (__scope, #label, #form))
    } else {
        quote!(ignore)
    };
    let temporary = field.temporary.then(|| quote!(temp,));
    quote!(#[br(#(#for_reader,)* #temporary #read)] #[bw(#(#for_writer,)* #write)])
}
