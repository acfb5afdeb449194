package org.springframework.boot.loader.zip;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.jar.Manifest;

/** Parses the part of a manifest that class loading needs. */
public final class Manifests {
  private Manifests() {}

  /**
   * The main section and the sections for packages. A signed jar has a section for every file, and
   * parsing those would cost more than loading its classes.
   */
  static Manifest withoutFileSections(byte[] bytes) {
    // One char per byte, so that positions in the text are positions in the bytes.
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    String newline = text.indexOf('\r') < 0 ? "\n" : "\r\n";
    int mainEnd = text.indexOf(newline + newline);
    int length = bytes.length;
    if (mainEnd >= 0 && !hasValueEndingInSlash(text, mainEnd, newline)) {
      length = mainEnd + newline.length();
    }
    try {
      return new Manifest(new ByteArrayInputStream(bytes, 0, length));
    } catch (IOException malformed) {
      // A library's classes still load, in packages with no attributes.
      return new Manifest();
    }
  }

  /** A package's section has such a value as its name. A slash before a wrap does not count. */
  private static boolean hasValueEndingInSlash(String text, int from, String newline) {
    String ending = "/" + newline;
    for (int at = text.indexOf(ending, from); at >= 0; at = text.indexOf(ending, at + 1)) {
      if (!text.startsWith(" ", at + ending.length())) {
        return true;
      }
    }
    return false;
  }

  /** As under Spring's launcher, the attribute's value does not matter. */
  public static boolean isMultiRelease(Manifest manifest) {
    return manifest != null && manifest.getMainAttributes().getValue("Multi-Release") != null;
  }
}
