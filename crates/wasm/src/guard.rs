//! Confines a trap to the object that was being changed.
//!
//! A panic or a failed allocation ends a call without unwinding, so its borrows are never given back. JavaScript
//! then calls [`recover`], and each [`Guarded`] forgets those borrows when it is next used. An object that was only
//! being read is unharmed. One that was being changed is lost: it refuses every call, but can still be freed.
//!
//! wasm-bindgen's own borrow flags cannot be cleared, so every exported method takes `&self`.

use crate::error::{Result, Thrown};
use std::cell::{Cell, Ref, RefCell, RefMut, UnsafeCell};
use wasm_bindgen::prelude::*;

thread_local! {
    static TRAPS: Cell<u32> = const { Cell::new(0) };
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Prints each panic on the console, and keeps its message for [`recover`].
pub fn set_panic_hook() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        swap_panic(Some(panic.to_string()));
    }));
}

/// Sets the message of this thread's latest panic, and returns the one before.
pub fn swap_panic(message: Option<String>) -> Option<String> {
    PANIC.replace(message)
}

/// JavaScript calls this after a call has been cut short. Returns the message of the panic, if there was one.
#[wasm_bindgen]
pub fn recover() -> Option<String> {
    TRAPS.set(TRAPS.get().wrapping_add(1));
    swap_panic(None)
}

/// A `RefCell` that outlives traps. It holds the core object behind a binding.
pub struct Guarded<T> {
    /// It is empty once the object has been freed.
    cell: UnsafeCell<RefCell<Option<T>>>,
    /// The number of traps when the cell was last used.
    traps: Cell<u32>,
    is_lost: Cell<bool>,
}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self {
            cell: UnsafeCell::new(RefCell::new(Some(value))),
            traps: Cell::new(TRAPS.get()),
            is_lost: Cell::new(false),
        }
    }

    /// A trap while this is held does the object no harm.
    pub fn read(&self) -> Result<Ref<'_, T>> {
        let value = Ref::filter_map(self.cell().borrow(), Option::as_ref).ok();
        value.filter(|_| !self.is_lost.get()).ok_or(Thrown::Lost)
    }

    /// A trap while this is held loses the object, so arguments are best converted first.
    pub fn write(&self) -> Result<RefMut<'_, T>> {
        let value = RefMut::filter_map(self.cell().borrow_mut(), Option::as_mut).ok();
        value.filter(|_| !self.is_lost.get()).ok_or(Thrown::Lost)
    }

    /// Drops the object, lost or not.
    pub fn release(&self) {
        drop(self.cell().take());
    }

    #[expect(unsafe_code, reason = "a RefCell cannot be told that its borrowers are gone")]
    fn cell(&self) -> &RefCell<Option<T>> {
        #[cold]
        fn forget_borrows<T>(cell: &mut RefCell<Option<T>>, is_lost: &Cell<bool>) {
            is_lost.set(is_lost.get() || cell.try_borrow().is_err());
            *cell = RefCell::new(cell.get_mut().take());
        }
        if self.traps.replace(TRAPS.get()) != TRAPS.get() {
            // SAFETY: The count changes only in `recover`, which runs when a trap has ended every Rust frame. This
            // is the cell's first use since then, so no reference into it is alive.
            forget_borrows(unsafe { &mut *self.cell.get() }, &self.is_lost);
        }
        // SAFETY: The only unique reference is the one above, which has ended.
        unsafe { &*self.cell.get() }
    }
}

/// Exports the `release` method that `Owned.free` calls, given a binding and its [`Guarded`] fields.
///
/// wasm-bindgen's `free` refuses an object on which a call has trapped, and so would keep its memory for good.
macro_rules! releases {
    ($binding:ident: $($field:tt),+) => {
        #[wasm_bindgen]
        impl $binding {
            pub fn release(&self) {
                $(self.$field.release();)+
            }
        }
    };
}
pub(crate) use releases;
