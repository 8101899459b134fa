use std::path::PathBuf;

use gamewire_core::protocol::Protocol;
use gamewire_core::{Direction, Edition};
use serde_json::Value;

use crate::layer::check_layer_in;
use crate::{Seen, assert_in_order};

/// The path of a file under `testdata/`.
pub fn testdata(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../testdata", path].iter().collect()
}

/// One line of a file in `testdata/vectors/`.
#[derive(Clone, Debug)]
pub struct Vector(pub Value);

impl Vector {
    /// All vectors of a protocol, those of captures too: `uo.jsonl`, `uo-rest.jsonl` and so on.
    pub fn all(protocol: &str) -> Vec<Self> {
        let files = std::fs::read_dir(testdata("vectors")).unwrap().map(Result::unwrap);
        let mut names: Vec<String> =
            files.map(|it| it.file_name().into_string().unwrap()).collect();
        names.retain(|name| name.split(['-', '.']).next() == Some(protocol));
        names.sort_by_key(|name| (name.contains('-'), name.clone()));
        let read = |name: &String| std::fs::read_to_string(testdata("vectors").join(name)).unwrap();
        let text: String = names.iter().map(read).collect();
        text.lines().map(|line| Self(serde_json::from_str(line).unwrap())).collect()
    }

    /// The vectors of a protocol whose input is hex.
    pub fn of_bytes(protocol: &str) -> Vec<Self> {
        Self::all(protocol).into_iter().filter(|vector| vector.capture().is_none()).collect()
    }

    /// Its name.
    pub fn id(&self) -> &str {
        self.0["id"].as_str().unwrap()
    }

    /// The capture that is its input, if it has one in place of hex.
    pub fn capture(&self) -> Option<PathBuf> {
        Some(testdata("vectors").join(self.0["capture"].as_str()?))
    }

    /// The layer that its bytes start at.
    pub fn layer(&self) -> &str {
        self.0["layer"].as_str().unwrap()
    }

    /// The way that its bytes travel.
    pub fn direction(&self) -> Direction {
        self.0["direction"].as_str().unwrap().parse().unwrap()
    }

    /// The edition whose records it expects.
    pub fn edition(&self) -> Edition {
        self.0["edition"].as_u64().map_or(Edition::V1, |it| Edition::from_number(it as u8).unwrap())
    }

    /// Its bytes.
    pub fn bytes(&self) -> Vec<u8> {
        hex::decode(self.0["hex"].as_str().unwrap()).unwrap()
    }

    /// Whether its bytes are malformed.
    pub fn is_error(&self) -> bool {
        self.0["error"] == true
    }

    /// The records that it expects.
    pub fn expected(&self) -> &[Value] {
        self.0["expect"].as_array().map_or(&[], Vec::as_slice)
    }

    /// How far its floats may be off.
    pub fn tolerance(&self) -> f64 {
        self.0["tolerance"].as_f64().unwrap_or(0.0)
    }

    /// Its options: key and value.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        let options = self.0["options"].as_object().into_iter().flatten();
        options.map(|(key, value)| (key.as_str(), value.as_str().unwrap()))
    }

    /// The protocol, with its options set.
    pub fn protocol<P: Protocol>(&self) -> P {
        let mut protocol = P::default();
        for (key, value) in self.options() {
            let setting = P::SETTINGS.iter().find(|setting| setting.key() == key);
            setting.expect("the protocol has this option").set(&mut protocol, value).unwrap();
        }
        protocol
    }
}

/// Decodes each of a protocol's vectors of bytes, compares the records, and encodes them again.
pub fn run_vectors<P: Protocol>() {
    let vectors = Vector::of_bytes(P::NAME);
    assert!(!vectors.is_empty());
    for vector in vectors {
        let seen = check_layer_in(
            vector.edition(),
            &vector.protocol::<P>(),
            vector.layer(),
            vector.direction(),
            &vector.bytes(),
        );
        let error = seen.iter().find(|seen| seen.is_error()).map(Seen::reason);
        assert_eq!(error.is_some(), vector.is_error(), "{}: {error:?}", vector.id());
        assert_in_order(vector.id(), vector.expected(), &seen, vector.tolerance());
    }
}
