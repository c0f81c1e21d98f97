//! A connector's settings, and the router among its transforms.

mod arguments;
mod file;
mod settings;
mod transform;

pub use arguments::ConnectorArguments;
pub use settings::{Connector, Database, has_placeholder, simple_name};
pub use transform::{RouterTransform, Transform, only_with_router};
