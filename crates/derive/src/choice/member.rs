//! A union's members, with their attributes understood.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Expr, ExprLit, ItemEnum, Lit, LitInt, LitStr, Result, Variant};

use crate::codec::Codec;
use crate::directive::Directive;
use crate::options::Options;
use crate::syntax::{Holder, edition_path, record_name};

pub(super) struct Union<'a> {
    pub(super) ident: Ident,
    pub(super) members: Vec<Member>,
    pub(super) codec: Codec,
    pub(super) options: &'a Options,
}

pub(super) struct Member {
    pub(super) holder: Holder,
    /// A constant expression for its name in records.
    pub(super) name: TokenStream,
    /// The catch-all has none.
    pub(super) id: Option<u32>,
    /// The number of the first edition that has it.
    pub(super) since: u8,
    /// Whether another union has given its struct the constant `ID`.
    pub(super) is_shared: bool,
    /// Whether it is marked as having the `common` field, which not all members do.
    pub(super) has_common: bool,
    /// For a catch-all with no id field, a function that gives its id.
    pub(super) id_by: Option<Expr>,
}

impl<'a> Union<'a> {
    pub(super) fn parse(item: &mut ItemEnum, codec: Codec, options: &'a Options) -> Result<Self> {
        let members: Vec<Member> =
            item.variants.iter_mut().map(Member::parse).collect::<Result<_>>()?;
        let id_bits = options.id_bits.as_ref().map_or(Ok(u32::BITS), LitInt::base10_parse)?;
        for (index, member) in members.iter().enumerate() {
            if member.id.is_some_and(|id| id.unbounded_shr(id_bits) != 0) {
                return Err(Error::new(
                    member.holder.variant.span(),
                    "this id does not fit `id_bits`",
                ));
            }
            let clashes =
                |earlier: &&Member| (earlier.id, earlier.since) == (member.id, member.since);
            if let Some(earlier) = members[..index].iter().find(clashes) {
                let reason = format!("`{}` has this id already", earlier.holder.variant);
                return Err(Error::new(member.holder.variant.span(), reason));
            }
        }
        Ok(Self { ident: item.ident.clone(), members, codec, options })
    }

    /// A `match` on `self`. `arm` gets each member, and its value as `reference` borrows it.
    pub(super) fn match_self(
        &self,
        reference: &TokenStream,
        arm: impl Fn(&Member, TokenStream) -> TokenStream,
    ) -> TokenStream {
        let arms = self.members.iter().map(|member| {
            let (variant, body) =
                (&member.holder.variant, arm(member, member.holder.value(reference)));
            quote!(Self::#variant(member) => #body)
        });
        quote!(match self { #(#arms),* })
    }

    /// The attribute that inlines its writer, if its id has less than a byte. Such a union is a list's
    /// element, and the loop over those is compiled once.
    pub(super) fn inline_in_lists(&self) -> Option<TokenStream> {
        let bits: u32 = self.options.id_bits.as_ref()?.base10_parse().ok()?;
        (bits < 8).then(|| quote!(#[cfg_attr(not(debug_assertions), inline(always))]))
    }

    pub(super) fn catch_all(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.id.is_none())
    }

    /// The members with an id, those of later editions first, so that a `match` tries them first.
    pub(super) fn newest_first(&self) -> Vec<&Member> {
        let mut known: Vec<&Member> = self.members.iter().filter(|it| it.id.is_some()).collect();
        known.sort_by_key(|member| std::cmp::Reverse(member.since));
        known
    }

    /// The first edition in which another member has the id of `member`.
    pub(super) fn replacement_of(&self, member: &Member) -> Option<u8> {
        let later = self.members.iter().filter(|it| it.id == member.id && it.since > member.since);
        later.map(|it| it.since).min()
    }
}

impl Member {
    fn parse(variant: &mut Variant) -> Result<Self> {
        let id = match variant.discriminant.as_ref().map(|(_, id)| id) {
            Some(Expr::Lit(ExprLit { lit: Lit::Int(id), .. })) => Some(id.base10_parse()?),
            Some(Expr::Infer(_)) => None,
            _ => {
                let reason = "a member needs its id, as in `= 0x1c`, or `= _` for all other ids";
                return Err(Error::new(variant.ident.span(), reason));
            }
        };
        let holder = Holder::parse(variant)?;
        let ty = &holder.ty;
        let name = match id {
            Some(_) => record_name(&variant.ident).to_token_stream(),
            None => quote!(const { <#ty as gamewire_core::codec::Field>::SHAPE.name() }),
        };
        let mut member =
            Self { holder, name, id, since: 1, is_shared: false, has_common: false, id_by: None };
        let directives = Directive::take_all(&mut variant.attrs, "wire")?;
        directives.iter().try_for_each(|directive| member.add(directive))?;
        Ok(member)
    }

    fn add(&mut self, directive: &Directive) -> Result<()> {
        match (directive.name.to_string().as_str(), self.id) {
            ("since", Some(_)) => self.since = directive.value::<LitInt>()?.base10_parse()?,
            ("name", Some(_)) => self.name = directive.value::<LitStr>()?.to_token_stream(),
            ("shared", Some(_)) => self.is_shared = directive.flag()?,
            ("id_by", None) => self.id_by = Some(directive.value()?),
            ("common", _) => self.has_common = directive.flag()?,
            (_, Some(_)) => return Err(directive.error("is no attribute of a member")),
            (_, None) => return Err(directive.error("is no attribute of a catch-all")),
        }
        Ok(())
    }

    pub(super) fn id_option(&self) -> TokenStream {
        self.id.map_or_else(|| quote!(None), |id| quote!(Some(#id)))
    }

    /// The pattern of a `match` arm for its id, where `edition` is the one in force.
    pub(super) fn pattern(&self, edition: &TokenStream) -> TokenStream {
        let (id, since) = (self.id, edition_path(self.since));
        if self.since == 1 { quote!(#id) } else { quote!(#id if #edition >= #since) }
    }
}
