use std::ops::Range;

/// Where each of `count` even shares of `length` bytes is, for cutting an edited message anew among
/// the fragments that held the old one. It is `None` if a share would be empty.
#[doc(hidden)]
pub fn even_shares(length: usize, count: usize) -> Option<impl Fn(usize) -> Range<usize>> {
    (1..=length).contains(&count).then_some(move |index: usize| {
        let index = index.min(count - 1);
        length * index / count..length * (index + 1) / count
    })
}
