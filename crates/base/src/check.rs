//! Argument checks. Each returns its value, or an error that names the argument.
//!
//! A name is anything printable, so `format_args!("radii[{i}]")` costs nothing unless the check fails.

use crate::{Error, Result};
use glam::{DVec2, DVec3};
use std::fmt::{self, Display};

/// Prints a number as a person would write it: `0.5`, `1e30`, `Infinity`.
pub struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("Infinity"),
            f64::NEG_INFINITY => f.write_str("-Infinity"),
            x if x == 0.0 || (1e-6..1e21).contains(&x.abs()) => write!(f, "{x}"),
            x => write!(f, "{x:e}"),
        }
    }
}

#[cold]
fn out_of_range(name: &dyn Display, kind: &str, value: f64, min: f64, max: f64) -> Error {
    let (min, max, value) = (Number(min), Number(max), Number(value));
    Error::invalid(name, format_args!("must be a {kind} from {min} to {max}, not {value}"))
}

#[cold]
fn bad_count(name: &dyn Display, value: usize, min: usize, limit: usize) -> Error {
    if value > limit {
        Error::limit(name, format_args!("must be at most {limit}"))
    } else {
        Error::invalid(name, format_args!("must be at least {min}, not {value}"))
    }
}

fn components(name: &dyn Display, values: &[f64], max: f64) -> Result<()> {
    for (axis, &value) in ["x", "y", "z"].iter().zip(values) {
        within(format_args!("{name}.{axis}"), value, -max, max)?;
    }
    Ok(())
}

/// A number from `min` to `max`. NaN fails.
///
/// ```
/// let error = motionlab_base::check::within("damping", 2.0, 0.0, 1.0).unwrap_err();
/// assert_eq!(error.to_string(), "damping must be a number from 0 to 1, not 2");
/// ```
pub fn within(name: impl Display, value: f64, min: f64, max: f64) -> Result<f64> {
    if (min..=max).contains(&value) { Ok(value) } else { Err(out_of_range(&name, "number", value, min, max)) }
}

/// A whole number from `min` to `max`, for callers whose only number type is a float.
pub fn whole(name: impl Display, value: f64, min: f64, max: f64) -> Result<f64> {
    if (min..=max).contains(&value) && value.fract() == 0.0 {
        Ok(value)
    } else {
        Err(out_of_range(&name, "whole number", value, min, max))
    }
}

/// A count of at least `min`. Above `limit` the error is [`ErrorKind::Limit`](crate::ErrorKind::Limit).
pub fn count(name: impl Display, value: usize, min: usize, limit: usize) -> Result<usize> {
    if (min..=limit).contains(&value) { Ok(value) } else { Err(bad_count(&name, value, min, limit)) }
}

/// A vector whose components are each within ±`max`.
pub fn vector2(name: impl Display, value: DVec2, max: f64) -> Result<DVec2> {
    components(&name, &value.to_array(), max).map(|()| value)
}

/// A vector whose components are each within ±`max`.
pub fn vector3(name: impl Display, value: DVec3, max: f64) -> Result<DVec3> {
    components(&name, &value.to_array(), max).map(|()| value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_message_names_the_component_and_the_value() {
        let error = vector3("gravity", DVec3::new(0.0, f64::NEG_INFINITY, 0.0), 1e30).unwrap_err();
        assert_eq!(error.to_string(), "gravity.y must be a number from -1e30 to 1e30, not -Infinity");
    }

    #[test]
    fn nan_and_fractions_are_refused() {
        assert!(within("x", f64::NAN, f64::NEG_INFINITY, f64::INFINITY).is_err());
        assert!(whole("n", 2.5, 0.0, 9.0).is_err());
        assert_eq!(whole("n", 9.0, 0.0, 9.0), Ok(9.0));
    }

    #[test]
    fn too_many_is_a_limit_and_too_few_is_invalid() {
        assert!(matches!(count("n", 11, 2, 10), Err(e) if e.kind() == ErrorKind::Limit));
        assert!(matches!(count("n", 1, 2, 10), Err(e) if e.kind() == ErrorKind::InvalidArgument));
    }
}
