package org.springframework.boot.loader.extract;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.TimeZone;
import org.springframework.boot.loader.archive.Archive;
import org.springframework.boot.loader.jarmode.JarModeErrorException;

/** The command lines of {@code -Djarmode=tools} and {@code -Djarmode=layertools}. */
public final class Tools {
  private static final String TOOLS_HELP =
      "Usage: java -Djarmode=tools -jar ARCHIVE COMMAND\n\n"
          + "  extract      Write a jar for java -jar, beside lib/ or exploded/\n"
          + "    --destination DIR            Default: the archive's name, less its extension\n"
          + "    --force                      Write into a directory that is not empty\n"
          + "    --layers [A,B]               A directory for each layer, or for these\n"
          + "    --launcher                   Every file as it is in the archive\n"
          + "    --libraries DIR              Default: lib/; no effect beside exploded/\n"
          + "    --application-filename NAME  Default: the archive's name\n"
          + "  list-layers  Print the layers\n"
          + "  help         Print this text";
  private static final String LAYERTOOLS_HELP =
      "Usage: java -Djarmode=layertools -jar ARCHIVE COMMAND\n\n"
          + "  extract [--destination DIR] [LAYER...]  Write a directory for each layer\n"
          + "  list                                    Print the layers\n"
          + "  help                                    Print this text";

  private Tools() {}

  /** Whether to run in place of Spring's tools jar, whose thin jar would lack the launcher. */
  public static boolean comesFirst(Archive archive, String mode) {
    return mode.equals("tools") && needsLauncher(archive);
  }

  /** A war's pages and {@code loader.path} work only through the launcher. */
  private static boolean needsLauncher(Archive archive) {
    return String.valueOf(archive.attribute("Spring-Boot-Classes")).trim().startsWith("WEB-INF/")
        || String.valueOf(archive.attribute("Main-Class")).trim().endsWith(".PropertiesLauncher");
  }

  /** Returns false if the mode is neither of the two. */
  public static boolean run(Archive archive, String mode, String[] args) {
    boolean modern = mode.equals("tools");
    if (!modern && !mode.equals("layertools")) {
      return false;
    }
    // ZipEntry writes its time in the default zone.
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    Deque<String> words = new ArrayDeque<>(Arrays.asList(args));
    String command = words.isEmpty() ? "help" : words.remove();
    try {
      if (command.equals("help")) {
        System.out.println(modern ? TOOLS_HELP : LAYERTOOLS_HELP);
      } else if (command.equals("extract")) {
        extract(archive, modern, words);
      } else if (command.equals(modern ? "list-layers" : "list") && words.isEmpty()) {
        for (String layer : new Source(archive.file).layerNames()) {
          System.out.println(layer);
        }
      } else {
        throw unknown(String.join(" ", args));
      }
    } catch (InvalidPathException e) {
      throw new JarModeErrorException(
          "Cannot name a file '" + e.getInput() + "' here; try a UTF-8 locale, LC_ALL=C.UTF-8");
    } catch (IOException e) {
      throw new JarModeErrorException("Cannot extract " + archive.file + ": " + e, e);
    }
    return true;
  }

  private static void extract(Archive archive, boolean modern, Deque<String> words)
      throws IOException {
    Source source = new Source(archive.file);
    String application = source.file.getName();
    String destination = modern ? application.replaceFirst("(?<=.)\\.[^.]*$", "") : ".";
    String libraries = "lib/";
    boolean force = !modern;
    boolean launcher = !modern;
    boolean layered = !modern;
    List<String> layers = new ArrayList<>();
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.equals("--destination")) {
        destination = value(word, words);
      } else if (!modern && !word.startsWith("--")) {
        layers.add(word);
      } else if (modern && word.equals("--force")) {
        force = true;
      } else if (modern && word.equals("--launcher")) {
        launcher = true;
      } else if (modern && word.equals("--libraries")) {
        libraries = value(word, words).replaceFirst("/*$", "/");
      } else if (modern && word.equals("--application-filename")) {
        application = value(word, words);
      } else if (modern && word.equals("--layers")) {
        layered = true;
        if (hasValue(words)) {
          Collections.addAll(layers, words.remove().split(","));
        }
      } else {
        throw unknown(word);
      }
    }
    Tree tree;
    if (launcher) {
      tree = Tree.unzipped(source, "");
    } else if (needsLauncher(archive)) {
      tree = Tree.exploded(source, application);
    } else {
      tree = Tree.plain(source, libraries, application);
    }
    new Destination(Paths.get(destination), layered ? tree.inLayers(layers) : tree, force).write();
  }

  private static boolean hasValue(Deque<String> words) {
    return !words.isEmpty() && !words.peek().startsWith("--");
  }

  private static String value(String option, Deque<String> words) {
    if (!hasValue(words)) {
      throw new JarModeErrorException("The option " + option + " needs a value");
    }
    return words.remove();
  }

  private static JarModeErrorException unknown(String text) {
    return new JarModeErrorException("Unknown command or option '" + text + "'; try 'help'");
  }
}
