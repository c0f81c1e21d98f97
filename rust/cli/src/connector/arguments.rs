//! The arguments that `check` and `preview` share.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ConnectorArguments {
    /// The connector: its REST body, its bare config, a properties file, or Strimzi's YAML
    #[arg(value_name = "CONNECTOR")]
    pub path: PathBuf,
    /// SQL that creates the outbox table, for the names and types of its columns
    #[arg(long, value_name = "FILE")]
    pub ddl: Option<PathBuf>,
    /// The outbox, if the DDL has several tables that might be it
    #[arg(long, value_name = "NAME", requires = "ddl")]
    pub table: Option<String>,
    /// A setting in place of the file's, such as a folder of contracts on this machine
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub overrides: Vec<(String, String)>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.into())).ok_or("write it as NAME=VALUE")
}
