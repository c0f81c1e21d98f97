//! Writes what has become of a record.

use std::borrow::Cow;

use outbox_router_core::event::Spans;
use outbox_router_core::{Event, Name, Need, Outcome};

use crate::codes::Verdict;
use crate::parts::PartWriter;
use crate::reply::NONE;

pub fn write(outcome: &Result<Outcome<'_>, Need>, writer: &mut PartWriter<'_>) -> Verdict {
    match outcome {
        Ok(Outcome::Event(message) | Outcome::DeadLetter(_, message)) => {
            write_event(message, writer);
            Verdict::Emit
        }
        Ok(Outcome::Dropped(_)) => Verdict::Drop,
        Ok(Outcome::Pass) => Verdict::Pass,
        Ok(Outcome::Failure(error)) => {
            writer.reply.put_text(error);
            Verdict::Fail
        }
        Ok(Outcome::Halt(error)) => {
            writer.reply.put_text(error);
            Verdict::Halt
        }
        Err(Need::Wait(duration)) => {
            writer.reply.put_count(duration.as_micros().div_ceil(1000).min(i32::MAX as u128) as usize);
            Verdict::Wait
        }
        Err(Need::WholeRecord) => Verdict::SendWhole,
    }
}

fn write_event(event: &Event<'_>, writer: &mut PartWriter<'_>) {
    write_name(&event.topic, writer);
    writer.reply.put([event.partition.map_or(NONE, |partition| partition as u32)]);
    writer.reply.put_long(event.timestamp.unwrap_or(i64::MIN));
    writer.part(&event.key);
    writer.part(&event.value);
    writer.reply.put_count(event.headers.replaced.len());
    event.headers.replaced.iter().for_each(|&index| writer.reply.put_count(index));
    writer.reply.put([event.spans.is_some().into()]);
    if let Some(spans) = &event.spans {
        write_spans(spans, writer);
    }
    writer.reply.put_count(event.headers.added.len());
    for header in &event.headers.added {
        write_name(&header.name, writer);
        writer.part(&header.value);
    }
}

/// A borrowed name outlives the record, so the shim keeps it.
#[expect(clippy::ptr_arg, reason = "the two kinds of name are written differently")]
fn write_name(name: &Cow<'_, Name>, writer: &mut PartWriter<'_>) {
    match name {
        Cow::Borrowed(name) => {
            let id = writer.objects.name(name, writer.reply);
            writer.reply.put([id]);
        }
        Cow::Owned(name) => {
            writer.reply.put([NONE]);
            writer.reply.put_text(name.text());
        }
    }
}

fn write_spans(spans: &Spans<'_>, writer: &mut PartWriter<'_>) {
    writer.reply.put_text(Spans::TRACER);
    writer.reply.put_count(spans.context.len());
    for (name, value) in &spans.context {
        writer.reply.put_text(name);
        writer.reply.put_text(value);
    }
    for span in spans.plans {
        write_name(&Cow::Borrowed(&span.name), writer);
        writer.reply.put_path(span.start);
        writer.reply.put_count(span.attributes.len());
        for (name, path) in &span.attributes {
            write_name(&Cow::Borrowed(name), writer);
            writer.reply.put_path(Some(*path));
        }
    }
}
