package org.springframework.boot.loader.classpath;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;

/** A jar that does not exist, which Spring's launcher still lists among its URLs. */
public final class AbsentRoot extends Root {
  public AbsentRoot(File jar) throws IOException {
    super(jar.toURI().toURL(), null);
  }

  @Override
  URL urlOf(String name) throws IOException {
    throw new FileNotFoundException(url.toString());
  }
}
