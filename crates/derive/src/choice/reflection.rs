//! All that a union gets whatever its codec: views, records, a generator and a default.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::LitStr;

use super::member::{Member, Union, edition_path};
use crate::syntax::record_name;

pub(super) fn expand(union: &Union<'_>) -> TokenStream {
    let Union { ident, members, options, .. } = union;
    let variants: Vec<&Ident> = members.iter().map(|member| &member.variant).collect();
    let indices = 0..members.len();
    let kinds = members.iter().map(|Member { name, id, .. }| match id {
        Some(_) => quote!(#name),
        None => quote!(gamewire_core::inspect::Struct::name(member)),
    });
    // A catch-all may hold the id of another member, and would then decode as that.
    let ambiguities = members.iter().map(|Member { variant, id, .. }| match id {
        Some(_) => quote!(Self::#variant(member) => Field::may_be_ambiguous(member)),
        None => quote!(Self::#variant(_) => true),
    });
    // A frame's length bounds whatever its member reads.
    let takes_the_rest = (options.frame.is_none() && options.framing.is_none()).then(|| {
        quote! {
            #[inline]
            fn takes_the_rest(&self) -> bool {
                match self { #(Self::#variants(member) => Field::takes_the_rest(member)),* }
            }
        }
    });
    let first = variants.first();
    let least_bits = options.id_bits.as_ref().map_or_else(|| quote!(0), |bits| quote!(#bits));
    let (info, choice) = (info(union), choice(union));
    quote! {
        const _: () = {
            use gamewire_core::codec::{Choice, Field, Generator};

            static __INFO: gamewire_core::inspect::ChoiceInfo = #info;

            #[automatically_derived]
            impl gamewire_core::inspect::Inspect for #ident {
                // Each place that this were inlined into would get its own copy of the members' vtables.
                #[inline(never)]
                fn view(&self) -> gamewire_core::inspect::View<'_> {
                    match self {
                        #(Self::#variants(member) => gamewire_core::inspect::View::Choice(#kinds, member)),*
                    }
                }
            }

            #[automatically_derived]
            impl Field for #ident {
                const SHAPE: gamewire_core::inspect::Shape = gamewire_core::inspect::Shape::Choice(&__INFO);
                const LEAST_BITS: usize = #least_bits;

                #[inline]
                fn initial() -> Self { Self::#first(Field::initial()) }

                #[inline]
                fn generate(generator: &mut Generator<'_>) -> Self {
                    match gamewire_core::__private::generate_member_index(&__INFO, generator) {
                        Some(index) => Self::generate_member(index, generator),
                        None => Self::initial(),
                    }
                }

                #[inline]
                fn from_input(input: &gamewire_core::record::Input<'_>) -> gamewire_core::Result<Self> {
                    input.choice(&__INFO, |index, input| match index {
                        #(#indices => Field::from_input(input).map(Self::#variants),)*
                        _ => Err(gamewire_core::Error::unknown_id(index as u32)),
                    })
                }

                #[inline]
                fn may_be_ambiguous(&self) -> bool {
                    match self { #(#ambiguities),* }
                }

                #takes_the_rest

                #[inline]
                fn fit(&mut self, context: &gamewire_core::Context) {
                    match self { #(Self::#variants(member) => Field::fit(member, context)),* }
                }
            }

            #choice

            #[automatically_derived]
            impl Default for #ident {
                #[inline]
                fn default() -> Self { Self::initial() }
            }
        };
        gamewire_core::impl_serde!([] #ident);
    }
}

fn info(union: &Union<'_>) -> TokenStream {
    let name = union.options.name.as_ref().map_or_else(|| record_name(&union.ident), LitStr::value);
    let members = union.members.iter().map(|member @ Member { name, ty, .. }| {
        let (id, since) = (member.id_option(), edition_path(member.since));
        let editions = match union.replacement_of(member).map(edition_path) {
            Some(replaced) => quote!(.in_editions(#since, Some(#replaced))),
            None if member.since > 1 => quote!(.in_editions(#since, None)),
            None => quote!(),
        };
        quote!(gamewire_core::inspect::MemberInfo::new(#name, #id, &<#ty as Field>::SHAPE) #editions)
    });
    quote!(gamewire_core::inspect::ChoiceInfo::new(#name, &[#(#members),*]))
}

/// The implementation of `Choice`.
fn choice(union: &Union<'_>) -> TokenStream {
    let Union { ident, members, .. } = union;
    let variants: Vec<&Ident> = members.iter().map(|member| &member.variant).collect();
    let (count, indices) = (members.len(), 0..members.len());
    let ids = members.iter().map(Member::id_option);
    let patterns = union.newest_first().into_iter().map(|member| member.pattern(&quote!(edition)));
    let wire_id = union.catch_all().and_then(|Member { variant, id_by, .. }| {
        let id_by = id_by.as_ref()?;
        Some(quote! {
            fn wire_id(&self) -> u32 {
                match self {
                    Self::#variant(member) => (#id_by)(member).into(),
                    known => known.member_id().unwrap_or_default(),
                }
            }
        })
    });
    quote! {
        #[automatically_derived]
        impl Choice for #ident {
            const MEMBERS: usize = #count;

            #[inline]
            fn member_id(&self) -> Option<u32> { match self { #(Self::#variants(_) => #ids),* } }

            #wire_id

            #[inline]
            fn has_layout(id: u32) -> bool { Self::has_layout_in(id, gamewire_core::Edition::V1) }

            #[inline]
            #[allow(unused_variables, reason = "all members may be of edition 1")]
            fn has_layout_in(id: u32, edition: gamewire_core::Edition) -> bool {
                match id { #(#patterns => true,)* _ => false }
            }

            #[inline]
            fn generate_member(index: usize, generator: &mut Generator<'_>) -> Self {
                let edition = generator.context().edition();
                if __INFO.members().get(index).is_some_and(|member| !member.is_in(edition)) {
                    return Field::generate(generator);
                }
                match index {
                    #(#indices => Self::#variants(Field::generate(generator)),)*
                    _ => Self::initial(),
                }
            }
        }
    }
}
