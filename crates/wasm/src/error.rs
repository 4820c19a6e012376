//! Turns a core's error into the package's `MotionlabError`.

use motionlab_base::{Error, ErrorKind};
use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(code: never, message: string) => Error")]
    pub type MakeError;

    #[wasm_bindgen(method)]
    fn call(this: &MakeError, receiver: JsValue, code: &str, message: &str) -> JsValue;
}

thread_local! {
    static MAKE_ERROR: OnceCell<MakeError> = const { OnceCell::new() };
}

/// Called once, before anything else. `make_error` takes a code and a message.
#[wasm_bindgen(js_name = setUp)]
pub fn set_up(make_error: MakeError) {
    crate::guard::set_panic_hook();
    MAKE_ERROR.with(|cell| _ = cell.set(make_error));
}

/// An error on its way to being thrown.
pub enum Thrown {
    /// A core has refused the call.
    Refused(Error),
    /// An earlier call trapped while it was changing the object.
    Lost,
}

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        let (code, message) = match thrown {
            Thrown::Refused(error) => (code(error.kind()), message(&error)),
            Thrown::Lost => {
                ("lost", "This object was lost when an earlier call failed, and can only be freed".into())
            }
        };
        let made = MAKE_ERROR.with(|cell| Some(cell.get()?.call(JsValue::NULL, code, &message)));
        made.unwrap_or_else(|| message.into())
    }
}

fn code(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::InvalidArgument => "invalid-argument",
        ErrorKind::Limit => "limit",
        _ => "parse",
    }
}

/// A message begins with its argument's name, which JavaScript spells in its own way.
fn message(error: &Error) -> String {
    camel_case(error.name()) + error.to_string().strip_prefix(error.name()).unwrap_or_default()
}

/// `wall_restitution` becomes `wallRestitution`.
fn camel_case(name: &str) -> String {
    let (mut text, mut capital) = (String::new(), false);
    for letter in name.chars() {
        if letter != '_' {
            text.push(if capital { letter.to_ascii_uppercase() } else { letter });
        }
        capital = letter == '_';
    }
    text
}
