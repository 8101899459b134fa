//! All that a union gets whatever its codec: views, records, a generator and a default.

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

use super::member::{Member, Union};
use crate::syntax::{Holder, edition_path, or_return, record_name};

pub(super) fn expand(union: &Union<'_>) -> TokenStream {
    let Union { ident, members, options, .. } = union;
    let (constructors, indices) =
        (members.iter().map(|it| it.holder.constructor()), 0..members.len());
    let parsed = or_return(&quote!(Field::from_input(input)));
    let view = union.match_self(&quote!(&), |Member { name, id, .. }, value| match id {
        Some(_) => quote!(gamewire_core::inspect::View::Choice(#name, #value)),
        None => quote!(gamewire_core::inspect::View::Choice(gamewire_core::inspect::Struct::name(#value), #value)),
    });
    // A catch-all may hold the id of another member, and would then decode as that.
    let may_be_ambiguous = union.match_self(&quote!(&), |Member { id, .. }, value| match id {
        Some(_) => quote!(Field::may_be_ambiguous(#value)),
        None => quote!({
            let _ = member;
            true
        }),
    });
    // A frame's length bounds whatever its member reads.
    let takes_the_rest = (options.frame.is_none() && options.framing.is_none()).then(|| {
        let body = union.match_self(&quote!(&), |_, value| quote!(Field::takes_the_rest(#value)));
        quote!(#[inline] fn takes_the_rest(&self) -> bool { #body })
    });
    let fit = union.match_self(&quote!(&mut), |_, value| quote!(Field::fit(#value, context)));
    let first = members.first().map(|member| member.holder.constructor());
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
                    #view
                }
            }

            #[automatically_derived]
            impl Field for #ident {
                const SHAPE: gamewire_core::inspect::Shape = gamewire_core::inspect::Shape::Choice(&__INFO);
                const LEAST_BITS: usize = #least_bits;

                #[inline]
                fn initial() -> Self { #first(Field::initial()) }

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
                        #(#indices => Ok(#constructors(#parsed)),)*
                        _ => Err(gamewire_core::Error::unknown_id(index as u32)),
                    })
                }

                #[inline]
                fn may_be_ambiguous(&self) -> bool {
                    #may_be_ambiguous
                }

                #takes_the_rest

                #[inline]
                fn fit(&mut self, context: &gamewire_core::Context) {
                    #fit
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
    let members = union.members.iter().map(|member @ Member { name, holder: Holder { ty, .. }, .. }| {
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

/// The body of `Choice::member_id`. It looks the id up by the member's place, as a `match` with an
/// id in each arm is compiled to a jump, which is often mispredicted.
fn member_id(members: &[Member]) -> TokenStream {
    let (variants, places) = (members.iter().map(|it| &it.holder.variant), 0..members.len());
    let place = quote!(match self { #(Self::#variants(_) => #places),* });
    if (0..).zip(members).all(|(place, member)| member.id == Some(place)) {
        return quote!(Some(#place as u32));
    }
    let ids = members.iter().map(Member::id_option);
    quote!(let ids: &[Option<u32>] = &[#(#ids),*]; ids[#place])
}

/// The implementation of `Choice`.
fn choice(union: &Union<'_>) -> TokenStream {
    let Union { ident, members, .. } = union;
    let constructors = members.iter().map(|member| member.holder.constructor());
    let (count, indices) = (members.len(), 0..members.len());
    let patterns = union.newest_first().into_iter().map(|member| member.pattern(&quote!(edition)));
    let wire_id = union.catch_all().and_then(|Member { holder, id_by, .. }| {
        let (id_by, variant) = (id_by.as_ref()?, &holder.variant);
        Some(quote! {
            fn wire_id(&self) -> u32 {
                match self {
                    Self::#variant(member) => (#id_by)(member).into(),
                    known => known.member_id().unwrap_or_default(),
                }
            }
        })
    });
    let member_id = member_id(members);
    quote! {
        #[automatically_derived]
        impl Choice for #ident {
            const MEMBERS: usize = #count;

            #[inline]
            fn member_id(&self) -> Option<u32> { #member_id }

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
                    #(#indices => #constructors(Field::generate(generator)),)*
                    _ => Self::initial(),
                }
            }
        }
    }
}
