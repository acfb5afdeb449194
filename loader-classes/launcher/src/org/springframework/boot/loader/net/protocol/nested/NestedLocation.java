package org.springframework.boot.loader.net.protocol.nested;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import org.springframework.boot.loader.net.UrlText;
import org.springframework.boot.loader.zip.Jar;

/** What {@code nested:/app.jar/!BOOT-INF/lib/x.jar} names: a file, and a root inside it. */
public final class NestedLocation {
  public static final String SCHEME = "nested";

  public final File file;

  /** Empty for the file itself. */
  public final String entryName;

  public NestedLocation(File file, String entryName) {
    this.file = file;
    this.entryName = entryName;
  }

  /** Parses the whole text of a {@code nested:} URL or URI. */
  public static NestedLocation parse(String url) {
    String path = url.substring(SCHEME.length() + 1);
    int separator = path.lastIndexOf("/!");
    if (separator < 0) {
      return new NestedLocation(UrlText.toFile(path), "");
    }
    return new NestedLocation(
        UrlText.toFile(path.substring(0, separator)),
        UrlText.unescape(path.substring(separator + 2)));
  }

  public Jar open() throws IOException {
    Jar outer = Jar.shared(file);
    Jar jar = entryName.isEmpty() ? outer : outer.child(entryName);
    if (jar == null) {
      throw new FileNotFoundException("JAR entry " + entryName + " not found in " + file);
    }
    return jar;
  }

  public URI toUri() {
    String prefix =
        org.springframework.boot.loader.net.protocol.jar.Handler.archivePrefix(file, false);
    return URI.create(
        entryName.isEmpty()
            ? prefix.substring(0, prefix.length() - 2)
            : prefix + UrlText.escapeResource(entryName).replace("!", "%21"));
  }
}
