package org.springframework.boot.loader.net.protocol.jar;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.springframework.boot.loader.net.UrlText;

/**
 * Handles every {@code jar:} URL in the JVM. It opens the two nested forms, and leaves all parsing
 * and all other URLs to the JDK's handler.
 *
 * <pre>
 * jar:nested:/app.jar/!BOOT-INF/lib/x.jar!/name    Spring Boot 3.2 and later
 * jar:file:/app.jar!/BOOT-INF/lib/x.jar!/name      "classic": up to Spring Boot 3.1
 * </pre>
 */
public class Handler extends URLStreamHandler {
  static final String SEPARATOR = "!/";

  private static final String HANDLER_PACKAGES = "java.protocol.handler.pkgs";

  /** Made before {@link #install}. URLs made relative to it inherit the JDK's handler. */
  static final URL JDK_CONTEXT = jdkContext();

  private static final Handler INSTANCE = new Handler();

  private static URL jdkContext() {
    // A JVM that inherits its parent's properties would find this very class through them.
    String packages = System.clearProperty(HANDLER_PACKAGES);
    try {
      return new URL("jar", "", -1, "file:/!/");
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    } finally {
      if (packages != null) {
        System.setProperty(HANDLER_PACKAGES, packages);
      }
    }
  }

  /**
   * Makes URLs that are parsed from text use our handlers. The one-time factory slot stays free.
   */
  public static void install(boolean classic) {
    String ours =
        classic
            ? "org.springframework.boot.loader"
            : "org.springframework.boot.loader.net.protocol";
    String others = System.getProperty(HANDLER_PACKAGES, "");
    System.setProperty(HANDLER_PACKAGES, others.isEmpty() ? ours : others + "|" + ours);
    try {
      URL.setURLStreamHandlerFactory(null); // empties the JDK's cache of handlers
    } catch (Error factoryAlreadySet) {
      // The class loader's own URLs still work, since they carry their handler.
    }
  }

  /** The text after {@code jar:} in the URL of an archive, up to the name of a root inside it. */
  public static String archivePrefix(File archive, boolean classic) {
    String path = archive.toURI().getRawPath();
    return classic
        ? "file:" + path.replace(SEPARATOR, "%21/") + SEPARATOR
        : "nested:" + path.replace("!", "%21") + "/!";
  }

  /** The URL of a library or directory inside an archive. */
  public static URL rootUrl(String archivePrefix, String entryName) throws MalformedURLException {
    boolean dropSlash = entryName.endsWith("/") && archivePrefix.startsWith("file:");
    String name = dropSlash ? entryName.substring(0, entryName.length() - 1) : entryName;
    return url(archivePrefix + UrlText.escapeLibrary(name) + SEPARATOR);
  }

  /** The text after {@code jar:} in a {@link #rootUrl} of either form, in the classic form. */
  public static String inClassicForm(String root) {
    if (!root.startsWith("nested:")) {
      return root;
    }
    // Any other ! is escaped.
    int name = root.indexOf("/!") + 2;
    int end = root.length() - SEPARATOR.length() - (root.endsWith("/!/") ? 1 : 0);
    String archive = root.substring("nested:".length(), name - 2);
    return "file:" + archive + SEPARATOR + root.substring(name, end) + SEPARATOR;
  }

  /** The URL with this text after {@code jar:}. */
  public static URL url(String file) throws MalformedURLException {
    return new URL("jar", "", -1, file, INSTANCE);
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    URLConnection connection = isNested(url) ? NestedJarConnection.open(url) : null;
    return connection != null ? connection : withJdkHandler(url).openConnection();
  }

  @Override
  protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
    return isNested(url) ? openConnection(url) : withJdkHandler(url).openConnection(proxy);
  }

  @Override
  protected void parseURL(URL url, String spec, int start, int limit) {
    try {
      // For a relative spec, the URL already holds its context's file.
      String base = url.getFile();
      URL parsed = new URL(base == null ? JDK_CONTEXT : new URL(JDK_CONTEXT, "jar:" + base), spec);
      setURL(url, "jar", "", -1, null, null, parsed.getPath(), parsed.getQuery(), parsed.getRef());
    } catch (MalformedURLException e) {
      // URL's constructor turns this back into a MalformedURLException with the same message.
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  protected int hashCode(URL url) {
    URL plain = plain(url);
    return plain != null ? plain.hashCode() : UrlText.unescape(url.getFile()).hashCode();
  }

  @Override
  protected boolean sameFile(URL first, URL second) {
    if (!"jar".equals(second.getProtocol())) {
      return false;
    }
    URL plain = plain(first);
    if (plain != null) {
      return !isNested(second) && plain.sameFile(second);
    }
    return UrlText.unescape(first.getFile()).equals(UrlText.unescape(second.getFile()));
  }

  /** The URL as the JDK's handler has it; null if it is nested, or that handler refuses it. */
  private static URL plain(URL url) {
    try {
      return isNested(url) ? null : withJdkHandler(url);
    } catch (MalformedURLException e) {
      return null;
    }
  }

  private static URL withJdkHandler(URL url) throws MalformedURLException {
    return new URL(JDK_CONTEXT, url.toExternalForm());
  }

  private static boolean isNested(URL url) {
    String file = url.getFile();
    return file.startsWith("nested:")
        || file.startsWith("file:") && file.indexOf(SEPARATOR) != file.lastIndexOf(SEPARATOR);
  }
}
