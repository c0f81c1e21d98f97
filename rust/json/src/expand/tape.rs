//! The tape's entries, and the changes to them that only the finished tree can call for.

use super::number;
use super::tree::{NodeId, Tree, kind};
use crate::text;
use outbox_router_boundary::{Entry, Reply};

/// What to change in a node's entries, as bits.
pub mod fix {
    pub const TO_LONG: u8 = 1;
    pub const TO_DOUBLE: u8 = 1 << 1;
    pub const TO_DECIMAL: u8 = 1 << 2;
    pub const DECIMAL_TO_TEXT: u8 = 1 << 3;
    pub const OMIT_NULL: u8 = 1 << 4;
    pub const OMIT_EMPTY_ARRAY: u8 = 1 << 5;
}

#[inline(always)]
pub fn head(entry: Entry, node: NodeId) -> u32 {
    entry as u32 | node << 4
}

#[inline(always)]
pub fn halves(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> 32) as u32]
}

#[inline]
fn read(words: &[u32]) -> (Entry, NodeId, u64) {
    let entry = Entry::from_code(words[0] & 0xf).expect("the recorder writes known entries");
    (entry, words[0] >> 4, u64::from(words[1]) | u64::from(words[2]) << 32)
}

fn digits(entry: Entry, bits: u64, spelling: Option<&String>, chars: &[u16]) -> Option<String> {
    match entry {
        Entry::Int | Entry::Long => Some((bits as i64).to_string()),
        Entry::Double if spelling.is_some() => spelling.cloned(),
        Entry::Double => Some(zmij::Buffer::new().format(f64::from_bits(bits)).to_owned()),
        Entry::Decimal => Some(text::string(&chars[bits as u32 as usize..][..(bits >> 32) as usize])),
        _ => None,
    }
}

/// Gives each node with a decimal the scale that all of its numbers fit.
#[inline(never)]
pub fn measure_decimals(reply: &Reply, start: usize, tree: &mut Tree) {
    for (index, words) in reply.words[start..].chunks_exact(3).enumerate() {
        let (entry, node, bits) = read(words);
        let node = &mut tree.nodes[node as usize];
        if node.kinds & kind::DECIMAL != 0 {
            let digits = digits(entry, bits, tree.spellings.get(&index), &reply.chars);
            let scale = digits.and_then(|digits| number::decimal_scale(&digits));
            node.scale = node.scale.max(scale.unwrap_or(0));
        }
    }
}

/// `fixes` holds the bits for each node.
pub fn fix(reply: &mut Reply, start: usize, fixes: &[u8], tree: &Tree) {
    let mut words = std::mem::take(&mut reply.words);
    for (index, words) in words[start..].chunks_exact_mut(3).enumerate() {
        let wanted = fixes[(words[0] >> 4) as usize];
        if wanted == 0 {
            continue;
        }
        let (entry, node, bits) = read(words);
        let (entry, [low, high]) = match entry {
            Entry::Int if wanted & fix::TO_LONG != 0 => (Entry::Long, halves(bits)),
            Entry::Int | Entry::Long if wanted & fix::TO_DOUBLE != 0 => {
                (Entry::Double, halves((bits as i64 as f64).to_bits()))
            }
            Entry::Int | Entry::Long | Entry::Double if wanted & fix::TO_DECIMAL != 0 => {
                let digits = digits(entry, bits, tree.spellings.get(&index), &[]);
                (Entry::Decimal, reply.store_str(&digits.unwrap_or_default()))
            }
            Entry::Decimal if wanted & fix::DECIMAL_TO_TEXT != 0 => (Entry::Text, halves(bits)),
            Entry::Null if wanted & fix::OMIT_NULL != 0 => (Entry::Omitted, [0, 0]),
            Entry::Array if bits == 0 && wanted & fix::OMIT_EMPTY_ARRAY != 0 => (Entry::Omitted, [0, 0]),
            _ => continue,
        };
        words.copy_from_slice(&[head(entry, node), low, high]);
    }
    reply.words = words;
}

/// Whether two members that share a name stand in one object.
#[inline(never)]
pub fn has_collision(reply: &Reply, start: usize, tree: &Tree, namesakes: &[(NodeId, NodeId)]) -> bool {
    let mut names: Vec<_> = (0..tree.nodes.len()).collect();
    for &(member, first) in namesakes {
        names[member as usize] = first as usize;
    }
    // For each node, the position of its latest object, and of the latest object that had its name.
    let mut latest_object = vec![0; names.len()];
    let mut named_in = vec![usize::MAX; names.len()];
    reply.words[start..].chunks_exact(3).map(read).enumerate().any(|(position, (entry, id, _))| {
        let node = &tree.nodes[id as usize];
        let object = latest_object[node.parent as usize];
        if entry == Entry::Object {
            latest_object[id as usize] = position;
        }
        let is_member = position > 0 && node.kinds & kind::ELEMENT == 0 && entry != Entry::Omitted;
        is_member && std::mem::replace(&mut named_in[names[id as usize]], object) == object
    })
}
