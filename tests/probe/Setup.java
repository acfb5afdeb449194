package probe;

import static probe.Report.observe;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Prints what the {@code loader.*} settings decide. */
public final class Setup {
  private Setup() {}

  public static void main(String[] args) {
    URLClassLoader loader = (URLClassLoader) Setup.class.getClassLoader();
    observe("arguments", () -> Arrays.asList(args));
    // Boot 2 lists an item as often as it is named.
    observe("urls", () -> Arrays.toString(Arrays.stream(loader.getURLs()).distinct().toArray()));
    observe("loader", () -> loader.getClass().getSimpleName());
    observe("context", () -> Thread.currentThread().getContextClassLoader().getClass().getName());
    observe("colour", () -> System.getProperty("colour"));
    observe("class", () -> Report.mark(loader.loadClass("lib.Shared")));
    observe("stream", () -> Report.content(loader.getResourceAsStream("same.txt")));
    observe("url", () -> Report.content(loader.getResource("same.txt").openStream()));
    observe("all", () -> all(loader));
  }

  private static List<String> all(ClassLoader loader) throws IOException {
    List<String> texts = new ArrayList<>();
    for (URL url : Collections.list(loader.getResources("same.txt"))) {
      texts.add(Report.content(new URL(url.toString()).openStream()));
    }
    return texts;
  }

  /** A second start class. */
  public static final class Other {
    public static void main(String[] args) {
      Setup.main(new String[] {"other"});
    }
  }

  /** For {@code loader.classLoader}. */
  public static final class Wrapper extends ClassLoader {
    Wrapper(ClassLoader parent) {
      super(parent);
    }
  }

  /** For {@code loader.classLoader}. */
  public static final class UrlWrapper extends URLClassLoader {
    public UrlWrapper(URL[] urls, ClassLoader parent) {
      super(urls, parent);
    }
  }

  /** For {@code loader.classLoader}. */
  public static final class BareWrapper extends ClassLoader {
    public BareWrapper() {
      super(Setup.class.getClassLoader());
    }
  }
}
