//! Lenient deserializers for the values in exported JSON, which people edit by hand.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Properties;

/// A JSON scalar as a string, which is how Vassal holds every value. People type `5` and `true`
/// without quotes.
struct Scalar(Option<String>);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(from)? {
            Value::Null => None,
            Value::String(text) => Some(text),
            Value::Bool(flag) => Some(flag.to_string()),
            Value::Number(number) if number.is_f64() => {
                number.as_f64().map(|real| real.to_string())
            }
            Value::Number(number) => Some(number.to_string()),
            _ => return Err(D::Error::custom("expected a text or a number")),
        }))
    }
}

pub(super) fn optional_text<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<String>, D::Error> {
    Ok(Scalar::deserialize(from)?.0.filter(|text| !text.is_empty()))
}

pub(super) fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(optional_text(from)?.unwrap_or_default())
}

pub(super) fn texts<'de, D: Deserializer<'de>>(from: D) -> Result<Properties, D::Error> {
    let values = BTreeMap::<String, Scalar>::deserialize(from)?.into_iter();
    Ok(values
        .map(|(name, value)| (name, value.0.unwrap_or_default()))
        .collect())
}

pub(super) fn pixels<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    optional_text(from)?.map_or(Ok(0), |text| {
        let wrong = |_| D::Error::custom(format!("`{text}` is not a whole number of pixels"));
        text.trim().parse().map_err(wrong)
    })
}
