//! The arguments of `#[message(...)]`.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Error, Expr, LitInt, LitStr, Result};

use crate::codec::Codec;
use crate::directive::Directive;

const KINDS: &str = "`Lsb0`, `Msb0`, `little`, `big`, `manual` or `items`";

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Wire(Codec),
    Manual,
    Items,
}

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
        let mut options = Self {
            kind,
            name: None,
            name_by: None,
            trailing: None,
            fill: false,
            verify: false,
            least_bits: None,
            is_fixed: None,
            id_bits: None,
            id_name: None,
        };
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
            _ => return Err(directive.error("is no argument of `message`")),
        }
        Ok(())
    }
}
