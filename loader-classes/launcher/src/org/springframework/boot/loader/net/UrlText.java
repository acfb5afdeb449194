package org.springframework.boot.loader.net;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Escapes and unescapes the paths in URLs. */
public final class UrlText {
  private static final String NEVER_RAW = " \"#%<>?[\\]^`{|}";
  private static final String IN_RESOURCE_NAMES = NEVER_RAW + ";=";
  private static final String IN_LIBRARY_NAMES = NEVER_RAW + "!";

  private UrlText() {}

  /** Escapes a resource name as the JDK's class loaders do. */
  public static String escapeResource(String name) {
    return escape(name, IN_RESOURCE_NAMES, true);
  }

  /** Escapes only what would break the URL, since tools read library names out of it. */
  public static String escapeLibrary(String name) {
    return escape(name, IN_LIBRARY_NAMES, false);
  }

  private static String escape(String text, String reserved, boolean asciiOnly) {
    StringBuilder escaped = null;
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c >= 'a' && c <= 'z'
          || (c > 127
              ? !asciiOnly && !Character.isSpaceChar(c)
              : c > 31 && c < 127 && reserved.indexOf(c) < 0)) {
        continue;
      }
      escaped = escaped == null ? new StringBuilder() : escaped;
      escaped.append(text, copied, at);
      copied = at + Character.charCount(text.codePointAt(at));
      for (byte b : text.substring(at, copied).getBytes(StandardCharsets.UTF_8)) {
        escaped.append('%');
        escaped.append(Character.forDigit(b >> 4 & 15, 16)).append(Character.forDigit(b & 15, 16));
      }
      at = copied - 1;
    }
    return escaped == null ? text : escaped.append(text, copied, text.length()).toString();
  }

  /** Decodes {@code %xx} as UTF-8, and leaves all else: {@code +}, raw characters, a stray %. */
  public static String unescape(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int length = 0;
    for (int at = 0; at < bytes.length; at++) {
      int value = -1;
      if (bytes[at] == '%' && at + 2 < bytes.length) {
        value = Character.digit(bytes[at + 1], 16) << 4 | Character.digit(bytes[at + 2], 16);
      }
      bytes[length++] = value < 0 ? bytes[at] : (byte) value;
      at += value < 0 ? 0 : 2;
    }
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }

  /** The file that the text after {@code file:} or {@code nested:} names. */
  public static File toFile(String path) {
    return new File(unescape(path.startsWith("//localhost/") ? path.substring(11) : path));
  }

  /** The files that a jar's {@code Class-Path}, which may be null, leads the JDK to. */
  public static List<File> classPathOf(File jar, String references) {
    List<File> files = new ArrayList<>();
    for (String reference : references == null ? new String[0] : references.split(" ")) {
      try {
        URL url = new URL(jar.toURI().toURL(), reference);
        File file = toFile(url.getFile());
        if (url.getProtocol().equals("file")
            && file.isDirectory() == (reference.endsWith("/") || reference.endsWith("."))) {
          files.add(file);
        }
      } catch (MalformedURLException e) {
        // The JDK passes over it too.
      }
    }
    return files;
  }

  /** Resolves a name as a relative URL against a root: no leading slash, no dot segments. */
  public static String normalize(String name) {
    String path = name.startsWith("/") ? name.substring(1) : name;
    if (!path.contains("./") && !path.endsWith(".")) {
      return path;
    }
    List<String> kept = new ArrayList<>();
    boolean directory = false;
    for (String segment : path.split("/", -1)) {
      directory = segment.equals(".") || segment.equals("..");
      if (!directory) {
        kept.add(segment);
      } else if (segment.length() == 2 && !kept.isEmpty()) {
        kept.remove(kept.size() - 1);
      }
    }
    if (directory) {
      kept.add("");
    }
    return String.join("/", kept);
  }
}
