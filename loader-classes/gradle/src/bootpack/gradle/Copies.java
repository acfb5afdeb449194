package bootpack.gradle;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.gradle.api.file.FileCopyDetails;

/** A folder beside the binary's argument file, for the entries that have no file of their own. */
final class Copies {
  private final File folder;
  private int count;

  Copies(File folder) {
    this.folder = folder;
    for (File earlier : folder.isDirectory() ? folder.listFiles() : new File[0]) {
      earlier.delete();
    }
  }

  /** The entry's own file, or a copy if a filter changes it. */
  File source(FileCopyDetails entry) {
    try {
      return entry.getFile();
    } catch (UnsupportedOperationException filtered) {
      return copy(entry);
    }
  }

  File copy(FileCopyDetails entry) {
    File copy = newFile(entry.getName());
    try (OutputStream stream = Files.newOutputStream(copy.toPath())) {
      entry.copyTo(stream);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    return copy;
  }

  File newFile(String name) {
    folder.mkdirs();
    return new File(folder, count++ + "-" + name);
  }
}
