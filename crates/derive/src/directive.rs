//! The comma-separated entries of an attribute.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Result, Token, Type, parenthesized, token};

/// `name`, `name = value` or `name(arguments)`.
#[derive(Clone)]
pub(crate) struct Directive {
    pub(crate) name: Ident,
    pub(crate) value: Option<Expr>,
    pub(crate) arguments: Option<TokenStream>,
}

impl Directive {
    pub(crate) fn parse_list(tokens: TokenStream) -> Result<Vec<Self>> {
        Ok(Punctuated::<Self, Token![,]>::parse_terminated.parse2(tokens)?.into_iter().collect())
    }

    /// Takes the attributes called `name` out of `attributes`, and gives their entries.
    pub(crate) fn take_all(attributes: &mut Vec<Attribute>, name: &str) -> Result<Vec<Self>> {
        let mut directives = Vec::new();
        for attribute in attributes.extract_if(.., |attribute| attribute.path().is_ident(name)) {
            directives.extend(Self::parse_list(attribute.meta.require_list()?.tokens.clone())?);
        }
        Ok(directives)
    }

    pub(crate) fn error(&self, reason: impl std::fmt::Display) -> Error {
        Error::new(self.name.span(), format_args!("`{}` {reason}", self.name))
    }

    /// The `value` of `name = value`.
    pub(crate) fn value<T: Parse>(&self) -> Result<T> {
        let value = self.value.as_ref().ok_or_else(|| self.error("needs `= ...`"))?;
        syn::parse2(value.to_token_stream())
    }

    /// The `arguments` of `name(arguments)`.
    pub(crate) fn arguments<T>(&self, parser: impl Parser<Output = T>) -> Result<T> {
        parser.parse2(self.arguments.clone().ok_or_else(|| self.error("needs `(...)`"))?)
    }

    /// True, for a bare `name`.
    pub(crate) fn flag(&self) -> Result<bool> {
        let is_bare = self.value.is_none() && self.arguments.is_none();
        if is_bare { Ok(true) } else { Err(self.error("takes no value")) }
    }
}

/// `name: Type`, as the arguments of a directive.
pub(crate) fn parse_typed_name(input: ParseStream<'_>) -> Result<(Ident, Type)> {
    let (name, _, ty): (_, Token![:], _) = (input.parse()?, input.parse()?, input.parse()?);
    Ok((name, ty))
}

impl Parse for Directive {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut directive = Self { name: Ident::parse_any(input)?, value: None, arguments: None };
        if input.peek(token::Paren) {
            let arguments;
            parenthesized!(arguments in input);
            directive.arguments = Some(arguments.parse()?);
        } else if input.parse::<Option<Token![=]>>()?.is_some() {
            directive.value = Some(input.parse()?);
        }
        Ok(directive)
    }
}

impl ToTokens for Directive {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (name, value, arguments) = (&self.name, self.value.iter(), self.arguments.iter());
        tokens.extend(quote!(#name #(= #value)* #((#arguments))*));
    }
}
