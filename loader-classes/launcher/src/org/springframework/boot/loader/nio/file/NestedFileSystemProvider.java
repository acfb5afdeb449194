package org.springframework.boot.loader.nio.file;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.loader.net.protocol.nested.NestedLocation;
import org.springframework.boot.loader.zip.Jar;

/**
 * The {@code nested:} file system. Each path is one read-only zip file, which the JDK's zip file
 * system can mount; that makes {@code jar:nested:} URIs work as paths.
 */
public class NestedFileSystemProvider extends FileSystemProvider {
  private final Map<File, NestedFileSystem> fileSystems = new ConcurrentHashMap<>();

  @Override
  public String getScheme() {
    return NestedLocation.SCHEME;
  }

  private NestedLocation locate(URI uri) {
    if (!getScheme().equalsIgnoreCase(uri.getScheme())) {
      throw new IllegalArgumentException("Not a nested: URI: " + uri);
    }
    return NestedLocation.parse(getScheme() + ":" + uri.getRawSchemeSpecificPart());
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> env) {
    File file = locate(uri).file;
    NestedFileSystem created = new NestedFileSystem(this, file);
    if (fileSystems.putIfAbsent(file, created) != null) {
      throw new FileSystemAlreadyExistsException(uri.toString());
    }
    return created;
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    FileSystem existing = fileSystems.get(locate(uri).file);
    if (existing == null) {
      throw new FileSystemNotFoundException(uri.toString());
    }
    return existing;
  }

  void forget(NestedFileSystem closed) {
    fileSystems.remove(closed.file, closed);
  }

  @Override
  public Path getPath(URI uri) {
    NestedLocation location = locate(uri);
    Path path =
        fileSystems
            .computeIfAbsent(location.file, file -> new NestedFileSystem(this, file))
            .getPath(location.entryName);
    if (zipProviderWantsExistingMount()) {
      mount(uri);
    }
    return path;
  }

  /**
   * The zip provider resolves our URI both to look a mount up and to make one. Only the stack tells
   * which, and mounting in the second case would make the caller's own attempt fail.
   */
  private static boolean zipProviderWantsExistingMount() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().endsWith(".zipfs.ZipFileSystemProvider")
          && !frame.getMethodName().equals("uriToPath")) {
        return frame.getMethodName().equals("getFileSystem");
      }
    }
    return false;
  }

  private static void mount(URI uri) {
    try {
      FileSystems.newFileSystem(URI.create("jar:" + uri + "!/"), Collections.emptyMap());
    } catch (FileSystemAlreadyExistsException mounted) {
      // The usual case, after the first call.
    } catch (IOException e) {
      FileSystemNotFoundException failure = new FileSystemNotFoundException(uri.toString());
      failure.initCause(e);
      throw failure;
    }
  }

  private static Jar open(Path path) throws IOException {
    try {
      return NestedPath.cast(path).location().open();
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(path.toString());
    }
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
      throw new ReadOnlyFileSystemException();
    }
    return new NestedChannel(open(path).bytes());
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path path, DirectoryStream.Filter<? super Path> filter) throws IOException {
    throw new NotDirectoryException(path.toString());
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    open(path);
    for (AccessMode mode : modes) {
      if (mode != AccessMode.READ) {
        throw new AccessDeniedException(path.toString());
      }
    }
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw new UnsupportedOperationException(type.getName());
    }
    Jar jar = open(path);
    return type.cast(new NestedAttributes(jar.bytes().length(), jar.lastModified));
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    Map<String, Object> attributes = Files.readAttributes(open(path).file.toPath(), names, options);
    if (attributes.containsKey("size")) {
      attributes = new HashMap<>(attributes);
      attributes.put("size", open(path).bytes().length());
    }
    return attributes;
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return null;
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    return Files.getFileStore(open(path).file.toPath());
  }

  @Override
  public boolean isSameFile(Path first, Path second) {
    return first.equals(second);
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void delete(Path path) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new ReadOnlyFileSystemException();
  }
}
