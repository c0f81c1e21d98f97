//! The exports behind `dev.outboxrouter.Native`. All `unsafe` of the project is in this crate.
//!
//! A handle is a boxed [`Endpoint`]. The shim's `NativeEndpoint` upholds what makes handles sound: it uses
//! each on one thread at a time, frees it once, and touches neither it nor its buffers afterwards.

mod objects;
mod panics;

use jni::EnvUnowned;
use jni::objects::JClass;
use jni::sys::{jint, jlong, jobject, jstring};
use outbox_router_bridge::{Area, Call, Command, Endpoint, Status};

/// # Safety
/// `handle` came from `open`, is not yet freed, and no other thread is using it.
unsafe fn endpoint<'a>(handle: jlong) -> &'a mut Endpoint {
    // SAFETY: by this function's contract the box is alive and this is the only reference to it.
    unsafe { &mut *(handle as *mut Endpoint) }
}

#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_outboxrouter_Native_version(env: EnvUnowned<'_>, _: JClass<'_>) -> jstring {
    objects::string(&env, env!("CARGO_PKG_VERSION"))
}

#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_outboxrouter_Native_lastPanic(env: EnvUnowned<'_>, _: JClass<'_>) -> jstring {
    objects::string(&env, &panics::last_place())
}

/// Returns 0 after a panic.
///
/// # Safety
/// `sibling` is 0, or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_Native_open(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    sibling: jlong,
) -> jlong {
    panics::install_hook();
    panics::caught(0, || {
        // SAFETY: a handle other than 0 is live and ours alone, as the caller promises.
        let opened = if sibling == 0 { Endpoint::default() } else { unsafe { endpoint(sibling) }.sibling() };
        Box::into_raw(Box::new(opened)) as jlong
    })
}

/// The one crossing for a record.
///
/// # Safety
/// `handle` is live, and no other thread is using it or its buffers.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_Native_route(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
    flags: jlong,
    read_time: jlong,
    commit_time: jlong,
    now: jlong,
    header_units: jint,
) -> jlong {
    // SAFETY: the handle is live and ours alone, as the caller promises.
    let endpoint = unsafe { endpoint(handle) };
    panics::caught(Status::Panicked as u64, || {
        if cfg!(feature = "provoke-panic") {
            panic!("provoked for a test");
        }
        endpoint.route(Call { flags: flags as u64, read_time, commit_time, now, header_units: header_units as u32 })
    }) as jlong
}

/// # Safety
/// `handle` is live, and no other thread is using it or its buffers.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_Native_command(
    _: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
    command: jint,
    chars: jint,
) -> jlong {
    // SAFETY: the handle is live and ours alone, as the caller promises.
    let endpoint = unsafe { endpoint(handle) };
    panics::caught(Status::Panicked as u64, || {
        endpoint.command(Command::from_code(command as u32).expect("a known command"), chars as usize)
    }) as jlong
}

/// A direct buffer over an area. The request's is first grown to `bytes`, keeping what it holds.
///
/// # Safety
/// `handle` is live and no other thread is using it. The buffer is used only until the area moves: the request's by
/// this function, the reply's by a call whose answer says [`Status::Moved`].
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_Native_view(
    env: EnvUnowned<'_>,
    _: JClass<'_>,
    handle: jlong,
    area: jint,
    bytes: jint,
) -> jobject {
    // SAFETY: the handle is live and ours alone, as the caller promises.
    let endpoint = unsafe { endpoint(handle) };
    panics::caught(std::ptr::null_mut(), || {
        let (address, length) = endpoint.view(Area::from_code(area as u32).expect("a known area"), bytes as usize);
        // SAFETY: the memory is one allocation of the endpoint's, and the caller stops using the buffer
        // before that moves or is freed.
        unsafe { objects::direct_buffer(&env, address, length) }
    })
}

/// # Safety
/// `handle` is live, and neither it nor its buffers are used again.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn Java_dev_outboxrouter_Native_free(_: EnvUnowned<'_>, _: JClass<'_>, handle: jlong) {
    // SAFETY: the handle came from `Box::into_raw` in `open`, and this is its last use.
    let endpoint = unsafe { Box::from_raw(handle as *mut Endpoint) };
    panics::caught((), || drop(endpoint));
}
