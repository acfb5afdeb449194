package org.springframework.boot.loader.zip;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;

/** Streams a large entry. The read that reaches its end fails if the CRC is wrong. */
final class EntryStream extends BoundedStream {
  private final Zip zip;
  private final int entry;
  private final CRC32 crc = new CRC32();
  private final byte[] buffer = new byte[32 * 1024];
  private final long end;
  private long position;

  // Only a read hands this back to the pool: close() may come from another thread, in mid-read.
  private Inflater inflater;

  private int bufferStart;
  private int bufferEnd;

  private EntryStream(Zip zip, int entry) throws IOException {
    super(zip.size(entry));
    this.zip = zip;
    this.entry = entry;
    position = EntryReader.dataPosition(zip, entry);
    end = position + zip.compressedSize(entry);
  }

  static InputStream open(Zip zip, int entry) throws IOException {
    return new EntryStream(zip, entry);
  }

  @Override
  int fill(byte[] target, int offset, int count, long remaining) throws IOException {
    boolean stored = zip.method(entry) == ZipEntry.STORED;
    int filled = stored ? copy(target, offset, count) : inflate(target, offset, count);
    crc.update(target, offset, filled);
    if (filled == remaining) {
      if (inflater != null) {
        EntryReader.release(inflater);
        inflater = null;
      }
      EntryReader.checkCrc(zip, entry, crc);
    }
    return filled;
  }

  private int copy(byte[] target, int offset, int count) throws IOException {
    if (bufferStart == bufferEnd) {
      refill();
    }
    int copied = Math.min(count, bufferEnd - bufferStart);
    System.arraycopy(buffer, bufferStart, target, offset, copied);
    bufferStart += copied;
    return copied;
  }

  private int inflate(byte[] target, int offset, int count) throws IOException {
    if (inflater == null) {
      inflater = EntryReader.takeInflater();
    }
    while (true) {
      int inflated = EntryReader.inflate(zip, entry, inflater, target, offset, count);
      if (inflated > 0) {
        return inflated;
      }
      if (inflater.finished() || !inflater.needsInput()) {
        throw zip.damaged(entry, "ends early");
      }
      refill();
      inflater.setInput(buffer, 0, bufferEnd);
    }
  }

  private void refill() throws IOException {
    int count = (int) Math.min(buffer.length, end - position);
    if (count == 0) {
      throw zip.damaged(entry, "ends early");
    }
    EntryReader.readRaw(zip, entry, position, buffer, count);
    position += count;
    bufferStart = 0;
    bufferEnd = count;
  }
}
