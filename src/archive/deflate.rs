//! Deflate, with settings that are part of the promise of identical bytes.

use std::cell::RefCell;

use libdeflater::{CompressionLvl, Compressor, Decompressor};
use zlib_rs::{Deflate, DeflateFlush};

#[derive(Clone, Copy)]
pub enum Level {
    /// Takes 40% less time on classes, and leaves them 4% larger.
    Fast = 1,
    /// As small as the JDK's default.
    Usual = 6,
}

thread_local! {
    // Setting one up costs more than compressing a class.
    static FAST: RefCell<Compressor> = compressor(Level::Fast);
    static USUAL: RefCell<Compressor> = compressor(Level::Usual);
    static DECOMPRESSOR: RefCell<Decompressor> = RefCell::new(Decompressor::new());
}

fn compressor(level: Level) -> RefCell<Compressor> {
    RefCell::new(Compressor::new(
        CompressionLvl::new(level as i32).expect("a valid level"),
    ))
}

pub fn whole(bytes: &[u8], level: Level) -> Vec<u8> {
    let compressor = match level {
        Level::Fast => &FAST,
        Level::Usual => &USUAL,
    };
    compressor.with_borrow_mut(|compressor| {
        let mut packed = vec![0; compressor.deflate_compress_bound(bytes.len())];
        let len = compressor
            .deflate_compress(bytes, &mut packed)
            .expect("the buffer has the size that the compressor asked for");
        packed.truncate(len);
        packed.shrink_to_fit();
        packed
    })
}

/// A whole gzip file, with no time or name in its header. On jars, no level gains 0.3% on the fastest.
pub fn gzip_member(bytes: &[u8]) -> Vec<u8> {
    const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    let trailer = [crc32fast::hash(bytes), bytes.len() as u32].map(u32::to_le_bytes);
    [
        &HEADER[..],
        &whole(bytes, Level::Fast),
        trailer.as_flattened(),
    ]
    .concat()
}

/// Compresses one part of a long stream on its own; the parts, joined, are the stream.
/// libdeflate cannot leave a stream open, hence the second library.
pub fn part(bytes: &[u8], level: Level, last: bool) -> Vec<u8> {
    let flush = if last {
        DeflateFlush::Finish
    } else {
        DeflateFlush::SyncFlush
    };
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len()) + 64];
    let level = match level {
        _ if looks_compressed(bytes) => 0,
        // This library's first level has fixed codes, and leaves text half as large again.
        Level::Fast => 2,
        Level::Usual => Level::Usual as i32,
    };
    let mut stream = Deflate::new(level, false, 15);
    stream
        .compress(bytes, &mut packed, flush)
        .expect("the buffer is larger than the bound");
    packed.truncate(stream.total_out() as usize);
    packed.shrink_to_fit();
    packed
}

/// Judged by compressing every 32nd page. Searching images or models for repeats is slow, and finds none.
fn looks_compressed(bytes: &[u8]) -> bool {
    let samples = bytes.chunks(4096).step_by(32);
    let sample = samples.collect::<Vec<_>>().concat();
    sample.len() > 4096 && whole(&sample, Level::Fast).len() >= sample.len()
}

/// `None` unless `packed` is a valid stream of at most `size` bytes.
pub fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; size];
    let len = DECOMPRESSOR.with_borrow_mut(|codec| codec.deflate_decompress(packed, &mut bytes));
    bytes.truncate(len.ok()?);
    Some(bytes)
}

/// The first bytes of a stream, unless the last of them is zero or lies in a match that runs on.
/// libdeflate stops at the first thing that does not fit, and leaves what it has decoded so far.
pub fn start<const N: usize>(packed: &[u8]) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    let _ = DECOMPRESSOR.with_borrow_mut(|codec| codec.deflate_decompress(packed, &mut bytes));
    (bytes[N - 1] != 0).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_start_is_right_or_absent(bytes in prop::collection::vec(0..3_u8, 0..400)) {
            for packed in [whole(&bytes, Level::Usual), part(&bytes, Level::Fast, true)] {
                if let Some(start) = start::<8>(&packed) {
                    prop_assert_eq!(Some(&start), bytes.first_chunk());
                }
            }
        }

        #[test]
        fn the_start_of_a_class_needs_no_more_of_it(java in 45..80_u8) {
            let head = [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, java];
            let packed = whole(&head.repeat(100), Level::Usual);
            prop_assert_eq!(start(&packed), Some(head));
        }
    }
}
