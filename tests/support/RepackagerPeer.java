import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.loader.tools.Layers;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/**
 * Packs with Spring's {@code Repackager}. The arguments are a plain jar, a list of libraries and an
 * output. Without an output, it packs to each path that it reads and answers {@code done}.
 */
final class RepackagerPeer {
  public static void main(String[] args) throws IOException {
    File plainJar = new File(args[0]);
    List<String> libraries = Files.readAllLines(Path.of(args[1]));
    if (args.length > 2) {
      pack(plainJar, libraries, args[2]);
      return;
    }
    BufferedReader outputs =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String output = outputs.readLine(); output != null; output = outputs.readLine()) {
      pack(plainJar, libraries, output);
      System.out.println("done");
    }
  }

  private static void pack(File plainJar, List<String> libraries, String output)
      throws IOException {
    Repackager repackager = new Repackager(plainJar);
    repackager.setLayers(Layers.IMPLICIT);
    // bootpack adds no tools jar, so that would be extra work and size on this side only.
    repackager.setIncludeRelevantJarModeJars(false);
    repackager.repackage(
        new File(output),
        callback -> {
          for (String library : libraries) {
            callback.library(new Library(new File(library), LibraryScope.COMPILE));
          }
        });
  }
}
