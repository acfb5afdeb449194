package org.springframework.boot.loader.classpath;

import java.net.MalformedURLException;
import java.net.URL;
import org.springframework.boot.loader.net.UrlText;
import org.springframework.boot.loader.net.protocol.jar.Handler;
import org.springframework.boot.loader.zip.Jar;

/** A library or the classes directory, read in place inside an archive. */
public final class NestedRoot extends Root {
  public NestedRoot(URL url, Jar jar) {
    super(url, jar);
  }

  @Override
  boolean isNested() {
    return true;
  }

  @Override
  URL urlOf(String name) throws MalformedURLException {
    return Handler.url(url.getFile().concat(UrlText.escapeResource(name)));
  }
}
