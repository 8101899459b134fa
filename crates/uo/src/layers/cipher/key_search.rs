//! Finding the keys that a login is enciphered with.

use gamewire_core::Version;

use super::detection::{GAME_LOGIN_BYTES, TEXTS_IN_ACCOUNT_LOGIN, TEXTS_IN_GAME_LOGIN};
use super::{Scheme, Texts};
use crate::notice::Phase;

/// Keys under which a login makes sense.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) scheme: Scheme,
    /// Whether its texts are [clean](Texts::are_clean).
    pub(super) is_clean: bool,
    /// Whether it was picked from the stock keys on evidence that wrong ones can show too.
    pub(super) is_guess: bool,
    letters: usize,
}

/// The keys that suit `login` best, which is the login of this phase. `likely` ones go first, and
/// need less evidence.
pub(super) fn search(
    seed: u32,
    phase: Phase,
    login: &[u8],
    likely: impl Iterator<Item = Scheme>,
) -> Option<Fit> {
    let fit = |scheme: Scheme, is_enough: fn(Texts<'_>) -> bool| {
        let mut plain = [0; GAME_LOGIN_BYTES];
        let plain = &mut plain[..login.len()];
        plain.copy_from_slice(login);
        scheme.client_cipher(seed).decipher(plain);
        let start = if phase == Phase::GAME { TEXTS_IN_GAME_LOGIN } else { TEXTS_IN_ACCOUNT_LOGIN };
        let texts = Texts::new(&plain[start..]);
        (is_enough(texts) || texts.are_printable()).then(|| Fit {
            scheme,
            is_clean: texts.are_clean(),
            is_guess: false,
            letters: texts.letters(),
        })
    };
    // Where the right key gives padding, a wrong one gives some noise.
    let rank = |fit: &Fit| (!fit.is_clean, fit.letters);
    let likely = likely.filter_map(|it| fit(it, |texts| texts.are_ended())).min_by_key(rank);
    if likely.is_some_and(|fit| fit.is_clean) {
        return likely;
    }
    let stock = stock_versions(phase).map(|version| Scheme::Stock(version, phase));
    let mut clean_fits = 0;
    let best = (stock.filter_map(|it| fit(it, |texts| texts.are_padded())))
        .inspect(|fit| clean_fits += usize::from(fit.is_clean))
        .min_by_key(rank)
        .map(|fit| Fit { is_guess: clean_fits != 1, ..fit });
    best.filter(|fit| fit.is_clean).or(likely).or(best)
}

/// The versions that have the login cipher in this phase and do not state themselves.
fn stock_versions(phase: Phase) -> impl Iterator<Item = Version> {
    let usual = (2..=7).rev().map(|major| (major, 0, 0..=127));
    let login_only = usual.chain([(1, 26, 0..=4)]).filter(move |_| phase == Phase::LOGIN);
    login_only.chain([(1, 25, 0..=37), (1, 23, 35..=41)]).flat_map(|(major, minor, revisions)| {
        revisions.map(move |revision| Version::new(major, minor, revision, 0))
    })
}
