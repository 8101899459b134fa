//! A field's attributes.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, Result, Type, Visibility};

use super::layout::Layout;
use crate::codec::Codec;
use crate::directive::Directive;

pub(super) struct Field {
    pub(super) attrs: Vec<Attribute>,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) ty: Type,
    pub(super) layout: Layout,
    pub(super) origin: Origin,
    pub(super) shown: Shown,
    pub(super) default: Option<Expr>,
    /// On the wire, but not in the struct.
    pub(super) temporary: bool,
    /// What goes on to binrw's `br` and `bw` as it is.
    pub(super) for_reader: Vec<Directive>,
    pub(super) for_writer: Vec<Directive>,
}

/// Where a decoded value comes from.
pub(super) enum Origin {
    Wire,
    /// Something outside the struct sets it.
    Skipped,
    Calculated(Expr),
    /// Calculated by an expression that gives a `Result`.
    Tried(Expr),
}

#[derive(Default)]
pub(super) struct Shown {
    pub(super) secret: bool,
    pub(super) hidden: bool,
    pub(super) flatten: bool,
    pub(super) omit_blank: bool,
    pub(super) id: bool,
}

impl Field {
    pub(super) fn parse(field: syn::Field, earlier: &[Self], codec: Option<Codec>) -> Result<Self> {
        let syn::Field { mut attrs, vis, ident, ty, .. } = field;
        let ident = ident.ok_or_else(|| Error::new_spanned(&ty, "a field needs a name"))?;
        let [own, both, reading, writing] =
            ["wire", "brw", "br", "bw"].map(|name| Directive::take_all(&mut attrs, name));
        let mut field = Self {
            attrs,
            vis,
            ident,
            ty,
            layout: Layout::default(),
            origin: Origin::Wire,
            shown: Shown::default(),
            default: None,
            temporary: false,
            for_reader: Vec::new(),
            for_writer: Vec::new(),
        };
        own?.iter().try_for_each(|directive| field.add_own(directive))?;
        for (directives, reads, writes) in
            [(both?, true, true), (reading?, true, false), (writing?, false, true)]
        {
            for directive in directives {
                if codec.is_none_or(Codec::is_bits) {
                    return Err(directive.error("is binrw's, so it needs `little` or `big`"));
                }
                field.add_binrw(directive, reads, writes)?;
            }
        }
        if codec.is_some() && field.is_on_wire() {
            field.layout.check(
                &field.ident,
                &field.ty,
                earlier,
                codec.is_some_and(Codec::is_bits),
            )?;
        }
        Ok(field)
    }

    fn add_own(&mut self, directive: &Directive) -> Result<()> {
        match directive.name.to_string().as_str() {
            "secret" => self.shown.secret = directive.flag()?,
            "hidden" => self.shown.hidden = directive.flag()?,
            "flatten" => self.shown.flatten = directive.flag()?,
            "omit_blank" => self.shown.omit_blank = directive.flag()?,
            "id" => self.shown.id = directive.flag()?,
            "default" => self.default = Some(directive.value()?),
            "skip" => self.origin = Origin::Skipped,
            _ => self.layout.add(directive)?,
        }
        Ok(())
    }

    fn add_binrw(&mut self, directive: Directive, reads: bool, writes: bool) -> Result<()> {
        match (directive.name.to_string().as_str(), reads) {
            ("if" | "assert" | "args", true) => self.layout.add(&directive)?,
            ("count", true) => self.layout.add_given_count(&directive)?,
            ("temp", true) => self.temporary = true,
            ("ignore", true) => self.origin = Origin::Skipped,
            ("ignore", false) => {}
            ("calc", true) => self.origin = Origin::Calculated(directive.value()?),
            ("try_calc", true) => self.origin = Origin::Tried(directive.value()?),
            ("calc" | "try_calc", false) => {
                self.temporary = true;
                self.for_writer.push(directive);
            }
            ("big" | "little" | "map" | "try_map", _) => {
                if reads && writes {
                    self.for_reader.push(syn::parse2(quote!(#directive))?);
                }
                if writes { &mut self.for_writer } else { &mut self.for_reader }.push(directive);
            }
            _ => {
                return Err(
                    directive.error("is not supported here; `#[wire(with = ...)]` takes any form")
                );
            }
        }
        Ok(())
    }

    pub(super) fn is_on_wire(&self) -> bool {
        matches!(self.origin, Origin::Wire)
    }

    /// Whether reading and writing are declared apart, so that nothing shows that they agree.
    pub(super) fn is_two_sided(&self) -> bool {
        let maps = |directive: &Directive| directive.name == "map" || directive.name == "try_map";
        self.temporary || !self.is_on_wire() || self.for_reader.iter().any(maps)
    }

    /// See [`Layout::read_present`].
    pub(super) fn read_present(&self) -> Option<TokenStream> {
        self.layout
            .read_present(&self.ty)
            .filter(|_| !self.is_two_sided() && self.for_reader.is_empty())
    }

    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub(super) fn label(&self) -> TokenStream {
        let name = self.name();
        let secret = self.shown.secret.then(|| quote!(.secret()));
        let flattened = self.shown.flatten.then(|| quote!(.flattened()));
        quote!(gamewire_core::codec::Label::new(#name) #secret #flattened)
    }

    pub(super) fn form(&self) -> TokenStream {
        self.layout.form(&self.ident, &self.ty)
    }
}
