//! Threads for programs that fork.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A pool of this process's own. A forked child inherits no threads, and would wait for rayon's
/// global ones for ever.
pub fn process_pool() -> Result<&'static ThreadPool, ThreadPoolBuildError> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = known.filter(|&(process, _)| process == std::process::id()) {
        return Ok(pool);
    }
    Ok(known.insert((std::process::id(), Box::leak(Box::new(ThreadPoolBuilder::new().build()?)))).1)
}
