//! What a client logs in with. On the wire it is an object of any class: the class's name, two
//! lengths, and the object's bytes.

use gamewire_core::codec::form::{Checked, Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Field, Generator, Label, Sink, Source};
use gamewire_core::{Bytes, Error, Message, Result, message};

use crate::field::{Str, read_filling};

const UBI_LOGIN_CLASS: &str = "UbiAuthenticationLoginCustomData";

/// The outer length counts the inner one.
const LENGTH_BYTES: u32 = 4;

/// What proves the right to an account. On the wire the name of a class tells which it is.
#[message(little)]
pub enum Credentials {
    UbiLogin(UbiLogin) = 0,
    Unknown(OtherCredentials) = _,
}

/// The class `UbiAuthenticationLoginCustomData`, which the game sends.
#[message(little)]
pub struct UbiLogin {
    /// The account.
    #[wire(personal = Account)]
    pub user_name: Str,
    /// The product's key. It has been seen empty.
    #[wire(secret)]
    pub online_key: Str,
    /// In plain text.
    #[wire(secret)]
    pub password: Str,
}

/// An object of a class whose layout is not known.
#[message(little, name = "unknown")]
pub struct OtherCredentials {
    /// The class.
    pub class_name: Str,
    /// The object.
    #[wire(secret)]
    pub data: Bytes,
}

/// The form of [`Credentials`].
#[derive(Clone, Copy)]
pub(super) struct AfterClassName;

impl Form<Credentials> for AfterClassName {
    fn generate(self, generator: &mut Generator<'_>) -> Credentials {
        Credentials::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Credentials> for AfterClassName
where
    UbiLogin: Decode<S>,
{
    fn read(self, source: &mut S) -> Result<Credentials> {
        // A `UbiLogin` has no place to keep an unusual form of its class's name.
        let is_kept = |name: &Str| *name != UBI_LOGIN_CLASS || name.wire_form().is_none();
        let class_name = source.field_as("class_name", Checked(is_kept, "a NUL ends it", Plain))?;
        let outer: u32 = source.field("outer_length")?;
        let agrees = |length: &u32| length.checked_add(LENGTH_BYTES) == Some(outer);
        let length = source.field_as("length", Checked(agrees, "`outer_length` - 4", Plain))?;
        if class_name == UBI_LOGIN_CLASS {
            return read_filling(source, length.into()).map(Credentials::UbiLogin);
        }
        let data = source.field_as(Label::new("data").secret(), Exactly(length.into(), Plain))?;
        Ok(OtherCredentials { class_name, data }.into())
    }
}

impl<S: Sink> WriteAs<S, Credentials> for AfterClassName {
    fn write(self, credentials: &Credentials, sink: &mut S) -> Result<()> {
        match credentials {
            Credentials::UbiLogin(login) => {
                write_object(&UBI_LOGIN_CLASS.into(), &login.encode(sink.context())?, sink)
            }
            Credentials::Unknown(other) if other.class_name == UBI_LOGIN_CLASS => {
                Err(Error::ambiguous("that is the class of `ubi_login`").in_field("class_name"))
            }
            Credentials::Unknown(other) => write_object(&other.class_name, &other.data, sink),
        }
    }
}

fn write_object(class_name: &Str, object: &[u8], sink: &mut impl Sink) -> Result<()> {
    sink.field("class_name", class_name)?;
    sink.write_count(object.len() + LENGTH_BYTES as usize, u32::BITS)?;
    sink.write_count(object.len(), u32::BITS)?;
    sink.write_bytes(object)
}
