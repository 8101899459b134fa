//! A union: an enum whose member an id selects.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Expr, ExprLit, ItemEnum, Lit, LitInt, LitStr, Result, Type, Variant};

use crate::codec::{Codec, ShortCuts, Stream};
use crate::options::Options;
use crate::syntax::{finish_enum, held_type, record_name};

struct Member {
    variant: Ident,
    /// An expression for its name in records.
    name: TokenStream,
    ty: Type,
    /// The catch-all has none.
    id: Option<u32>,
}

impl Member {
    fn parse(variant: &Variant) -> Result<Self> {
        let id = match variant.discriminant.as_ref().map(|(_, id)| id) {
            Some(Expr::Lit(ExprLit { lit: Lit::Int(id), .. })) => Some(id.base10_parse()?),
            Some(Expr::Infer(_)) => None,
            _ => {
                let reason = "a member needs its id, as in `= 0x1c`, or `= _` for all other ids";
                return Err(Error::new(variant.ident.span(), reason));
            }
        };
        let ty = held_type(variant)?;
        let name = match id {
            Some(_) => record_name(&variant.ident).to_token_stream(),
            None => quote!(<#ty as gamewire_core::codec::Field>::SHAPE.name()),
        };
        Ok(Self { variant: variant.ident.clone(), name, ty, id })
    }

    fn id_option(&self) -> TokenStream {
        self.id.map_or_else(|| quote!(None), |id| quote!(Some(#id)))
    }
}

pub(crate) fn expand(item: ItemEnum, codec: Codec, options: &Options) -> Result<TokenStream> {
    let members: Vec<Member> = item.variants.iter().map(Member::parse).collect::<Result<_>>()?;
    let id_bits = options.id_bits.as_ref().map_or(Ok(u32::BITS), LitInt::base10_parse)?;
    for (index, member) in members.iter().enumerate() {
        if member.id.is_some_and(|id| id.unbounded_shr(id_bits) != 0) {
            return Err(Error::new(member.variant.span(), "this id does not fit `id_bits`"));
        }
        if let Some(earlier) = members[..index].iter().find(|earlier| earlier.id == member.id) {
            let reason = format!("`{}` has this id already", earlier.variant);
            return Err(Error::new(member.variant.span(), reason));
        }
    }
    let ident = item.ident.clone();
    let first =
        members.first().ok_or_else(|| Error::new(ident.span(), "a union needs a member"))?;
    let reflection = reflection(&ident, first, &members, options);
    let member_codec = member_codec(&ident, &members, codec);
    let own_codec = options.id_bits.as_ref().map(|bits| own_codec(&ident, bits, codec, options));
    let declaration = finish_enum(item)?;
    Ok(quote!(#declaration #reflection #member_codec #own_codec))
}

fn reflection(ident: &Ident, first: &Member, members: &[Member], options: &Options) -> TokenStream {
    let union_name = options.name.as_ref().map_or_else(|| record_name(ident), LitStr::value);
    let variants: Vec<&Ident> = members.iter().map(|member| &member.variant).collect();
    let ids: Vec<TokenStream> = members.iter().map(Member::id_option).collect();
    let indices: Vec<usize> = (0..members.len()).collect();
    let (names, types) = (members.iter().map(|it| &it.name), members.iter().map(|it| &it.ty));
    let known_ids = members.iter().filter_map(|member| member.id);
    let kinds = members.iter().map(|Member { name, id, .. }| match id {
        Some(_) => quote!(#name),
        None => quote!(gamewire_core::inspect::Struct::name(member)),
    });
    let ambiguities = members.iter().map(|member| match member.id {
        Some(_) => quote!(Field::may_be_ambiguous(member)),
        None => quote!({
            let _ = member;
            true
        }),
    });
    let (first, count) = (&first.variant, members.len());
    let least_bits = options.id_bits.as_ref().map_or_else(|| quote!(0), |bits| quote!(#bits));
    quote! {
        const _: () = {
            use gamewire_core::codec::{Choice, Field, Generator};

            const __INFO: &gamewire_core::inspect::ChoiceInfo = &gamewire_core::inspect::ChoiceInfo::new(
                #union_name,
                &[#(gamewire_core::inspect::MemberInfo::new(#names, #ids, &<#types as Field>::SHAPE)),*],
            );

            #[automatically_derived]
            impl gamewire_core::inspect::Inspect for #ident {
                #[inline]
                fn view(&self) -> gamewire_core::inspect::View<'_> {
                    match self {
                        #(Self::#variants(member) => gamewire_core::inspect::View::Choice(#kinds, member)),*
                    }
                }
            }

            #[automatically_derived]
            impl Field for #ident {
                const SHAPE: gamewire_core::inspect::Shape = gamewire_core::inspect::Shape::Choice(__INFO);
                const LEAST_BITS: usize = #least_bits;

                #[inline]
                fn initial() -> Self { Self::#first(Field::initial()) }

                #[inline]
                fn generate(generator: &mut Generator<'_>) -> Self {
                    Self::generate_member(generator.below(#count), generator)
                }

                #[inline]
                fn from_input(input: &gamewire_core::record::Input<'_>) -> gamewire_core::Result<Self> {
                    input.choice(__INFO, |index, input| match index {
                        #(#indices => Field::from_input(input).map(Self::#variants),)*
                        _ => Err(gamewire_core::Error::unknown_id(index as u32)),
                    })
                }

                #[inline]
                fn may_be_ambiguous(&self) -> bool {
                    match self { #(Self::#variants(member) => #ambiguities),* }
                }
            }

            #[automatically_derived]
            impl Choice for #ident {
                const MEMBERS: usize = #count;

                #[inline]
                fn member_id(&self) -> Option<u32> { match self { #(Self::#variants(_) => #ids),* } }

                #[inline]
                fn has_layout(id: u32) -> bool { match id { #(#known_ids => true,)* _ => false } }

                #[inline]
                fn generate_member(index: usize, generator: &mut Generator<'_>) -> Self {
                    match index {
                        #(#indices => Self::#variants(Field::generate(generator)),)*
                        _ => Self::initial(),
                    }
                }
            }

            #[automatically_derived]
            impl Default for #ident {
                #[inline]
                fn default() -> Self { Self::initial() }
            }
        };
        gamewire_core::impl_serde!([] #ident);
    }
}

/// `DecodeMember` and `EncodeMember`.
fn member_codec(ident: &Ident, members: &[Member], codec: Codec) -> TokenStream {
    let read = |Member { variant, name, .. }: &Member| {
        quote! {
            match gamewire_core::codec::Decode::read(source) {
                Ok(member) => Ok(Self::#variant(member)),
                Err(error) => Err(error.in_message(#name)),
            }
        }
    };
    let known = members.iter().filter_map(|member| {
        let (id, read) = (member.id?, read(member));
        Some(quote!(#id => #read))
    });
    let other = match members.iter().find(|member| member.id.is_none()).map(read) {
        Some(read) => quote!({ gamewire_core::codec::Source::rewind(source, start); #read }),
        None => quote!(Err(gamewire_core::Error::unknown_id(id).at(start))),
    };
    let (variants, names) =
        (members.iter().map(|it| &it.variant), members.iter().map(|it| &it.name));
    let Stream { generics: source_generics, ty: source } = codec.source();
    let Stream { generics: sink_generics, ty: sink } = codec.sink();
    quote! {
        #[automatically_derived]
        impl #source_generics gamewire_core::codec::DecodeMember<#source> for #ident {
            #[inline]
            fn read_member(id: u32, start: usize, source: &mut #source) -> gamewire_core::Result<Self> {
                match id { #(#known,)* _ => #other }
            }
        }

        #[automatically_derived]
        impl #sink_generics gamewire_core::codec::EncodeMember<#sink> for #ident {
            #[inline]
            fn write_member(&self, sink: &mut #sink) -> gamewire_core::Result<()> {
                match self {#(
                    Self::#variants(member) => match gamewire_core::codec::Encode::write(member, sink) {
                        Ok(()) => Ok(()),
                        Err(error) => Err(error.in_message(#names)),
                    }
                ),*}
            }
        }
    }
}

/// The codec of a union that reads and writes its own id.
fn own_codec(ident: &Ident, bits: &LitInt, codec: Codec, options: &Options) -> TokenStream {
    let id_name = options.id_name.as_ref().map_or_else(|| "kind".to_owned(), record_name);
    let read = quote!(gamewire_core::__private::read_choice(__source, #id_name, #bits));
    let write = quote!(gamewire_core::__private::write_choice(self, __sink, #bits));
    let implementation = codec.implement(ident, &read, &write, ShortCuts::default());
    if codec.is_bits() {
        return implementation;
    }
    let endian = codec.order();
    quote! {
        #implementation
        gamewire_core::impl_binrw!(#ident, #endian);
    }
}
