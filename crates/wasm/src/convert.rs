//! Numbers and options between JavaScript and the cores.

use motionlab_base::check::{self, Number};
use motionlab_base::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A typed array, which the caller has made long enough. JavaScript converts numbers to the array's own type.
    #[wasm_bindgen(typescript_type = "Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array")]
    pub type Out;

    #[wasm_bindgen(method, js_name = set)]
    pub fn bytes(this: &Out, values: &[u8], offset: usize);
    #[wasm_bindgen(method, js_name = set)]
    pub fn shorts(this: &Out, values: &[u16], offset: usize);
    #[wasm_bindgen(method, js_name = set)]
    pub fn words(this: &Out, values: &[u32], offset: usize);
    #[wasm_bindgen(method, js_name = set)]
    pub fn singles(this: &Out, values: &[f32], offset: usize);
    #[wasm_bindgen(method, js_name = set)]
    pub fn doubles(this: &Out, values: &[f64], offset: usize);
}

/// Writes numbers end to end. They pass through a small buffer, so nothing is allocated, and the last go on drop.
pub struct Writer<'a> {
    out: &'a Out,
    buffer: [f64; 512],
    held: usize,
    written: usize,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a Out) -> Self {
        Self { out, buffer: [0.0; 512], held: 0, written: 0 }
    }

    pub fn push(&mut self, numbers: &[f64]) {
        for &number in numbers {
            if self.held >= self.buffer.len() {
                self.flush();
            }
            self.buffer[self.held] = number;
            self.held += 1;
        }
    }

    fn flush(&mut self) {
        self.out.doubles(&self.buffer[..self.held], self.written);
        (self.held, self.written) = (0, self.written + self.held);
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// serde-wasm-bindgen keeps the names of fields in a `RefCell`, and wasm-bindgen its JavaScript values in another. A failed
/// allocation would lock either for every later call, so an object crosses only while this many bytes are free.
const ROOM_FOR_OBJECTS: usize = 8 << 10;

/// Reads an object by the names of its fields. `check.options` has made it, so their types are right.
///
/// Bindings borrow such an object, because a trap would leak one that they owned.
pub fn options<T: DeserializeOwned>(options: impl AsRef<JsValue>) -> Result<T> {
    check_room("This call", ROOM_FOR_OBJECTS)?;
    serde_wasm_bindgen::from_value(options.as_ref().clone()).map_err(|error| Error::invalid("options", error))
}

/// A plain object or array, with the names of the value's fields. `None` is `null`.
pub fn object(value: &impl Serialize) -> JsValue {
    // If the memory is full, the call must trap here, before the serializer has borrowed anything.
    std::hint::black_box(Vec::<u8>::with_capacity(ROOM_FOR_OBJECTS));
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).expect("numbers, texts and lists can all be written")
}

/// Refuses to make something for which the wasm memory has no room, where a failed allocation would abort.
pub fn check_room(name: &str, bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    if probe.try_reserve_exact(bytes).is_err() {
        return Err(Error::limit(name, "needs more memory than is left; free something first"));
    }
    std::hint::black_box(probe);
    Ok(())
}

/// A whole number that is not negative. A huge one saturates, and so meets the core's own limit.
pub fn count(name: impl Display, value: f64) -> Result<usize> {
    #[cold]
    fn refusal(name: &dyn Display, value: f64) -> Error {
        Error::invalid(name, format_args!("must be a whole number, 0 or more, not {}", Number(value)))
    }
    if value >= 0.0 && value.fract() == 0.0 { Ok(value as usize) } else { Err(refusal(&name, value)) }
}

pub fn id(value: f64) -> Result<u32> {
    Ok(check::whole("id", value, 0.0, u32::MAX.into())? as u32)
}

/// Any whole number that JavaScript holds exactly.
pub fn seed(value: f64) -> Result<u64> {
    const SAFE: f64 = 9_007_199_254_740_991.0;
    Ok(check::whole("seed", value, -SAFE, SAFE)? as i64 as u64)
}
