//! Telling from a client's login whether it is enciphered.

use std::cell::OnceCell;

use gamewire_core::{Context, Version};

use super::game::ClientKeys;
use super::login::LoginKeys;
use super::{Scheme, Stepping, Texts, key_search, old_game};
use crate::limits::BEFORE_LOGIN_BYTES;
use crate::notice::Phase;
use crate::{ShardQuery, frame};

const ACCOUNT_LOGIN: u8 = 0x80;
pub(super) const GAME_LOGIN: u8 = 0x91;
const ACCOUNT_LOGIN_BYTES: usize = 62;
pub(super) const GAME_LOGIN_BYTES: usize = 65;
pub(super) const TEXTS_IN_ACCOUNT_LOGIN: usize = 1;
pub(super) const TEXTS_IN_GAME_LOGIN: usize = 5;

/// What the bytes after a seed turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detected {
    /// One of the two logins, in clear.
    PlainLogin,
    /// A login under this cipher. With `is_guess`, other keys may be the right ones.
    Enciphered { scheme: Scheme, is_guess: bool },
    /// A [`ShardQuery`].
    Query,
    /// None of these, so they are taken to be in clear.
    Other,
}

impl Detected {
    pub(crate) fn scheme(self) -> Option<Scheme> {
        if let Self::Enciphered { scheme, .. } = self { Some(scheme) } else { None }
    }
}

impl From<Scheme> for Detected {
    fn from(scheme: Scheme) -> Self {
        Self::Enciphered { scheme, is_guess: false }
    }
}

/// Tells what the bytes after one seed are. A cipher is tried only if it makes the first byte an id
/// that can stand there, which keeps that cheap for other traffic.
pub(crate) struct Detector {
    seed: u32,
    version: Option<Version>,
    own_keys: Option<[u32; 2]>,
    /// It takes a key schedule, which most flows never need.
    first_twofish_key: OnceCell<u8>,
}

impl Detector {
    /// A shard's `own_keys` and those of `version` are tried before the other versions'.
    pub(crate) fn new(seed: u32, version: Option<Version>, own_keys: Option<[u32; 2]>) -> Self {
        Self { seed, version, own_keys, first_twofish_key: OnceCell::new() }
    }

    fn first_twofish_key(&self) -> u8 {
        *self.first_twofish_key.get_or_init(|| ClientKeys::first_byte(self.seed))
    }

    /// What the first packet is, or `None` if it takes more bytes to tell.
    ///
    /// It waits only while the first bytes suit a login or a query, and the answer does not depend on
    /// what follows that packet.
    pub(crate) fn first_packet(&self, bytes: &[u8]) -> Option<Detected> {
        let first = *bytes.first()?;
        if ShardQuery::known_one_starts(bytes)? {
            return Some(Detected::Query);
        }
        let as_stepped = first ^ LoginKeys::first_byte(self.seed);
        if [first, as_stepped].contains(&ACCOUNT_LOGIN) {
            let login = bytes.first_chunk()?;
            let is_plain = first == ACCOUNT_LOGIN && is_account_login(login);
            let is_stepped = as_stepped == ACCOUNT_LOGIN;
            if let Some(detected) = self.choose(Phase::LOGIN, login, is_plain, is_stepped) {
                return Some(detected);
            }
        }
        for scheme in [Scheme::Twofish, Scheme::Blowfish, Scheme::BlowfishUnderTwofish] {
            if first ^ self.first_key(scheme) == GAME_LOGIN {
                let mut login = *bytes.first_chunk()?;
                scheme.client_cipher(self.seed).decipher(&mut login);
                if self.is_game_login(&login, scheme == Scheme::Twofish) {
                    return Some(scheme.into());
                }
            }
        }
        if [first, as_stepped].contains(&GAME_LOGIN) {
            let login = bytes.first_chunk()?;
            let is_plain = first == GAME_LOGIN && self.is_game_login(login, true);
            let is_stepped = as_stepped == GAME_LOGIN;
            if let Some(detected) = self.choose(Phase::GAME, login, is_plain, is_stepped) {
                return Some(detected);
            }
        }
        Some(match bytes {
            [ACCOUNT_LOGIN, texts @ ..] if Texts::new(texts).are_printable() => {
                Detected::PlainLogin
            }
            _ if ShardQuery::may_start(bytes) => Detected::Query,
            _ => Detected::Other,
        })
    }

    /// As [`first_packet`](Self::first_packet), but it also looks past packets that
    /// [may precede a login](may_precede_login), and gives the place where the login starts.
    pub(crate) fn find_login(&self, bytes: &[u8]) -> Option<(Detected, usize)> {
        match self.first_packet(bytes)? {
            Detected::Other => {}
            detected => return Some((detected, 0)),
        }
        let bytes = &bytes[..bytes.len().min(BEFORE_LOGIN_BYTES + GAME_LOGIN_BYTES)];
        let in_clear = may_precede_login(bytes[0]).then_some(None);
        let mut is_undecided = false;
        for scheme in in_clear.into_iter().chain(self.early_ciphers(bytes[0]).map(Some)) {
            let mut plain = bytes.to_vec();
            scheme.iter().for_each(|it| it.client_cipher(self.seed).decipher(&mut plain));
            match self.place_of_login(&plain) {
                Some(Some(place)) => {
                    return Some((scheme.map_or(Detected::PlainLogin, Detected::from), place));
                }
                Some(None) => {}
                None => is_undecided = true,
            }
        }
        (!is_undecided).then_some((Detected::Other, 0))
    }

    /// The ciphers under which a first byte is the id of a packet that may precede a login.
    pub(crate) fn early_ciphers(&self, first: u8) -> impl Iterator<Item = Scheme> {
        let old_game = Some(Scheme::of_game(self.version))
            .filter(|it| matches!(it, Scheme::Blowfish | Scheme::BlowfishUnderTwofish));
        let likely = self.likely_login_keys(Phase::LOGIN).chain(old_game);
        let all = [Scheme::Twofish].into_iter().chain(likely);
        all.filter(move |&scheme| may_precede_login(first ^ self.first_key(scheme)))
    }

    /// Whether a login that was found at `place` under `scheme` is evidence enough to take an unknown
    /// stream for the game's.
    pub(crate) fn is_no_chance(&self, scheme: Scheme, bytes: &[u8], place: usize) -> bool {
        if scheme.stepping().is_none() {
            return true;
        }
        let mut plain = bytes[..bytes.len().min(place + GAME_LOGIN_BYTES)].to_vec();
        scheme.client_cipher(self.seed).decipher(&mut plain);
        match &plain[place..] {
            login @ [GAME_LOGIN, ..] => {
                login.first_chunk().is_some_and(|login| self.is_game_login(login, false))
            }
            [_, texts @ ..] => Texts::new(texts).are_no_chance(),
            [] => false,
        }
    }

    /// Decides between a login in clear and one under the login cipher.
    ///
    /// One seed in 256 leaves the first byte as it is, and a stepping may leave zeros where the texts
    /// end. So clean texts under some key outweigh that.
    fn choose(
        &self,
        phase: Phase,
        login: &[u8],
        may_be_plain: bool,
        may_be_stepped: bool,
    ) -> Option<Detected> {
        let search = || key_search::search(self.seed, phase, login, self.likely_login_keys(phase));
        match may_be_stepped.then(search).flatten() {
            Some(fit) if fit.is_clean || !may_be_plain => {
                Some(Detected::Enciphered { scheme: fit.scheme, is_guess: fit.is_guess })
            }
            _ => may_be_plain.then_some(Detected::PlainLogin),
        }
    }

    /// Where plain bytes have a login, if they do; `None` if it takes more of them to tell.
    fn place_of_login(&self, plain: &[u8]) -> Option<Option<usize>> {
        let mut place = 0;
        while place <= BEFORE_LOGIN_BYTES {
            let rest = plain.get(place..)?;
            let is_login = match *rest.first()? {
                ACCOUNT_LOGIN => is_account_login(rest.first_chunk()?),
                GAME_LOGIN => self.is_game_login(rest.first_chunk()?, true),
                id if may_precede_login(id) => {
                    let Ok(measured) = frame::measure(rest, &Context::ANY) else { break };
                    place += measured?.1;
                    continue;
                }
                _ => false,
            };
            return Some(is_login.then_some(place));
        }
        Some(None)
    }

    fn likely_login_keys(&self, phase: Phase) -> impl Iterator<Item = Scheme> {
        let with_each_stepping = |keys: [u32; 2]| Stepping::ALL.map(|it| Scheme::Own(keys, it));
        let own = self.own_keys.into_iter().flat_map(with_each_stepping);
        own.chain(self.version.map(|version| Scheme::Stock(version, phase)))
    }

    fn first_key(&self, scheme: Scheme) -> u8 {
        match scheme {
            Scheme::Stock(..) | Scheme::Own(..) => LoginKeys::first_byte(self.seed),
            Scheme::Blowfish => old_game::FIRST_KEY_BYTE,
            Scheme::BlowfishUnderTwofish => old_game::FIRST_KEY_BYTE ^ self.first_twofish_key(),
            Scheme::Twofish => self.first_twofish_key(),
        }
    }

    /// Without the seed for its key, a login has to show its texts. Two zeros are little evidence, so
    /// they do only for what `is_common`.
    fn is_game_login(&self, login: &[u8; GAME_LOGIN_BYTES], is_common: bool) -> bool {
        let texts = Texts::new(&login[TEXTS_IN_GAME_LOGIN..]);
        login[1..].starts_with(&self.seed.to_be_bytes())
            || if is_common { texts.are_ended() } else { texts.are_clean() }
    }
}

/// Whether packets of this id need no login: `ping`, and those in which a client describes itself
/// (`system_info`, `client_version`, `extended`, `hardware_info`, `client_type` and `assistant`).
pub(crate) fn may_precede_login(id: u8) -> bool {
    matches!(id, 0x73 | 0xa4 | 0xbd | 0xbf | 0xd9 | 0xe1 | 0xf0)
}

fn is_account_login(login: &[u8; ACCOUNT_LOGIN_BYTES]) -> bool {
    Texts::new(&login[TEXTS_IN_ACCOUNT_LOGIN..]).are_ended()
}
