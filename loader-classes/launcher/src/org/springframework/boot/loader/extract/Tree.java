package org.springframework.boot.loader.extract;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.springframework.boot.loader.jarmode.JarModeErrorException;

/** The files of an extracted application. Mirrors {@code src/deploy/tree.rs}. */
final class Tree {
  /** For each path, the entry that gives its content and layer. */
  final Map<String, String> files = new LinkedHashMap<>();

  /** Parents first, with no slash at the end. */
  final Set<String> folders = new TreeSet<>();

  /** The plain form's jar, or null. It stands in for {@link #thinOrigin}. */
  private ThinJar thinJar;

  private final Source source;

  private Tree(Source source) {
    this.source = source;
  }

  static Tree withLauncher(Source source) {
    Tree tree = new Tree(source);
    for (String name : source.entries.keySet()) {
      if (!name.endsWith("/")) {
        tree.add(name, name);
      }
    }
    return tree;
  }

  static Tree plain(Source source, String libraries, String application) throws IOException {
    if (application.contains("/") || application.contains(File.separator)) {
      throw new JarModeErrorException("'" + application + "' is a path; give a file name");
    }
    Tree tree = new Tree(source);
    for (String name : source.classPath()) {
      tree.add(libraries + name.substring(name.lastIndexOf('/') + 1), name);
    }
    tree.thinJar = new ThinJar(source, new ArrayList<>(tree.files.keySet()));
    tree.add(application, tree.thinOrigin());
    return tree;
  }

  /** The same files below a directory for each wanted layer; all if none is named. */
  Tree inLayers(List<String> named) throws IOException {
    Map<String, Set<String>> layers = source.layers();
    Collection<String> wanted = named.isEmpty() ? layers.keySet() : named;
    if (!layers.keySet().containsAll(wanted)) {
      throw source.fault("has the layers " + layers.keySet() + ", not all of " + wanted);
    }
    Tree layered = new Tree(source);
    layered.thinJar = thinJar;
    layered.folders.addAll(wanted);
    for (Map.Entry<String, String> file : files.entrySet()) {
      String layer = layerOf(file.getValue(), layers);
      if (wanted.contains(layer)) {
        layered.add(layer + "/" + file.getKey(), file.getValue());
      }
    }
    return layered;
  }

  /** The jar to generate for a file of this origin; null if it is a copy of the entry. */
  ThinJar generated(String origin) {
    return origin.equals(thinOrigin()) ? thinJar : null;
  }

  static boolean staysInside(String name) {
    for (String part : name.replaceFirst("/$", "").split("[/\\\\]", -1)) {
      boolean hasDrive = File.separatorChar == '\\' && part.contains(":");
      if (part.matches("(?s)\\.{0,2}|.*\\p{Cc}.*") || hasDrive) {
        return false;
      }
    }
    return true;
  }

  private String thinOrigin() {
    return source.base + "layers.idx";
  }

  private String layerOf(String origin, Map<String, Set<String>> layers) {
    // The index never lists the signature mark, which goes where the manifest does.
    String name = origin.equals("META-INF/BOOT.SF") ? JarFile.MANIFEST_NAME : origin;
    for (Map.Entry<String, Set<String>> layer : layers.entrySet()) {
      int end = 0;
      do {
        int slash = name.indexOf('/', end);
        end = slash < 0 ? name.length() : slash + 1;
        if (layer.getValue().contains(name.substring(0, end))) {
          return layer.getKey();
        }
      } while (end < name.length());
    }
    throw source.fault("has a layers.idx that puts '" + name + "' into no layer");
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
