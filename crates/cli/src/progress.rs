//! Progress bars, which appear only on a terminal and only for slow work.

use std::io::{self, IsTerminal};
use std::ops::Deref;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const STEPS: &str = "{msg} {wide_bar} {pos}/{len}, {elapsed}";
const TICK: Duration = Duration::from_millis(100);

/// A bar that is cleared on drop. It stays hidden until [`Progress::shown`].
pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// For work that cannot tell how far it is.
    pub(crate) fn waiting(activity: &'static str) -> Self {
        Self::new(activity, None, "{spinner} {msg} {elapsed}")
    }

    pub(crate) fn steps(activity: &'static str, count: usize) -> Self {
        Self::new(activity, Some(count as u64), STEPS)
    }

    pub(crate) fn bytes(activity: &'static str, len: Option<u64>) -> Self {
        let template = match len {
            Some(_) => "{spinner} {msg} {wide_bar} {bytes}/{total_bytes}, {elapsed}",
            None => "{spinner} {msg} {bytes}, {bytes_per_sec}",
        };
        Self::new(activity, len, template)
    }

    fn new(activity: &'static str, len: Option<u64>, template: &str) -> Self {
        let bar = ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden());
        Self(bar.with_style(style(template)).with_message(activity))
    }

    /// For work that turns out to know its steps.
    pub(crate) fn report(&self, done: usize, total: usize) {
        if self.0.length().is_none() {
            self.0.set_length(total as u64);
            self.0.set_style(style(STEPS));
        }
        self.0.set_position(done as u64);
    }

    pub(crate) fn shown(self) -> Self {
        self.shown_unless(false)
    }

    /// A bar would garble a terminal that is in use for the data.
    pub(crate) fn shown_unless(self, terminal_is_busy: bool) -> Self {
        if !terminal_is_busy && io::stderr().is_terminal() {
            let bar = self.0.downgrade();
            // Without a thread, the work just goes on unseen.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(DELAY);
                if let Some(bar) = bar.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(TICK);
                }
            });
        }
        self
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are well formed")
}

impl Deref for Progress {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
