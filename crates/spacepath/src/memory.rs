//! Every allocation that grows with the work goes through here, so that neither the cap nor a refusal by
//! the allocator can abort a search.

/// A budget has run out, or the allocator said no.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// What an allocator is assumed to add to a block.
const OVERHEAD: u64 = 16;
/// Bytes by which the heap is widened at a time.
const HEAP_STEP: u64 = 4 << 20;

/// The bytes that may still be allocated. They are counted in `u64` so that no size wraps on wasm32.
#[derive(Clone, Debug)]
pub struct Memory {
    left: u64,
    /// When `left` falls below this, the heap is [widened](Self::widen_heap).
    widen_below: u64,
}

fn bytes<T>(capacity: u64) -> u64 {
    if capacity == 0 { 0 } else { capacity.saturating_mul(size_of::<T>() as u64).saturating_add(OVERHEAD) }
}

impl Memory {
    pub fn new(left: u64) -> Self {
        Self { left, widen_below: left.saturating_sub(HEAP_STEP / 8) }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// An empty vector with room for `capacity` items.
    pub fn room<T>(&mut self, capacity: u64) -> Result<Vec<T>, Full> {
        let mut items = Vec::new();
        self.grow(&mut items, capacity)?;
        Ok(items)
    }

    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Full> {
        let mut items = self.room(len as u64)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Makes room for `len` items in all, at least doubling.
    pub fn fit<T>(&mut self, items: &mut Vec<T>, len: usize) -> Result<(), Full> {
        if len <= items.capacity() {
            Ok(())
        } else {
            self.grow(items, len.max(2 * items.capacity()).max(8) as u64)
        }
    }

    /// The same for a large list that has nearly its final length, which grows by a quarter.
    pub fn fit_closely<T>(&mut self, items: &mut Vec<T>, len: usize) -> Result<(), Full> {
        if len <= items.capacity() { Ok(()) } else { self.grow(items, (len + len / 4 + 512) as u64) }
    }

    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Full> {
        self.fit(items, items.len() + 1)?;
        items.push(item);
        Ok(())
    }

    pub fn free<T>(&mut self, items: Vec<T>) {
        self.left += bytes::<T>(items.capacity() as u64);
    }

    /// The old block and the new one must both fit, because both exist during the copy.
    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, capacity: u64) -> Result<(), Full> {
        let left = self.left.checked_sub(bytes::<T>(capacity)).ok_or(Full)?;
        let freed = bytes::<T>(items.capacity() as u64);
        let capacity = usize::try_from(capacity).map_err(|_| Full)?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Full)?;
        self.left = left + freed;
        if self.left < self.widen_below {
            self.widen_heap();
        }
        Ok(())
    }

    /// Takes one large block and gives it back. The wasm allocator otherwise grows its memory 64 KiB at a
    /// time, and the engine may collect garbage at each growth, which costs more than the search itself.
    fn widen_heap(&mut self) {
        let step = HEAP_STEP.min(self.left);
        let mut block = Vec::<u8>::new();
        if block.try_reserve_exact(step as usize).is_ok() {
            std::hint::black_box(&block);
        }
        self.widen_below = self.left - step;
    }
}
