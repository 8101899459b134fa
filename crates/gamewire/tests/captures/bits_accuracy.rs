//! How much a study finds of the known messages, whose layouts it never sees.
//!
//! `cargo test -p gamewire --test captures accuracy -- --nocapture` prints the table of the docs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::ops::Range;

use gamewire::bits::{self, Kind, Report, Study};
use gamewire::layouts::Layouts;
use gamewire::schema::{self, Schema};
use gamewire::{Content, Dissector, Edition, Finding, OwnedFinding, Role};
use gamewire_testkit::testdata;

/// With fewer samples a message counts as rare.
const ENOUGH_SAMPLES: u64 = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Score {
    real: usize,
    guessed: usize,
    right: usize,
}

/// By whether there are enough samples, and by what is looked for.
type Scores = BTreeMap<(bool, &'static str), Score>;

fn study<'a>(samples: impl Iterator<Item = Finding<'a>>, others: &[OwnedFinding]) -> Vec<Report> {
    let mut study = Study::new();
    let mut name = "";
    for sample in samples {
        name = sample.item().unwrap().name();
        study.add(&sample);
    }
    let others = others.iter().map(OwnedFinding::as_finding);
    others.filter(|it| it.item().unwrap().name() != name).for_each(|it| study.pass_over(&it));
    study.finish()
}

/// The real fields of a sample: their bits in the body, and what a guess should call them.
fn real_fields(sample: &Finding<'_>, schema: &Schema) -> Vec<(Range<usize>, Kind)> {
    let length = study([*sample].into_iter(), &[])[0].lengths[0].0;
    let mut spans = sample.tree.unwrap().spans();
    spans.retain(|span| span.path != "(after)");
    let start = spans.last().map_or(0, |last| last.bits.end - length);
    let (game, message) = (sample.game.unwrap().name, sample.item().unwrap().name());
    let own: Vec<_> =
        schema.fields().iter().filter(|it| (it.game.name, it.message) == (game, message)).collect();
    let (mut fields, mut count_from) = (Vec::new(), None);
    for span in spans.iter().filter(|span| span.bits.start >= start && span.path != "fill") {
        let path: String = span.path.split(['[', ']']).step_by(2).collect();
        let bits = span.bits.start - start..span.bits.end - start;
        let is_id = ["id", "serial", "handle", "guid"].iter().any(|word| path.ends_with(word));
        match own.iter().find(|it| it.path == path).map(|it| it.kind) {
            None if path.ends_with(".length") => count_from = Some(bits.start),
            Some(schema::Kind::Text) => {
                fields.push((count_from.take().unwrap_or(bits.start)..bits.end, Kind::Text));
            }
            Some(schema::Kind::Float) if bits.len() == 32 => fields.push((bits, Kind::Float)),
            Some(schema::Kind::Integer { .. }) if is_id => fields.push((bits, Kind::Id)),
            _ => fields.push((bits, Kind::Unknown)),
        }
    }
    fields
}

fn score(report: &Report, real: &[(Range<usize>, Kind)], scores: &mut Scores) {
    // Nothing can tell where a field of zeros starts or ends.
    let shows = |bits: &Range<usize>| {
        report.bits.iter().take(bits.end).skip(bits.start).any(|it| it.ones > 0)
    };
    let real: Vec<_> = real.iter().filter(|field| shows(&field.0)).collect();
    let guesses: Vec<_> =
        report.guesses.iter().filter(|it| shows(&it.bits) && it.kind != Kind::Rest).collect();
    for (row, kind) in [
        ("any field", None),
        ("float", Some(Kind::Float)),
        ("text", Some(Kind::Text)),
        ("id", Some(Kind::Id)),
    ] {
        let real: Vec<_> =
            real.iter().filter(|field| kind.is_none_or(|kind| field.1 == kind)).collect();
        let guesses = guesses.iter().filter(|guess| kind.is_none_or(|kind| guess.kind == kind));
        let score = scores.entry((report.samples >= ENOUGH_SAMPLES, row)).or_default();
        score.real += real.len();
        score.guessed += guesses.clone().count();
        score.right +=
            guesses.filter(|guess| real.iter().any(|field| field.0 == guess.bits)).count();
    }
}

#[test]
fn accuracy_on_known_messages() {
    let (schema, mut scores) = (Schema::new(Edition::LATEST), Scores::new());
    let mut paths: Vec<_> =
        fs::read_dir(testdata("captures")).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let mut games: BTreeMap<&str, Vec<OwnedFinding>> = BTreeMap::new();
    for path in paths {
        let dissector =
            Study::new().prepare(Dissector::new().with_edition(Edition::LATEST).traced(true));
        let keep = |finding: &Finding<'_>| {
            if let Content::Message(item, Role::Payload) = finding.content
                && item.parts().1.opaque_id().is_none()
            {
                games.entry(finding.game.unwrap().name).or_default().push(finding.into_owned());
            }
        };
        dissector.read(File::open(path).unwrap(), keep).unwrap();
    }
    let mut messages = [0, 0];
    for (game, all) in &games {
        let mut by_name: BTreeMap<_, Vec<Finding<'_>>> = BTreeMap::new();
        for finding in all.iter().map(OwnedFinding::as_finding) {
            let key = (finding.item().unwrap().name(), finding.direction.unwrap().name());
            by_name.entry(key).or_default().push(finding);
        }
        for samples in by_name.values() {
            let reports = study(samples.iter().copied(), all);
            let draft = bits::draft(&reports);
            let ([report], false) = (&reports[..], draft.is_empty()) else { continue };
            assert!(!draft.parse::<Layouts>().unwrap().is_empty(), "{game}: {draft}");
            score(report, &real_fields(&samples[0], &schema), &mut scores);
            messages[usize::from(report.samples >= ENOUGH_SAMPLES)] += 1;
        }
    }
    println!("{} messages with enough samples, and {} rare ones", messages[1], messages[0]);
    // The least share, in per cent, of the real fields that is found, and of the guesses that is right.
    for (row, floors) in
        [("any field", [45, 50]), ("float", [85, 85]), ("text", [60, 75]), ("id", [15, 55])]
    {
        let cells = [true, false].map(|has_enough| {
            let Score { real, guessed, right } = scores[&(has_enough, row)];
            assert!(right * 100 >= floors[0] * real && right * 100 >= floors[1] * guessed, "{row}");
            format!("{right} of {real} | {right} of {guessed}")
        });
        println!("| {row} | {} |", cells.join(" | "));
    }
}
