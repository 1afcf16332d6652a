//! Conversion of Rust values to the text of a trait's field or an XML attribute.

use crate::{EncodeError, sequence};

/// A value that can be written into a trait's field or a component's attribute.
///
/// Text, flags, numbers, keys and pieces are values, and so is any list of values.
pub trait Value {
    /// The value as Vassal writes it.
    fn to_field(&self) -> Result<String, EncodeError>;
}

macro_rules! impl_value_by_display {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn to_field(&self) -> Result<String, EncodeError> {
                Ok(self.to_string())
            }
        }
    )*};
}

impl_value_by_display!(
    str,
    String,
    std::borrow::Cow<'_, str>,
    char,
    bool,
    u8,
    i32,
    u32,
    i64,
    u64,
    usize,
    f64
);

impl<T: Value + ?Sized> Value for &T {
    fn to_field(&self) -> Result<String, EncodeError> {
        (**self).to_field()
    }
}

impl<T: Value> Value for [T] {
    fn to_field(&self) -> Result<String, EncodeError> {
        let mut list = String::with_capacity(16 * self.len());
        for (index, item) in self.iter().enumerate() {
            list.extend((index > 0).then_some(','));
            sequence::push_field(&mut list, &item.to_field()?, ',', 1)?;
        }
        Ok(list)
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn to_field(&self) -> Result<String, EncodeError> {
        self.as_slice().to_field()
    }
}

impl<T: Value> Value for Vec<T> {
    fn to_field(&self) -> Result<String, EncodeError> {
        self.as_slice().to_field()
    }
}
