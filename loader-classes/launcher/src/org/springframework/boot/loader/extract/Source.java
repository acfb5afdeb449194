package org.springframework.boot.loader.extract;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.springframework.boot.loader.jarmode.JarModeErrorException;
import org.springframework.boot.loader.zip.EntryReader;
import org.springframework.boot.loader.zip.Jar;
import org.springframework.boot.loader.zip.Zip;

/** The archive being extracted, and its indexes. */
final class Source {
  final File file;
  final Jar jar;
  final Zip zip;

  /** {@code BOOT-INF/} or {@code WEB-INF/}. */
  final String base;

  /** That of the manifest, in milliseconds. */
  final long time;

  /** Files and directories, in archive order. */
  final Map<String, Integer> entries = new LinkedHashMap<>();

  private final Attributes attributes;
  private final byte[] buffer = new byte[1 << 16];

  Source(File file) throws IOException {
    this.file = file;
    if (file.isDirectory()) {
      throw fault("is already extracted; run this on the archive, with java -jar");
    }
    jar = Jar.open(file);
    zip = jar.zip;
    for (int entry = 0; entry < zip.count(); entry++) {
      String name = zip.name(entry);
      if (name.equals("/")) {
        continue;
      }
      if (!Tree.staysInside(name)) {
        throw fault("has an entry that would land outside the destination: '" + name + "'");
      }
      if (entries.put(name, entry) != null && !name.endsWith("/")) {
        throw fault("has two files for '" + name + "'");
      }
    }
    time = time(find(JarFile.MANIFEST_NAME));
    attributes = jar.briefManifest().getMainAttributes();
    base = attribute("Spring-Boot-Classes").startsWith("WEB-INF/") ? "WEB-INF/" : "BOOT-INF/";
  }

  JarModeErrorException fault(String text) {
    return new JarModeErrorException(file + " " + text);
  }

  boolean needsLauncher() {
    return base.equals("WEB-INF/") || attribute("Main-Class").endsWith(".PropertiesLauncher");
  }

  /** A zip's times have no zone; as UTC they are the same on every machine. */
  long time(int entry) {
    int bits = (int) zip.dosTime(entry);
    LocalDateTime local;
    try {
      local =
          LocalDateTime.of(
              1980 + (bits >>> 25),
              bits >> 21 & 15,
              bits >> 16 & 31,
              bits >> 11 & 31,
              bits >> 5 & 63,
              (bits & 31) * 2);
    } catch (DateTimeException invalid) {
      local = LocalDateTime.of(1980, 1, 1, 0, 0);
    }
    return local.toEpochSecond(ZoneOffset.UTC) * 1000;
  }

  void copy(int entry, OutputStream out) throws IOException {
    try (InputStream in = jar.open(entry)) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        out.write(buffer, 0, count);
      }
    }
  }

  /** The libraries' names, in the order of {@code classpath.idx} if there is one. */
  List<String> classPath() throws IOException {
    List<String> packed = new ArrayList<>();
    for (String name : entries.keySet()) {
      boolean inFolder = name.startsWith(base + "lib/") || name.startsWith(base + "lib-provided/");
      if (inFolder && !name.endsWith("/")) {
        packed.add(name);
      }
    }
    String index = attribute("Spring-Boot-Classpath-Index");
    if (index.isEmpty()) {
      return packed;
    }
    List<String> listed = new ArrayList<>();
    for (String line : lines(index)) {
      listed.add(item(index, line, "- \"", "\""));
    }
    for (String name : packed) {
      if (!listed.contains(name)
          && name.endsWith(".jar")
          && !name.contains("/spring-boot-jarmode-")) {
        throw fault("and its classpath.idx disagree on '" + name + "'; use --launcher");
      }
    }
    return listed;
  }

  /** The files and directories that each layer claims. */
  Map<String, Set<String>> layers() throws IOException {
    String index = attribute("Spring-Boot-Layers-Index");
    if (index.isEmpty()) {
      throw fault("has no layers.idx; pack it with layers");
    }
    Map<String, Set<String>> layers = new LinkedHashMap<>();
    Set<String> paths = null;
    for (String line : lines(index)) {
      if (paths != null && line.startsWith(" ")) {
        paths.add(item(index, line, "  - \"", "\""));
        continue;
      }
      String name = item(index, line, "- \"", "\":");
      if (!Tree.staysInside(name) || name.matches(".*[/\\\\:].*")) {
        throw fault("has a layer that would land outside the destination: '" + name + "'");
      }
      layers.putIfAbsent(name, new HashSet<>());
      paths = layers.get(name);
    }
    return layers;
  }

  int find(String name) {
    Integer entry = entries.get(name);
    if (entry == null) {
      throw fault("lacks '" + name + "'; pack the application again");
    }
    return entry;
  }

  private String attribute(String name) {
    String value = attributes.getValue(name);
    return value == null ? "" : value.trim();
  }

  private String[] lines(String index) throws IOException {
    String text = new String(EntryReader.read(zip, find(index)), StandardCharsets.UTF_8).trim();
    return text.isEmpty() ? new String[0] : text.split("[\r\n]+");
  }

  private String item(String index, String line, String start, String end) {
    if (!line.startsWith(start) || !line.substring(start.length()).endsWith(end)) {
      throw fault("has a line in " + index + " that is not an index line: " + line);
    }
    return line.substring(start.length(), line.length() - end.length());
  }
}
