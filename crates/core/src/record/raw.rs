use super::Value;
use crate::inspect::{Inspect, View};

/// A record's `raw`: by path, what its `fields` lack to give the same bits back.
///
/// That is the [raw form](Inspect::raw) of each value that has one, and each hidden field that is
/// not blank. An ordinary message has none.
pub fn raw_forms(value: &dyn Inspect) -> Vec<(String, Value)> {
    let mut forms = Vec::new();
    collect(value, "", &mut forms);
    forms
}

fn collect(value: &dyn Inspect, path: &str, forms: &mut Vec<(String, Value)>) {
    forms.extend(value.raw().map(|raw| (path.to_owned(), raw)));
    match value.view() {
        View::List(list) => {
            for (index, item) in list.items().enumerate() {
                collect(item, &format!("{path}[{index}]"), forms);
            }
        }
        View::Struct(fields) | View::Choice(_, fields) => {
            for (info, field) in fields.declared() {
                if info.is_flattened() {
                    collect(field, path, forms);
                } else if !info.is_hidden() {
                    collect(field, &join(path, info.name()), forms);
                } else if !field.view().is_blank() {
                    forms.push((join(path, info.name()), field.view().into()));
                }
            }
        }
        _ => {}
    }
}

pub(super) fn join(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
