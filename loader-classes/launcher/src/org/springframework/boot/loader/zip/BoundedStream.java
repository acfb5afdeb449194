package org.springframework.boot.loader.zip;

import java.io.IOException;
import java.io.InputStream;

/** A stream of known length, which leaves only the bulk read to its subclass. */
abstract class BoundedStream extends InputStream {
  private long remaining;
  private volatile boolean closed;

  BoundedStream(long length) {
    remaining = length;
  }

  /** Reads between one and {@code count} bytes, out of {@code remaining}. */
  abstract int fill(byte[] target, int offset, int count, long remaining) throws IOException;

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int count) throws IOException {
    if (offset < 0 || count < 0 || count > target.length - offset) {
      throw new IndexOutOfBoundsException();
    }
    if (closed) {
      throw new IOException("Stream closed");
    }
    if (count == 0 || remaining == 0) {
      return count == 0 ? 0 : -1;
    }
    int filled = fill(target, offset, (int) Math.min(count, remaining), remaining);
    remaining -= filled;
    return filled;
  }

  @Override
  public int available() {
    return closed ? 0 : (int) Math.min(remaining, Integer.MAX_VALUE);
  }

  @Override
  public void close() {
    closed = true;
  }
}
