package org.springframework.boot.loader.net.protocol.nested;

import java.io.FilePermission;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.security.Permission;

/** Handles {@code nested:} URLs, whose content is a nested jar or directory as a zip file. */
public class Handler extends URLStreamHandler {
  @Override
  protected URLConnection openConnection(URL url) {
    return new Connection(url);
  }

  /** Keeps {@code hashCode} and {@code equals} off the network. */
  @Override
  protected InetAddress getHostAddress(URL url) {
    return null;
  }

  private static final class Connection extends URLConnection {
    private final NestedLocation location;

    Connection(URL url) {
      super(url);
      location = NestedLocation.parse(NestedLocation.SCHEME + ":" + url.getFile());
    }

    @Override
    public void connect() throws IOException {
      location.open();
      connected = true;
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return location.open().openBytes();
    }

    @Override
    public long getContentLengthLong() {
      try {
        return location.open().bytes().length();
      } catch (IOException e) {
        return -1;
      }
    }

    @Override
    public long getLastModified() {
      try {
        return location.open().lastModified;
      } catch (IOException e) {
        return 0;
      }
    }

    @Override
    public String getContentType() {
      return "x-java/jar";
    }

    @Override
    public Permission getPermission() {
      return new FilePermission(location.file.getPath(), "read");
    }
  }
}
