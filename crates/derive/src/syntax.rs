//! Small questions about, and changes to, the user's syntax.

use heck::ToSnakeCase;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{
    Attribute, Error, Expr, Fields, GenericArgument, ItemEnum, Lit, PathArguments, Result, Type,
    Variant, parse_quote,
};

/// The name in records of a type or a variant.
pub(crate) fn record_name(ident: &Ident) -> String {
    ident.unraw().to_string().to_snake_case()
}

/// The `Edition` with this number.
pub(crate) fn edition_path(number: u8) -> TokenStream {
    let variant = format_ident!("V{number}");
    quote!(gamewire_core::Edition::#variant)
}

/// The first paragraph of an item's documentation.
pub(crate) fn summary(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(|doc| {
        let Expr::Lit(line) = &doc.meta.require_name_value().ok()?.value else { return None };
        let Lit::Str(line) = &line.lit else { return None };
        Some(line.value().trim().to_owned())
    });
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// An expression as its author would have spaced it.
pub(crate) fn spelling(tokens: impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string().replace('\n', " ");
    let tight = [(" :: ", "::"), (" . ", "."), (" (", "("), ("! ", "!"), ("r#", "")];
    let text = tight.iter().fold(spaced, |text, (from, to)| text.replace(from, to));
    text.replace("&(", "& (").replace("|(", "| (")
}

/// The `T` of a type that is written `Wrapper<T>`.
pub(crate) fn unwrap_type<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == wrapper)?;
    let PathArguments::AngleBracketed(generics) = &last.arguments else { return None };
    let GenericArgument::Type(inner) = generics.args.first()? else { return None };
    Some(inner)
}

/// The name of a type that is written as one word.
fn bare_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Path(path) => path.path.get_ident(),
        Type::Group(group) => bare_name(&group.elem),
        _ => None,
    }
}

/// One of Rust's own integer types, as far as its spelling tells.
pub(crate) struct Integer {
    pub(crate) bits: u32,
}

impl Integer {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let bits = name.strip_prefix(['u', 'i'])?.parse().ok();
        bits.filter(|bits| [8, 16, 32, 64].contains(bits)).map(|bits| Self { bits })
    }

    pub(crate) fn of(ty: &Type) -> Option<Self> {
        Self::named(&bare_name(ty)?.to_string())
    }
}

/// Whether a type is a number, a flag or a container of those, as far as its spelling tells.
pub(crate) fn is_plain_data(ty: &Type) -> bool {
    if let Type::Array(array) = ty {
        return is_plain_data(&array.elem);
    }
    match unwrap_type(ty, "Vec").or_else(|| unwrap_type(ty, "Option")) {
        Some(element) => is_plain_data(element),
        None => bare_name(ty).map(Ident::to_string).is_some_and(|name| {
            Integer::named(&name).is_some() || ["bool", "f32", "f64"].contains(&name.as_str())
        }),
    }
}

/// The value of a `Result`, or else a return with its error. A `?` takes much longer to compile.
pub(crate) fn or_return(result: &TokenStream) -> TokenStream {
    quote!(match #result { Ok(__value) => __value, Err(__error) => return Err(__error) })
}

/// Replaces the variables of an expression for which `replacement` has something.
pub(crate) fn substitute(
    tokens: TokenStream,
    replacement: &impl Fn(&Ident) -> Option<TokenStream>,
) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |index: usize, symbol: char| matches!(tokens.get(index), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol);
    let rewrite = |(index, token): (usize, &TokenTree)| {
        let (before, two_before) = (index.wrapping_sub(1), index.wrapping_sub(2));
        let is_member = is(before, '.') && !is(two_before, '.');
        let is_in_path = is(before, ':') && is(two_before, ':') || is(index + 1, ':');
        match token {
            TokenTree::Ident(ident) if !is_member && !is_in_path => {
                replacement(ident).unwrap_or_else(|| ident.to_token_stream())
            }
            TokenTree::Group(group) => {
                let mut new =
                    Group::new(group.delimiter(), substitute(group.stream(), replacement));
                new.set_span(group.span());
                new.to_token_stream()
            }
            other => other.to_token_stream(),
        }
    };
    tokens.iter().enumerate().map(rewrite).collect()
}

/// Whether an expression has a variable for which `is_wanted` holds.
pub(crate) fn mentions(expression: &Expr, is_wanted: impl Fn(&Ident) -> bool) -> bool {
    let is_found = std::cell::Cell::new(false);
    substitute(expression.to_token_stream(), &|ident| {
        is_found.set(is_found.get() || is_wanted(ident));
        None
    });
    is_found.get()
}

/// A variant that holds one value: `Name(Name)`, or `Name(Box<Name>)`.
pub(crate) struct Holder {
    pub(crate) variant: Ident,
    /// The value's type, without any `Box`.
    pub(crate) ty: Type,
    is_boxed: bool,
}

impl Holder {
    pub(crate) fn parse(variant: &Variant) -> Result<Self> {
        let declared = match &variant.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => &fields.unnamed[0].ty,
            _ => {
                return Err(Error::new(
                    variant.ident.span(),
                    "a variant holds one struct: `Name(Name)`",
                ));
            }
        };
        let boxed = unwrap_type(declared, "Box");
        let (ty, is_boxed) = (boxed.unwrap_or(declared).clone(), boxed.is_some());
        Ok(Self { variant: variant.ident.clone(), ty, is_boxed })
    }

    /// A function that makes the variant from a value.
    pub(crate) fn constructor(&self) -> TokenStream {
        let variant = &self.variant;
        if self.is_boxed {
            quote!((|value| Self::#variant(::std::boxed::Box::new(value))))
        } else {
            quote!(Self::#variant)
        }
    }

    /// The value as `reference` asks, which is `&`, `&mut` or nothing, where a pattern has bound the
    /// variant's field to `member` in that way.
    pub(crate) fn value(&self, reference: &TokenStream) -> TokenStream {
        match (self.is_boxed, reference.is_empty()) {
            (false, _) => quote!(member),
            (true, true) => quote!(*member),
            (true, false) => quote!(#reference **member),
        }
    }
}

/// Finishes an enum whose variants each hold one type: its derives, a link from each variant that
/// has no documentation, and `From` for each type that only one variant holds. With `both_ways`, such a
/// type also gets `TryFrom` the enum.
pub(crate) fn finish_enum(mut item: ItemEnum, both_ways: bool) -> Result<TokenStream> {
    let holders: Vec<Holder> = item.variants.iter().map(Holder::parse).collect::<Result<_>>()?;
    let spellings: Vec<String> = holders.iter().map(|holder| spelling(&holder.ty)).collect();
    let (name, mut conversions) = (item.ident.clone(), TokenStream::new());
    for ((variant, holder), spelt) in item.variants.iter_mut().zip(&holders).zip(&spellings) {
        variant.discriminant = None;
        if summary(&variant.attrs).is_empty() {
            let doc = format!("See [`{spelt}`].");
            variant.attrs.push(parse_quote!(#[doc = #doc]));
        }
        if spellings.iter().filter(|other| *other == spelt).count() == 1 {
            let (ty, constructor) = (&holder.ty, holder.constructor());
            conversions.extend(quote! {
                #[automatically_derived]
                impl ::std::convert::From<#ty> for #name {
                    #[inline(always)]
                    fn from(value: #ty) -> Self { #constructor(value) }
                }
            });
            conversions.extend(both_ways.then(|| try_from(&name, holder)));
        }
    }
    let debug_arms = holders.iter().map(|holder @ Holder { variant, .. }| {
        let (text, value) = (variant.unraw().to_string(), holder.value(&quote!(&)));
        quote!(Self::#variant(member) => (#text, #value))
    });
    Ok(quote! {
        #[derive(Clone, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "a box would cost every message an allocation")]
        #item
        #conversions

        // As it would be derived, but with one call for all variants.
        #[automatically_derived]
        impl ::std::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let (variant, value): (&str, &dyn ::std::fmt::Debug) = match self { #(#debug_arms),* };
                f.debug_tuple(variant).field(value).finish()
            }
        }
    })
}

/// `TryFrom` an enum to what one variant holds, by value and by reference. The error is the enum.
fn try_from(name: &Ident, holder: &Holder) -> TokenStream {
    let Holder { variant, ty, .. } = holder;
    let ways = [(quote!(), quote!(), quote!()), (quote!(<'a>), quote!(&'a), quote!(&))];
    let each = ways.map(|(generics, reference, borrow)| {
        let held = holder.value(&borrow);
        quote! {
            #[automatically_derived]
            impl #generics ::std::convert::TryFrom<#reference #name> for #reference #ty {
                type Error = #reference #name;

                #[inline]
                #[allow(unreachable_patterns, reason = "the enum may have one variant")]
                fn try_from(value: #reference #name) -> ::std::result::Result<Self, #reference #name> {
                    match value {
                        #name::#variant(member) => Ok(#held),
                        other => Err(other),
                    }
                }
            }
        }
    });
    quote!(#(#each)*)
}
