//! The HTTP request that opens a WebSocket, and its answer.

use base64::prelude::{BASE64_STANDARD, Engine};
use gamewire_core::{Error, Result};
use httparse::{EMPTY_HEADER, Header, Request, Response};
use sha1::{Digest, Sha1};

use crate::limits::HTTP_HEADERS;

/// The random bytes of a request, which its answer has to prove that it has seen.
pub(crate) type Nonce = [u8; 16];

/// What a server says to any request that it cannot grant.
pub(crate) const REFUSAL: &[u8] = b"HTTP/1.1 400 Bad Request\r\nSec-WebSocket-Version: 13\r\n\
    Connection: close\r\nContent-Length: 0\r\n\r\n";

const UPGRADE: &str = "Upgrade: websocket\r\nConnection: Upgrade\r\n";

/// websockify's name for a stream in binary frames. Browsers fail if they ask for it in vain.
const SUBPROTOCOL: &str = "Sec-WebSocket-Protocol: binary\r\n";

/// A client's request.
pub(crate) fn request(host: &str, path: &str, nonce: Nonce) -> Result<String> {
    for (field, text) in [("host", host), ("path", path)] {
        let is_visible = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        require(is_visible, field, "it takes printable ASCII with no spaces")?;
    }
    require(path.starts_with('/'), "path", "it has to start with `/`")?;
    let key = BASE64_STANDARD.encode(nonce);
    Ok(format!(
        "GET {path} HTTP/1.1\r\nHost: {host}\r\n{UPGRADE}Sec-WebSocket-Key: {key}\r\n\
         Sec-WebSocket-Version: 13\r\n{SUBPROTOCOL}\r\n"
    ))
}

/// The answer that grants a request. It takes up no extension, so no frame is compressed.
pub(crate) fn answer(head: &[u8]) -> Result<String> {
    let mut headers = [EMPTY_HEADER; HTTP_HEADERS];
    let mut request = Request::new(&mut headers);
    request.parse(head).map_err(unreadable)?;
    let is_get = (request.method, request.version) == (Some("GET"), Some(1));
    require(is_get, "head", "it is no GET of HTTP/1.1")?;
    let headers = Headers(request.headers);
    headers.check_upgrade()?;
    headers.require("Sec-WebSocket-Version", "13")?;
    let key = headers.values("Sec-WebSocket-Key").next().unwrap_or_default();
    let is_nonce = BASE64_STANDARD.decode(key).is_ok_and(|it| it.len() == size_of::<Nonce>());
    require(is_nonce, "Sec-WebSocket-Key", "it is not 16 bytes in base64")?;
    let is_named = headers.has("Sec-WebSocket-Protocol", "binary");
    let (proof, subprotocol) = (proof(key), if is_named { SUBPROTOCOL } else { "" });
    Ok(format!(
        "HTTP/1.1 101 Switching Protocols\r\n{UPGRADE}Sec-WebSocket-Accept: {proof}\r\n\
         {subprotocol}\r\n"
    ))
}

/// Checks that an answer grants the [`request`] with this nonce, and nothing else.
pub(crate) fn check_answer(head: &[u8], nonce: Nonce) -> Result<()> {
    let mut headers = [EMPTY_HEADER; HTTP_HEADERS];
    let mut response = Response::new(&mut headers);
    response.parse(head).map_err(unreadable)?;
    require(response.code == Some(101), "head", "its status is not 101")?;
    let headers = Headers(response.headers);
    headers.check_upgrade()?;
    let proof = proof(BASE64_STANDARD.encode(nonce).as_bytes());
    let is_proved = headers.values("Sec-WebSocket-Accept").eq([proof.as_bytes()]);
    require(is_proved, "Sec-WebSocket-Accept", "it does not answer the request's key")?;
    let is_binary = headers.values("Sec-WebSocket-Protocol").all(|name| name == b"binary");
    require(is_binary, "Sec-WebSocket-Protocol", "only `binary` was offered")?;
    let is_bare = headers.values("Sec-WebSocket-Extensions").next().is_none();
    require(is_bare, "Sec-WebSocket-Extensions", "none was offered")
}

/// The value of `Sec-WebSocket-Accept`, with the constant of RFC 6455.
fn proof(key: &[u8]) -> String {
    let hash = Sha1::new_with_prefix(key).chain_update("258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
    BASE64_STANDARD.encode(hash.finalize())
}

struct Headers<'a>(&'a [Header<'a>]);

impl Headers<'_> {
    /// The entries of a header, which may be a list and may be repeated.
    fn values(&self, name: &str) -> impl Iterator<Item = &[u8]> {
        let named = self.0.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.flat_map(|header| header.value.split(|&byte| byte == b',')).map(<[u8]>::trim_ascii)
    }

    fn has(&self, name: &str, token: &str) -> bool {
        self.values(name).any(|value| value.eq_ignore_ascii_case(token.as_bytes()))
    }

    fn require(&self, name: &str, token: &str) -> Result<()> {
        require(self.has(name, token), name, &format!("it lacks `{token}`"))
    }

    fn check_upgrade(&self) -> Result<()> {
        self.require("Upgrade", "websocket")?;
        self.require("Connection", "upgrade")
    }
}

fn require(holds: bool, field: &str, reason: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(located(Error::invalid(reason), field)) }
}

fn unreadable(error: httparse::Error) -> Error {
    located(Error::invalid(error), "head")
}

fn located(error: Error, field: &str) -> Error {
    error.at(0).in_field(field).in_message("websocket_upgrade")
}
