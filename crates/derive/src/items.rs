//! `#[message(items)]`: the enum of all of a protocol's messages.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemEnum, LitInt, Result};

use crate::directive::Directive;
use crate::options::Options;
use crate::syntax::{Holder, edition_path, finish_enum};

pub(crate) fn expand(mut item: ItemEnum, options: &Options) -> Result<TokenStream> {
    let (mut variants, mut shapes, mut directions) = (Vec::new(), Vec::new(), Vec::new());
    let (mut parsers, mut values, mut editions) = (Vec::new(), Vec::new(), Vec::new());
    for variant in &mut item.variants {
        let (mut direction, mut since) = (quote!(None), 1);
        for directive in Directive::take_all(&mut variant.attrs, "wire")? {
            match directive.name.to_string().as_str() {
                "to_server" => direction = quote!(Some(gamewire_core::Direction::ToServer)),
                "to_client" => direction = quote!(Some(gamewire_core::Direction::ToClient)),
                "since" => since = directive.value::<LitInt>()?.base10_parse()?,
                _ => return Err(directive.error("is none of `to_server`, `to_client` and `since`")),
            }
        }
        let holder = Holder::parse(variant)?;
        let (ty, constructor) = (&holder.ty, holder.constructor());
        parsers
            .push(quote!(|record| record.is::<#ty>(), |record| record.parse().map(#constructor)));
        values.push(holder.value(&quote!(&)));
        variants.push(variant.ident.clone());
        shapes.push(quote!(&<#ty as gamewire_core::codec::Field>::SHAPE));
        directions.push(direction);
        editions.push(edition_path(since));
    }
    let name = item.ident.clone();
    let serialize =
        options.conversions.then(|| quote!(gamewire_core::impl_serialize_item!(#name);));
    let declaration = finish_enum(item, options.conversions)?;
    let (view, entry) =
        (quote!(gamewire_core::inspect::Inspect::view), quote!(gamewire_core::protocol::Entry));
    let typed_since = match &options.typed_since {
        Some(own) => quote!((#own)(self)),
        None => quote! {
            match self {
                #(Self::#variants(member) => gamewire_core::__private::typed_since(#shapes, #view(#values))),*
            }
        },
    };
    Ok(quote! {
        #declaration
        #serialize

        #[automatically_derived]
        impl gamewire_core::protocol::Item for #name {
            fn parts(&self) -> (&'static str, &dyn gamewire_core::inspect::Struct) {
                gamewire_core::__private::parts(match self { #(Self::#variants(member) => #view(#values)),* })
            }

            fn catalog() -> ::std::vec::Vec<#entry> {
                Self::catalog_in(gamewire_core::Edition::V1)
            }

            fn catalog_in(edition: gamewire_core::Edition) -> ::std::vec::Vec<#entry> {
                [#(gamewire_core::__private::entries(#shapes, #directions, #editions, edition)),*].concat()
            }

            fn from_record(
                record: &gamewire_core::record::Record,
                direction: gamewire_core::Direction,
            ) -> gamewire_core::Result<Self> {
                gamewire_core::__private::item_from_record(record, direction, &[#((#directions, #parsers)),*])
            }

            fn typed_since(&self) -> Option<gamewire_core::Edition> {
                #typed_since
            }

            fn as_any(&self) -> Option<&dyn ::std::any::Any> {
                Some(self)
            }

            fn boxed(&self) -> Option<::std::boxed::Box<dyn gamewire_core::protocol::Item>> {
                Some(::std::boxed::Box::new(::std::clone::Clone::clone(self)))
            }
        }
    })
}
