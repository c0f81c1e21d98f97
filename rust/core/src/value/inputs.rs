//! What a value is made from, and with.

use std::sync::Arc;
use std::time::Instant;

use outbox_router_contract::{Contract, Encoder};
use outbox_router_json::Reader;
use outbox_router_json::expand::Expander;

use crate::config::Config;
use crate::event::routes::Route;
use crate::event::time::EventTime;
use crate::input::{Column, Record, Roles, Row};
use crate::notice::Notice;

/// The value may borrow from what lives for `'a`, but not from the row.
pub struct Inputs<'a, 'row> {
    pub config: &'a Config,
    pub roles: &'a Roles,
    pub route: &'a Route,
    pub record: &'row Record<'row>,
    pub row: &'row Row<'row>,
    /// From the time column, if that has one.
    pub time: Option<EventTime>,
    pub payload_is_binary: bool,
    pub max_heap: usize,
}

/// What a session keeps for contracts.
#[derive(Default)]
pub struct ContractTools {
    pub encoder: Encoder,
    /// When the record in hand was first tried, if its contract is a registry's.
    pub first_tried: Option<Instant>,
    /// The contract that a payload was last held to.
    pub latest: Option<Arc<Contract>>,
}

/// What making a value changes.
pub struct Tools<'a> {
    pub reader: &'a mut Reader,
    pub expander: &'a mut Expander,
    pub contracts: &'a mut ContractTools,
    pub notices: &'a mut Vec<Notice>,
}

impl<'row> Inputs<'_, 'row> {
    #[inline(always)]
    pub fn payload(&self) -> Column<'row> {
        self.row.column(self.roles.payload)
    }

    pub fn values_are_bytes(&self) -> bool {
        self.config.value.is_bytes(self.payload_is_binary)
    }
}
