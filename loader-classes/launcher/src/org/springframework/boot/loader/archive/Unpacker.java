package org.springframework.boot.loader.archive;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import java.util.zip.ZipException;
import org.springframework.boot.loader.zip.Jar;

/**
 * Copies out the libraries that must be real files, to {@code
 * TMPDIR/bootpack-libs-USER/CRC-SIZE/NAME}. Restarts reuse a copy once its bytes have been
 * compared.
 *
 * <p>The JDK's temporary files and digests are avoided: they would set up its security providers
 * before the application can configure them.
 */
final class Unpacker {
  private static Path home;

  /** Whether {@link #home} serves this run only. */
  private static boolean disposable;

  private Unpacker() {}

  static File unpack(Jar archive, int entry) throws IOException {
    String entryName = archive.zip.name(entry);
    try {
      if (home == null) {
        home = privateDirectory(Paths.get(System.getProperty("java.io.tmpdir")).toAbsolutePath());
      }
      Path directory =
          home.resolve(Long.toHexString(archive.zip.crc(entry)) + "-" + archive.zip.size(entry));
      Path copy = Files.createDirectories(directory).resolve(new File(entryName).getName());
      if (disposable) {
        directory.toFile().deleteOnExit();
        copy.toFile().deleteOnExit();
      }
      if (!isCopy(copy, archive, entry)) {
        write(copy, archive, entry);
      }
      return copy.toFile();
    } catch (ZipException damage) {
      throw damage;
    } catch (IOException e) {
      throw new IOException(
          "Cannot unpack "
              + entryName
              + " from "
              + archive.file
              + "; point -Djava.io.tmpdir at a writable directory",
          e);
    }
  }

  private static boolean isCopy(Path copy, Jar archive, int entry) throws IOException {
    if (!Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = new FileInputStream(copy.toFile())) {
      return archive.hasContent(entry, in);
    }
  }

  private static void write(Path copy, Jar archive, int entry) throws IOException {
    Path partial = newDirectory(copy.getParent()).resolve("partial");
    try (InputStream in = archive.open(entry)) {
      Files.copy(in, partial);
      Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
      Files.delete(partial.getParent());
    }
  }

  private static Path privateDirectory(Path temp) throws IOException {
    // A directory that we have just made tells who we are; user.name can be set, or unknown.
    Path fresh = newDirectory(Files.isDirectory(temp) ? temp : Files.createDirectories(temp));
    UserPrincipal user = Files.getOwner(fresh);
    Path lasting =
        temp.resolve("bootpack-libs-" + user.getName().replace('\\', '-').replace('/', '-'));
    createPrivate(lasting);
    if (isPrivate(lasting, user)) {
      Files.delete(fresh);
      return lasting;
    }
    // Someone else has the name, which must not keep the application from starting.
    disposable = true;
    fresh.toFile().deleteOnExit();
    return fresh;
  }

  private static boolean isPrivate(Path directory, UserPrincipal user) throws IOException {
    LinkOption itself = LinkOption.NOFOLLOW_LINKS;
    return Files.isDirectory(directory, itself)
        && Files.getOwner(directory, itself).equals(user)
        && (!isPosix(directory)
            || Files.getPosixFilePermissions(directory, itself).equals(ownerOnly()));
  }

  private static Path newDirectory(Path parent) throws IOException {
    while (true) {
      Path directory = parent.resolve("bootpack-" + Long.toHexString(System.nanoTime()));
      if (createPrivate(directory)) {
        return directory;
      }
    }
  }

  /** Returns false if the name is taken. */
  private static boolean createPrivate(Path directory) throws IOException {
    try {
      if (isPosix(directory)) {
        Files.createDirectory(directory, PosixFilePermissions.asFileAttribute(ownerOnly()));
      } else {
        Files.createDirectory(directory);
      }
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Set<PosixFilePermission> ownerOnly() {
    return PosixFilePermissions.fromString("rwx------");
  }
}
