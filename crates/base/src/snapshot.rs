//! The envelope round every snapshot. Its layout never changes, so any release can say what is wrong with any snapshot.
//!
//! | Bytes | Hold                                                    |
//! | ----- | ------------------------------------------------------- |
//! | 4     | `MLSN`                                                  |
//! | 4     | The length of the whole snapshot, little-endian         |
//! | 8     | XXH64 of all that follows, with seed 0, little-endian   |
//! | 1     | The class                                               |
//! | 1     | The format's version                                    |
//! | …     | The class's stored state, in postcard's wire format 1.0 |
//!
//! The hash finds accidents. Anyone can compute it, so a class must still check every value that it reads.

use crate::{Error, Result};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::fmt::{self, Display};
use std::ops::{Deref, Range};
use twox_hash::XxHash64;

/// Postcard stores fields by position. A change to any stored type therefore needs a new version, and a reader for
/// the old one.
const VERSION: u8 = 1;
const MAGIC: &[u8] = b"MLSN";
const LENGTH: Range<usize> = 4..8;
const HASH: Range<usize> = 8..16;
const HEADER: usize = HASH.end + 2;

/// What a snapshot is of. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Crowd = 0,
    SphereWorld = 1,
    ElasticBand = 2,
    ElasticBand3d = 3,
    Bot = 4,
    Traveller = 5,
    Traveller3d = 6,
}

const CLASS_NAMES: [&str; 7] = [
    "a Crowd",
    "a SphereWorld",
    "an ElasticBand",
    "an ElasticBand3d",
    "a Bot",
    "a Traveller in 2D",
    "a Traveller in 3D",
];

/// Puts `state` in an envelope.
pub fn encode(class: Class, state: &impl Serialize) -> Vec<u8> {
    let mut header = MAGIC.to_vec();
    header.resize(HASH.end, 0);
    header.extend([class as u8, VERSION]);
    let mut bytes = postcard::to_extend(state, header).expect("every stored sequence knows its length");
    seal(&mut bytes);
    bytes
}

/// Writes the length and the hash. Fuzzers call it on the bytes that they have changed, to reach the checks behind.
pub fn seal(bytes: &mut [u8]) {
    if bytes.len() >= HEADER {
        let (length, hash) = (bytes.len() as u32, XxHash64::oneshot(0, &bytes[HASH.end..]));
        bytes[LENGTH].copy_from_slice(&length.to_le_bytes());
        bytes[HASH].copy_from_slice(&hash.to_le_bytes());
    }
}

/// Takes the state out of an envelope. Its values are still unchecked.
pub fn decode<'a, T: Deserialize<'a>>(class: Class, bytes: &'a [u8]) -> Result<T> {
    match postcard::take_from_bytes(open(class, bytes)?) {
        Ok((state, [])) => Ok(state),
        _ => Err(damaged("its state cannot be read")),
    }
}

/// Whether the envelope names `class`. Nothing else is checked.
pub fn is_of(class: Class, bytes: &[u8]) -> bool {
    bytes.get(HASH.end) == Some(&(class as u8))
}

/// The error for a snapshot that holds something impossible. `why` may be the error of an argument check.
pub fn damaged(why: impl Display) -> Error {
    Error::snapshot(format_args!("is damaged: {why}"))
}

/// Refuses a snapshot as damaged unless `holds`.
pub fn require(holds: bool, why: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(why)) }
}

fn open(class: Class, bytes: &[u8]) -> Result<&[u8]> {
    let size = bytes.len();
    if !bytes.starts_with(&MAGIC[..size.min(MAGIC.len())]) {
        return Err(damaged("it does not begin as a motionlab snapshot does"));
    }
    let Some((&[_, _, _, _, a, b, c, d, ref hash @ .., found, version], body)) =
        bytes.split_first_chunk::<HEADER>()
    else {
        return Err(Error::snapshot(format_args!("is cut short: it has only {size} bytes")));
    };
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    let is_intact = u64::from_le_bytes(*hash) == XxHash64::oneshot(0, &bytes[HASH.end..]);
    if !is_intact && size < length {
        return Err(Error::snapshot(format_args!("is cut short: it has {size} of its {length} bytes")));
    }
    require(size == length, &format!("it has {size} bytes, and says that it has {length}"))?;
    require(is_intact, "its checksum does not match")?;
    match CLASS_NAMES.get(usize::from(found)) {
        Some(name) if found != class as u8 => Err(Error::snapshot(format_args!(
            "is of another class: {name}, not {}",
            CLASS_NAMES[class as usize]
        ))),
        Some(_) if version <= VERSION => require(version > 0, "its version is 0").map(|()| body),
        _ => Err(Error::snapshot("is from a newer release of motionlab")),
    }
}

/// Implements serde's traits for a type that has `snapshot` and `from_snapshot`, so that it can be a field of a saved
/// game. It is stored as the bytes of its snapshot, which keeps the version and the checks in any format.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_snapshot {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_bytes(&self.snapshot())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                let bytes = $crate::snapshot::ByteBuf::deserialize(deserializer)?;
                Self::from_snapshot(&bytes).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub use serde_bytes::ByteBuf;

/// A stored list that cannot be read if it has more than `MAX` items. An item may take one byte in a snapshot and many
/// in memory, so a check after reading would come too late.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Bounded<T, const MAX: usize>(pub Vec<T>);

impl<T, const MAX: usize> Default for Bounded<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MAX: usize> Deref for Bounded<T, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const MAX: usize> FromIterator<T> for Bounded<T, MAX> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items))
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Bounded<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> de::Visitor<'de> for Bounded<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> std::result::Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == MAX {
                return Err(de::Error::custom("a list is too long"));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<u8> {
        encode(Class::Bot, &(7u32, vec![1.5f64; 9]))
    }

    fn problem(bytes: &[u8]) -> String {
        decode::<(u32, Vec<f64>)>(Class::Bot, bytes).unwrap_err().to_string()
    }

    #[test]
    fn every_prefix_is_cut_short() {
        let bytes = sample();
        assert_eq!(decode(Class::Bot, &bytes), Ok((7u32, vec![1.5f64; 9])));
        for size in 0..bytes.len() {
            assert!(problem(&bytes[..size]).starts_with("snapshot is cut short"), "{size}");
        }
    }

    #[test]
    fn every_flipped_bit_and_any_extra_byte_is_damage() {
        for bit in 0..8 * sample().len() {
            let mut bytes = sample();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(problem(&bytes).starts_with("snapshot is damaged"), "{bit}");
        }
        assert!(problem(&[sample(), vec![0]].concat()).starts_with("snapshot is damaged"));
    }

    #[test]
    fn a_bounded_list_is_stored_as_any_list_and_refused_past_its_bound() {
        let bytes = sample();
        let (_, list) = decode::<(u32, Bounded<f64, 9>)>(Class::Bot, &bytes).unwrap();
        assert_eq!(encode(Class::Bot, &(7u32, list)), bytes);
        assert!(decode::<(u32, Bounded<f64, 8>)>(Class::Bot, &bytes).is_err());
    }

    #[test]
    fn another_class_and_a_newer_release_are_named() {
        assert_eq!(problem(&encode(Class::Crowd, &0)), "snapshot is of another class: a Crowd, not a Bot");
        for (at, value) in [(HEADER - 1, VERSION + 1), (HEADER - 2, CLASS_NAMES.len() as u8)] {
            let mut bytes = sample();
            bytes[at] = value;
            seal(&mut bytes);
            assert_eq!(problem(&bytes), "snapshot is from a newer release of motionlab");
        }
    }
}
