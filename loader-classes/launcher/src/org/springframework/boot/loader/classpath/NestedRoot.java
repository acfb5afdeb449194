package org.springframework.boot.loader.classpath;

import java.net.MalformedURLException;
import java.net.URL;
import org.springframework.boot.loader.net.UrlText;
import org.springframework.boot.loader.net.protocol.jar.Handler;
import org.springframework.boot.loader.zip.Jar;

/** A library or the classes directory, read in place inside an archive. */
public final class NestedRoot extends Root {
  /**
   * Micronaut lists its beans by parsing this directory's URLs itself. It reads the classic form,
   * and takes any other for a missing file, without a word.
   */
  private static final String MICRONAUT_BEANS = "META-INF/micronaut/";

  public NestedRoot(URL url, Jar jar) {
    super(url, jar);
  }

  @Override
  boolean isNested() {
    return true;
  }

  @Override
  URL urlOf(String name) throws MalformedURLException {
    String root =
        name.startsWith(MICRONAUT_BEANS) ? Handler.inClassicForm(url.getFile()) : url.getFile();
    return Handler.url(root.concat(UrlText.escapeResource(name)));
  }
}
