package org.springframework.boot.loader.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** Expands <code>${key}</code> and <code>${key:default}</code>. An unknown key stays as it is. */
final class Placeholders {
  private final Properties file;

  /** The keys being expanded, outermost first. */
  private final List<String> open = new ArrayList<>();

  Placeholders(Properties file) {
    this.file = file;
  }

  /** The unexpanded system property, else environment variable, else value in the file; or null. */
  String lookUp(String key) {
    String value = key.isEmpty() ? null : System.getProperty(key);
    String variable = key.replace('.', '_');
    value = value != null ? value : System.getenv(key);
    value = value != null ? value : System.getenv(variable);
    value = value != null ? value : System.getenv(variable.toUpperCase(Locale.ROOT));
    return value != null ? value : file.getProperty(key);
  }

  String expand(String text) throws IOException {
    StringBuilder expanded = new StringBuilder();
    int copied = 0;
    for (int start, end;
        (start = text.indexOf("${", copied)) >= 0 && (end = closing(text, start)) >= 0;
        copied = end + 1) {
      String value = valueOf(text.substring(start + 2, end));
      expanded
          .append(text, copied, start)
          .append(value != null ? value : text.substring(start, end + 1));
    }
    return expanded.append(text, copied, text.length()).toString();
  }

  private String valueOf(String placeholder) throws IOException {
    boolean repeats = open.contains(placeholder);
    open.add(placeholder);
    if (repeats) {
      throw new IOException(
          "The placeholders ${"
              + String.join("} -> ${", open)
              + "} form a cycle; give one of them a plain value");
    }
    String key = expand(placeholder);
    String value = lookUp(key);
    int colon = key.indexOf(':');
    if (value == null && colon >= 0) {
      value = lookUp(key.substring(0, colon));
      value = value != null ? value : key.substring(colon + 1);
    }
    value = value == null ? null : expand(value);
    open.remove(open.size() - 1);
    return value;
  }

  /** The brace that ends the placeholder at {@code start}, or -1. */
  private static int closing(String text, int start) {
    int depth = 0;
    for (int at = start; at < text.length(); at++) {
      if (text.startsWith("${", at)) {
        depth++;
      } else if (text.charAt(at) == '}' && --depth == 0) {
        return at;
      }
    }
    return -1;
  }
}
