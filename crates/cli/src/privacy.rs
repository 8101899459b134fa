//! `--anonymise`: stand-ins in what is printed, and masks on standard error.

use std::sync::atomic::{AtomicBool, Ordering};

use gamewire::anonymise::{Anonymiser, mask_line};
use gamewire::limits::STAND_INS;
use gamewire::{Finding, InputError, Interest};

use crate::failure::tell;

/// There is one standard error, and every part of the command writes to it.
static SCREENS_ERRORS: AtomicBool = AtomicBool::new(false);

/// What findings pass through between the filters and the output.
pub(crate) struct Privacy(Option<Anonymiser>);

impl Privacy {
    pub(crate) fn new(anonymises: bool) -> Self {
        Self(anonymises.then(Anonymiser::new))
    }

    /// Covers standard error from here on. What is said before is about the user's own arguments.
    pub(crate) fn screen_errors(&self) {
        SCREENS_ERRORS.store(self.0.is_some(), Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn show(&mut self, finding: &Finding<'_>, print: impl FnOnce(&Finding<'_>)) {
        match &mut self.0 {
            Some(anonymiser) => anonymiser.anonymise(finding, print),
            None => print(finding),
        }
    }

    #[inline]
    pub(crate) fn pass_over(&mut self, finding: &Finding<'_>) {
        if let Some(anonymiser) = &mut self.0 {
            anonymiser.pass_over(finding);
        }
    }

    /// Stand-ins are numbered over all findings, whatever the filters pick.
    #[inline]
    pub(crate) fn raised(&self, interest: Interest) -> Interest {
        match interest {
            Interest::NotThisFlow | Interest::NotThisGame if self.0.is_some() => Interest::Untraced,
            other => other,
        }
    }

    pub(crate) fn tell(&self) {
        if self.0.as_ref().is_some_and(Anonymiser::has_passed_limit) {
            tell(format_args!(
                "--anonymise has stand-ins for {STAND_INS} values of each kind: later ones are masked, \
                 and later addresses share one"
            ));
        }
    }
}

/// What standard error may show of `message`.
pub(crate) fn screened(message: String) -> String {
    if !SCREENS_ERRORS.load(Ordering::Relaxed) {
        return message;
    }
    message.lines().map(mask_line).collect::<Vec<_>>().join("\n")
}

/// The same for an input's fault. That of a record may repeat a number in it.
pub(crate) fn screened_fault(error: InputError) -> InputError {
    match error {
        InputError::Record(error) if SCREENS_ERRORS.load(Ordering::Relaxed) => {
            InputError::Record(error.redacted())
        }
        other => other,
    }
}
