package org.springframework.boot.loader.archive;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.classpath.DirectoryRoot;
import org.springframework.boot.loader.classpath.JarFileRoot;
import org.springframework.boot.loader.classpath.Root;
import org.springframework.boot.loader.net.UrlText;
import org.springframework.boot.loader.zip.Jar;

/** An unzipped archive: its classes, any libraries that its index omits, then the index's. */
final class ExplodedArchive extends Archive {
  private ExplodedArchive(File directory, Manifest manifest) {
    super(directory, manifest);
  }

  static Archive at(File directory) throws IOException {
    try (InputStream in = new FileInputStream(new File(directory, JarFile.MANIFEST_NAME))) {
      return new ExplodedArchive(directory, new Manifest(in));
    }
  }

  @Override
  public ClassPath classPath(String base, String... libraryDirectories) throws IOException {
    Set<File> indexed = readIndex(base);
    List<File> libraries = new ArrayList<>();
    for (String directory : libraryDirectories) {
      addFiles(new File(file, base + directory), libraries, new HashSet<>());
    }
    libraries.removeAll(indexed);
    Collections.sort(libraries);
    libraries.addAll(indexed);

    List<Root> listed = new ArrayList<>();
    File classes = new File(file, base + CLASSES);
    if (classes.isDirectory()) {
      listed.add(new DirectoryRoot(classes, manifest));
    }
    List<Root> searched = new ArrayList<>(listed);
    Map<File, Root> opened = new HashMap<>();
    for (File library : libraries) {
      Root root = open(library, opened, searched);
      if (root != null) {
        listed.add(root);
      }
    }
    return new ClassPath(listed, searched);
  }

  /** Opens an item once, and after it those in its {@code Class-Path}, as the JDK does. */
  private static Root open(File item, Map<File, Root> opened, List<Root> searched)
      throws IOException {
    if (opened.containsKey(item) || !item.exists()) {
      return opened.get(item);
    }
    Jar jar;
    try {
      jar = item.isDirectory() ? null : Jar.open(item);
    } catch (ZipException e) {
      failIfJar(item.getName(), e);
      return null;
    }
    Root root = jar == null ? new DirectoryRoot(item, null) : JarFileRoot.of(jar);
    opened.put(item, root);
    searched.add(root);
    Manifest own = jar == null ? null : jar.briefManifest();
    String references = own == null ? null : own.getMainAttributes().getValue("Class-Path");
    for (String reference : references == null ? new String[0] : references.split(" ")) {
      File target = resolve(item, reference);
      if (target != null
          && target.isDirectory() == (reference.endsWith("/") || reference.endsWith("."))) {
        open(target, opened, searched);
      }
    }
    return root;
  }

  /** The file that a {@code Class-Path} item names, or null. */
  private static File resolve(File jar, String reference) {
    try {
      URL url = new URL(jar.toURI().toURL(), reference);
      return url.getProtocol().equals("file") ? UrlText.toFile(url.getFile()) : null;
    } catch (MalformedURLException e) {
      return null;
    }
  }

  private static void addFiles(File directory, List<File> files, Set<File> visited)
      throws IOException {
    File[] children = directory.listFiles();
    if (children == null || !visited.add(directory.getCanonicalFile())) {
      return;
    }
    for (File child : children) {
      if (child.isDirectory()) {
        addFiles(child, files, visited);
      } else {
        files.add(child);
      }
    }
  }

  private Set<File> readIndex(String base) throws IOException {
    String location = attribute("Spring-Boot-Classpath-Index");
    File index = new File(file, location != null ? location : base + "classpath.idx");
    Set<File> files = new LinkedHashSet<>();
    if (!index.isFile()) {
      return files;
    }
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(new FileInputStream(index), StandardCharsets.UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.length() > 4 && line.startsWith("- \"") && line.endsWith("\"")) {
          files.add(new File(file, line.substring(3, line.length() - 1)));
        } else if (!line.trim().isEmpty()) {
          throw new IOException(index + " has a line that is not of the form - \"PATH\": " + line);
        }
      }
    }
    return files;
  }
}
