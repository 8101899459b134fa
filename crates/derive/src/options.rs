//! The arguments of `#[message(...)]`.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Error, Expr, LitInt, LitStr, Result, Type};

use crate::codec::Codec;
use crate::directive::{Directive, parse_typed_name};

const KINDS: &str = "`Lsb0`, `Msb0`, `little`, `big`, `manual` or `items`";

#[derive(Clone, Copy, Default)]
pub(crate) enum Kind {
    Wire(Codec),
    #[default]
    Manual,
    Items,
}

/// A field that the members of a union have in common.
pub(crate) struct Common {
    pub(crate) field: Ident,
    pub(crate) ty: Type,
}

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) kind: Kind,
    pub(crate) name: Option<LitStr>,
    pub(crate) name_by: Option<Expr>,
    pub(crate) trailing: Option<Ident>,
    pub(crate) fill: bool,
    pub(crate) verify: bool,
    pub(crate) least_bits: Option<Expr>,
    pub(crate) is_fixed: Option<Expr>,
    pub(crate) id_bits: Option<LitInt>,
    pub(crate) id_name: Option<Ident>,
    pub(crate) id_at: Option<LitInt>,
    pub(crate) cut_short: Option<LitStr>,
    pub(crate) id_type: Option<Type>,
    /// Whether the struct is a frame.
    pub(crate) is_frame: bool,
    /// The frame that the union stands in.
    pub(crate) frame: Option<Type>,
    pub(crate) framing: Option<Type>,
    pub(crate) common: Option<Common>,
    pub(crate) is_vector: bool,
    pub(crate) fit: Option<Expr>,
    pub(crate) conversions: bool,
    pub(crate) typed_since: Option<Expr>,
}

impl Options {
    pub(crate) fn parse(tokens: TokenStream) -> Result<Self> {
        let mut directives = Directive::parse_list(tokens)?.into_iter();
        let first = directives.next();
        let kind = match first.as_ref().map(|first| first.name.to_string()).as_deref() {
            Some("Lsb0") => Kind::Wire(Codec::Lsb0),
            Some("Msb0") => Kind::Wire(Codec::Msb0),
            Some("little") => Kind::Wire(Codec::Little),
            Some("big") => Kind::Wire(Codec::Big),
            Some("manual") => Kind::Manual,
            Some("items") => Kind::Items,
            _ => {
                let span = first.map_or_else(Span::call_site, |first| first.name.span());
                return Err(Error::new(span, format_args!("the first argument is {KINDS}")));
            }
        };
        let mut options = Self { kind, ..Self::default() };
        directives.try_for_each(|directive| options.add(&directive))?;
        Ok(options)
    }

    fn add(&mut self, directive: &Directive) -> Result<()> {
        let is_bits = matches!(self.kind, Kind::Wire(codec) if codec.is_bits());
        match directive.name.to_string().as_str() {
            "name" => self.name = Some(directive.value()?),
            "name_by" => self.name_by = Some(directive.value()?),
            "trailing" if directive.value.is_some() => self.trailing = Some(directive.value()?),
            "trailing" => self.trailing = Some(directive.name.clone()),
            "fill" if is_bits => self.fill = directive.flag()?,
            "fill" => return Err(directive.error("is for bit-level messages")),
            "verify" => self.verify = directive.flag()?,
            "least_bits" => self.least_bits = Some(directive.value()?),
            "is_fixed" => self.is_fixed = Some(directive.value()?),
            "id_bits" => self.id_bits = Some(directive.value()?),
            "id_name" => self.id_name = Some(directive.value()?),
            "id_at" => self.id_at = Some(directive.value()?),
            "cut_short" => self.cut_short = Some(directive.value()?),
            "id_type" => self.id_type = Some(directive.value()?),
            "frame" | "framing" if is_bits => {
                return Err(directive.error("is for byte-level messages"));
            }
            "frame" if directive.value.is_some() => self.frame = Some(directive.value()?),
            "frame" => self.is_frame = directive.flag()?,
            "framing" => self.framing = Some(directive.value()?),
            "common" => {
                let (field, ty) = directive.arguments(parse_typed_name)?;
                self.common = Some(Common { field, ty });
            }
            "vector" => self.is_vector = directive.flag()?,
            "fit" => self.fit = Some(directive.value()?),
            "typed_since" => self.typed_since = Some(directive.value()?),
            "conversions" => self.conversions = directive.flag()?,
            _ => return Err(directive.error("is no argument of `message`")),
        }
        Ok(())
    }
}
