//! A fast zlib compressor for small pictures in flat colours, of which a game may have a hundred
//! thousand.
//!
//! It matches only the pixel to the left or the row above, and uses the fixed codes of RFC 1951.
//! The result is about a quarter larger than that of a general compressor, which takes longer to
//! set up than this takes to finish.

/// The largest input for [`compress`]. It keeps a row's length within the distances that deflate
/// allows.
pub(crate) const MAX_BYTES: usize = 1 << 14;

const HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK_FIXED: u32 = 0b011;
const END: u32 = 256;
const MIN_MATCH: usize = 3;
/// The longest match. It is one less than the format's limit, which has a special code.
const MAX_MATCH: usize = 257;

/// Compresses rows of `row_length` bytes into a zlib stream.
pub(crate) fn compress(bytes: &[u8], row_length: usize) -> Vec<u8> {
    let mut bits = BitWriter::default();
    bits.bytes.reserve(bytes.len() / 2);
    bits.bytes.extend(HEADER);
    bits.push(LAST_BLOCK_FIXED, 3);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let ahead = &bytes[at..bytes.len().min(at + MAX_MATCH)];
        let repeat = |distance: usize| {
            let length =
                (at.checked_sub(distance)).map_or(0, |it| common_prefix(ahead, &bytes[it..]));
            (length, distance)
        };
        let (left, above) = (repeat(1), repeat(row_length));
        let (length, distance) = if above.0 > left.0 { above } else { left };
        if length < MIN_MATCH {
            bits.symbol(byte.into());
            at += 1;
        } else {
            bits.repeat(length, distance);
            at += length;
        }
    }
    bits.symbol(END);
    let mut compressed = bits.finish();
    compressed.extend(simd_adler32::adler32(&bytes).to_be_bytes());
    compressed
}

/// The length of the common prefix. `earlier` must be at least as long as `ahead`.
fn common_prefix(ahead: &[u8], earlier: &[u8]) -> usize {
    let (words, rest) = ahead.as_chunks::<8>();
    for (n, (&word, &other)) in words.iter().zip(earlier.as_chunks().0).enumerate() {
        let differing = u64::from_le_bytes(word) ^ u64::from_le_bytes(other);
        if differing != 0 {
            return 8 * n + differing.trailing_zeros() as usize / 8;
        }
    }
    let whole = 8 * words.len();
    let pairs = rest.iter().zip(&earlier[whole..]);
    whole + pairs.take_while(|(a, b)| a == b).count()
}

/// The fixed Huffman code of each symbol, and its width in bits. Codes are reversed, since they
/// alone are written highest bit first.
const CODES: [(u32, u32); 286] = {
    let (mut codes, mut symbol) = ([(0, 0); 286], 0);
    while symbol < codes.len() as u32 {
        let (code, width) = match symbol {
            ..144 => (0x30 + symbol, 8),
            144..256 => (0x190 + symbol - 144, 9),
            256..280 => (symbol - 256, 7),
            280.. => (0xc0 + symbol - 280, 8),
        };
        codes[symbol as usize] = (reversed(code, width), width);
        symbol += 1;
    }
    codes
};

const fn reversed(code: u32, width: u32) -> u32 {
    code.reverse_bits() >> (32 - width)
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter {
    fn push(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    fn symbol(&mut self, symbol: u32) {
        let (code, width) = CODES[symbol as usize];
        self.push(code, width);
    }

    fn repeat(&mut self, length: usize, distance: usize) {
        // Splits a number into a code, its extra bits and their count. The code holds the highest
        // bits.
        let split = |number: usize, kept: u32| {
            let number = number as u32;
            let width = (number >> kept).checked_ilog2().unwrap_or(0);
            let rest = number & ((1 << width) - 1);
            ((width << kept) + (number >> width), rest, width)
        };
        let (code, rest, width) = split(length - MIN_MATCH, 2);
        self.symbol(END + 1 + code);
        self.push(rest, width);
        let (code, rest, width) = split(distance - 1, 1);
        self.push(reversed(code, 5), 5);
        self.push(rest, width);
    }

    fn finish(mut self) -> Vec<u8> {
        let left = self.count.div_ceil(8) as usize;
        self.bytes.extend(&self.pending.to_le_bytes()[..left]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;

    fn round_trip(bytes: &[u8], row_length: usize) -> Vec<u8> {
        let (compressed, mut plain) = (compress(bytes, row_length), Vec::new());
        let mut reader = flate2::read::ZlibDecoder::new(&compressed[..]);
        reader.read_to_end(&mut plain).unwrap();
        plain
    }

    #[test]
    fn every_length_and_every_sort_of_distance_unpacks() {
        for length in (1..600).chain((600..=MAX_BYTES / 2).step_by(97)) {
            let row = Vec::from_iter((0..length).map(|n| (n % 251) as u8));
            for bytes in [row.repeat(2), vec![7; length]] {
                assert_eq!(round_trip(&bytes, length), bytes, "{length}");
            }
        }
    }

    proptest! {
        #[test]
        fn any_runs_unpack(
            runs in prop::collection::vec((any::<u8>(), 1..40_usize), 0..200),
            row_length in 1..200_usize,
        ) {
            let bytes = Vec::from_iter(runs.iter().flat_map(|&(byte, count)| vec![byte; count]));
            prop_assert_eq!(round_trip(&bytes, row_length), bytes);
        }
    }
}
