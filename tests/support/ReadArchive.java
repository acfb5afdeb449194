import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.jar.JarInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Reads an archive by its central directory and by its local headers, and compares the two. */
final class ReadArchive {
  public static void main(String[] args) throws IOException {
    try (ZipFile file = new ZipFile(args[0]);
        ZipInputStream stream = new ZipInputStream(open(args[0]));
        JarInputStream jar = new JarInputStream(open(args[0]))) {
      for (ZipEntry central : Collections.list(file.entries())) {
        ZipEntry local = stream.getNextEntry();
        try (InputStream content = file.getInputStream(central)) {
          if (!central.getName().equals(local.getName())
              || !Arrays.equals(content.readAllBytes(), stream.readAllBytes())
              || central.getCrc() != local.getCrc()
              || central.getTime() != local.getTime()) {
            throw new IOException("The two headers of " + central + " disagree");
          }
        }
      }
      if (stream.getNextEntry() != null) {
        throw new IOException("An entry is missing from the central directory");
      }
      String startClass = jar.getManifest().getMainAttributes().getValue("Start-Class");
      System.out.println(file.size() + " entries, " + startClass);
    }
  }

  /** Starts at the first entry, after any launch script. */
  private static InputStream open(String path) throws IOException {
    InputStream stream = new BufferedInputStream(new FileInputStream(path));
    stream.mark(4096);
    String start = new String(stream.readNBytes(4096), StandardCharsets.ISO_8859_1);
    stream.reset();
    stream.skipNBytes(start.startsWith("#!") ? start.indexOf("PK\3\4") : 0);
    return stream;
  }
}
