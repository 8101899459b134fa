//! A union's own methods and its members' constants. Each is asked for by an argument, since it
//! could clash with one that the user has written.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::member::{Member, Union};
use crate::options::Common;
use crate::syntax::{Holder, Integer, spelling};

pub(super) fn expand(union: &Union<'_>) -> TokenStream {
    let ids = union.options.id_type.as_ref().map(|ty| ids(union, ty));
    let common = union.options.common.as_ref().map(|field| common(union, field));
    quote!(#ids #common)
}

/// `id`, `name`, and each member's `ID`.
fn ids(Union { ident, members, .. }: &Union<'_>, id_type: &Type) -> TokenStream {
    let is_newtype = Integer::of(id_type).is_none();
    let constants =
        members.iter().filter_map(|Member { holder: Holder { ty, .. }, id, is_shared, .. }| {
            let id = Literal::u32_unsuffixed((*id)?);
            if *is_shared {
                let number = if is_newtype { quote!(<#ty>::ID.0) } else { quote!(<#ty>::ID) };
                let reason = format!("`{}` has another id in its other union", spelling(ty));
                return Some(quote!(
                    const _: () = assert!(#number == #id, #reason);
                ));
            }
            let value = if is_newtype { quote!(#id_type(#id)) } else { id.to_token_stream() };
            let doc = format!("The id that selects it in `{ident}`.");
            Some(quote! {
                #[automatically_derived]
                impl #ty {
                    #[doc = #doc]
                    pub const ID: #id_type = #value;
                }
            })
        });
    quote! {
        #[automatically_derived]
        impl #ident {
            /// The id that it travels under: its member's `ID`, or the one that the catch-all holds.
            #[inline]
            pub fn id(&self) -> #id_type {
                gamewire_core::codec::Integer::from_word(gamewire_core::codec::Choice::wire_id(self).into())
            }

            /// Its name in records.
            pub fn name(&self) -> &'static str {
                gamewire_core::inspect::Inspect::view(self).name().unwrap_or_default()
            }
        }

        #(#constants)*
    }
}

/// `common` and `common_mut`. They give an `Option` if only marked members have the field.
fn common(Union { ident, members, .. }: &Union<'_>, Common { field, ty }: &Common) -> TokenStream {
    let is_partial = members.iter().any(|member| member.has_common);
    let accessor = |name: TokenStream, reference: TokenStream| {
        let holders =
            members.iter().filter(|it| it.has_common || !is_partial).map(|it| &it.holder.variant);
        let (output, arms) = if is_partial {
            let arms =
                quote!(#(Self::#holders(member) => Some(#reference member.#field),)* _ => None);
            (quote!(Option<#reference #ty>), arms)
        } else {
            (
                quote!(#reference #ty),
                quote!(#(Self::#holders(member) => #reference member.#field),*),
            )
        };
        quote! {
            #[inline]
            pub(crate) fn #name(#reference self) -> #output { match self { #arms } }
        }
    };
    let (shared, unique) =
        (accessor(quote!(common), quote!(&)), accessor(quote!(common_mut), quote!(&mut)));
    quote! {
        #[automatically_derived]
        #[allow(dead_code, reason = "a crate may need only one of the two")]
        impl #ident { #shared #unique }
    }
}
