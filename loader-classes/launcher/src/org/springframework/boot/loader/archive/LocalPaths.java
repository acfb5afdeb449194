package org.springframework.boot.loader.archive;

import java.io.File;
import java.io.IOException;
import org.springframework.boot.loader.net.UrlText;

/** Reads the items of class-path settings, which are paths or {@code file:} URLs. */
final class LocalPaths {
  private LocalPaths() {}

  /** The path that an item names. Code is never loaded from another machine. */
  static String of(String setting, String item) throws IOException {
    String url = item.regionMatches(true, 0, "jar:", 0, 4) ? item.substring(4) : item;
    if (url.regionMatches(true, 0, "file:", 0, 5)) {
      String path = url.substring(5);
      path = path.startsWith("//localhost/") ? path.substring(11) : path;
      path = path.startsWith("///") ? path.substring(2) : path;
      if (!path.startsWith("//")) {
        return UrlText.unescape(path);
      }
    } else if (url.indexOf("://") < 2) { // one letter is a drive
      return item;
    }
    // A URL may carry a password, and this message goes to logs.
    throw new IOException(
        setting
            + " names the remote URL "
            + item.replaceFirst("//[^/]*@", "//")
            + "; copy it to this machine and give its path");
  }

  static File resolve(File home, String path) {
    File file = new File(path);
    return file.isAbsolute() ? file : new File(home, path);
  }
}
