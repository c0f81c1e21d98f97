//! The format of the boundary between the Java shim and the core, in native byte order.
//!
//! # Requests
//!
//! A request is a [`Command`] or a [`Change`], and a run of 64-bit words that hold *cells*. A cell is a header word
//! (its [`Tag`] in bits 0-7, a small value in bits 8-23, its data's size in bytes in bits 32-63),
//! then that data, padded with zeros to whole words.
//!
//! | Command | Cells | Result |
//! |---|---|---|
//! | `CheckEach` | a map of options | |
//! | `CheckTogether` | a map of options | |
//! | `Configure` | a map of options, the logging context, whether OpenTelemetry is visible | connector and task |
//! | `Describe` | a schema: field name, type, schema name, whether NULL has a default, fields | its table |
//! | `Metrics` | | attributes: name, help, label names, rows |
//! | `Shrink` | | |
//!
//! A change asks for a record's routing, and its cells are the reads of the table. It is three
//! words, passed as arguments. The first holds [`Hint`]s in bits 0-7, a bit for each watched header
//! that is present in bits 8-15, the operation's letter in bits 16-31 and the table's number above.
//! Then come the time of reading and the time of the commit, in milliseconds or `i64::MIN`.
//!
//! A table has *quick* reads, which are all that most records need, and further reads for the
//! *whole* row, which the shim sends after [`Verdict::Resend`] or when it logs at DEBUG. A value that is
//! longer than its read's limit is sent as a *head*: its length and first unit.
//!
//! # Replies
//!
//! A call returns an *answer*: [`Status`] and [`Moves`] bits in bits 0-7, a [`Verdict`] in bits 8-15,
//! and the topic's id in bits 32-63. What more there is to say stands in two areas: 32-bit *words*
//! and UTF-16 *chars*. A *text* in the words is an offset and a length in the chars. Word 0 is the
//! offset of the *definitions*, or 0. From word 1 on stand [`Op`]s, which the shim carries out until
//! one ends them. An op's values are [`Expr`]essions.
//!
//! Each [`Definition`] makes one Java object, which takes the next *id* of the session's *pool*.
//! The shim reads definitions first. They run until [`Definition::End`]. Id -1 stands for null.
//!
//! An expanded payload is a *tape*: an entry of three words for each JSON value, in the order of
//! the text. The first word is an [`Entry`] in bits 0-3, and above them an index into the *shape*,
//! which gives the value's field and schema.

mod codes;
mod pool;
mod reply;
mod request;

pub use codes::*;
pub use pool::{Id, NO_ID};
pub use reply::Reply;
pub use request::{Cell, Cells, Change, RequestWriter};
