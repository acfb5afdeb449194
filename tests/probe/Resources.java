package probe;

import static probe.Probe.LOADER;
import static probe.Report.content;
import static probe.Report.observe;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resources, their URLs, connections and paths. */
final class Resources {
  private static final String[] FILES = {
    "same.txt", "d/a b#%+\u00e9.txt", "versioned.txt", "optout.txt", "big.bin", "real.txt"
  };

  private Resources() {}

  static void observeAll() {
    for (String name : FILES) {
      URL url = find(name);
      observe("stream " + name, () -> content(LOADER.getResourceAsStream(name)));
      observe("reparsed " + name, () -> reparse(url));
      observe("length " + name, () -> url.openConnection().getContentLengthLong());
      observe("type " + name, () -> url.openConnection().getContentType());
      observe("has a time " + name, () -> url.openConnection().getLastModified() > 0);
      observe("path " + name, () -> content(Files.newInputStream(Paths.get(url.toURI()))));
    }
    for (String name : new String[] {"d", "d/", "lib/"}) {
      URL url = find(name);
      observe("path " + name, () -> children(Paths.get(url.toURI())));
    }
    for (String name : new String[] {"", "absent", "same.txt/", "/same.txt", "d/../same.txt"}) {
      observe("all " + name, () -> Collections.list(LOADER.getResources(name)));
    }
    observe("stream absent", () -> LOADER.getResourceAsStream("absent"));
    observe("all manifests", () -> Collections.list(LOADER.getResources("META-INF/MANIFEST.MF")));
    relativeUrls(LOADER.getResource("lib/Shared.class"));
    observe("certificates", () -> certificates(LOADER.getResource("signed/Signed.class")));
    observe("mounted", () -> mount(LOADER.getResource("signed/Signed.class")));
    String parent = Paths.get("parent.jar").toUri().toString();
    observe("plain jar URL", () -> reparse(new URL("jar:" + parent + "!/parent.txt")));
    observe("jar URL with no separator", () -> new URL("jar:" + parent));
  }

  private static URL find(String name) {
    URL url = LOADER.getResource(name);
    observe("all " + name, () -> Collections.list(LOADER.getResources(name)));
    observe("first " + name, () -> url);
    observe("connection " + name, () -> describe(url.openConnection()));
    return url;
  }

  static String reparse(URL url) throws IOException, URISyntaxException {
    URL again = new URL(url.toString());
    boolean equal =
        url.equals(again) && url.hashCode() == again.hashCode() && url.toURI().toURL().equals(url);
    return (equal ? "equal " : "unequal ") + content(again.openStream());
  }

  private static String describe(URLConnection connection) throws IOException {
    if (!(connection instanceof JarURLConnection)) {
      return "not a jar";
    }
    JarURLConnection jar = (JarURLConnection) connection;
    return String.format(
        "%s | %s | %s | %s",
        jar.getJarFileURL(), jar.getJarFile().getName(), jar.getEntryName(), jar.getJarEntry());
  }

  private static void relativeUrls(URL base) {
    for (String spec : new String[] {"../same.txt", "/same.txt", "./../d/../same.txt", "absent"}) {
      observe("relative " + spec, () -> new URL(base, spec));
      observe("open " + spec, () -> content(new URL(base, spec).openStream()));
      observe("measure " + spec, () -> new URL(base, spec).openConnection().getContentLength());
    }
    observe("fragment", () -> new URL(base, "x#y").getRef() + " " + new URL(base, "#y"));
  }

  private static Object children(Path directory) throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      return children.map(p -> p.getFileName().toString()).sorted().collect(Collectors.toList());
    }
  }

  private static Object certificates(URL url) throws IOException {
    JarURLConnection connection = (JarURLConnection) url.openConnection();
    JarEntry entry = connection.getJarEntry();
    content(connection.getJarFile().getInputStream(entry));
    return entry.getCodeSigners().length + " signer, " + entry.getCertificates().length + " cert";
  }

  private static Object mount(URL url) throws IOException, URISyntaxException {
    try (FileSystem zip = FileSystems.newFileSystem(url.toURI(), Collections.emptyMap())) {
      return children(zip.getPath("/signed"));
    }
  }
}
