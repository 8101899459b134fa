//! What a field's attributes say of its bits, and the form that they stand for.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Error, Expr, LitInt, LitStr, Result, Token, Type};

use crate::directive::Directive;
use crate::syntax::{Integer, mentions, spelling, substitute, unwrap_type};

#[derive(Default)]
pub(super) struct Layout {
    pub(super) bits: Option<u32>,
    /// The width of a field that is the count of a later list.
    count_bits: Option<u32>,
    pub(super) with: Option<Expr>,
    pub(super) list: Option<List>,
    pub(super) presence: Option<Presence>,
    pub(super) condition: Option<Expr>,
    /// The words for an expression that calls code, or names a constant.
    pub(super) means: Option<LitStr>,
    rule: Option<(Expr, LitStr)>,
    argument: Option<Expr>,
    /// binrw's `pad_*` directives, each as `name = value`.
    padding: Vec<Directive>,
}

pub(super) enum List {
    Counted(u32),
    SameCountAs(Ident),
    Given(Box<Expr>),
    Until(LitInt, u32),
    UntilEnd,
}

pub(super) enum Presence {
    Flagged,
    Tail(Option<Box<Expr>>),
}

impl Layout {
    pub(super) fn add(&mut self, directive: &Directive) -> Result<()> {
        match directive.name.to_string().as_str() {
            "bits" => match directive.value::<LitInt>()?.base10_parse()? {
                bits @ 1..=64 => set(&mut self.bits, bits, directive),
                _ => Err(directive.error("is 1 to 64")),
            },
            "with" => set(&mut self.with, directive.value()?, directive),
            "count" => {
                let bits = directive.value::<Ident>().ok().and_then(|ty| width(&ty.to_string()));
                let bits =
                    bits.ok_or_else(|| directive.error("takes a width, such as `u8` or `u10`"))?;
                set(&mut self.list, List::Counted(bits), directive)
            }
            "same_count_as" => {
                set(&mut self.list, List::SameCountAs(directive.value()?), directive)
            }
            "until" => {
                let mark: LitInt = directive.value()?;
                let bits = width(mark.suffix());
                let bits =
                    bits.ok_or_else(|| directive.error("takes a typed mark, such as `0_u32`"))?;
                set(&mut self.list, List::Until(mark, bits), directive)
            }
            "until_end" => set(&mut self.list, List::UntilEnd, directive),
            "opt" => set(&mut self.presence, Presence::Flagged, directive),
            "tail" => set(
                &mut self.presence,
                Presence::Tail(directive.value.clone().map(Box::new)),
                directive,
            ),
            "if" => set(&mut self.condition, directive.arguments(Expr::parse)?, directive),
            "means" => set(&mut self.means, directive.value()?, directive),
            "assert" => set(&mut self.rule, directive.arguments(parse_rule)?, directive),
            "args" => set(&mut self.argument, directive.arguments(Expr::parse)?, directive),
            _ => Err(directive.error("is no attribute of a field")),
        }
    }

    /// binrw's `count`, which is an expression.
    pub(super) fn add_given_count(&mut self, directive: &Directive) -> Result<()> {
        set(&mut self.list, List::Given(directive.value()?), directive)
    }

    /// Makes it a count that stands apart from its list, as wide as `bits` or else its type.
    pub(super) fn make_count(&mut self, ty: &Type) -> Result<()> {
        let bits = self.bits.or_else(|| width(&spelling(ty)));
        let bits = bits.ok_or_else(|| Error::new(ty.span(), "a count is an unsigned integer"))?;
        self.count_bits = Some(bits);
        Ok(())
    }

    pub(super) fn add_padding(&mut self, mut directive: Directive) -> Result<()> {
        // binrw takes `pad_before = ..` and `pad_before(..)`.
        directive.value = Some(directive.value().or_else(|_| directive.arguments(Expr::parse))?);
        directive.arguments = None;
        if self.padding.iter().any(|earlier| earlier.name == directive.name) {
            return Err(directive.error("is given twice"));
        }
        self.padding.push(directive);
        Ok(())
    }

    pub(super) fn padding(&self) -> &[Directive] {
        &self.padding
    }

    /// The condition of `if`, if it depends on the context.
    pub(super) fn context_condition(&self) -> Option<&Expr> {
        let condition = self.condition.as_ref().filter(|_| self.presence.is_none())?;
        mentions(condition, |ident| ident == "context").then_some(condition)
    }

    /// The type of one element, inside any `Option`, `Vec` and arrays.
    fn element_type<'a>(&self, ty: &'a Type) -> &'a Type {
        let present = self.present_type(ty);
        let mut element = unwrap_type(present, "Vec").unwrap_or(present);
        while let Type::Array(array) = element {
            element = &array.elem;
        }
        element
    }

    /// A constant that fails to compile if `bits` is more than the type has.
    pub(super) fn width_check(&self, ty: &Type) -> Option<TokenStream> {
        let (bits, element) = (self.bits?, self.element_type(ty));
        if Integer::of(element).is_some_and(|integer| bits <= integer.bits) {
            return None;
        }
        let (name, wider) = (spelling(element), bits.next_power_of_two().max(8));
        let reason = format!(
            "`bits = {bits}` is more than a `{name}` has: write fewer, or use a `u{wider}`"
        );
        Some(quote_spanned! {element.span()=>
            const _: () = assert!(#bits <= <#element as gamewire_core::codec::Integer>::BITS, #reason);
        })
    }

    /// Whether it has `bits`.
    pub(super) fn is_narrowed(&self) -> bool {
        self.bits.is_some()
    }

    /// Whether its form holds code of the user's, or the name of another field.
    pub(super) fn has_expression(&self) -> bool {
        matches!(self.list, Some(List::Given(_) | List::SameCountAs(_)))
            || matches!(self.presence, Some(Presence::Tail(Some(_))))
            || [&self.with, &self.condition, &self.argument].iter().any(|it| it.is_some())
            || self.rule.is_some()
            || !self.padding.is_empty()
    }

    fn is_optional(&self) -> bool {
        self.presence.is_some() || self.condition.is_some()
    }

    /// The type without the `Option` that the attributes account for.
    fn present_type<'a>(&self, ty: &'a Type) -> &'a Type {
        unwrap_type(ty, "Option").filter(|_| self.is_optional()).unwrap_or(ty)
    }

    /// Refuses attributes that do not suit the field's type or its codec.
    pub(super) fn check(
        &self,
        name: &Ident,
        ty: &Type,
        earlier: &[&Ident],
        is_bits: bool,
    ) -> Result<()> {
        let (is_option, is_custom) = (unwrap_type(ty, "Option").is_some(), self.with.is_some());
        let is_vec = unwrap_type(self.present_type(ty), "Vec").is_some();
        let count_bits = match self.list {
            Some(List::Counted(bits)) => bits,
            _ => 0,
        };
        let splits_bytes = !self.bits.unwrap_or(0).is_multiple_of(8)
            || !count_bits.is_multiple_of(8)
            || matches!(self.presence, Some(Presence::Flagged));
        let fault = match &self.list {
            _ if spelling(self.element_type(ty)) == "String" && !is_custom => {
                "a `String` has no layout: use a text type from the protocol's `field` module, or \
                 declare one with `gamewire_core::text_formats!`"
            }
            _ if self.is_optional() && !is_option => "`if`, `opt` and `tail` need an `Option`",
            _ if is_option && !self.is_optional() && !is_custom => {
                "an `Option` needs `if`, `opt` or `tail`"
            }
            _ if splits_bytes && !is_bits => "a byte-aligned message holds whole bytes only",
            _ if is_custom && self.bits.is_some() => "`bits` and `with` exclude each other",
            None if is_vec && !is_custom => {
                "a `Vec` needs `count`, `same_count_as`, `until` or `until_end`"
            }
            Some(List::SameCountAs(other)) if !earlier.contains(&other) => {
                "`same_count_as` names no earlier field"
            }
            _ => return Ok(()),
        };
        Err(Error::new(name.span(), fault))
    }

    /// The value of a `Form` for the whole field. Other fields still stand in it by their bare names.
    pub(super) fn form(&self, name: &Ident, ty: &Type) -> TokenStream {
        let forms = quote!(gamewire_core::codec::form);
        let present = self.present_type(ty);
        let element = self.element_form(unwrap_type(present, "Vec").unwrap_or(present));
        let mut form = match &self.list {
            None if unwrap_type(present, "Vec").is_some() && self.with.is_none() => {
                quote!(#forms::Plain)
            }
            None => element,
            Some(List::Counted(bits)) => quote!(#forms::Counted::<#bits, _>(#element)),
            Some(List::SameCountAs(other)) => {
                quote!(#forms::Exactly(#other.len() as u64, #element))
            }
            Some(List::Given(count)) => quote!(#forms::Exactly::counting(#count, #element)),
            Some(List::Until(mark, bits)) => {
                quote!(#forms::Until::<#bits, _>(u64::from(#mark), #element))
            }
            Some(List::UntilEnd) => quote!(#forms::UntilEnd(#element)),
        };
        if let Some((rule, reason)) = &self.rule {
            let own = |ident: &Ident| (ident == name).then(|| quote!((*__value)));
            let rule = substitute(rule.to_token_stream(), &own);
            form = quote!(#forms::Checked(|__value: &#present| #rule, #reason, #form));
        }
        if !self.padding.is_empty() {
            let [before, size_to, after] = ["pad_before", "pad_size_to", "pad_after"].map(|name| {
                let bytes =
                    self.padding.iter().find(|it| it.name == name).and_then(|it| it.value.as_ref());
                bytes.map_or_else(|| quote!(0), |bytes| quote!((#bytes) as usize))
            });
            form = quote!(#forms::Padded { before: #before, size_to: #size_to, after: #after, inner: #form });
        }
        form = match (&self.presence, &self.condition) {
            (Some(Presence::Flagged), _) => quote!(#forms::Flagged(#form)),
            (Some(Presence::Tail(None)), _) => quote!(#forms::Tail(1, #form)),
            (Some(Presence::Tail(Some(bytes))), _) => quote!(#forms::Tail(#bytes, #form)),
            (None, Some(_)) => quote!(#forms::Required(#form)),
            (None, None) => form,
        };
        if let Some(condition) = &self.condition {
            form = quote!(#forms::When(#condition, #form));
        }
        if let Some(argument) = &self.argument {
            form =
                quote!(#forms::Passing(gamewire_core::codec::Integer::to_word(#argument), #form));
        }
        form
    }

    fn element_form(&self, ty: &Type) -> TokenStream {
        if let Some(bits) = self.count_bits {
            return quote!(gamewire_core::codec::form::Count::<#bits>);
        }
        match (&self.with, ty, self.bits) {
            (Some(form), _, _) => form.to_token_stream(),
            (None, Type::Array(array), _) => {
                let element = self.element_form(&array.elem);
                quote!(gamewire_core::codec::form::Each(#element))
            }
            (None, _, Some(bits)) => quote!(gamewire_core::codec::form::Width::<#bits>),
            (None, _, None) => quote!(gamewire_core::codec::form::Plain),
        }
    }

    /// A constant expression for the bits of a field of a frame's header.
    pub(super) fn fixed_bits(&self, ty: &Type) -> TokenStream {
        let own = || quote!(<#ty as gamewire_core::codec::Field>::LEAST_BITS);
        self.bits.map_or_else(own, |bits| (bits as usize).to_token_stream())
    }

    /// A constant expression for the fewest bits that the field takes.
    pub(super) fn least_bits(&self, ty: &Type) -> TokenStream {
        let bits = match (&self.presence, &self.list, self.bits) {
            _ if self.condition.is_some() => 0,
            (Some(Presence::Flagged), _, _) => 1,
            (None, Some(List::Counted(bits) | List::Until(_, bits)), _) => *bits,
            (None, None, Some(bits)) => bits,
            (None, None, None) if self.with.is_none() => match Integer::of(ty) {
                Some(integer) => integer.bits,
                None => return quote!(<#ty as gamewire_core::codec::Field>::LEAST_BITS),
            },
            _ => 0,
        };
        (bits as usize).to_token_stream()
    }

    /// A call that reads the field from `__source` with no `Result`, for when its bits are known to be
    /// there. There is none if the attributes make its size vary, or let it be malformed.
    pub(super) fn read_present(&self, ty: &Type) -> Option<TokenStream> {
        let varies = self.is_optional()
            || self.list.is_some()
            || self.with.is_some()
            || !self.padding.is_empty();
        let read = match self.bits {
            _ if varies || self.rule.is_some() || matches!(ty, Type::Array(_)) => return None,
            Some(bits) => quote!(__private::read_present_bits(__source, #bits)),
            None => quote!(codec::Decode::read_present(__source)),
        };
        Some(quote!(gamewire_core::#read))
    }

    /// An expression for whether a reader could be mistaken about the presence of `value`.
    pub(super) fn ambiguity(&self, value: &TokenStream, ty: &Type) -> Option<TokenStream> {
        let present = self.present_type(ty);
        match self.presence.as_ref()? {
            Presence::Flagged => None,
            Presence::Tail(Some(_)) => Some(quote!(true)),
            Presence::Tail(None) => Some(quote! {
                (#value.is_none() || <#present as gamewire_core::codec::Field>::LEAST_BITS < 8)
            }),
        }
    }

    /// An expression for whether a reader of `value` goes on to the end of the message. There is none
    /// where a form of its own or a count of bytes decides that.
    pub(super) fn takes_the_rest(
        &self,
        value: &TokenStream,
        ty: &Type,
        is_plain_data: bool,
    ) -> Option<TokenStream> {
        let is_vec = unwrap_type(self.present_type(ty), "Vec").is_some();
        match self.list {
            Some(List::UntilEnd) => Some(quote!(true)),
            _ if self.with.is_some() || self.list.is_some() && !is_vec || is_plain_data => None,
            _ => Some(quote!(gamewire_core::codec::Field::takes_the_rest(&#value))),
        }
    }

    /// The layout in words, with expressions as they are written.
    pub(super) fn description(&self) -> String {
        let list = self.list.as_ref().map(|list| match list {
            List::Counted(bits) => format!("after a u{bits} count"),
            List::SameCountAs(other) => format!("as many as {other}"),
            List::Given(count) => format!("as many as {}", spelling(count)),
            List::Until(mark, _) => format!("until {mark}"),
            List::UntilEnd => "until the end".to_owned(),
        });
        let presence = self.presence.as_ref().map(|presence| match presence {
            Presence::Flagged => "after a presence bit".to_owned(),
            Presence::Tail(None) => "if bytes are left".to_owned(),
            Presence::Tail(Some(bytes)) => format!("if {} bytes are left", spelling(bytes)),
        });
        let bits = self.bits.map(|bits| format!("{bits} bits"));
        let condition = self.condition.as_ref().map(|it| format!("if {}", spelling(it)));
        [bits, list, condition, presence].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn set<T>(slot: &mut Option<T>, value: T, directive: &Directive) -> Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(directive.error("conflicts with another attribute of this field")),
    }
}

/// The 10 of `u10`.
fn width(ty: &str) -> Option<u32> {
    ty.strip_prefix('u')?.parse().ok().filter(|bits| (1..=64).contains(bits))
}

fn parse_rule(input: ParseStream<'_>) -> Result<(Expr, LitStr)> {
    let (rule, _, reason, _): (_, Token![,], _, Option<Token![,]>) =
        (input.parse()?, input.parse()?, input.parse()?, input.parse()?);
    Ok((rule, reason))
}
