//! The changes to a tape that only the finished tree can call for, such as widening an early number.

use super::number;
use super::tape::{self, Tape, Token, TokenKind};
use super::tree::{NodeId, Tree, kind};
use crate::text;

/// What to change in a node's tokens, as bits.
pub const TO_LONG: u8 = 1;
pub const TO_DOUBLE: u8 = 1 << 1;
pub const TO_DECIMAL: u8 = 1 << 2;
pub const DECIMAL_TO_TEXT: u8 = 1 << 3;
pub const OMIT_NULL: u8 = 1 << 4;
pub const OMIT_EMPTY_ARRAY: u8 = 1 << 5;
pub const DATE_TO_LONG: u8 = 1 << 6;

fn digits(token: Token, spelling: Option<&String>, texts: &[u16]) -> Option<String> {
    match token.kind {
        TokenKind::Int | TokenKind::Long => Some((token.data as i64).to_string()),
        TokenKind::Double if spelling.is_some() => spelling.cloned(),
        TokenKind::Double => Some(zmij::Buffer::new().format(f64::from_bits(token.data)).to_owned()),
        TokenKind::Decimal => Some(text::string(&texts[token.span()])),
        _ => None,
    }
}

/// Gives each node with a decimal the scale that all of its numbers fit, and counts the digits that they then have.
#[inline(never)]
pub fn measure_decimals(tape: &Tape, tree: &mut Tree) -> usize {
    let mut whole_digits = 0;
    for (index, &token) in tape.tokens.iter().enumerate() {
        let node = &mut tree.nodes[token.node as usize];
        if node.kinds & kind::DECIMAL != 0
            && let Some(digits) = digits(token, tree.spellings.get(&index), &tape.texts)
        {
            node.scale = node.scale.max(number::decimal_scale(&digits).unwrap_or(0));
            whole_digits += number::whole_digits(&digits);
        }
    }
    let fraction_digits = || tape.tokens.iter().map(|token| usize::from(tree.nodes[token.node as usize].scale)).sum();
    whole_digits + if whole_digits > 0 { fraction_digits() } else { 0 }
}

/// `fixes` holds the bits for each node.
pub fn apply(tape: &mut Tape, fixes: &[u8], tree: &Tree) {
    for (index, token) in tape.tokens.iter_mut().enumerate() {
        let wanted = fixes[token.node as usize];
        if wanted == 0 {
            continue;
        }
        (token.kind, token.data) = match token.kind {
            TokenKind::Int if wanted & TO_LONG != 0 => (TokenKind::Long, token.data),
            TokenKind::Int | TokenKind::Long if wanted & TO_DOUBLE != 0 => {
                (TokenKind::Double, (token.data as i64 as f64).to_bits())
            }
            TokenKind::Int | TokenKind::Long | TokenKind::Double if wanted & TO_DECIMAL != 0 => {
                let digits = digits(*token, tree.spellings.get(&index), &[]);
                (TokenKind::Decimal, tape::store(&mut tape.texts, &digits.unwrap_or_default()))
            }
            TokenKind::Decimal if wanted & DECIMAL_TO_TEXT != 0 => {
                tape.has_numbers_as_text = true;
                (TokenKind::Text, token.data)
            }
            TokenKind::Date if wanted & DATE_TO_LONG != 0 => (TokenKind::Long, token.data),
            TokenKind::Null if wanted & OMIT_NULL != 0 => (TokenKind::Omitted, 0),
            TokenKind::Array if token.data == 0 && wanted & OMIT_EMPTY_ARRAY != 0 => (TokenKind::Omitted, 0),
            _ => continue,
        };
    }
}

/// Whether two members that share a name stand in one object.
#[inline(never)]
pub fn has_collision(tape: &Tape, tree: &Tree, namesakes: &[(NodeId, NodeId)]) -> bool {
    let mut names: Vec<_> = (0..tree.nodes.len()).collect();
    for &(member, first) in namesakes {
        names[member as usize] = first as usize;
    }
    // For each node, the position of its latest object, and of the latest object that had its name.
    let mut latest_object = vec![0; names.len()];
    let mut named_in = vec![usize::MAX; names.len()];
    tape.tokens.iter().enumerate().any(|(position, token)| {
        let id = token.node as usize;
        let node = &tree.nodes[id];
        let object = latest_object[node.parent as usize];
        if token.kind == TokenKind::Object {
            latest_object[id] = position;
        }
        let is_member = position > 0 && node.kinds & kind::ELEMENT == 0 && token.kind != TokenKind::Omitted;
        is_member && std::mem::replace(&mut named_in[names[id]], object) == object
    })
}
