package org.springframework.boot.loader.zip;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/**
 * A zip's central directory, held as the bytes on disk, or fetched as needed if the heap is small.
 * An entry is its number in that directory. Field offsets are those of PKWARE's APPNOTE, section
 * 4.3.
 */
public final class Zip implements ByteSource {
  static final int LOCAL_SIGNATURE = 0x04034b50;
  static final int RECORD_SIGNATURE = 0x02014b50;
  static final int END_SIGNATURE = 0x06054b50;
  static final int END64_SIGNATURE = 0x06064b50;
  static final int LOCATOR_SIGNATURE = 0x07064b50;
  static final int LOCAL_SIZE = 30;
  static final int RECORD_SIZE = 46;
  static final int END_SIZE = 22;
  static final int END64_SIZE = 56;
  static final int LOCATOR_SIZE = 20;
  static final int MAX_ARRAY = Integer.MAX_VALUE - 16;
  static final long IN_ZIP64_FIELD = 0xffffffffL;

  /** Where a record keeps the fields that zip64 can widen, in the order of the zip64 field. */
  private static final int[] WIDE_FIELDS = {24, 20, 42};

  /** How many more bytes of directories the heap may hold for good. Guarded by the class. */
  private static long heapBudget = Runtime.getRuntime().maxMemory() / 8;

  /** The archive's path, then {@code !/} and an entry name for each level of nesting. */
  public final String name;

  private final ByteSource source;
  private final long start;
  private final long length;

  /** Whether this stays in memory, and its file open, whoever holds it. */
  public final boolean lasting;

  // Set only while constructing. Either the directory or the pages are null.
  private byte[] directory;
  private PagedDirectory pages;

  /** Where each record starts in the directory, and last, where they end. */
  int[] records;

  private int count;
  private long prefixLength;
  private String comment;

  Zip(String name, ByteSource source, long start, long length, boolean lasting) throws IOException {
    this.name = name;
    this.source = source;
    this.start = start;
    this.length = length;
    this.lasting = lasting;
    if (!readDirectory(128) && !readDirectory(0xffff + END_SIZE)) {
      throw damaged("it has no zip directory");
    }
  }

  /** The data of {@code whole}, listed by another directory. */
  Zip(String name, Zip whole, DirectoryView view) {
    this.name = name;
    source = whole.source;
    start = whole.start;
    length = whole.length;
    lasting = whole.lasting;
    prefixLength = whole.prefixLength;
    records = view.offsets;
    count = view.count;
    if (fitsInHeap(records[count], lasting)) {
      directory = view.records(0, count);
    } else {
      pages = new PagedDirectory(this, view);
    }
  }

  private static synchronized boolean fitsInHeap(int size, boolean lasting) {
    if (!lasting) {
      return size <= Runtime.getRuntime().maxMemory() / 32;
    }
    boolean fits = size <= heapBudget;
    heapBudget -= fits ? size : 0;
    return fits;
  }

  private boolean readDirectory(int reach) throws IOException {
    byte[] tail = new byte[(int) Math.min(length, reach + LOCATOR_SIZE)];
    long tailStart = length - tail.length;
    read(tailStart, tail, 0, tail.length);
    int lowest = tailStart == 0 ? 0 : LOCATOR_SIZE;
    for (int at = tail.length - END_SIZE; at >= lowest; at--) {
      if (u32(tail, at) == END_SIGNATURE && readDirectory(tail, at, tailStart + at)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false if the end record at {@code at} only looks like one. */
  private boolean readDirectory(byte[] tail, int at, long end) throws IOException {
    int commentLength = u16(tail, at + 20);
    long expected = u16(tail, at + 10);
    long size = u32(tail, at + 12);
    long offset = u32(tail, at + 16);
    if (at >= LOCATOR_SIZE && u32(tail, at - LOCATOR_SIZE) == LOCATOR_SIGNATURE) {
      byte[] end64 = new byte[END64_SIZE];
      // The declared position is wrong after a prefix, so try the usual place first.
      for (long place : new long[] {end - LOCATOR_SIZE - END64_SIZE, u64(tail, at - 12)}) {
        if (place >= 0 && place <= end - END64_SIZE) {
          read(place, end64, 0, END64_SIZE);
          if (u32(end64, 0) == END64_SIGNATURE) {
            expected = u64(end64, 32);
            size = u64(end64, 40);
            offset = u64(end64, 48);
            end = place;
            break;
          }
        }
      }
    }
    if (at + END_SIZE + commentLength > tail.length
        || (size | offset | expected) < 0
        || size > MAX_ARRAY
        || offset > end - size) {
      return false;
    }
    boolean fits = fitsInHeap((int) size, lasting);
    byte[] bytes = new byte[fits ? (int) size : RECORD_SIZE];
    read(end - size, bytes, 0, (int) Math.min(size, bytes.length));
    if (size > 0 && (size < RECORD_SIZE || u32(bytes, 0) != RECORD_SIGNATURE)) {
      return false;
    }
    prefixLength = end - size - offset;
    comment = text(tail, at + END_SIZE, commentLength);
    // The declared count is only a hint: some tools let it wrap at 65,536.
    records = new int[(int) Math.min(expected, size / RECORD_SIZE) + 1];
    if (fits) {
      directory = bytes;
      for (int next = 0; next < bytes.length; ) {
        next = addRecord(bytes, next, bytes.length);
      }
    } else {
      pages = new PagedDirectory(this, end - size, (int) size);
    }
    return true;
  }

  /** Returns where the next record starts. A method is compiled long before its caller's loop. */
  int addRecord(byte[] bytes, int at, int end) throws ZipException {
    if (end - at < RECORD_SIZE || u32(bytes, at) != RECORD_SIGNATURE) {
      throw damaged("its zip directory holds a bad record");
    }
    int size = recordSize(bytes, at);
    if (size > end - at) {
      throw damaged("its zip directory is cut short");
    }
    if (++count == records.length) {
      records = Arrays.copyOf(records, count * 2 + 16);
    }
    records[count] = records[count - 1] + size;
    return at + size;
  }

  static int recordSize(byte[] bytes, int at) {
    return RECORD_SIZE + u16(bytes, at + 28) + u16(bytes, at + 30) + u16(bytes, at + 32);
  }

  /** The bytes that hold an entry's record, and that its other positions refer to. */
  byte[] bytesOf(int entry) {
    return pages == null ? directory : pages.pageOf(entry);
  }

  private int recordStart(int entry) {
    return pages == null ? records[entry] : pages.offsetOf(entry);
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public void read(long position, byte[] target, int offset, int size) throws IOException {
    if (position < 0 || position > length - size) {
      throw damaged("it points outside itself");
    }
    try {
      source.read(start + position, target, offset, size);
    } catch (EOFException e) {
      throw damaged("it has become shorter");
    }
  }

  @Override
  public void hold() throws IOException {
    if (!lasting) {
      source.hold();
    }
  }

  @Override
  public void release() throws IOException {
    if (!lasting) {
      source.release();
    }
  }

  /** Opens an entry that is itself a zip. */
  Zip nested(int entry) throws IOException {
    String path = name + "!/" + name(entry);
    if (method(entry) == ZipEntry.STORED) {
      return new Zip(
          path,
          source,
          start + EntryReader.dataPosition(this, entry),
          compressedSize(entry),
          lasting);
    }
    byte[] bytes = EntryReader.read(this, entry);
    return new Zip(path, new MemorySource(bytes), 0, bytes.length, lasting);
  }

  public int count() {
    return count;
  }

  public String comment() {
    return comment;
  }

  public String name(int entry) {
    return new String(bytesOf(entry), nameStart(entry), nameLength(entry), StandardCharsets.UTF_8);
  }

  int nameStart(int entry) {
    return recordStart(entry) + RECORD_SIZE;
  }

  int nameLength(int entry) {
    return u16(bytesOf(entry), recordStart(entry) + 28);
  }

  public boolean nameStartsWith(int entry, byte[] prefix) {
    return nameLength(entry) >= prefix.length
        && matches(entry, nameStart(entry), prefix, prefix.length);
  }

  boolean matches(int entry, int at, byte[] bytes, int size) {
    byte[] own = bytesOf(entry);
    for (int i = size - 1; i >= 0; i--) {
      if (own[at + i] != bytes[i]) {
        return false;
      }
    }
    return true;
  }

  public boolean isDirectory(int entry) {
    int size = nameLength(entry);
    return size > 0 && bytesOf(entry)[nameStart(entry) + size - 1] == '/';
  }

  private int extraLength(int entry) {
    return u16(bytesOf(entry), recordStart(entry) + 30);
  }

  /** Null if there is none. */
  public byte[] extra(int entry) {
    int from = nameStart(entry) + nameLength(entry);
    int size = extraLength(entry);
    return size == 0 ? null : Arrays.copyOfRange(bytesOf(entry), from, from + size);
  }

  /** Null if there is none. */
  public String comment(int entry) {
    int from = nameStart(entry) + nameLength(entry) + extraLength(entry);
    return text(bytesOf(entry), from, u16(bytesOf(entry), recordStart(entry) + 32));
  }

  public int method(int entry) {
    return u16(bytesOf(entry), recordStart(entry) + 10);
  }

  public long dosTime(int entry) {
    return u32(bytesOf(entry), recordStart(entry) + 12);
  }

  public long crc(int entry) {
    return u32(bytesOf(entry), recordStart(entry) + 16);
  }

  public long size(int entry) throws ZipException {
    return wideField(entry, 0);
  }

  public long compressedSize(int entry) throws ZipException {
    return wideField(entry, 1);
  }

  long headerPosition(int entry) throws ZipException {
    return prefixLength + wideField(entry, 2);
  }

  private long wideField(int entry, int field) throws ZipException {
    byte[] bytes = bytesOf(entry);
    int record = recordStart(entry);
    long value = u32(bytes, record + WIDE_FIELDS[field]);
    if (value != IN_ZIP64_FIELD) {
      return value;
    }
    int skip = 0;
    for (int earlier = 0; earlier < field; earlier++) {
      skip += u32(bytes, record + WIDE_FIELDS[earlier]) == IN_ZIP64_FIELD ? 8 : 0;
    }
    int at = nameStart(entry) + nameLength(entry);
    int end = at + extraLength(entry);
    for (; at + 12 + skip <= end; at += 4 + u16(bytes, at + 2)) {
      if (u16(bytes, at) == 1 && u16(bytes, at + 2) >= skip + 8) {
        value = u64(bytes, at + 4 + skip);
        if (value >= 0) {
          return value;
        }
      }
    }
    throw damaged(entry, "lacks a valid zip64 field");
  }

  ZipException damaged(int entry, String fault) {
    return damaged("entry " + name(entry) + " " + fault);
  }

  ZipException damaged(String fault) {
    return new ZipException(name + " is damaged, or was overwritten while in use: " + fault);
  }

  private static String text(byte[] bytes, int at, int size) {
    return size == 0 ? null : new String(bytes, at, size, StandardCharsets.UTF_8);
  }

  static int u16(byte[] bytes, int at) {
    return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8;
  }

  static long u32(byte[] bytes, int at) {
    return u16(bytes, at) | (long) u16(bytes, at + 2) << 16;
  }

  private static long u64(byte[] bytes, int at) {
    return u32(bytes, at) | u32(bytes, at + 4) << 32;
  }
}
