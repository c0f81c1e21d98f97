use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const ROW: &str =
    r#"{"id":"e1","aggregatetype":"Order","aggregateid":"k1","type":"OrderPlaced","payload":{"a": 1.50}}"#;
pub const COLUMNS: &str = "id uuid PRIMARY KEY, aggregatetype text, aggregateid text, type text, payload jsonb";

/// A folder in which the program runs.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes `c.json`, in which `check` finds nothing, with these settings over it. `~` stands for the router's
    /// prefix, and a name without a value is taken out.
    pub fn with_connector(self, settings: &[&str]) -> Self {
        let mut config = json!({
            "connector.class": "io.debezium.connector.postgresql.PostgresConnector",
            "topic.prefix": "shop",
            "table.include.list": "public\\.outbox",
            "snapshot.mode": "no_data",
            "lsn.flush.mode": "connector_and_driver",
            "transforms": "out",
            "transforms.out.type": "dev.outboxrouter.OutboxRouter",
            "key.converter": "dev.outboxrouter.OutboxConverter",
            "value.converter": "dev.outboxrouter.OutboxConverter",
        });
        for setting in settings.iter().map(|setting| setting.replace('~', "transforms.out.")) {
            match setting.split_once('=') {
                Some((name, value)) => config[name] = value.into(),
                None => drop(config.as_object_mut().unwrap().remove(&setting)),
            }
        }
        self.with("c.json", format!("{:#}", json!({"name": "outbox", "config": config})))
    }

    pub fn with_table(self, columns: &str) -> Self {
        self.with("t.sql", format!("CREATE TABLE outbox ({columns});"))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        self.start(input, &Vec::from_iter(arguments.split(' ')))
    }

    pub fn start(&self, input: &str, arguments: &[&str]) -> Ran {
        let mut child = Command::new(env!("CARGO_BIN_EXE_outbox-router"))
            .args(arguments)
            .current_dir(self.0.path())
            .env_clear()
            .env("STAGE", "test")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program need not read it all.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn lines(self) -> Vec<Value> {
        self.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails_with(&self, piece: &str) {
        assert_eq!(self.code, 1, "{self:?}");
        assert_has(&self.err, &[piece]);
    }
}

#[track_caller]
pub fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece} in:\n{text}");
    }
}
