use serde_json::Value;

use crate::Seen;

/// The share of its size by which a float may be off: the precision of an `f32`.
const RELATIVE_TOLERANCE: f64 = 1e-6;

/// Checks that each expected record is among `seen`, in order. Others may stand between them, and a
/// record may have more fields than are expected.
pub fn assert_in_order<'a>(
    id: &str,
    expected: impl IntoIterator<Item = &'a Value>,
    seen: impl IntoIterator<Item = &'a Seen>,
    tolerance: f64,
) {
    let mut seen = seen.into_iter();
    for wanted in expected {
        let (name, mut nearest) = (&wanted["message"], None);
        let is_found = seen.by_ref().filter(|seen| *name == seen.name).any(|seen| {
            let wrong = difference(&wanted["fields"], &seen.fields, tolerance);
            wrong.map(|wrong| nearest.get_or_insert(wrong)).is_none()
        });
        assert!(is_found, "{id}: {name}{}", nearest.as_deref().unwrap_or(" is missing"));
    }
}

fn difference(wanted: &Value, got: &Value, tolerance: f64) -> Option<String> {
    let is_same = match (wanted, got) {
        (Value::Null, _) => true,
        (Value::Object(wanted), Value::Object(_)) => {
            return wanted.iter().find_map(|(key, wanted)| {
                Some(format!(".{key}{}", difference(wanted, &got[key], tolerance)?))
            });
        }
        (Value::Array(wanted), Value::Array(got)) if wanted.len() == got.len() => {
            return wanted.iter().zip(got).enumerate().find_map(|(index, (wanted, got))| {
                Some(format!("[{index}]{}", difference(wanted, got, tolerance)?))
            });
        }
        (Value::Number(wanted), Value::Number(got)) if wanted.is_f64() || got.is_f64() => {
            let (wanted, got) = (wanted.as_f64()?, got.as_f64()?);
            let least = tolerance.max(f32::from_bits(1).into());
            (wanted - got).abs() <= least.max(wanted.abs().max(got.abs()) * RELATIVE_TOLERANCE)
        }
        _ => wanted == got,
    };
    (!is_same).then(|| format!(" is {got}, not {wanted}"))
}
