//! Decodes each form of obfuscation and compression that Vassal has used for a game's commands.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use lzma_rust2::XzReader;

const XZ_MAGIC: &[u8] = b"\xfd7zXZ\0";
/// The memory limit for XZ: four times the largest dictionary that its presets use.
const XZ_MEMORY_KIB: u32 = 256 << 10;
const BUFFER_SIZE: usize = 1 << 16;

/// Whether a file that is no zip archive starts as a game does.
pub(super) fn is_bare_game(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 6] = [b"begin_", b"!VCSK", b"VOBS", b"!VOBS", b"!VOXZ", XZ_MAGIC];
    starts.iter().any(|start| bytes.starts_with(start))
}

/// The commands as plain bytes, decoded as they are read.
pub(super) fn decode<'a>(mut source: impl Read + 'a) -> io::Result<impl BufRead + 'a> {
    let mut head = Vec::new();
    source
        .by_ref()
        .take(XZ_MAGIC.len() as u64)
        .read_to_end(&mut head)?;
    let after = |header: usize| Cursor::new(head[header..].to_vec()).chain(source);
    let plain: Box<dyn Read> = if head.starts_with(b"!VCSK") {
        Box::new(XorReader::keyed(HexReader(BufReader::with_capacity(
            BUFFER_SIZE,
            after(5),
        )))?)
    } else if head.starts_with(b"!VOBS") {
        Box::new(XorReader::keyed(after(5))?)
    } else if head.starts_with(b"VOBS") {
        Box::new(XorReader::keyed(after(4))?)
    } else if head.starts_with(b"!VOXZ") {
        Box::new(xz(XorReader::keyed(after(5))?))
    } else if head.starts_with(XZ_MAGIC) {
        Box::new(xz(after(0)))
    } else {
        Box::new(after(0))
    };
    Ok(BufReader::with_capacity(BUFFER_SIZE, plain))
}

fn xz(source: impl Read) -> impl Read {
    XzReader::new_mem_limit(
        BufReader::with_capacity(BUFFER_SIZE, source),
        true,
        XZ_MEMORY_KIB,
    )
}

/// A reader that XORs each byte with a key, which is the source's first byte.
struct XorReader<R> {
    source: R,
    key: u8,
}

impl<R: Read> XorReader<R> {
    fn keyed(mut source: R) -> io::Result<Self> {
        let mut key = [0];
        source.read_exact(&mut key)?;
        Ok(Self {
            source,
            key: key[0],
        })
    }
}

impl<R: Read> Read for XorReader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (count, key) = (self.source.read(out)?, self.key);
        for byte in &mut out[..count] {
            *byte ^= key;
        }
        Ok(count)
    }
}

/// A reader that decodes two hexadecimal digits to each byte.
struct HexReader<R>(R);

impl<R: BufRead> Read for HexReader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let digits = self.0.fill_buf()?;
        if digits.len() == 1 && !out.is_empty() {
            // The buffer ends between the two digits of a byte.
            let mut pair = [0; 2];
            self.0.read_exact(&mut pair)?;
            return unhex(&pair, out);
        }
        let count = unhex(digits, out)?;
        self.0.consume(count * 2);
        Ok(count)
    }
}

fn unhex(digits: &[u8], out: &mut [u8]) -> io::Result<usize> {
    let count = (digits.len() / 2).min(out.len());
    const_hex::decode_to_slice(&digits[..2 * count], &mut out[..count])
        .map_err(|_| io::Error::new(ErrorKind::InvalidData, "the game is not in hexadecimal"))?;
    Ok(count)
}
