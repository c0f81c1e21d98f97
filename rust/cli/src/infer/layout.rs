//! JSON as people write schemas: members in their order, and on one line what fits on one.

const WIDTH: usize = 110;

pub enum Node {
    /// JSON text.
    Literal(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    pub fn text(text: &str) -> Self {
        Self::Literal(quoted(text))
    }

    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(members.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// The only one of the nodes, or else a list of them.
    pub fn one_or_list(mut nodes: Vec<Self>) -> Self {
        if nodes.len() == 1 { nodes.remove(0) } else { Self::List(nodes) }
    }

    pub fn print(&self) -> String {
        self.indented(0) + "\n"
    }

    fn indented(&self, indent: usize) -> String {
        let inner = |node: &Self| node.indented(indent + 2);
        let (open, close, parts): (_, _, Vec<_>) = match self {
            Self::Literal(text) => return text.clone(),
            Self::List(items) => ('[', ']', items.iter().map(inner).collect()),
            Self::Object(members) => {
                ('{', '}', members.iter().map(|(name, value)| format!("{}: {}", quoted(name), inner(value))).collect())
            }
        };
        let line = parts.join(", ");
        if parts.is_empty() || indent > 0 && indent + line.len() < WIDTH && !line.contains('\n') && !self.lists_fields()
        {
            return format!("{open}{line}{close}");
        }
        let margin = " ".repeat(indent);
        format!("{open}\n{margin}  {}\n{margin}{close}", parts.join(&format!(",\n{margin}  ")))
    }

    /// Fields get a line each, however short they are.
    fn lists_fields(&self) -> bool {
        let is_object = |node: &Self| matches!(node, Self::Object(_));
        match self {
            Self::Literal(_) => false,
            Self::List(items) => items.iter().all(is_object),
            Self::Object(members) => members.iter().all(|(_, value)| is_object(value)),
        }
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
