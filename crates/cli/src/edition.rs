//! The edition that a command runs under, and the hint about what its default hides.

use gamewire::{Edition, Finding, Source};

use crate::arguments::{EditionChoice, Format};
use crate::failure::tell;

impl EditionChoice {
    /// The user's edition, or else the default. Scripts read JSON, and must go on getting the
    /// records that they were written for.
    pub(crate) fn for_output(&self, format: Format) -> Edition {
        self.edition.unwrap_or(match format {
            Format::Text => Edition::LATEST,
            Format::Json => Edition::V1,
        })
    }
}

/// Watches for a message that is opaque only because the user chose no edition.
#[derive(Debug)]
pub(crate) struct EditionHint {
    is_wanted: bool,
    /// The first such message, and the edition that has its layout.
    example: Option<(&'static str, Edition)>,
}

impl EditionHint {
    pub(crate) fn new(choice: &EditionChoice) -> Self {
        Self { is_wanted: choice.edition.is_none(), example: None }
    }

    #[inline]
    pub(crate) fn watch(&mut self, finding: &Finding<'_>) {
        if self.is_wanted
            && finding.edition < Edition::LATEST
            && finding.source == Source::Bytes
            && let Some(item) = finding.item()
            && let Some(edition) = item.typed_since().filter(|&since| since > finding.edition)
        {
            (self.is_wanted, self.example) = (false, Some((item.name(), edition)));
        }
    }

    pub(crate) fn tell(&self) {
        if let Some((name, edition)) = self.example {
            tell(format_args!(
                "edition 1 leaves messages such as {name} opaque: --edition {edition} gives their fields, \
                 and --edition 1 hides this line"
            ));
        }
    }
}
