//! Finds the end of an object or array without parsing it, so that a payload is parsed only once, by its writer.

use wide::u8x16;

const BLOCK: usize = 64;

/// The end of the container at `start`. The text is narrowed, so every quote in it starts or ends a string.
pub fn end_of_container(narrow: &[u8], start: usize) -> Option<usize> {
    let (blocks, rest) = narrow[start..].as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let (mut depth, mut in_string) = (0usize, 0u64);
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        // The two kinds of bracket differ in one bit.
        let (opening, closing) = (positions(block, 0x20, b'{'), positions(block, 0x20, b'}'));
        // Each bit becomes the parity of the quotes up to it.
        let strings =
            in_string ^ [1, 2, 4, 8, 16, 32].iter().fold(positions(block, 0, b'"'), |bits, by| bits ^ bits << by);
        in_string = (strings.cast_signed() >> 63).cast_unsigned();
        let mut brackets = (opening | closing) & !strings;
        while brackets != 0 {
            let offset = brackets.trailing_zeros();
            depth = depth + 2 * (opening >> offset & 1) as usize - 1;
            if depth == 0 {
                return Some(start + index * BLOCK + offset as usize + 1);
            }
            brackets &= brackets - 1;
        }
    }
    None
}

/// A bit for each byte that is `wanted` once `ignored` is set in it.
#[inline(always)]
fn positions(block: &[u8; BLOCK], ignored: u8, wanted: u8) -> u64 {
    let in_lane =
        |&lane| u64::from((u8x16::from_array(lane) | u8x16::splat(ignored)).simd_eq(u8x16::splat(wanted)).to_bitmask());
    block.as_chunks::<16>().0.iter().rev().fold(0, |found, lane| found << 16 | in_lane(lane))
}
