//! Makes the requests that the core has for a schema registry.

use std::cell::OnceCell;
use std::io::Read;

use outbox_router_core::registry::{Answer, MAX_ANSWER_BYTES, Request};
use outbox_router_core::{LogLine, Router};
use ureq::Agent;
use ureq::tls::{Certificate, TlsConfig};

#[derive(Default)]
pub struct RegistryClient(OnceCell<Agent>);

impl RegistryClient {
    /// Answers all of the router's requests, and tells whether there were any.
    pub fn serve(&self, router: &Router, now: i64, log: &mut Vec<LogLine>) -> bool {
        let had_requests = router.has_requests();
        while router.has_requests() {
            for request in router.take_requests() {
                match self.get(&request) {
                    Ok((status, retry_after, body)) => {
                        let answer = Answer::Http { status, retry_after: retry_after.as_deref(), body: &body };
                        router.answer(request.ticket, &answer, now, log);
                    }
                    Err(error) => router.answer(request.ticket, &Answer::Failed(&error.to_string()), now, log),
                }
            }
        }
        had_requests
    }

    /// The status, the `Retry-After` and the body.
    fn get(&self, request: &Request) -> Result<(u16, Option<String>, Vec<u8>), ureq::Error> {
        let mut call = self.0.get_or_init(agent).get(&request.url).header("Accept", "application/json");
        if let Some(authorization) = &request.authorization {
            call = call.header("Authorization", &**authorization);
        }
        let response = call.config().timeout_global(Some(request.timeout)).build().call()?;
        let retry_after = response.headers().get("Retry-After").and_then(|it| it.to_str().ok()).map(String::from);
        let (status, mut body) = (response.status().as_u16(), Vec::new());
        response.into_body().into_reader().take(MAX_ANSWER_BYTES as u64 + 1).read_to_end(&mut body)?;
        Ok((status, retry_after, body))
    }
}

/// It trusts what this machine trusts, and follows no redirect, so that credentials reach no other host.
#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds for any target")]
fn agent() -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let tls = TlsConfig::builder()
        .root_certs(roots.iter().map(|root| Certificate::from_der(root).to_owned()).into())
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    Agent::config_builder().tls_config(tls.build()).max_redirects(0).http_status_as_error(false).build().into()
}
