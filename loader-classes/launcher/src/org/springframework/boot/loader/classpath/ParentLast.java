package org.springframework.boot.loader.classpath;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** A web application's order of search: the JDK, the application, then the parent. */
final class ParentLast {
  private static final String LAUNCHER = "org.springframework.boot.loader.";

  private ParentLast() {}

  /** The platform loader, or Java 8's extension loader. */
  static ClassLoader jdkLoader() {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  /** The launcher's types are shared with the application, so they must exist only once. */
  static boolean prefersOwn(IndexedClassLoader loader, String className) {
    return loader.mayDefine(className)
        && !(className.startsWith(LAUNCHER)
            && loader.getParent().getResource(className.replace('.', '/') + ".class") != null);
  }

  static URL resource(ClassLoader jdk, IndexedClassLoader loader, String name) {
    URL url = jdk.getResource(name);
    url = url != null ? url : loader.findResource(name);
    return url != null ? url : loader.getParent().getResource(name);
  }

  static Enumeration<URL> resources(ClassLoader jdk, IndexedClassLoader loader, String name)
      throws IOException {
    List<URL> urls = Collections.list(jdk.getResources(name));
    List<URL> parents = Collections.list(loader.getParent().getResources(name));
    parents.removeAll(urls);
    urls.addAll(Collections.list(loader.findResources(name)));
    urls.addAll(parents);
    return Collections.enumeration(urls);
  }
}
