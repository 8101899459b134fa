//! A field's attributes.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, Result, Type, Visibility, parse_quote};

use super::layout::Layout;
use super::magic::Magic;
use crate::codec::Codec;
use crate::directive::Directive;
use crate::syntax::is_plain_data;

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
    /// Whether it is the one that the argument `fill` adds.
    pub(super) is_fill: bool,
    /// The later list that it is the count of.
    pub(super) count_of: Option<Ident>,
    /// What goes on to binrw's `br` and `bw` as it is.
    pub(super) for_reader: Vec<Directive>,
    pub(super) for_writer: Vec<Directive>,
    /// The bytes in front of it.
    pub(super) magic: Option<Magic>,
    pub(super) frame_part: Option<FramePart>,
    /// Why its layout is wrong. The rest is still generated, so that this is the only error.
    fault: Option<Error>,
}

/// What a field of a frame is, unless it is an ordinary one of the header.
pub(super) enum FramePart {
    Id,
    Length { counts_header: bool },
    Constant(Box<Expr>),
    AfterBody,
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
    pub(super) volatile: bool,
    /// A variant of `Personal`.
    pub(super) personal: Option<Ident>,
    pub(super) hidden: bool,
    pub(super) flatten: bool,
    pub(super) omit_blank: bool,
    pub(super) id: bool,
}

impl Field {
    pub(super) fn parse(
        field: syn::Field,
        earlier: &[Self],
        codec: Option<Codec>,
        in_frame: bool,
    ) -> Result<Self> {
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
            is_fill: false,
            count_of: None,
            for_reader: Vec::new(),
            for_writer: Vec::new(),
            magic: None,
            frame_part: None,
            fault: None,
        };
        for directive in own? {
            if !(in_frame && field.add_frame_part(&directive)?) {
                field.add_own(&directive)?;
            }
        }
        for (directives, reads, writes) in
            [(both?, true, true), (reading?, true, false), (writing?, false, true)]
        {
            for directive in directives {
                let Some(codec) = codec.filter(|codec| !codec.is_bits()) else {
                    return Err(directive.error("is binrw's, so it needs `little` or `big`"));
                };
                if in_frame {
                    return Err(
                        directive.error("is binrw's, and a frame takes only `#[wire(...)]`")
                    );
                }
                field.add_binrw(directive, (reads, writes), codec)?;
            }
        }
        field.tie_count_to_list(earlier, codec)?;
        let earlier: Vec<&Ident> = earlier.iter().map(|field| &field.ident).collect();
        if let (Some(codec), true) = (codec, field.is_on_wire())
            && let Err(fault) =
                field.layout.check(&field.ident, &field.ty, &earlier, codec.is_bits())
        {
            (field.fault, field.origin, field.layout) =
                (Some(fault), Origin::Skipped, Layout::default());
        }
        if !field.is_on_wire() && !field.layout.padding().is_empty() {
            return Err(Error::new(
                field.ident.span(),
                "only a field on the wire can have padding",
            ));
        }
        Ok(field)
    }

    /// Carries out `count_of`, on the count and on its list.
    fn tie_count_to_list(&mut self, earlier: &[Self], codec: Option<Codec>) -> Result<()> {
        if let Some(Self { ident: count, .. }) =
            earlier.iter().find(|it| it.count_of.as_ref() == Some(&self.ident))
        {
            self.layout.add_given_count(&parse_quote!(count = #count))?;
        }
        let (Some(list), ty) = (&self.count_of, &self.ty) else { return Ok(()) };
        self.temporary = true;
        if codec.is_some_and(|codec| !codec.is_bits()) {
            if self.layout.is_narrowed() {
                return Err(Error::new(list.span(), "a byte-level count is as wide as its type"));
            }
            self.for_writer.push(parse_quote!(try_calc = <#ty>::try_from(#list.len())));
        }
        self.layout.make_count(ty)
    }

    /// Tells whether the directive is one that only a frame's fields take.
    fn add_frame_part(&mut self, directive: &Directive) -> Result<bool> {
        self.frame_part = Some(match directive.name.to_string().as_str() {
            "id" => FramePart::Id,
            "length" => FramePart::Length { counts_header: false },
            "total_length" => FramePart::Length { counts_header: true },
            "after_body" => FramePart::AfterBody,
            "constant" => {
                let value: Expr = directive.value()?;
                self.layout
                    .add(&parse_quote!(with = gamewire_core::codec::form::Constant(#value)))?;
                FramePart::Constant(value.into())
            }
            _ => return Ok(false),
        });
        self.temporary = self.is_framing();
        Ok(true)
    }

    fn add_own(&mut self, directive: &Directive) -> Result<()> {
        match directive.name.to_string().as_str() {
            "secret" => self.shown.secret = directive.flag()?,
            "volatile" => self.shown.volatile = directive.flag()?,
            "personal" => self.shown.personal = Some(directive.value()?),
            "hidden" => self.shown.hidden = directive.flag()?,
            "flatten" => self.shown.flatten = directive.flag()?,
            "omit_blank" => self.shown.omit_blank = directive.flag()?,
            "id" => self.shown.id = directive.flag()?,
            "default" => self.default = Some(directive.value()?),
            "count_of" => self.count_of = Some(directive.value()?),
            "skip" => self.origin = Origin::Skipped,
            _ => self.layout.add(directive)?,
        }
        Ok(())
    }

    fn add_binrw(
        &mut self,
        directive: Directive,
        (reads, writes): (bool, bool),
        codec: Codec,
    ) -> Result<()> {
        match (directive.name.to_string().as_str(), reads) {
            ("if" | "assert" | "args", true) => self.layout.add(&directive)?,
            ("count", true) => self.layout.add_given_count(&directive)?,
            ("magic" | "pad_before" | "pad_after" | "pad_size_to", _) if !(reads && writes) => {
                return Err(
                    directive.error("goes in `#[brw(...)]`, so that it is both read and written")
                );
            }
            ("magic", _) => self.magic = Some(Magic::parse(&directive, codec)?),
            ("pad_before" | "pad_after" | "pad_size_to", _) => {
                self.layout.add_padding(directive)?
            }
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
                    self.for_reader.push(directive.clone());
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

    /// Whether `Field`'s provided methods do nothing for its type, so that no call of them is compiled.
    pub(super) fn is_plain_data(&self) -> bool {
        self.is_fill || is_plain_data(&self.ty)
    }

    pub(super) fn is_on_wire(&self) -> bool {
        matches!(self.origin, Origin::Wire)
    }

    /// Whether it is a frame's id, length or constant, which the struct does not store.
    pub(super) fn is_framing(&self) -> bool {
        self.frame_part.as_ref().is_some_and(|part| !matches!(part, FramePart::AfterBody))
    }

    /// Whether it has a directive that only binrw's derived code carries out.
    pub(super) fn needs_binrw(&self) -> bool {
        let is_calculated = matches!(self.origin, Origin::Calculated(_) | Origin::Tried(_));
        let is_mapped = !(self.for_reader.is_empty() && self.for_writer.is_empty());
        self.temporary || is_calculated || is_mapped
    }

    /// The compile errors of a wrong layout: one that the syntax shows, or one that needs the type.
    pub(super) fn checks(&self, codec: Option<Codec>) -> Option<TokenStream> {
        let width = || codec.filter(|_| self.is_on_wire()).and(self.layout.width_check(&self.ty));
        self.fault.as_ref().map(Error::to_compile_error).or_else(width)
    }

    /// Whether one expression reads it and another writes it. The encoder then decodes what it
    /// wrote, since nothing else shows that the two agree.
    pub(super) fn is_two_sided(&self) -> bool {
        let maps = |directive: &Directive| directive.name == "map" || directive.name == "try_map";
        let is_worked_out = self.temporary && self.count_of.is_none();
        is_worked_out || !self.is_on_wire() || self.for_reader.iter().any(maps)
    }

    /// See [`Layout::read_present`].
    pub(super) fn read_present(&self) -> Option<TokenStream> {
        self.layout.read_present(&self.ty).filter(|_| {
            !(self.is_fill || self.magic.is_some() || self.is_two_sided() || self.needs_binrw())
        })
    }

    /// The field as it stands in the struct, with its comma.
    pub(super) fn declaration(&self) -> TokenStream {
        let Self { attrs, vis, ident, ty, .. } = self;
        quote!(#(#attrs)* #vis #ident: #ty,)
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

    /// The shortest expression that converts into its label.
    pub(super) fn short_label(&self) -> TokenStream {
        if self.shown.secret || self.shown.flatten {
            self.label()
        } else {
            self.name().to_token_stream()
        }
    }

    pub(super) fn form(&self) -> TokenStream {
        self.layout.form(&self.ident, &self.ty)
    }
}
