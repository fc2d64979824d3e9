//! A parcel on its way: compressed before it is sealed, and cut into parts after.

use base64::{Engine, prelude::BASE64_STANDARD};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use protocol::handover::{MOST_PARTS, PART_BYTES};

use crate::save::MAX_IMPORT_MB;

/// Higher levels take a slow phone several times as long, to save a few percent.
const LEVEL: u8 = 3;

pub fn compress(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), LEVEL)
}

/// `None` if it is damaged, or larger than an import may be.
pub fn expand(compressed: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(compressed, (MAX_IMPORT_MB as usize) << 20).ok()
}

/// `None` if the server would not take so much.
pub fn split(sealed: &[u8]) -> Option<Vec<String>> {
    let parts = sealed.chunks(PART_BYTES / 4 * 3);
    (parts.len() <= MOST_PARTS).then(|| parts.map(to_text).collect())
}

pub fn to_text(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// Reads a key, or the parts of a parcel one after the other.
pub fn from_text(text: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_parcel_fits_its_parts_and_none_expands_without_end() {
        let largest = Vec::from_iter((0..MOST_PARTS * PART_BYTES / 4 * 3).map(|byte| byte as u8));
        let parts = split(&largest).unwrap();
        assert!(parts.iter().all(|part| part.len() == PART_BYTES));
        assert!(from_text(&parts.concat()).as_ref() == Some(&largest));
        assert!(split(&[largest, vec![0]].concat()).is_none());
        assert!(expand(&compress(&" ".repeat(21 << 20))).is_none());
    }
}
