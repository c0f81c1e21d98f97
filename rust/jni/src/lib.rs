//! The exports behind `dev.outboxrouter.bridge.Native`. All `unsafe` of the project is here.
//!
//! A handle is a boxed [`Port`]. The shim's `Port` class upholds what makes handles sound: it uses
//! each on one thread at a time, frees it once, and touches neither it nor its buffers afterwards.

mod panics;
mod port;

use jni::objects::{JByteBuffer, JClass, JString};
use jni::sys::{jint, jlong};
use jni::{EnvUnowned, Outcome};
use outbox_router_core::boundary::{Area, Change, Status};

use port::Port;

/// # Safety
/// `handle` came from `open`, is not yet freed, and no other thread is using it.
unsafe fn port<'a>(handle: jlong) -> &'a mut Port {
    // SAFETY: by this function's contract the box is alive and this is the only reference to it.
    unsafe { &mut *(handle as *mut Port) }
}

/// A failed JNI call leaves null, and any exception of the JVM's pending; the shim checks for both.
fn or_null<T: Default>(outcome: Outcome<T, jni::errors::Error>) -> T {
    match outcome {
        Outcome::Ok(value) => value,
        Outcome::Err(_) | Outcome::Panic(_) => T::default(),
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_outboxrouter_bridge_Native_version<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass<'local>,
) -> JString<'local> {
    or_null(env.with_env(|env| JString::from_str(env, env!("CARGO_PKG_VERSION"))).into_outcome())
}

#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_outboxrouter_bridge_Native_lastPanic<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass<'local>,
) -> JString<'local> {
    or_null(env.with_env(|env| JString::from_str(env, panics::last_place())).into_outcome())
}

/// Returns 0 after a panic.
///
/// # Safety
/// `sibling` is 0, or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_bridge_Native_open(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    sibling: jlong,
) -> jlong {
    panics::install_hook();
    panics::caught(0, || {
        // SAFETY: a handle other than 0 is live and ours alone, as the caller promises.
        let port = if sibling == 0 { Port::default() } else { unsafe { port(sibling) }.sibling() };
        Box::into_raw(Box::new(port)) as jlong
    })
}

/// The one crossing for a record. It takes no `Env`, whose guards cost more than routing does.
///
/// # Safety
/// `handle` is live, and no other thread is using it or its buffers.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_bridge_Native_route(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
    change: jlong,
    read_time: jlong,
    commit_time: jlong,
    words: jint,
) -> jlong {
    // SAFETY: the handle is live and ours alone, as the caller promises.
    let port = unsafe { port(handle) };
    let change = Change([change as u64, read_time as u64, commit_time as u64]);
    panics::caught(Status::Panicked as u64, || port.route(change, words as usize)) as jlong
}

/// # Safety
/// `handle` is live, and no other thread is using it or its buffers.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_bridge_Native_call(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
    command: jint,
    words: jint,
) -> jlong {
    // SAFETY: the handle is live and ours alone, as the caller promises.
    let port = unsafe { port(handle) };
    panics::caught(Status::Panicked as u64, || port.call(command as u32, words as usize)) as jlong
}

/// A view of an area. The request's is first grown to `bytes`, keeping what it holds.
///
/// # Safety
/// `handle` is live and no other thread is using it. The view is used only until the area moves: the
/// request's by this function or a shrink, the reply's by any call. The next answer that has words then says [`Status::Moved`].
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_bridge_Native_view<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass<'local>,
    handle: jlong,
    area: jint,
    bytes: jint,
) -> JByteBuffer<'local> {
    let outcome = env.with_env(|env| {
        // SAFETY: the handle is live and ours alone, as the caller promises.
        let port = unsafe { port(handle) };
        let (address, length) = port.view(Area::from_code(area as u32).expect("a known area"), bytes as usize);
        // SAFETY: the memory is one allocation of the port's, and the caller stops using the view
        // before that moves or is freed.
        unsafe { env.new_direct_byte_buffer(address, length) }
    });
    or_null(outcome.into_outcome())
}

/// # Safety
/// `handle` is live, and neither it nor its views are used again.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_bridge_Native_free(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
) {
    // SAFETY: the handle came from `Box::into_raw` in `open`, and this is its last use.
    let port = unsafe { Box::from_raw(handle as *mut Port) };
    panics::caught((), || drop(port));
}
