//! Running work without the GIL, while Ctrl-C is still heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use barpoint::{Cancel, Error, Options};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::raise;

const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

pub fn pool() -> PyResult<&'static ThreadPool> {
    barpoint::process_pool().map_err(no_threads)
}

pub fn new_pool() -> PyResult<ThreadPool> {
    ThreadPoolBuilder::new().build().map_err(no_threads)
}

fn no_threads(error: ThreadPoolBuildError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

/// Runs a call to the engine on the pool. If a signal handler raises meanwhile, it is cancelled.
pub fn interruptible<T: Send>(
    py: Python,
    options: Options,
    work: impl FnOnce(&Options) -> Result<T, Error> + Send,
) -> PyResult<T> {
    on_pool(py, pool()?, |cancel| work(&options.cancel_with(cancel)))?.map_err(raise)
}

/// The same for any work, which is waited for even then.
pub fn on_pool<T: Send>(
    py: Python,
    pool: &ThreadPool,
    work: impl FnOnce(&Cancel) -> T + Send,
) -> PyResult<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(cancel))));
            loop {
                match receiver.recv_timeout(SIGNAL_CHECKS) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the engine failed"));
                    }
                }
            }
        })
    })
}
