//! The reference as data, for those who generate code from it.

use gamewire::Direction;
use gamewire::gamewire_core::__private::Detail;
use gamewire::gamewire_core::codec::{Charset, Extent, Format, Nul};
use gamewire::gamewire_core::inspect::{FieldInfo, MemberInfo, Names, Notation, Shape, StructInfo};
use serde_json::{Map, Value, json};

use super::search::{Declared, Listed};
use super::wording::{condition, plain};

type Object = Map<String, Value>;

pub(super) fn message(listed: &Listed) -> Value {
    let mut object = object(json!({
        "protocol": listed.game.name,
        "message": listed.name(),
        "id": listed.id(),
    }));
    let Declared::Typed(entry) = listed.declared else {
        object.extend(self::object(
            json!({"direction": null, "edition": 1, "opaque": true, "fields": []}),
        ));
        return object.into();
    };
    object.extend(self::object(json!({
        "direction": entry.direction.map(Direction::name),
        "edition": entry.since.number(),
        "family": entry.family,
    })));
    if let Some(info) = entry.shape.as_struct() {
        set(&mut object, "doc", plain(info.doc()));
        add_struct(info, &mut object);
    }
    object.into()
}

fn object(value: Value) -> Object {
    if let Value::Object(object) = value { object } else { Object::new() }
}

fn set(object: &mut Object, key: &str, value: impl Into<Value>) {
    object.insert(key.to_owned(), value.into());
}

fn add_struct(info: &StructInfo, object: &mut Object) {
    // Only a struct that is declared has an order. Code of its own reads any other.
    let is_declared = info.details().iter().any(|detail| matches!(detail, Detail::Order(_)));
    let mut fields = Vec::new();
    for index in 0..=info.fields().len() {
        for detail in info.details() {
            if let Detail::Unstored(before, name, details) = *detail
                && before == index
            {
                let mut part = self::object(json!({"name": name, "type": "unstored"}));
                add_details(details, &mut part);
                fields.push(part);
            }
        }
        fields.extend(info.fields().get(index).map(|it| field(it, is_declared)));
    }
    // How the field that holds this struct is laid out overrules the struct's own word.
    let mut own = Object::new();
    add_details(info.details(), &mut own);
    for (key, value) in own {
        object.entry(key).or_insert(value);
    }
    set(object, "fields", fields);
}

fn field(field: &FieldInfo, is_declared: bool) -> Object {
    let mut object = object(json!({"name": field.name(), "type": field.shape().name()}));
    let [of_type, own] = field.details();
    let hides_type = |detail: &Detail| matches!(detail, Detail::Form(_) | Detail::Derived);
    if is_declared && !own.iter().any(hides_type) {
        add_details(of_type, &mut object);
    }
    add_details(own, &mut object);
    let flags = [
        ("secret", field.is_secret()),
        ("volatile", field.is_volatile()),
        ("hidden", field.is_hidden()),
        ("flattened", field.is_flattened()),
    ];
    flags.into_iter().filter(|flag| flag.1).for_each(|(key, _)| set(&mut object, key, true));
    if let Some(personal) = field.personal() {
        set(&mut object, "personal", personal.name());
    }
    set(&mut object, "doc", plain(field.doc()));
    add_shape(field.shape(), &mut object);
    object
}

fn add_shape(shape: &Shape, object: &mut Object) {
    match *shape {
        Shape::Optional(inner) => {
            set(object, "optional", true);
            add_shape(inner, object);
        }
        Shape::List(inner) => {
            set(object, "list", true);
            add_shape(inner, object);
        }
        Shape::Named(names) => {
            let key = if names.notation() == Notation::Flags { "flags" } else { "values" };
            set(object, key, named_values(names, shape.name() == "u64"));
        }
        Shape::Struct(info) => add_struct(info, object),
        Shape::Choice(union) => {
            set(object, "members", union.members().iter().map(member).collect::<Vec<_>>())
        }
        _ => {}
    }
}

fn member(member: &MemberInfo) -> Object {
    let mut object = object(
        json!({"kind": member.name(), "id": member.id(), "edition": member.since().number()}),
    );
    add_shape(member.shape(), &mut object);
    object
}

fn named_values(names: &Names, is_u64: bool) -> Object {
    let number = |bits: i64| if is_u64 { bits.cast_unsigned().into() } else { bits.into() };
    names.entries().iter().map(|&(name, bits)| (name.to_lowercase(), number(bits))).collect()
}

fn add_details(details: &[Detail], object: &mut Object) {
    for detail in details {
        let (key, value) = match *detail {
            Detail::Bits(bits) => ("bits", bits.into()),
            Detail::Scale { step, offset, is_signed } => {
                ("scale", json!({"step": step, "offset": offset, "signed": is_signed}))
            }
            Detail::Text(format) => ("text", text(format)),
            Detail::Array(length, element) => {
                add_details(element, object);
                let inner = object.get("array").and_then(Value::as_array).into_iter().flatten();
                (
                    "array",
                    std::iter::once(length.into())
                        .chain(inner.cloned())
                        .collect::<Vec<Value>>()
                        .into(),
                )
            }
            Detail::CountBits(bits) => ("count", json!({"bits": bits})),
            Detail::Count(count) => ("count", json!({"is": count})),
            Detail::Until(mark, bits) => ("count", json!({"until": mark, "bits": bits})),
            Detail::UntilEnd => ("count", json!({"until": "end"})),
            Detail::PresenceBit => ("presence_bit", true.into()),
            Detail::BytesLeft(bytes) => {
                ("bytes_left", bytes.parse::<u64>().map_or(bytes.into(), Value::from))
            }
            Detail::Condition(words, versions) => ("condition", condition(words, versions).into()),
            Detail::Form(form) => ("form", form.into()),
            Detail::Order(order) => ("order", order.into()),
            Detail::Derived => ("derived", true.into()),
            Detail::Constant(bytes) => ("constant", hex::encode(bytes).into()),
            Detail::Plain(_) | Detail::Unstored(..) => continue,
        };
        set(object, key, value);
    }
}

fn text(format: Format) -> Value {
    let (extent, nul, charset) = format.parts();
    let (key, value): (&str, Value) = match extent {
        Extent::Fixed(bytes) => ("bytes", bytes.into()),
        Extent::Bytes(bits) => ("byte_count_bits", bits.into()),
        Extent::Units(bits) => ("unit_count_bits", bits.into()),
        Extent::Nul => ("until", "nul".into()),
        Extent::NulOrEnd => ("until", "nul or end".into()),
        _ => ("until", "end".into()),
    };
    let nul = match nul {
        Nul::Ends => "ends it",
        Nul::MayEnd => "may end it",
        Nul::Last => "is last",
        Nul::MaybeLast => "may be last",
        _ => "is text",
    };
    let charset = match charset {
        Charset::Latin1 => "latin-1",
        Charset::Utf8 => "utf-8",
        Charset::Utf16Le => "utf-16le",
        Charset::Utf16Be => "utf-16be",
        _ => "code page",
    };
    json!({key: value, "nul": nul, "charset": charset})
}
