package org.springframework.boot.loader.zip;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * A file that stays open, so that renaming another over it changes nothing. An interrupt would
 * close a channel, and truncation would crash a mapping, so this uses neither.
 */
final class FileSource implements ByteSource {
  private final RandomAccessFile file;
  private final long length;

  /** Guards the file pointer. */
  private final SpinLock lock = new SpinLock();

  FileSource(File path) throws IOException {
    file = new RandomAccessFile(path, "r");
    length = file.length();
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public void read(long position, byte[] target, int offset, int count) throws IOException {
    lock.lock();
    try {
      file.seek(position);
      file.readFully(target, offset, count);
    } finally {
      lock.unlock();
    }
  }

  void close() throws IOException {
    file.close();
  }
}
