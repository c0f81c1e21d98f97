//! The GETs that the shim makes for the core, and their answers.

use outbox_router_core::registry::{Answer, MAX_ANSWER_BYTES};
use outbox_router_core::{Cell, LogLine, Router};

use crate::codes::Expr;
use crate::reply::Reply;
use crate::request::Cells;

pub fn write_requests(router: &Router, reply: &mut Reply) {
    let requests = router.take_requests();
    reply.list_expr(requests.len());
    for request in requests {
        reply.list_expr(5);
        reply.long_expr(request.ticket.into());
        reply.text_expr(&request.url);
        match &request.authorization {
            Some(authorization) => reply.text_expr(authorization),
            None => reply.put([Expr::Null as u32]),
        }
        reply.long_expr(request.timeout.as_millis() as i64);
        reply.long_expr(MAX_ANSWER_BYTES as i64);
    }
}

pub fn answer(router: &Router, mut request: Cells<'_>, reply: &mut Reply, log: &mut Vec<LogLine>) {
    let [Cell::Long(ticket), Cell::Long(status), text, Cell::Bytes(body), Cell::Long(now)] =
        [(); 5].map(|()| request.next())
    else {
        panic!("the shim sends an answer as the command takes it");
    };
    let text = text.name_part();
    let answer = match status {
        0 => Answer::Failed(text.as_deref().unwrap_or_default()),
        _ => Answer::Http { status: status as u16, retry_after: text.as_deref(), body },
    };
    router.answer(ticket as u32, &answer, now, log);
    write_requests(router, reply);
}
