package org.springframework.boot.loader.net.protocol.jar;

import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.security.CodeSigner;
import java.security.cert.Certificate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.Manifest;
import org.springframework.boot.loader.zip.Zip;

/** An entry of a {@link NestedJarFile}. Times and signers are worked out only when asked for. */
final class NestedJarEntry extends JarEntry {
  final NestedJarFile file;
  final int entry;

  NestedJarEntry(NestedJarFile file, int entry, String name) throws IOException {
    super(name);
    this.file = file;
    this.entry = entry;
    Zip zip = file.jar.zip;
    if (zip.method(entry) == STORED || zip.method(entry) == DEFLATED) {
      setMethod(zip.method(entry));
    }
    setCrc(zip.crc(entry));
    setSize(zip.size(entry));
    setCompressedSize(zip.compressedSize(entry));
    setComment(zip.comment(entry));
    setExtra(zip.extra(entry));
  }

  @Override
  public boolean isDirectory() {
    return file.jar.zip.isDirectory(entry);
  }

  /** Overrides the method that Java 10 added. */
  public String getRealName() {
    return file.jar.zip.name(entry);
  }

  @Override
  public long getTime() {
    long known = super.getTime();
    return known != -1
        ? known
        : dosTime().atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
  }

  @Override
  public FileTime getLastModifiedTime() {
    return FileTime.fromMillis(getTime());
  }

  /** Overrides the method that Java 9 added. */
  public LocalDateTime getTimeLocal() {
    return LocalDateTime.ofInstant(getLastModifiedTime().toInstant(), ZoneId.systemDefault());
  }

  /** Adds the fields up, since some tools write a month or day of zero. */
  private LocalDateTime dosTime() {
    long dos = file.jar.zip.dosTime(entry);
    return LocalDateTime.of(1980 + (int) (dos >> 25), 1, 1, 0, 0)
        .plusMonths((dos >> 21 & 15) - 1)
        .plusDays((dos >> 16 & 31) - 1)
        .plusSeconds((dos >> 11 & 31) * 3600 + (dos >> 5 & 63) * 60 + (dos & 31) * 2);
  }

  @Override
  public Attributes getAttributes() throws IOException {
    Manifest manifest = file.getManifest();
    return manifest == null ? null : manifest.getAttributes(getRealName());
  }

  @Override
  public Certificate[] getCertificates() {
    JarEntry verified = file.verified(entry);
    return verified == null ? null : verified.getCertificates();
  }

  @Override
  public CodeSigner[] getCodeSigners() {
    JarEntry verified = file.verified(entry);
    return verified == null ? null : verified.getCodeSigners();
  }
}
