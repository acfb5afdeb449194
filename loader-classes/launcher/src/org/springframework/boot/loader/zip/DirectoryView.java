package org.springframework.boot.loader.zip;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Lists one directory of a zip as a zip of its own. */
final class DirectoryView {
  private DirectoryView() {}

  /**
   * Returns null if no name starts with {@code prefix}. Directory entries that a re-zipping tool
   * has left out are added, since class-path scanning starts from them.
   */
  static Zip of(Zip whole, String prefix) throws IOException {
    byte[] prefixBytes = prefix.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    Set<String> directories = new HashSet<>();
    boolean exists = false;
    for (int entry = 0; entry < whole.count(); entry++) {
      if (whole.nameStartsWith(entry, prefixBytes)) {
        exists = true;
        if (whole.nameLength(entry) > prefixBytes.length) {
          add(whole, entry, prefixBytes.length, directories, records);
        }
      }
    }
    return exists ? new Zip(whole.name + "!/" + prefix, whole, records.toByteArray()) : null;
  }

  private static void add(
      Zip whole, int entry, int skip, Set<String> directories, ByteArrayOutputStream records) {
    int name = whole.nameStart(entry) + skip;
    int nameLength = whole.nameLength(entry) - skip;
    int record = whole.records[entry];
    addDirectories(whole, record, name, nameLength, directories, records);
    if (!whole.isDirectory(entry)) {
      records.write(header(whole, record, nameLength), 0, Zip.RECORD_SIZE);
      records.write(whole.directory, name, whole.recordSize(record) - Zip.RECORD_SIZE - skip);
    }
  }

  /** Adds each directory that the name passes through, outermost first, unless it is known. */
  private static void addDirectories(
      Zip whole,
      int record,
      int name,
      int length,
      Set<String> known,
      ByteArrayOutputStream records) {
    // One char per byte, so that positions in the text are positions in the record.
    String text = new String(whole.directory, name, length, StandardCharsets.ISO_8859_1);
    if (known.contains(text.substring(0, text.lastIndexOf('/') + 1))) {
      return;
    }
    for (int end = text.indexOf('/') + 1; end > 0; end = text.indexOf('/', end) + 1) {
      if (known.add(text.substring(0, end))) {
        byte[] header = header(whole, record, end);
        Arrays.fill(header, 10, 12, (byte) 0); // method
        Arrays.fill(header, 16, 28, (byte) 0); // CRC and sizes
        Arrays.fill(header, 30, Zip.RECORD_SIZE, (byte) 0); // extra, comment, mode, position
        records.write(header, 0, header.length);
        records.write(whole.directory, name, end);
      }
    }
  }

  private static byte[] header(Zip whole, int record, int nameLength) {
    byte[] header = Arrays.copyOfRange(whole.directory, record, record + Zip.RECORD_SIZE);
    header[28] = (byte) nameLength;
    header[29] = (byte) (nameLength >> 8);
    return header;
  }
}
