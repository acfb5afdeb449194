package org.springframework.boot.loader.archive;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import org.springframework.boot.loader.classpath.JarFileRoot;
import org.springframework.boot.loader.classpath.NestedRoot;
import org.springframework.boot.loader.classpath.Root;
import org.springframework.boot.loader.net.protocol.jar.Handler;
import org.springframework.boot.loader.zip.Jar;

/** An archive that is one file. Its class path is in the order of its zip directory. */
final class PackedArchive extends Archive {
  /** What reading a resource needs, besides the classes that every start loads. */
  private static final String[] READERS = {
    "org.springframework.boot.loader.zip.EntryStream",
    "org.springframework.boot.loader.net.protocol.jar.NestedJarConnection",
    "org.springframework.boot.loader.net.protocol.jar.NestedJarFile",
    "org.springframework.boot.loader.net.protocol.jar.NestedJarEntry",
    "org.springframework.boot.loader.net.protocol.nested.NestedLocation",
  };

  private final Jar jar;

  private PackedArchive(Jar jar) throws IOException {
    super(jar.file, jar.briefManifest());
    this.jar = jar;
  }

  static Archive at(File file) throws IOException {
    loadReaders(file);
    return new PackedArchive(Jar.pin(file));
  }

  /**
   * The JVM reads the launcher from the archive too. Were that overwritten first, the code that
   * reports it could not load, and Java 8, which maps the file, would crash trying.
   */
  private static void loadReaders(File file) throws IOException {
    try {
      for (String name : READERS) {
        Class.forName(name, false, PackedArchive.class.getClassLoader());
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(file + " is damaged: part of its launcher cannot be read", e);
    }
  }

  @Override
  void addRoots(List<Root> listed, List<Root> searched, String base, String[] libraryDirectories)
      throws IOException {
    Handler.install(isClassic());
    String urlPrefix = Handler.archivePrefix(file, isClassic());
    String classes = base + CLASSES;
    byte[] classesPrefix = classes.getBytes(StandardCharsets.UTF_8);
    byte[][] libraryPrefixes = new byte[libraryDirectories.length][];
    for (int i = 0; i < libraryPrefixes.length; i++) {
      libraryPrefixes[i] = (base + libraryDirectories[i]).getBytes(StandardCharsets.UTF_8);
    }

    List<Root> roots = new ArrayList<>();
    boolean classesAdded = false;
    for (int entry = 0; entry < jar.zip.count(); entry++) {
      // Any entry in the directory marks its place: a re-zipped archive may not list it.
      if (!classesAdded && jar.zip.nameStartsWith(entry, classesPrefix)) {
        roots.add(new NestedRoot(Handler.rootUrl(urlPrefix, classes), jar.child(classes)));
        classesAdded = true;
      } else if (isLibrary(entry, libraryPrefixes)) {
        try {
          roots.add(library(jar, entry, urlPrefix));
        } catch (ZipException e) {
          failIfJar(jar.zip.name(entry), e);
        }
      }
    }
    listed.addAll(roots);
    searched.addAll(roots);
  }

  private boolean isLibrary(int entry, byte[][] prefixes) {
    for (byte[] prefix : prefixes) {
      if (jar.zip.nameStartsWith(entry, prefix)) {
        return !jar.zip.isDirectory(entry);
      }
    }
    return false;
  }

  static Root library(Jar jar, int entry, String urlPrefix) throws IOException {
    String comment = jar.zip.comment(entry);
    if (comment != null && comment.startsWith("UNPACK")) {
      return JarFileRoot.of(Jar.open(Unpacker.unpack(jar, entry)));
    }
    return new NestedRoot(Handler.rootUrl(urlPrefix, jar.zip.name(entry)), jar.child(entry));
  }
}
