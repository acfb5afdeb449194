package org.springframework.boot.loader.archive;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.classpath.Root;

/** A packaged application: one file, or the directory that it was unzipped into. */
public abstract class Archive {
  static final String CLASSES = "classes/";

  public final File file;
  final Manifest manifest;

  Archive(File file, Manifest manifest) {
    this.file = file;
    this.manifest = manifest != null ? manifest : new Manifest();
  }

  public static Archive open(File file) throws IOException {
    return file.isDirectory() ? ExplodedArchive.at(file) : PackedArchive.at(file);
  }

  /**
   * Opens the application's classes and libraries.
   *
   * @param base the directory that holds {@code classes/}, such as {@code BOOT-INF/}
   * @param libraryDirectories the directories in it that hold libraries, such as {@code lib/}
   */
  public final ClassPath classPath(String base, String... libraryDirectories) throws IOException {
    List<Root> listed = new ArrayList<>();
    List<Root> searched = new ArrayList<>();
    addRoots(listed, searched, base, libraryDirectories);
    return new ClassPath(listed, searched);
  }

  /** Appends to the two lists that make a {@link ClassPath}. */
  abstract void addRoots(
      List<Root> listed, List<Root> searched, String base, String[] libraryDirectories)
      throws IOException;

  /** A value from the manifest's main section, or null. */
  public final String attribute(String name) {
    return manifest.getMainAttributes().getValue(name);
  }

  /** Whether the application expects the loader name and URLs of Spring Boot before 3.2. */
  public final boolean isClassic() {
    String version = attribute("Spring-Boot-Version");
    int dot = version == null ? -1 : version.indexOf('.');
    if (dot < 0) {
      return false;
    }
    int end = dot + 1;
    while (end < version.length() && Character.isDigit(version.charAt(end))) {
      end++;
    }
    try {
      int major = Integer.parseInt(version.substring(0, dot).trim());
      return major < 3 || major == 3 && Integer.parseInt(version.substring(dot + 1, end)) < 2;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  /** Rethrows the failure to open a library, unless it is a stray file such as a README. */
  static void failIfJar(String name, ZipException failure) throws ZipException {
    if (name.regionMatches(true, name.length() - 4, ".jar", 0, 4)) {
      throw failure;
    }
  }
}
