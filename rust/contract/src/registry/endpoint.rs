//! Where a registry is, and who we are to it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jsonschema::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::question::Version;

/// All but RFC 3986's unreserved characters.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Encoded, this still fits the request line of common servers.
const MAX_SUBJECT_BYTES: usize = 1000;

/// It has no `Debug`, so that the credentials cannot slip into a message.
#[derive(Clone)]
pub struct Endpoint {
    urls: Vec<String>,
    authorization: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Credentials<'a> {
    None,
    /// `user:password`
    Basic(&'a str),
    Bearer(&'a str),
}

/// None of these shows what was given.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndpointError {
    #[error("must be a URL like https://registry.example.com, without a query")]
    NoUrl,
    #[error("must have a host name of letters, digits, hyphens and dots, since Java's HTTP client takes no other")]
    NoHostName,
    #[error("must not hold a user or a password")]
    CredentialsInUrl,
    #[error("must be a user and a password with a colon between them")]
    NoUserInfo,
    #[error("must be a token of printable ASCII without spaces")]
    NoToken,
}

impl Endpoint {
    /// `urls` is one URL, or those of one registry's servers with commas between them.
    pub fn new(urls: &str, credentials: Credentials<'_>) -> Result<Self, EndpointError> {
        if urls.contains('@') {
            return Err(EndpointError::CredentialsInUrl);
        }
        let urls = urls.split(',').map(|url| base_url(url.trim())).collect::<Result<_, _>>()?;
        let authorization = match credentials {
            Credentials::None => None,
            Credentials::Basic(user_info) if !user_info.contains(':') => return Err(EndpointError::NoUserInfo),
            Credentials::Basic(user_info) => Some(format!("Basic {}", BASE64_STANDARD.encode(user_info))),
            Credentials::Bearer(token) if !token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Err(EndpointError::NoToken);
            }
            Credentials::Bearer(token) => Some(format!("Bearer {token}")),
        };
        Ok(Self { urls, authorization })
    }

    /// The value of the `Authorization` header.
    pub fn authorization(&self) -> Option<&str> {
        self.authorization.as_deref()
    }

    pub(super) fn url(&self, turn: usize, subject: &str, version: Version) -> String {
        let version = match version {
            Version::Latest => "latest".into(),
            Version::Number(number) => number.to_string(),
        };
        format!(
            "{}/subjects/{}/versions/{version}",
            self.urls[turn % self.urls.len()],
            utf8_percent_encode(subject, RESERVED)
        )
    }
}

fn base_url(text: &str) -> Result<String, EndpointError> {
    let url = Uri::parse(text).map_err(|_| EndpointError::NoUrl)?;
    let is_http = ["http", "https"].iter().any(|scheme| url.scheme().as_str().eq_ignore_ascii_case(scheme));
    let host = url.authority().filter(|it| it.port_to_u16().is_ok()).map_or("", |it| it.host());
    if !is_http || host.is_empty() || url.has_query() || url.has_fragment() {
        return Err(EndpointError::NoUrl);
    }
    // Docker Compose allows names like `schema_registry`, to which every request would fail until the timeout.
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    if is_name || host.starts_with('[') {
        Ok(text.trim_end_matches('/').into())
    } else {
        Err(EndpointError::NoHostName)
    }
}

/// A server would take the others for another path or for a bad request, and a row's text would stop the task.
pub fn can_exist(subject: &str, version: Version) -> bool {
    let is_version = !matches!(version, Version::Number(number) if number < 1 || number > i32::MAX.into());
    let is_subject = !matches!(subject, "" | "." | "..") && subject.len() <= MAX_SUBJECT_BYTES;
    is_version && is_subject && !subject.bytes().any(|byte| byte.is_ascii_control())
}
