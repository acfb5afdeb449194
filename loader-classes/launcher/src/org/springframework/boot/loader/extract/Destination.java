package org.springframework.boot.loader.extract;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.loader.jarmode.JarModeErrorException;

/** Checks every path, writes every file aside, and only then moves them into place. */
final class Destination {
  private final Path root;
  private final Source source;

  Destination(Path root, Source source) {
    this.root = root;
    this.source = source;
  }

  void write(Tree tree, boolean force) throws IOException {
    boolean isNew = !Files.exists(root);
    if (!isNew) {
      checkRoot(force);
    }
    checkPaths(tree);
    Files.createDirectories(root.toFile().getCanonicalFile().toPath());
    Path staging = Files.createTempDirectory(root, ".bootpack-");
    Map<Path, Path> moves = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, String> file : tree.files.entrySet()) {
        Path staged = staging.resolve(Integer.toString(moves.size()));
        moves.put(staged, root.resolve(file.getKey()));
        writeFile(staged, tree.generated(file.getValue()), file.getValue());
      }
      for (String folder : tree.folders) {
        Files.createDirectories(root.resolve(folder));
      }
      for (Map.Entry<Path, Path> move : moves.entrySet()) {
        Files.move(move.getKey(), move.getValue(), StandardCopyOption.REPLACE_EXISTING);
      }
    } finally {
      for (Path staged : moves.keySet()) {
        Files.deleteIfExists(staged);
      }
      Files.delete(staging);
      if (isNew && isEmpty(root)) {
        Files.delete(root);
      }
    }
    FileTime time = FileTime.fromMillis(source.time);
    for (String folder : tree.folders) {
      Files.setLastModifiedTime(root.resolve(folder), time);
    }
    if (isNew) {
      Files.setLastModifiedTime(root, time);
    }
  }

  private void writeFile(Path file, ThinJar generated, String origin) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      if (generated != null) {
        generated.write(out);
      } else {
        source.copy(source.find(origin), out);
      }
    }
    long time = generated != null ? source.time : source.time(source.find(origin));
    Files.setLastModifiedTime(file, FileTime.fromMillis(time));
  }

  private void checkRoot(boolean force) throws IOException {
    if (!Files.isDirectory(root)) {
      throw refuse(root, "is not a directory");
    }
    if (!force && !isEmpty(root)) {
      throw refuse(
          root, "already exists and is not empty; --force replaces files of the same names");
    }
  }

  private void checkPaths(Tree tree) throws IOException {
    for (String folder : tree.folders) {
      Path path = root.resolve(folder);
      if (Files.exists(path, NOFOLLOW_LINKS) && !Files.isDirectory(path, NOFOLLOW_LINKS)) {
        throw refuse(path, "is in the way, or a link that could lead outside the destination");
      }
    }
    for (String file : tree.files.keySet()) {
      Path path = root.resolve(file);
      if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        throw refuse(path, "is in the way");
      }
      if (Files.exists(path) && Files.isSameFile(path, source.file.toPath())) {
        throw refuse(path, "is the archive itself, and would be replaced");
      }
    }
  }

  private static boolean isEmpty(Path folder) throws IOException {
    try (DirectoryStream<Path> content = Files.newDirectoryStream(folder)) {
      return !content.iterator().hasNext();
    }
  }

  private static JarModeErrorException refuse(Path path, String fault) {
    return new JarModeErrorException("'" + path + "' " + fault + ". Try another --destination");
  }
}
