//! Finds what a `$ref` names among the sources. Nothing is ever fetched.

use std::sync::{Arc, Mutex};

use jsonschema::{Retrieve, Uri, uri};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use crate::{Broken, Source};

/// Where the sources seem to lie, so that relative references have something to be resolved against.
const BASE: &str = "contract:///";
const NOT_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub struct Documents(Vec<Document>);

struct Document {
    /// Where its name puts it.
    place: String,
    /// Where its `$id` puts it.
    id: Option<String>,
    json: Value,
}

impl Documents {
    pub fn read(sources: &[Source]) -> Result<Self, Broken> {
        let read = |source: &Source| {
            let json = source.json()?;
            let name = utf8_percent_encode(&source.name, NOT_IN_URIS).to_string();
            let place = resolve(BASE, &name).ok_or_else(|| source.broken("has a name that is no part of a URI"))?;
            let id = ["$id", "id"].iter().find_map(|key| resolve(&place, json.get(key)?.as_str()?));
            Ok(Document { place, id, json })
        };
        sources.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, index: usize) -> (&str, &Value) {
        (&self.0[index].place, &self.0[index].json)
    }

    pub fn retriever(self: &Arc<Self>, root: usize) -> Retriever {
        Retriever { documents: self.clone(), used: Arc::new(Mutex::new(vec![root])) }
    }

    fn find(&self, uri: &str, users: &[usize]) -> Result<usize, &'static str> {
        let at = |place: &str| self.0.iter().position(|document| document.place == place);
        if let Some(placed) = at(uri) {
            return Ok(placed);
        }
        let mut named = (0..self.0.len()).filter(|&index| self.0[index].id.as_deref() == Some(uri));
        if let Some(first) = named.next() {
            let is_clear = named.all(|other| self.0[other].json == self.0[first].json);
            return if is_clear { Ok(first) } else { Err("more than one contract has this $id") };
        }
        // An `$id` moves a file's relative references along with it, but the files that they mean lie beside it.
        let beside = |&user: &usize| {
            let Document { place, id, .. } = &self.0[user];
            let places = folders(place).chain(std::iter::repeat(BASE));
            folders(id.as_ref()?)
                .zip(places)
                .find_map(|(moved, real)| at(&format!("{real}{}", uri.strip_prefix(moved)?)))
        };
        users.iter().rev().find_map(beside).ok_or("it is none of the contracts, and a $ref is never fetched")
    }
}

fn resolve(base: &str, reference: &str) -> Option<String> {
    let resolved = uri::resolve_against(&uri::from_str(base).ok()?.borrow(), reference).ok()?;
    Some(resolved.strip_fragment().as_str().into())
}

/// The folders around a URI, from the inside out.
fn folders(uri: &str) -> impl Iterator<Item = &str> {
    let path = uri.find("://").map_or(0, |at| at + "://".len());
    uri.rmatch_indices('/').take_while(move |&(at, _)| at >= path).map(|(at, _)| &uri[..=at])
}

/// Serves one schema's references, and notes which documents it uses.
#[derive(Clone)]
pub struct Retriever {
    documents: Arc<Documents>,
    used: Arc<Mutex<Vec<usize>>>,
}

impl Retriever {
    pub fn used(&self) -> Vec<usize> {
        self.used.lock().expect("nothing panics under the lock").clone()
    }
}

impl Retrieve for Retriever {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let mut used = self.used.lock().expect("nothing panics under the lock");
        let found = self.documents.find(uri.as_str(), &used)?;
        used.push(found);
        Ok(self.documents.0[found].json.clone())
    }
}
