//! Barpoint for C: a JSON request in, a JSON response out. `include/barpoint.h` is generated from this file.
#![expect(unsafe_code, reason = "C hands over raw pointers")]

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::LazyLock;

use barpoint::{Cancel, Engine, Error, Failure, Kernel, Options, Request};

/// A model and a match equity table. Any number of threads may use one at once.
pub struct BarpointEngine(Engine);

/// A switch that stops calls from another thread.
pub struct BarpointCancel(Cancel);

/// How a call ended.
#[repr(C)]
#[derive(Debug, PartialEq, Eq)]
pub enum BarpointStatus {
    /// It succeeded.
    Ok = 0,
    /// Barpoint has a fault. The engine can still be used.
    Failed = 1,
    /// An argument, the request or a file is bad.
    BadInput = 2,
    /// Its switch was thrown.
    Cancelled = 3,
}

/// Runs `work`, and gives its JSON or that of its failure. No panic gets past it.
fn guarded(work: impl FnOnce() -> Result<String, Error>) -> (BarpointStatus, CString) {
    let failure =
        |cause: &dyn ToString| serde_json::to_string(&Failure::new(cause.to_string())).unwrap_or_default();
    let (status, json) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(json)) => (BarpointStatus::Ok, json),
        Ok(Err(error @ Error::Cancelled)) => (BarpointStatus::Cancelled, failure(&error)),
        Ok(Err(error)) => (BarpointStatus::BadInput, failure(&error)),
        Err(_) => (BarpointStatus::Failed, failure(&"the engine failed")),
    };
    // JSON escapes every NUL.
    (status, CString::new(json).unwrap_or_default())
}

/// Runs `work` on the caller's thread, so that it need not queue; but in a forked child, on a new pool.
fn in_any_process<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static FIRST: LazyLock<u32> = LazyLock::new(std::process::id);
    match *FIRST == std::process::id() {
        true => work(),
        false => barpoint::process_pool().expect("threads can be started").install(work),
    }
}

/// # Safety
///
/// `text` is null or a C string that outlives `'a`.
unsafe fn optional_text<'a>(text: *const c_char) -> Result<Option<&'a str>, Error> {
    // SAFETY: it is not null, and the caller promises the rest.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(CStr::to_str)
        .transpose()
        .map_err(|error| Error::Request(format!("a string is not UTF-8: {error}")))
}

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn barpoint_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Loads a model and a match equity table from files, where NULL means the built-in one. On failure
/// it gives NULL, and sets `*error`, unless `error` is NULL, to `{"error": "..."}`, which you must free.
///
/// # Safety
///
/// Each path is NULL or a C string in UTF-8, and `error` is NULL or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_engine_new(
    model: *const c_char,
    match_table: *const c_char,
    error: *mut *mut c_char,
) -> *mut BarpointEngine {
    let mut made = None;
    let (_, json) = guarded(|| {
        // SAFETY: the caller promises that both are null or C strings.
        let (model, match_table) = unsafe { (optional_text(model)?, optional_text(match_table)?) };
        let engine = Engine::load(model.map(Path::new), Kernel::fastest())?;
        made = Some(match_table.into_iter().try_fold(engine, Engine::with_match_table)?);
        Ok(String::new())
    });
    if !error.is_null() {
        // SAFETY: it is not null, and the caller promises that it can be written.
        unsafe { error.write(if made.is_some() { std::ptr::null_mut() } else { json.into_raw() }) };
    }
    made.map_or(std::ptr::null_mut(), |engine| Box::into_raw(Box::new(BarpointEngine(engine))))
}

/// Answers a request such as `{"command": "eval", "position": "start 31"}`. It sets `*response` to the
/// result, or else to `{"error": "..."}`, which you must free. `cancel` may be NULL.
///
/// # Safety
///
/// Each pointer is NULL or valid throughout the call, and `request` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_call(
    engine: *const BarpointEngine,
    request: *const c_char,
    cancel: *const BarpointCancel,
    response: *mut *mut c_char,
) -> BarpointStatus {
    if response.is_null() {
        return BarpointStatus::BadInput;
    }
    let (status, json) = guarded(|| {
        // SAFETY: the caller promises that each is null or valid.
        let (engine, request, cancel) =
            unsafe { (engine.as_ref(), optional_text(request)?, cancel.as_ref()) };
        let (engine, request) =
            engine.zip(request).ok_or(Error::Request("the engine or the request is NULL".into()))?;
        let options = cancel.map_or_else(Options::new, |cancel| Options::new().cancel_with(&cancel.0));
        let request = Request::from_json(request.as_bytes())?;
        let answer = in_any_process(|| engine.0.respond(&request, &options))?;
        Ok(serde_json::to_string(&answer).expect("a response is plain data"))
    });
    // SAFETY: it is not null, and the caller promises that it can be written.
    unsafe { response.write(json.into_raw()) };
    status
}

/// A switch that has not been thrown.
#[unsafe(no_mangle)]
pub extern "C" fn barpoint_cancel_new() -> *mut BarpointCancel {
    Box::into_raw(Box::new(BarpointCancel(Cancel::new())))
}

/// Makes every call with this switch end soon. Any thread may throw it.
///
/// # Safety
///
/// `cancel` is NULL, or a switch that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_cancel(cancel: *const BarpointCancel) {
    // SAFETY: the caller promises that it is null or valid.
    if let Some(cancel) = unsafe { cancel.as_ref() } {
        cancel.0.cancel();
    }
}

/// Frees a switch.
///
/// # Safety
///
/// `cancel` is NULL, or came from this library and is no longer in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_cancel_free(cancel: *mut BarpointCancel) {
    if !cancel.is_null() {
        // SAFETY: `Box::into_raw` made it, and the caller gives it up.
        drop(unsafe { Box::from_raw(cancel) });
    }
}

/// Frees an engine.
///
/// # Safety
///
/// `engine` is NULL, or came from this library and is no longer in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_engine_free(engine: *mut BarpointEngine) {
    if !engine.is_null() {
        // SAFETY: `Box::into_raw` made it, and the caller gives it up.
        drop(unsafe { Box::from_raw(engine) });
    }
}

/// Frees a response or an error.
///
/// # Safety
///
/// `string` is NULL, or came from this library and is no longer in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn barpoint_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: `CString::into_raw` made it, and the caller gives it up.
        drop(unsafe { CString::from_raw(string) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(
            guarded(|| panic!("a fault")),
            (BarpointStatus::Failed, cr#"{"error":"the engine failed"}"#.into())
        );
    }

    #[test]
    fn the_header_is_the_one_that_cbindgen_makes() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(folder));
        let (bindings, header) = (
            builder.with_src(folder.join("src/lib.rs")).generate().unwrap(),
            folder.join("include/barpoint.h"),
        );
        if std::env::var_os("BARPOINT_GENERATE").is_some() {
            bindings.write_to_file(&header);
        }
        let mut made = Vec::new();
        bindings.write(&mut made);
        assert!(made == std::fs::read(header).unwrap(), "run scripts/generate.py");
    }
}
