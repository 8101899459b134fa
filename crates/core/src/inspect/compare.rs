use super::View;
use crate::Error;

/// Where `decoded` first departs from `wanted`, as the error that refuses to encode `wanted`.
///
/// Floats are compared by their bits, so that a NaN equals itself.
pub(crate) fn first_difference(wanted: View<'_>, decoded: View<'_>) -> Option<Error> {
    let same = match (wanted, decoded) {
        (View::List(ours), View::List(theirs)) if ours.count() == theirs.count() => {
            let mut pairs = ours.items().zip(theirs.items()).enumerate();
            return pairs.find_map(|(index, (ours, theirs))| {
                Some(first_difference(ours.view(), theirs.view())?.in_item(index))
            });
        }
        (View::Struct(ours), View::Struct(theirs))
        | (View::Choice(_, ours), View::Choice(_, theirs))
            if wanted.name() == decoded.name() && ours.type_id() == theirs.type_id() =>
        {
            let mut pairs = ours.declared().zip(theirs.declared());
            return pairs.find_map(|((info, ours), (_, theirs))| {
                let error = first_difference(ours.view(), theirs.view())?;
                Some(if info.is_flattened() { error } else { error.in_field(info.name()) })
            });
        }
        (View::Absent, View::Absent) => true,
        (View::Bool(ours), View::Bool(theirs)) => ours == theirs,
        (View::Unsigned(ours), View::Unsigned(theirs)) => ours == theirs,
        (View::Signed(ours), View::Signed(theirs))
        | (View::Named(ours, _), View::Named(theirs, _)) => ours == theirs,
        (View::Float(ours), View::Float(theirs)) => ours.to_bits() == theirs.to_bits(),
        (View::Double(ours), View::Double(theirs)) => ours.to_bits() == theirs.to_bits(),
        (View::Vector(_, ours), View::Vector(_, theirs)) => {
            ours.map(f32::to_bits) == theirs.map(f32::to_bits)
        }
        (View::Text(ours), View::Text(theirs)) => ours == theirs,
        (View::Bytes(ours), View::Bytes(theirs)) => ours == theirs,
        (View::Address(ours), View::Address(theirs)) => ours == theirs,
        _ => false,
    };
    (!same).then(|| Error::ambiguous(format_args!("it would be read as {decoded}")))
}
