package org.springframework.boot.loader.nio.file;

import java.io.File;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Collections;
import java.util.Iterator;
import org.springframework.boot.loader.net.protocol.nested.NestedLocation;

/** One nested jar or directory, as an absolute path of a single element. */
final class NestedPath implements Path {
  private final NestedFileSystem fileSystem;
  private final String entryName;

  NestedPath(NestedFileSystem fileSystem, String entryName) {
    this.fileSystem = fileSystem;
    this.entryName = entryName;
  }

  static NestedPath cast(Path path) {
    if (!(path instanceof NestedPath)) {
      throw new ProviderMismatchException();
    }
    return (NestedPath) path;
  }

  NestedLocation location() {
    return new NestedLocation(fileSystem.file, entryName);
  }

  private static UnsupportedOperationException unsupported() {
    return new UnsupportedOperationException("A nested path stands alone; mount it as a zip file");
  }

  @Override
  public FileSystem getFileSystem() {
    return fileSystem;
  }

  @Override
  public boolean isAbsolute() {
    return true;
  }

  @Override
  public Path getRoot() {
    return null;
  }

  @Override
  public Path getFileName() {
    return this;
  }

  @Override
  public Path getParent() {
    return null;
  }

  @Override
  public int getNameCount() {
    return 1;
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int begin, int end) {
    if (begin != 0 || end != 1) {
      throw new IllegalArgumentException("A nested path has one element");
    }
    return this;
  }

  @Override
  public boolean startsWith(Path other) {
    return equals(other);
  }

  @Override
  public boolean startsWith(String other) {
    return entryName.equals(other);
  }

  @Override
  public boolean endsWith(Path other) {
    return equals(other);
  }

  @Override
  public boolean endsWith(String other) {
    return entryName.equals(other);
  }

  @Override
  public Path normalize() {
    return this;
  }

  @Override
  public Path resolve(Path other) {
    throw unsupported();
  }

  @Override
  public Path resolve(String other) {
    throw unsupported();
  }

  @Override
  public Path resolveSibling(Path other) {
    throw unsupported();
  }

  @Override
  public Path resolveSibling(String other) {
    throw unsupported();
  }

  @Override
  public Path relativize(Path other) {
    throw unsupported();
  }

  @Override
  public URI toUri() {
    return location().toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return this;
  }

  @Override
  public File toFile() {
    throw unsupported();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw unsupported();
  }

  @Override
  public WatchKey register(WatchService watcher, WatchEvent.Kind<?>... events) {
    throw unsupported();
  }

  @Override
  public Iterator<Path> iterator() {
    return Collections.<Path>singleton(this).iterator();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(cast(other).toString());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NestedPath && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return entryName.isEmpty() ? fileSystem.toString() : fileSystem + "/!" + entryName;
  }
}
