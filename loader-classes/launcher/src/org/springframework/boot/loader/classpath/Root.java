package org.springframework.boot.loader.classpath;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.ProtectionDomain;
import java.util.jar.Manifest;
import org.springframework.boot.loader.zip.EntryReader;
import org.springframework.boot.loader.zip.Jar;

/** One item of the class path. Where a method takes an entry, only a jar uses it. */
public abstract class Root {
  /** The code source of the root's classes. */
  public final URL url;

  /** Null for a directory, which can change and so is not indexed. */
  public final Jar jar;

  /** Shared by the root's unsigned classes. */
  volatile ProtectionDomain domain;

  Root(URL url, Jar jar) {
    this.url = url;
    this.jar = jar;
  }

  /** Whether this lies inside an archive, where Spring's launcher and the JDK differ. */
  boolean isNested() {
    return false;
  }

  /** Whether a root that has no jar holds the name. */
  boolean holdsUnindexed(String name) throws IOException {
    return false;
  }

  abstract URL urlOf(String name) throws IOException;

  /** Null if there is none. */
  Manifest manifest() throws IOException {
    return jar.briefManifest();
  }

  /** The content, at the start of an array that may be {@code spare}. */
  ByteBuffer read(String name, int entry, byte[] spare) throws IOException {
    return EntryReader.read(jar.zip, entry, spare);
  }

  InputStream open(String name, int entry) throws IOException {
    return entry < 0 ? jar.openBytes() : jar.open(entry);
  }

  /** Null if the entry is not signed. */
  CodeSigner[] signers(int entry) throws IOException {
    return null;
  }
}
