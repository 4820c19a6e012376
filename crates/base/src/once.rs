//! Caches that are filled on first use.

use std::sync::OnceLock;

/// [`OnceLock::get_or_init`], but `make` runs before the lock is taken. In wasm a failed allocation ends the call
/// without unwinding, and a lock that was held then would stay locked for good.
pub fn get_or_make<T>(cache: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cache.get().unwrap_or_else(|| {
        let value = make();
        cache.get_or_init(|| value)
    })
}
