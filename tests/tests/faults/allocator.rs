//! An allocator that lets a test see what its own thread allocates and frees.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::slice;

type Inspector = Box<dyn FnMut(&[u8])>;

thread_local! {
    /// The bytes that are live, and the most that were.
    static USE: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
    /// Points to the inspector, unless there is none or it is running.
    static INSPECTOR: Cell<Option<*mut Inspector>> = const { Cell::new(None) };
}

struct Watcher;

#[global_allocator]
static WATCHER: Watcher = Watcher;

fn count(change: isize) {
    let (live, peak) = USE.get();
    USE.set((live + change, peak.max(live + change)));
}

// SAFETY: `System` does the work. The provided `realloc` moves every block, which is the worst case.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size().cast_signed());
        // SAFETY: the caller's promise. Zeros keep an earlier owner's bytes out of the picture.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        // SAFETY: the block is live until the last line, and `inspect_freed` keeps the inspector so.
        unsafe {
            if let Some(inspector) = INSPECTOR.take() {
                (*inspector)(slice::from_raw_parts(block, layout.size()));
                INSPECTOR.set(Some(inspector));
            }
            System.dealloc(block, layout);
        }
    }
}

/// The result of `work`, and the most heap memory that it held at once.
pub(crate) fn peak_bytes<T>(work: impl FnOnce() -> T) -> (T, isize) {
    USE.set((0, 0));
    (work(), USE.get().1)
}

/// Runs `work`, and shows `inspector` each block just before it is freed.
pub(crate) fn inspect_freed<T>(
    inspector: impl FnMut(&[u8]) + 'static,
    work: impl FnOnce() -> T,
) -> T {
    struct Stop;
    impl Drop for Stop {
        fn drop(&mut self) {
            INSPECTOR.set(None);
        }
    }
    let mut inspector: Inspector = Box::new(inspector);
    let _stop = Stop;
    INSPECTOR.set(Some(&raw mut inspector));
    work()
}
