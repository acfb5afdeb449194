package org.springframework.boot.loader.zip;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Streams a whole {@link ByteSource}. */
final class SourceStream extends BoundedStream {
  private final ByteSource source;

  private SourceStream(ByteSource source) {
    super(source.length());
    this.source = source;
  }

  static InputStream open(ByteSource source) {
    return new BufferedInputStream(new SourceStream(source), 32 * 1024);
  }

  @Override
  int fill(byte[] target, int offset, int count, long remaining) throws IOException {
    source.read(source.length() - remaining, target, offset, count);
    return count;
  }
}
