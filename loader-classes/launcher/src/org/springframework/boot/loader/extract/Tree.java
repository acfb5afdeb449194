package org.springframework.boot.loader.extract;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.springframework.boot.loader.jarmode.JarModeErrorException;
import org.springframework.boot.loader.zip.Zip;

/**
 * The files of an extracted application. {@code tests/cli/extract} compares them with those of
 * {@code bootpack extract}.
 */
final class Tree {
  private static final String EXPLODED = "exploded/";

  /** The origin of {@link #thinJar}; no entry has this name. */
  private static final String GENERATED = "";

  private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");
  private static final Pattern BAD_PART = Pattern.compile("(?s)\\.{0,2}|.*\\p{Cc}.*");
  private static final String[] PAGE_FOLDERS = {
    "static/", "public/", "resources/", "META-INF/resources/"
  };

  final Source source;

  /** For each path, the entry that gives its content, time and layer. */
  final Map<String, String> files = new LinkedHashMap<>();

  /** Parents first, with no slash at the end. */
  final Set<String> folders = new TreeSet<>();

  private ThinJar thinJar;

  private Tree(Source source) {
    this.source = source;
  }

  /** Every file under its name in the archive, after a prefix. */
  static Tree unzipped(Source source, String prefix) {
    Tree tree = new Tree(source);
    for (String name : source.entries.keySet()) {
      if (!name.endsWith("/")) {
        tree.add(prefix + name, name);
      }
    }
    return tree;
  }

  static Tree exploded(Source source, String application) throws IOException {
    return unzipped(source, EXPLODED).with(application, ThinJar.forLauncherIn(EXPLODED, source));
  }

  static Tree plain(Source source, String libraries, String application) throws IOException {
    Tree tree = new Tree(source);
    for (String name : source.classPath()) {
      tree.add(libraries + name.substring(name.lastIndexOf('/') + 1), name);
    }
    return tree.with(application, ThinJar.plain(source, tree.files.keySet()));
  }

  private Tree with(String name, ThinJar jar) {
    if (name.contains("/") || name.contains(File.separator)) {
      throw new JarModeErrorException("'" + name + "' is a path; give a file name");
    }
    thinJar = jar;
    add(name, GENERATED);
    return this;
  }

  /** The same files below a directory for each wanted layer; all if none is named. */
  Tree inLayers(List<String> named) {
    Set<String> layers = source.layerNames();
    Collection<String> wanted = named.isEmpty() ? layers : named;
    if (!layers.containsAll(wanted)) {
      throw source.fault("has the layers " + layers + ", not all of " + wanted);
    }
    Tree layered = new Tree(source);
    layered.thinJar = thinJar;
    layered.folders.addAll(wanted);
    for (Map.Entry<String, String> file : files.entrySet()) {
      String layer = layerOf(file.getValue());
      if (wanted.contains(layer)) {
        layered.add(layer + "/" + file.getKey(), file.getValue());
      }
    }
    return layered;
  }

  void write(String origin, OutputStream out) throws IOException {
    if (origin.equals(GENERATED)) {
      thinJar.write(out);
    } else {
      source.copy(source.find(origin), out);
    }
  }

  /**
   * What a browser may ask for has the archive file's time, which is new with each release. The
   * rest has its entry's, so that its layers stay the same.
   */
  long time(String origin) throws IOException {
    boolean isFixed =
        origin.startsWith("org/springframework/boot/loader/")
            || source.isLibrary(origin) && !holdsPages(origin);
    return isFixed ? source.time(source.find(origin)) : source.jar.lastModified / 1000 * 1000;
  }

  private boolean holdsPages(String library) throws IOException {
    String layer = source.layerOf(library);
    // A sibling module may keep its pages anywhere.
    if (layer != null && layer.equals(source.layerOf(layersIndex()))) {
      return true;
    }
    Zip zip;
    try {
      zip = source.jar.child(library).zip;
    } catch (ZipException notAJar) {
      return false;
    }
    for (String folder : PAGE_FOLDERS) {
      byte[] prefix = folder.getBytes(StandardCharsets.UTF_8);
      for (int entry = 0; entry < zip.count(); entry++) {
        if (zip.nameStartsWith(entry, prefix) && !zip.isDirectory(entry)) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean staysInside(String name) {
    String path = name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
    for (String part : SEPARATOR.split(path, -1)) {
      if (BAD_PART.matcher(part).matches()) {
        return false;
      }
    }
    return true;
  }

  private String layersIndex() {
    return source.base + "layers.idx";
  }

  private String layerOf(String origin) {
    String name = origin.equals(GENERATED) ? layersIndex() : origin;
    // The index never lists the signature mark, which goes where the manifest does.
    String layer = source.layerOf(name.equals("META-INF/BOOT.SF") ? JarFile.MANIFEST_NAME : name);
    if (layer == null && !source.isLibrary(name)) {
      throw source.fault("has a layers.idx that puts '" + name + "' into no layer");
    }
    // A buildpack adds libraries and leaves the index as it is.
    return layer != null ? layer : source.layerNames().iterator().next();
  }

  private void add(String path, String origin) {
    if (!staysInside(path)) {
      throw new JarModeErrorException("'" + path + "' would land outside the destination");
    }
    boolean clashes = files.put(path, origin) != null || folders.contains(path);
    for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      clashes |= files.containsKey(path.substring(0, end));
      folders.add(path.substring(0, end));
    }
    if (clashes) {
      throw source.fault("has two files for '" + path + "'");
    }
  }
}
