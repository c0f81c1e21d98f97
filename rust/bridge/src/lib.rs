//! The wire format between the Java shim and the core. No other Rust knows it.
//!
//! An [`Endpoint`] has three areas of memory that the shim sees too, all in native byte order.
//!
//! # Requests
//!
//! The shim writes *cells* into the request's 16-bit chars. A cell is its [`Tag`], a small value, a size in two chars
//! (low first), and then its data. A number's data is four chars, low first. The size counts the chars of a text, the
//! bytes of bytes, or the items or members of a list or map, whose cells follow.
//!
//! The cells are the arguments of a [`Command`], or a record: one cell for each field of its body, and for a whole
//! record then its topic, offset, transaction, connector and a list of its headers' values.
//! The rest of a record is a [`Call`].
//!
//! # Replies
//!
//! A call returns an *answer*: [`Status`] bits in bits 0-7, a [`Verdict`] in bits 8-15, and in bits 32-63 where the
//! *preamble* starts. The reply stands in 32-bit *words*, from word 0 on, and in UTF-16 *chars*. Its items are:
//!
//! | Item | Words |
//! |---|---|
//! | text | Offset and length in the chars |
//! | name | An object's id, or -1 and a text |
//! | expression | An [`Expr`] and what that says |
//! | part | A schema's id or -1, and an expression |
//! | path | Two field indices, -1 where there is none. A first of -2 means the record's timestamp |
//!
//! The shim reads the preamble first, if there is one: a count of log lines, each a [`LogLevel`] and a text, and then
//! [`Definition`]s up to their end. Each definition makes one Java *object*, which takes the next *id* and is kept.

mod budget;
mod codes;
mod commands;
mod endpoint;
mod objects;
mod outcome;
mod parts;
mod registry;
mod reply;
mod request;
mod shapes;

pub use codes::*;
pub use endpoint::Endpoint;
pub use request::Call;
