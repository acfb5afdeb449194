//! Whether the process has been asked to end. The thread that then cleans up may be slow to start,
//! so the signal's handler itself says so here, and no output is finished afterwards.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_asked() -> bool {
    ASKED.load(Ordering::SeqCst)
}

/// Never returns once the process has been asked to end.
pub fn park_if_asked() {
    while is_asked() {
        std::thread::park();
    }
}
