//! The Java objects that the exports return. Each is one call through JNI's function table.
//!
//! Where the heap or the stack is full, such a call gives null and leaves the JVM's own error pending, which is then
//! thrown as the export returns. The `jni` crate's safe wrappers would instead examine that error by calling into
//! Java again, for which there is no room either.

use jni::EnvUnowned;
use jni::sys::{jlong, jobject, jsize, jstring};

pub fn string(env: &EnvUnowned<'_>, text: &str) -> jstring {
    let (env, units) = (env.as_raw(), Vec::from_iter(text.encode_utf16()));
    // SAFETY: `env` is this thread's for the running native call, and `units` holds as many chars as is said.
    unsafe { ((**env).v1_1.NewString)(env, units.as_ptr(), units.len() as jsize) }
}

/// # Safety
/// The memory stays valid for as long as Java uses the buffer.
pub unsafe fn direct_buffer(env: &EnvUnowned<'_>, address: *mut u8, bytes: usize) -> jobject {
    let env = env.as_raw();
    // SAFETY: `env` is this thread's for the running native call, every JVM that can load the shim has JNI 1.4, and
    // the caller vouches for the memory.
    unsafe { ((**env).v1_4.NewDirectByteBuffer)(env, address.cast(), bytes as jlong) }
}
