//! Where contracts come from, and how an event finds its own.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use outbox_router_contract::registry::{Credentials, Endpoint, EndpointError, Registry, Settings};
use outbox_router_contract::{self as contract, Contracts, UnknownFields};

use super::options::{Options, Refusal};
use crate::template::{Scope, Template};

pub const DIRECTORY_OPTION: &str = "contract.directory";
pub const URL_OPTION: &str = "contract.registry.url";
pub const NAME_OPTION: &str = "contract.name";
pub const MESSAGE_OPTION: &str = "contract.protobuf.message";
const BASIC_OPTION: &str = "contract.registry.basic.auth.user.info";
const BEARER_OPTION: &str = "contract.registry.bearer.auth.token";

pub struct ContractConfig {
    pub format: contract::Format,
    pub catalog: Catalog,
    /// Without one, it is the event type.
    pub name: Option<Template>,
    pub message: Option<Template>,
    pub unknown_fields: UnknownFields,
    pub ignores_missing: bool,
    pub is_framed: bool,
}

pub enum Catalog {
    Folder(Contracts),
    Registry(SharedRegistry),
}

/// What a router's sessions have heard from the registry.
pub struct SharedRegistry(Box<Mutex<Registry>>);

impl SharedRegistry {
    fn new(settings: Settings) -> Self {
        Self(Box::new(Registry::new(settings).into()))
    }

    /// A panic under the lock stops the task, and the worst that it leaves until then is an open question.
    pub fn lock(&self) -> MutexGuard<'_, Registry> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ContractConfig {
    /// Nothing if the options name no contracts. A folder is not read yet.
    pub fn new(options: &Options) -> Result<Option<Self>, Refusal> {
        let (directory, url) = (options.optional(DIRECTORY_OPTION), options.optional(URL_OPTION));
        let Some(format) = format(options, directory.is_some(), url.is_some())? else { return Ok(None) };
        let is_json = format == contract::Format::JsonSchema;
        let is_framed = match options.text("contract.framing") {
            "" => url.is_some() && !is_json,
            _ => options.is("contract.framing", "confluent"),
        };
        let template = |option| {
            let parse = |_| options.parsed(option, |text| Template::parse(text, Scope::Topic));
            options.optional(option).map(parse).transpose()
        };
        let (name, message) = (template(NAME_OPTION)?, template(MESSAGE_OPTION)?);
        let (ignores_missing, ignores_fields) =
            (options.is("contract.missing", "ignore"), options.is("contract.unknown.fields", "ignore"));

        let misfits = [
            (
                is_framed && url.is_none(),
                "contract.framing",
                "confluent needs a schema's id from contract.registry.url",
            ),
            (
                ignores_missing && !is_json,
                "contract.missing",
                "ignore needs value.format=json, since only JSON can be published without a contract",
            ),
            (
                ignores_fields && is_json,
                "contract.unknown.fields",
                "it is for Avro and Protobuf. A JSON Schema decides this itself, with additionalProperties",
            ),
            (
                message.is_some() && (url.is_none() || format != contract::Format::Protobuf),
                MESSAGE_OPTION,
                "it is for Protobuf with a registry. In a folder, contract.name names the message",
            ),
        ];
        if let Some((_, option, problem)) = misfits.into_iter().find(|(applies, ..)| *applies) {
            return Err(Refusal::new(option, problem));
        }

        let millis =
            |option| options.number(option, 0).map(|it| Duration::from_millis(it.unwrap_or_default().unsigned_abs()));
        let catalog = match url {
            None => Catalog::Folder(Contracts::default()),
            Some(url) => Catalog::Registry(SharedRegistry::new(Settings {
                endpoint: endpoint(&url, options)?,
                format,
                is_framed,
                refresh: millis("contract.registry.refresh.ms")?,
                timeout: millis("contract.registry.timeout.ms")?,
            })),
        };
        let unknown_fields = if ignores_fields { UnknownFields::Ignore } else { UnknownFields::Refuse };
        Ok(Some(Self { format, catalog, name, message, unknown_fields, ignores_missing, is_framed }))
    }

    pub fn read_folder(&mut self, options: &Options) -> Result<(), Refusal> {
        if let Catalog::Folder(contracts) = &mut self.catalog {
            *contracts = options.parsed(DIRECTORY_OPTION, |folder| {
                Contracts::of_folder(folder.as_ref(), self.format).map_err(|broken| broken.to_string())
            })?;
        }
        Ok(())
    }

    /// Whether values are what the encoder writes, not the payload's text.
    pub fn encodes(&self) -> bool {
        self.is_framed || self.format != contract::Format::JsonSchema
    }
}

fn format(options: &Options, has_directory: bool, has_url: bool) -> Result<Option<contract::Format>, Refusal> {
    use contract::Format::{Avro, JsonSchema, Protobuf};
    let formats = [
        ("connect", None),
        ("bytes", None),
        ("json", Some(JsonSchema)),
        ("avro", Some(Avro)),
        ("protobuf", Some(Protobuf)),
    ];
    match (options.choice("value.format", formats), has_directory, has_url) {
        (_, true, true) => {
            Err(Refusal::new(URL_OPTION, format!("it does not go with {DIRECTORY_OPTION}. Remove one of the two")))
        }
        (Some(Avro | Protobuf), false, false) => Err(Refusal::new(
            "value.format",
            format!("avro and protobuf need contracts. Set {DIRECTORY_OPTION} or {URL_OPTION}"),
        )),
        // Whoever sets one of these believes that payloads are checked.
        (_, false, false) => match options.changed().find(|name| name.starts_with("contract.")) {
            Some(option) => {
                Err(Refusal::new(option, format!("it does nothing without {DIRECTORY_OPTION} or {URL_OPTION}")))
            }
            None => Ok(None),
        },
        (None, ..) => {
            let option = if has_url { URL_OPTION } else { DIRECTORY_OPTION };
            Err(Refusal::new(option, "contracts need value.format to be json, avro or protobuf"))
        }
        (format, ..) => Ok(format),
    }
}

fn endpoint(url: &str, options: &Options) -> Result<Endpoint, Refusal> {
    let credentials = match (options.text(BASIC_OPTION), options.text(BEARER_OPTION)) {
        ("", "") => Credentials::None,
        (user_info, "") => Credentials::Basic(user_info),
        ("", token) => Credentials::Bearer(token),
        _ => {
            return Err(Refusal::new(
                BEARER_OPTION,
                format!("it does not go with {BASIC_OPTION}. Remove one of the two"),
            ));
        }
    };
    Endpoint::new(url, credentials).map_err(|error| match error {
        EndpointError::NoUrl | EndpointError::NoHostName => Refusal::new(URL_OPTION, format!("it {error}")),
        EndpointError::CredentialsInUrl => Refusal::new(URL_OPTION, format!("it {error}. Put them in {BASIC_OPTION}")),
        EndpointError::NoUserInfo => Refusal::new(BASIC_OPTION, format!("it {error}")),
        EndpointError::NoToken => Refusal::new(BEARER_OPTION, format!("it {error}")),
    })
}
