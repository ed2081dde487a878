//! Long work in independent pieces: on several threads with `rayon`, and reported as it goes.

/// How far a long operation has come. It is reported on the calling thread, with `done` rising to
/// `total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps that are finished.
    pub done: usize,
    /// All the steps.
    pub total: usize,
}

/// Runs `job` on each index below `count`, and passes the results to `take` in order.
#[cfg(not(feature = "rayon"))]
pub(super) fn run<T: Send>(
    count: usize,
    job: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) {
    (0..count).for_each(|index| take(index, job(index)));
}

/// Runs `job` on each index below `count`, and passes the results to `take` in order.
#[cfg(feature = "rayon")]
pub(super) fn run<T: Send>(
    count: usize,
    job: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) {
    use rayon::iter::{IntoParallelIterator, ParallelIterator};

    // Enough jobs for uneven ones to even out, and few enough for `take` to hear of them soon.
    let round = 4 * rayon::current_num_threads();
    for first in (0..count).step_by(round) {
        let indices = first..count.min(first + round);
        let results: alloc::vec::Vec<T> = indices.clone().into_par_iter().map(&job).collect();
        indices
            .zip(results)
            .for_each(|(index, result)| take(index, result));
    }
}
