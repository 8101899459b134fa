//! The check of filters and paths.

use std::fs::File;
use std::sync::LazyLock;

use gamewire::filter::{Filter, FilterError, Moment, Path};
use gamewire::schema::Schema;
use gamewire::{Dissector, Edition, OwnedFinding};
use gamewire_testkit::testdata;

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema::new(Edition::LATEST));

static FINDINGS: LazyLock<Vec<OwnedFinding>> = LazyLock::new(|| {
    let (dissector, mut all) = (Dissector::new().with_edition(Edition::LATEST), Vec::new());
    for name in ["samp-037", "gro-lossy", "nexus-walk"] {
        let file = File::open(testdata(&format!("captures/{name}.pcap"))).unwrap();
        dissector.read(file, |finding| all.push(finding.into_owned())).unwrap();
    }
    all
});

/// Any text: an error lies inside it and is safe to print, and a filter's negation keeps just what it
/// does not.
pub fn filter(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let check_error = |error: FilterError| {
        assert!(text.get(error.place.clone()).is_some(), "{error:?}");
        assert!(!error.reason.contains(char::is_control), "{error:?}");
    };
    let findings = || FINDINGS.iter().map(OwnedFinding::as_finding);
    text.parse::<Moment>().err().into_iter().for_each(check_error);
    let filter = match Filter::new(text, &SCHEMA) {
        Ok(filter) => filter,
        Err(error) => return check_error(error),
    };
    if let Ok(path) = Path::new(text, &SCHEMA) {
        findings().for_each(|finding| {
            path.for_each(&finding, false, |_| assert!(filter.matches(&finding)))
        });
    }
    // The brackets may take it past a limit, and nothing can stand in them for a blank one.
    if let Ok(negation) = Filter::new(&format!("not ({text})"), &SCHEMA) {
        assert!(findings().all(|finding| filter.matches(&finding) != negation.matches(&finding)));
    }
}
