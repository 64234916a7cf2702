//! Holds a report to `docs/report.schema.json`. It knows the keywords that occur there, and
//! panics on any other.

use crate::support::shipped;
use serde_json::Value;

pub fn is_valid(report: &Value) -> bool {
    let text = std::fs::read_to_string(shipped("docs/report.schema.json")).unwrap();
    let schema = serde_json::from_str(&text).unwrap();
    fits(report, &schema, &schema)
}

fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    if let Some(allows_all) = schema.as_bool() {
        return allows_all;
    }
    let fields = || value.as_object().into_iter().flatten();
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let count = value.as_array().map(|items| items.len() as f64);
    schema.as_object().unwrap().iter().all(|(keyword, rule)| {
        let list = rule
            .as_array()
            .map_or(std::slice::from_ref(rule), Vec::as_slice);
        let fitting = || list.iter().filter(|one| fits(value, one, root)).count();
        match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" | "default" | "format" => true,
            "$ref" => fits(
                value,
                root.pointer(&rule.as_str().unwrap()[1..]).unwrap(),
                root,
            ),
            "anyOf" => fitting() > 0,
            "oneOf" => fitting() == 1,
            "const" | "enum" => list.contains(value),
            "type" => list
                .iter()
                .any(|name| has_type(value, name.as_str().unwrap())),
            "minimum" => value.as_f64().is_none_or(|own| Some(own) >= rule.as_f64()),
            "maximum" => value.as_f64().is_none_or(|own| Some(own) <= rule.as_f64()),
            "minItems" => count.is_none() || count >= rule.as_f64(),
            "maxItems" => count <= rule.as_f64(),
            "items" => items.iter().all(|item| fits(item, rule, root)),
            "prefixItems" => items
                .iter()
                .zip(list)
                .all(|(item, own)| fits(item, own, root)),
            "uniqueItems" => (0..items.len()).all(|at| !items[..at].contains(&items[at])),
            "required" => {
                let has = |name: &Value| value.get(name.as_str().unwrap()).is_some();
                !value.is_object() || list.iter().all(has)
            }
            "properties" => fields()
                .all(|(name, field)| rule.get(name).is_none_or(|own| fits(field, own, root))),
            "additionalProperties" => fields().all(|(name, field)| {
                schema["properties"].get(name).is_some() || fits(field, rule, root)
            }),
            other => panic!("the keyword {other} is not checked yet"),
        }
    })
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
