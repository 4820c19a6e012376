//! The terms of a series in three variables, up to the fourth order.
//!
//! Term (a, b, c) goes with the derivative that is taken a times in x, b times in y and c times in z. A potential
//! obeys Laplace's equation, so the terms with c < 2 determine the rest. Those are called free.

pub const ORDER: usize = 4;
pub const TERMS: usize = 35;

/// Runs the body for every term, in the order of [`index`]. It is written out, so that the compiler sees each index
/// as a constant and drops what is not used.
macro_rules! each_term {
    (|$a:ident, $b:ident, $c:ident| $body:expr) => {
        each_term!($a, $b, $c, $body;
            0 0 0,
            1 0 0, 0 1 0, 0 0 1,
            2 0 0, 1 1 0, 1 0 1, 0 2 0, 0 1 1, 0 0 2,
            3 0 0, 2 1 0, 2 0 1, 1 2 0, 1 1 1, 1 0 2, 0 3 0, 0 2 1, 0 1 2, 0 0 3,
            4 0 0, 3 1 0, 3 0 1, 2 2 0, 2 1 1, 2 0 2, 1 3 0, 1 2 1, 1 1 2, 1 0 3, 0 4 0, 0 3 1, 0 2 2, 0 1 3, 0 0 4)
    };
    ($a:ident, $b:ident, $c:ident, $body:expr; $($x:literal $y:literal $z:literal),*) => {
        $({
            let [$a, $b, $c]: [usize; 3] = [$x, $y, $z];
            $body;
        })*
    };
}
pub(super) use each_term;

/// Terms are sorted by their order, a + b + c.
#[inline(always)]
pub fn index(a: usize, b: usize, c: usize) -> usize {
    let (order, across) = (a + b + c, b + c);
    order * (order + 1) * (order + 2) / 6 + across * (across + 1) / 2 + c
}

/// The place of a free term among the free ones.
#[inline(always)]
pub fn free_index(a: usize, b: usize, c: usize) -> usize {
    (a + b + c).pow(2) + 2 * (b + c) - c
}

/// Fills in the derivatives that are not free.
#[inline(always)]
pub fn complete<T: Copy + std::ops::Sub<Output = T> + std::ops::Neg<Output = T>>(terms: &mut [T; TERMS]) {
    each_term!(|a, b, c| if let Some(less) = c.checked_sub(2) {
        terms[index(a, b, c)] = -terms[index(a + 2, b, less)] - terms[index(a, b + 2, less)];
    });
}
