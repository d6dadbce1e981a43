//! What every call goes through: pointer checks, error messages, and a net under panics.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

/// How a call went. Anything but 0 is a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum ArcsparkStatus {
    /// It worked.
    Ok = 0,
    /// A pointer was null.
    NullArgument = 1,
    /// A string was not UTF-8, a name was unknown, or a number was out of range.
    BadArgument = 2,
    /// A file could not be read, or the preset is invalid or past a limit.
    BadPreset = 3,
    /// A trigger or a signal was refused because earlier ones have used up the budget.
    OverBudget = 4,
    /// A bug in Arcspark. Free the object that the call was given.
    Internal = 5,
}

pub struct Failure(ArcsparkStatus, String, Option<Box<arcspark::Error>>);

impl Failure {
    pub fn bad_argument(cause: impl Display) -> Self {
        Self(ArcsparkStatus::BadArgument, cause.to_string(), None)
    }
}

impl From<arcspark::Error> for Failure {
    fn from(error: arcspark::Error) -> Self {
        Self(ArcsparkStatus::BadPreset, error.to_string(), Some(error.into()))
    }
}

impl From<arcspark::OverBudget> for Failure {
    fn from(error: arcspark::OverBudget) -> Self {
        Self(ArcsparkStatus::OverBudget, error.to_string(), None)
    }
}

impl From<arcspark::UnknownName> for Failure {
    fn from(error: arcspark::UnknownName) -> Self {
        Self::bad_argument(error)
    }
}

impl From<arcspark::SignalError> for Failure {
    fn from(error: arcspark::SignalError) -> Self {
        match error {
            arcspark::SignalError::OverBudget(_) => {
                Self(ArcsparkStatus::OverBudget, error.to_string(), None)
            }
            other => Self::bad_argument(other),
        }
    }
}

#[derive(Default)]
struct LastError {
    message: CString,
    file: CString,
    field: CString,
    reason: CString,
    place: [u32; 2],
}

impl LastError {
    fn new(message: &str, error: Option<&arcspark::Error>) -> Self {
        let message = c_string(message);
        let Some(error) = error else {
            return Self { reason: message.clone(), message, ..Self::default() };
        };
        Self {
            message,
            file: c_string(&error.file().map(|file| file.to_string_lossy()).unwrap_or_default()),
            field: c_string(error.field().unwrap_or_default()),
            reason: c_string(&error.reason()),
            place: [error.line(), error.column()].map(|number| number.unwrap_or(0) as u32),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// The parts of an error. One that it lacks is "" or 0. The strings last until the next failure.
#[repr(C)]
pub struct ArcsparkErrorInfo {
    /// The preset's file.
    pub file: *const c_char,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
    /// The path to the field, such as `emitters[0].size.start`.
    pub field: *const c_char,
    /// What is wrong, without the other parts.
    pub reason: *const c_char,
}

/// Gives the parts of `arcspark_last_error`.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_last_error_info(
    out: Option<&mut MaybeUninit<ArcsparkErrorInfo>>,
) -> ArcsparkStatus {
    answer(out, || {
        Ok(LAST_ERROR.with_borrow(
            |LastError { file, field, reason, place: [line, column], .. }| ArcsparkErrorInfo {
                file: file.as_ptr(),
                line: *line,
                column: *column,
                field: field.as_ptr(),
                reason: reason.as_ptr(),
            },
        ))
    })
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_version() -> *const c_char {
    static VERSION: LazyLock<CString> = LazyLock::new(|| c_string(arcspark::VERSION));
    VERSION.as_ptr()
}

/// Why the last failed call on this thread failed, or "". It lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().message.as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn guard(call: impl FnOnce() -> Result<(), Failure>) -> ArcsparkStatus {
    let Failure(status, message, error) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return ArcsparkStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
            Failure(ArcsparkStatus::Internal, format!("internal error: {cause}"), None)
        }
    };
    // A call from a C++ destructor may come after this thread's storage has gone.
    _ = LAST_ERROR.try_with(|last| last.replace(LastError::new(&message, error.as_deref())));
    status
}

/// Checks `out` before it runs `call`, and writes it only on success.
pub fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    call: impl FnOnce() -> Result<T, Failure>,
) -> ArcsparkStatus {
    guard(|| {
        let out = present(out, "out")?;
        out.write(call()?);
        Ok(())
    })
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub fn present<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure(ArcsparkStatus::NullArgument, format!("`{name}` is null"), None))
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    present((!pointer.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller promises that it ends in a zero.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::bad_argument(format!("`{name}` is not UTF-8")))
}

/// An empty array may be null, as C++ and C# make them.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    present((!first.is_null()).then_some(()), name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::bad_argument(format!("`{name}` cannot have {count} items")));
    }
    // SAFETY: it is not null, and the caller promises that it has `count` items.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// `None` for a count of 0.
pub unsafe fn texts<'a>(
    first: *const *const c_char,
    count: usize,
    name: &str,
) -> Result<Option<Vec<&'a str>>, Failure> {
    // SAFETY: the caller passes `count` strings.
    let all = unsafe { array(first, count, name)?.iter().map(|&each| text(each, name)) };
    (count > 0).then(|| all.collect()).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let number = std::hint::black_box(7);
        assert_eq!(guard(|| panic!("lane {number}\0")), ArcsparkStatus::Internal);
        // SAFETY: the message is never null.
        let message = unsafe { CStr::from_ptr(arcspark_last_error()) };
        assert_eq!(message.to_str(), Ok("internal error: lane 7\u{fffd}"));
    }
}
