package org.springframework.boot.loader.classpath;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Manifest;
import org.springframework.boot.loader.net.UrlText;
import org.springframework.boot.loader.zip.EntryIndex;
import org.springframework.boot.loader.zip.Manifests;

/** A directory of classes and resources. */
public final class DirectoryRoot extends Root {
  private final File directory;
  private final Manifest manifest;

  /** The directories under {@code META-INF/versions} that apply, newest first. */
  private final List<File> versions = new ArrayList<>();

  /** The manifest, which may be null, describes the directory's packages. */
  public DirectoryRoot(File directory, Manifest manifest) throws IOException {
    super(directory.toURI().toURL(), null);
    this.directory = directory;
    this.manifest = manifest;
    if (Manifests.isMultiRelease(manifest)) {
      for (int java = EntryIndex.JAVA_VERSION; java >= EntryIndex.FIRST_VERSIONED_JAVA; java--) {
        File versioned = new File(directory, "META-INF/versions/" + java);
        if (versioned.isDirectory()) {
          versions.add(versioned);
        }
      }
    }
  }

  @Override
  boolean holdsUnindexed(String name) throws IOException {
    if (name.startsWith("/") || !file(name).exists()) {
      return false;
    }
    return !name.contains("..")
        || file(name).getCanonicalFile().toPath().startsWith(directory.getCanonicalPath());
  }

  private File file(String name) {
    return new File(directory, path(name));
  }

  private String path(String name) {
    for (File versioned : versions) {
      if (!name.startsWith("META-INF/") && new File(versioned, name).isFile()) {
        return "META-INF/versions/" + versioned.getName() + "/" + name;
      }
    }
    return name;
  }

  @Override
  URL urlOf(String name) throws MalformedURLException {
    // The dot keeps a colon in the name from being read as a scheme.
    return new URL(url, "./" + UrlText.escapeResource(path(name)));
  }

  @Override
  Manifest manifest() {
    return manifest;
  }

  @Override
  ByteBuffer read(String name, int entry, byte[] spare) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(file(name), "r")) {
      byte[] bytes = new byte[Math.toIntExact(file.length())];
      file.readFully(bytes);
      return ByteBuffer.wrap(bytes);
    }
  }

  @Override
  InputStream open(String name, int entry) throws IOException {
    File file = file(name);
    // A directory's URL streams a listing.
    return file.isDirectory() ? urlOf(name).openStream() : new FileInputStream(file);
  }
}
