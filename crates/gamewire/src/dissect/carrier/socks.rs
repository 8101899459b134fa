//! SOCKS5 (RFC 1928), with its login by name and password (RFC 1929).

use std::net::{IpAddr, SocketAddr};

use gamewire_capture::{FlowInfo, Side};

use super::{Mismatch, Preamble, Start, expect, take, take_array};

/// No login starts later in a connection, even behind a usual PROXY header.
pub(in crate::dissect) const HANDSHAKE_BYTES: u64 = 1024;

const VERSION: u8 = 5;
const LOGIN_VERSION: u8 = 1;
const CONNECT: u8 = 1;
const SUCCESS: u8 = 0;

const NO_LOGIN: u8 = 0;
const PASSWORD: u8 = 2;
const NO_METHOD_SUITS: u8 = 0xff;

/// An address, unless a name stands for it, and a port.
type Target = (Option<IpAddr>, u16);

/// `None` if it takes more traffic to tell.
pub(super) fn preamble(info: &FlowInfo, client: Start<'_>, server: Start<'_>) -> Option<Preamble> {
    let (request, reply) = (client_handshake(client.bytes), server_handshake(server.bytes));
    let client_goes_on = request == Err(Mismatch::TooShort) && !client.is_over;
    let server_goes_on = reply == Err(Mismatch::TooShort) && !server.is_over;
    let has_server_failed = reply == Err(Mismatch::Other);
    match request {
        _ if client_goes_on && !has_server_failed => None,
        Ok(_) if server_goes_on => None,
        Ok((length, (address, port))) if !has_server_failed => {
            let mut direct = *info;
            let end = &mut direct.endpoints[Side::Second.index()];
            *end = SocketAddr::new(address.unwrap_or(end.ip()), port);
            let lengths = [length, reply.unwrap_or(server.bytes.len())];
            Some(Preamble::Known { lengths, direct: Some(direct) })
        }
        Err(_) if !has_begun(client.bytes, server.bytes) => {
            Some(Preamble::Known { lengths: [0, 0], direct: None })
        }
        _ => Some(Preamble::Broken),
    }
}

/// Whether a segment is exactly a login, with text for its name and password.
pub(in crate::dissect) fn is_login(mut segment: &[u8]) -> bool {
    let is_text = |field: &[u8]| !field.is_empty() && !field.iter().any(u8::is_ascii_control);
    login(&mut segment).is_ok_and(|fields| segment.is_empty() && fields.into_iter().all(is_text))
}

/// Whether a greeting is followed by what bears it out: the server's choice, or a login.
fn has_begun(mut client: &[u8], server: &[u8]) -> bool {
    greeting(&mut client).is_ok_and(|methods| match server {
        [VERSION, NO_METHOD_SUITS] => true,
        [VERSION, method @ ..=PASSWORD, ..] if methods.contains(method) => true,
        _ => methods.contains(&PASSWORD) && client.starts_with(&[LOGIN_VERSION]),
    })
}

/// Its length, and where it asks to be connected to.
fn client_handshake(stream: &[u8]) -> Result<(usize, Target), Mismatch> {
    let mut rest = stream;
    if greeting(&mut rest)?.contains(&PASSWORD) && rest.starts_with(&[LOGIN_VERSION]) {
        login(&mut rest)?;
    }
    expect(&mut rest, &[VERSION, CONNECT, 0])?;
    let target = target(&mut rest)?;
    Ok((stream.len() - rest.len(), target))
}

/// Its length, if it grants the request.
fn server_handshake(stream: &[u8]) -> Result<usize, Mismatch> {
    let mut rest = stream;
    expect(&mut rest, &[VERSION])?;
    match take_array(&mut rest)? {
        [NO_LOGIN] => {}
        // Servers differ in the version that they put before the login's status.
        [PASSWORD] if matches!(take_array(&mut rest)?, [_, SUCCESS]) => {}
        _ => return Err(Mismatch::Other),
    }
    expect(&mut rest, &[VERSION, SUCCESS, 0])?;
    target(&mut rest)?;
    Ok(stream.len() - rest.len())
}

/// The methods of login that the client offers.
fn greeting<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], Mismatch> {
    expect(rest, &[VERSION])?;
    counted(rest)
}

/// The name and the password.
fn login<'a>(rest: &mut &'a [u8]) -> Result<[&'a [u8]; 2], Mismatch> {
    expect(rest, &[LOGIN_VERSION])?;
    Ok([counted(rest)?, counted(rest)?])
}

fn target(rest: &mut &[u8]) -> Result<Target, Mismatch> {
    let address = match take_array(rest)? {
        [1] => Some(take_array::<4>(rest)?.into()),
        [3] => counted(rest).map(|_name| None)?,
        [4] => Some(take_array::<16>(rest)?.into()),
        _ => return Err(Mismatch::Other),
    };
    Ok((address, u16::from_be_bytes(take_array(rest)?)))
}

/// Bytes after their count.
fn counted<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], Mismatch> {
    let [count] = take_array(rest)?;
    take(rest, count.into())
}
