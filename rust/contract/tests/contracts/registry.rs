//! The registry's rules, on a clock that the tests move.

use std::time::{Duration, Instant, SystemTime};

use outbox_router_contract::Format;
use outbox_router_contract::registry::{
    Answer, Credentials, Endpoint, EndpointError, Question, Registry, Settings, Stall, Version,
};

use crate::{encode, hex};

const SECOND: Duration = Duration::from_secs(1);
const MISSING: &str = r#"{"error_code":40401}"#;

struct Host {
    registry: Registry,
    now: Instant,
}

impl Host {
    fn new() -> Self {
        let endpoint = Endpoint::new("http://a/api/, http://b", Credentials::None).unwrap();
        let settings =
            Settings { endpoint, format: Format::Avro, is_framed: true, refresh: 60 * SECOND, timeout: 30 * SECOND };
        Self { registry: Registry::new(settings), now: Instant::now() }
    }

    fn row<'a>(&self, subject: &'a str) -> Question<'a> {
        Question { subject, version: Version::Latest, since: self.now }
    }

    /// The framed encoding of the payload `1`.
    fn route(&mut self, row: Question<'_>) -> Result<Option<String>, Stall> {
        Ok(self.registry.contracts(row, self.now)?.map(|it| hex(&encode(it.only().unwrap(), "1").unwrap())))
    }

    /// Answers the one open request, and gives its URL.
    fn answer_with(&mut self, status: u16, retry_after: Option<&str>, body: &str) -> String {
        let [request] = &self.registry.take_requests()[..] else { panic!("not exactly one request") };
        let outcome = self.registry.answer(
            request.ticket,
            &Answer::Http { status, retry_after, body: body.as_bytes() },
            self.now,
        );
        outcome.map_or_else(|trouble| trouble.problem, |()| request.url.clone())
    }

    fn learn(&mut self, row: Question<'_>, status: u16, body: &str) -> String {
        assert!(matches!(self.route(row), Err(Stall::Wait(_))));
        self.answer_with(status, None, body)
    }
}

fn schema(id: u32) -> String {
    format!(r#"{{"id":{id},"schema":"\"int\""}}"#)
}

#[test]
fn the_latest_is_renewed_without_holding_up_rows() {
    let mut host = Host::new();
    assert_eq!(host.learn(host.row("a/b é"), 200, &schema(7)), "http://a/api/subjects/a%2Fb%20%C3%A9/versions/latest");
    assert_eq!(host.route(host.row("a/b é")), Ok(Some("000000000702".into())));
    assert!(!host.registry.has_requests());

    for (status, id) in [(503, "000000000702"), (200, "000000000802")] {
        host.now += 60 * SECOND;
        for _ in 0..2 {
            assert_eq!(host.route(host.row("a/b é")), Ok(Some("000000000702".into())));
        }
        host.answer_with(status, None, &schema(8));
        assert_eq!(host.route(host.row("a/b é")), Ok(Some(id.into())));
    }
}

#[test]
fn a_row_is_refused_only_on_a_newer_answer() {
    let mut host = Host::new();
    let before = SystemTime::now() - SECOND;
    host.learn(host.row("s"), 404, MISSING);
    host.now += SECOND / 4;
    let (row, future) = (host.row("s"), SystemTime::now() + 3600 * SECOND);
    assert_eq!(host.route(row), Ok(None));
    assert_eq!(host.registry.confirm(row, None, Some(before), host.now), Ok(()));
    assert_eq!(host.registry.confirm(row, None, Some(future), host.now), Err(Stall::Wait(SECOND * 3 / 4)));
    assert!(!host.registry.has_requests());

    host.now += SECOND * 3 / 4;
    assert!(host.registry.confirm(row, None, Some(future), host.now).is_err());
    host.answer_with(404, None, MISSING);
    assert_eq!(host.registry.confirm(row, None, Some(future), host.now), Ok(()));
}

#[test]
fn a_numbered_version_is_asked_for_once() {
    let mut host = Host::new();
    let numbered = |host: &Host, number| Question { version: Version::Number(number), ..host.row("s") };
    assert_eq!(host.learn(numbered(&host, 2), 200, &schema(7)), "http://a/api/subjects/s/versions/2");
    host.now += 3600 * SECOND;
    let known = host.registry.contracts(numbered(&host, 2), host.now).unwrap();
    assert_eq!(host.registry.confirm(numbered(&host, 2), None, None, host.now), Err(Stall::Wait(Duration::ZERO)));
    assert_eq!(host.registry.confirm(numbered(&host, 2), known.as_ref(), None, host.now), Ok(()));
    for impossible in [numbered(&host, -1), host.row(".."), host.row(""), host.row("a\0"), host.row(&"x".repeat(1001))]
    {
        assert_eq!(host.route(impossible), Ok(None));
        assert_eq!(host.registry.confirm(impossible, None, None, host.now), Ok(()));
    }
    assert!(!host.registry.has_requests());
}

#[test]
fn trouble_is_retried_with_back_off_until_the_timeout() {
    let mut host = Host::new();
    let (row, mut waits) = (host.row("s"), Vec::new());
    let trouble = loop {
        match host.route(row) {
            Err(Stall::GiveUp(trouble)) => break trouble,
            Err(Stall::Wait(wait)) => match host.registry.take_requests().pop() {
                Some(request) => {
                    assert!(host.registry.answer(request.ticket, &Answer::Failed("refused"), host.now).is_err())
                }
                None => {
                    waits.push(wait.as_secs());
                    host.now += wait;
                }
            },
            Ok(_) => panic!("trouble is no answer"),
        }
    };
    assert_eq!(waits, [1, 2, 4, 8, 8, 7]);
    assert_eq!(trouble.to_string(), "when asked for the subject 's', it gave no answer (refused)");
}

#[test]
fn retry_after_holds_for_all_subjects_and_the_next_server_is_tried() {
    let mut host = Host::new();
    assert!(host.route(host.row("s")).is_err());
    host.answer_with(429, Some("20"), "");
    assert_eq!(host.route(host.row("other")), Err(Stall::Wait(20 * SECOND)));
    host.now += 20 * SECOND;
    assert_eq!(host.learn(host.row("other"), 200, &schema(1)), "http://b/subjects/other/versions/latest");

    assert!(host.route(host.row("s")).is_err());
    host.answer_with(503, Some("Fri, 31 Dec 2100 23:59:59 GMT"), "");
    assert_eq!(host.route(host.row("s")), Err(Stall::Wait(30 * SECOND)));
}

#[test]
fn only_two_error_codes_mean_that_there_is_no_contract() {
    for (status, body, problem) in [
        (404, r#"{"error_code":404,"message":"secret"}"#, "so the URL is likely wrong"),
        (500, MISSING, "status 500"),
        (200, "<html>", "something that is no schema in JSON"),
        (200, r#"{"id":1,"schema":"{}","schemaType":"JSON"}"#, "of the type 'JSON', not AVRO"),
        (200, r#"{"id":1,"schema":"{}"}"#, "a schema that cannot be used"),
    ] {
        let mut host = Host::new();
        let said = host.learn(host.row("s"), status, body);
        assert!(said.contains(problem) && !said.contains("secret"), "{said}");
        assert!(host.route(host.row("s")).is_err());
    }
}

#[test]
fn references_are_fetched_in_turn_and_once() {
    let references = r#""references":[{"name":"E","subject":"e","version":3}]"#;
    let root = format!(r#"{{"id":1,"schema":"[\"E\",\"int\"]",{references}}}"#);
    let mut host = Host::new();
    host.learn(host.row("s"), 200, &root);
    assert_eq!(host.answer_with(404, None, MISSING), "lacked the subject 'e' that it refers to");
    host.now += SECOND;
    host.learn(host.row("s"), 200, &root);
    let circular =
        format!(r#"{{"id":2,"schema":"{{\"type\":\"enum\",\"name\":\"E\",\"symbols\":[\"A\"]}}",{references}}}"#);
    assert_eq!(host.answer_with(200, None, &circular), "http://b/subjects/e/versions/3");
    assert_eq!(host.route(host.row("s")), Ok(Some("00000000010202".into())));
}

#[test]
fn made_up_subjects_are_forgotten_before_contracts() {
    let mut host = Host::new();
    host.learn(host.row("real"), 200, &schema(1));
    for number in 0..4100 {
        host.now += SECOND / 100;
        host.learn(host.row(&number.to_string()), 404, MISSING);
    }
    assert!(host.route(host.row("real")).unwrap().is_some());
    assert!(host.route(host.row("0")).is_err());
}

#[test]
fn an_endpoint_is_checked_without_being_shown() {
    let error = |url, credentials| Endpoint::new(url, credentials).err();
    assert_eq!(error("https://user:secret@host", Credentials::None), Some(EndpointError::CredentialsInUrl));
    for url in ["registry:8081", "ftp://host", "http://host?key=secret", "http://", "http://a b", "http://host:99999"] {
        assert_eq!(error(url, Credentials::None), Some(EndpointError::NoUrl), "{url}");
    }
    assert_eq!(error("http://schema_registry:8081", Credentials::None), Some(EndpointError::NoHostName));
    assert_eq!(error("http://[::1]:8081,https://schema-registry.example/a_b", Credentials::None), None);
    assert_eq!(error("http://host", Credentials::Bearer("a\r\nb")), Some(EndpointError::NoToken));
    assert_eq!(Endpoint::new("http://host", Credentials::Basic("a:b")).unwrap().authorization(), Some("Basic YTpi"));
}
