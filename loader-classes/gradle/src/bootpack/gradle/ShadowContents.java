package bootpack.gradle;

import bootpack.plugin.Lists;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import org.gradle.api.GradleException;
import org.gradle.api.file.ArchiveOperations;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.file.FileCopyDetails;
import org.gradle.api.file.FileTreeElement;
import org.gradle.api.internal.file.copy.CopyActionExecuter;
import org.gradle.api.internal.file.copy.FilterChain;
import org.gradle.api.tasks.WorkResults;

/**
 * Settles which files Shadow would pack. Gradle walks the libraries' directories, so that every
 * pattern and action of the task counts, but reads only the entries that something changes.
 */
final class ShadowContents {
  private static final String VERSIONS = "META-INF/versions/";

  final List<ShadowLibrary> libraries = new ArrayList<>();

  /** Of all that goes in, before packages are relocated. */
  final Set<String> names = new LinkedHashSet<>();

  /** The lines of the binary's list of files. */
  final List<String> files = new ArrayList<>();

  File manifest;

  private final ShadowTask shadow;
  private final ShadowRelocations relocations;
  private final ShadowTransformers transformers;
  private final Copies copies;
  private final boolean failsOnDuplicates;
  private final Set<String> offered = new HashSet<>();
  private final Set<String> inLibraries = new HashSet<>();
  private final Map<String, List<ShadowLibrary>> laterCopies = new HashMap<>();
  private ShadowLibrary visitedLibrary;
  private FileTreeElement visitedEntry;
  private Field source;
  private Field filters;

  ShadowContents(ShadowTask shadow, ShadowRelocations relocations, Copies copies) {
    this.shadow = shadow;
    this.relocations = relocations;
    this.copies = copies;
    transformers = new ShadowTransformers(shadow, relocations);
    failsOnDuplicates = shadow.get("FailOnDuplicateEntries");
  }

  void collect() throws IOException {
    addLibraries();
    shadow.completeManifest();
    // This action comes after the user's.
    shadow.task.eachFile(this::takeFromLibrary);
    CopyActionExecuter executer = Hidden.call(shadow.task, "createCopyActionExecuter");
    executer.execute(
        shadow.task.getRootSpec(),
        stream -> {
          stream.process(entry -> offer(entry, null));
          return WorkResults.didWork(true);
        });
    transformers.finish(copies, (name, file) -> addFile(name, file, ""));
    // The binary merges these, or names those that differ.
    laterCopies.forEach(
        (name, holders) -> {
          if (names.contains(name)) {
            holders.forEach(library -> library.kept.add(name));
          }
        });
  }

  private void addLibraries() {
    ArchiveOperations archives = Hidden.call(shadow.task, "getArchiveOperations");
    Set<String> takenNames = new HashSet<>();
    for (File file : ShadowTask.libraries(shadow.task)) {
      if (file.isDirectory()) {
        shadow.task.from(file);
      } else if (file.getName().endsWith(".aar")) {
        throw new GradleException("The Android library " + file + " fits into no jar. Exclude it");
      } else if (file.exists()) {
        ShadowLibrary library = new ShadowLibrary(file, takenNames);
        libraries.add(library);
        shadow.task.from(
            archives.zipTree(file).matching(all -> all.include(entry -> visit(library, entry))));
      }
    }
  }

  private boolean visit(ShadowLibrary library, FileTreeElement entry) {
    visitedLibrary = library;
    visitedEntry = entry;
    return true;
  }

  /** Keeps the entry from Gradle, which would drop the duplicates that the binary merges. */
  private void takeFromLibrary(FileCopyDetails entry) {
    if (source == null) {
      source = Hidden.fieldOf(entry, "fileDetails");
      filters = Hidden.fieldOf(entry, "filterChain");
    }
    if (Hidden.read(source, entry) == visitedEntry) {
      offer(entry, visitedLibrary);
      entry.exclude();
    }
  }

  /** {@code library} is null for any other file. */
  private void offer(FileCopyDetails entry, ShadowLibrary library) {
    if (entry.isDirectory()) {
      return;
    }
    try {
      boolean isDropped = !offered.add(entry.getPath()) && dropsDuplicate(entry);
      if (!isDropped && !entry.getName().endsWith(".class") && transformers.take(entry)) {
        return;
      }
      String name = relocations.renamed(entry);
      boolean isUntouched =
          library != null
              && name.equals(entry.getSourcePath())
              && !Hidden.<FilterChain>read(filters, entry).hasFilters();
      if (isUntouched && isDropped) {
        laterCopies.computeIfAbsent(name, any -> new ArrayList<>()).add(library);
      } else if (isUntouched && !hasOwnMode(entry)) {
        addName(name);
        inLibraries.add(name);
        library.kept.add(name);
      } else if (!isDropped) {
        addFile(name, entry, library);
      }
    } catch (IOException fault) {
      throw new UncheckedIOException("Cannot read " + entry + ": " + fault.getMessage(), fault);
    }
  }

  /** The binary gives every file of a library the usual mode. */
  private static boolean hasOwnMode(FileCopyDetails entry) {
    return (entry.getPermissions().toUnixNumeric() & 0777) != Contents.FILE_MODE
        && Contents.hasConfiguredMode(entry);
  }

  private boolean dropsDuplicate(FileCopyDetails entry) {
    DuplicatesStrategy strategy = entry.getDuplicatesStrategy();
    String fault = "`" + entry.getPath() + "` comes twice, the second time as " + entry;
    if (strategy == DuplicatesStrategy.WARN) {
      shadow.task.getLogger().warn(fault);
    } else if (strategy != DuplicatesStrategy.INCLUDE && strategy != DuplicatesStrategy.EXCLUDE) {
      throw new GradleException(
          fault + ", and `duplicatesStrategy` is " + strategy + ". Exclude one of them");
    }
    return strategy == DuplicatesStrategy.EXCLUDE;
  }

  private void addFile(String name, FileCopyDetails entry, ShadowLibrary library) {
    if (library != null && inLibraries.contains(name)) {
      throw ShadowTask.refusal(
          "cannot add a changed copy of `" + name + "` behind another library's",
          "Exclude one of them");
    } else if (library == null && name.equals("module-info.class")) {
      throw ShadowTask.refusal("writes no module-info.class into a flat jar", "Exclude that file");
    }
    // Gradle rewrites its own file of the manifest whenever it looks at the task's inputs.
    boolean needsCopy = library != null || name.equals(JarFile.MANIFEST_NAME);
    File file = needsCopy ? copies.copy(entry) : copies.source(entry);
    addFile(name, file, Contents.mode(entry, null, Contents.FILE_MODE));
  }

  private void addFile(String name, File file, String mode) {
    addName(name);
    if (name.equals(JarFile.MANIFEST_NAME)) {
      manifest = file;
    } else {
      files.add(Lists.quote(name) + " " + Lists.quote(file.getPath()) + mode);
    }
  }

  private void addName(String name) {
    if (!names.add(name) && failsOnDuplicates) {
      throw new GradleException(
          "`" + name + "` comes twice, and `failOnDuplicateEntries` is set. Exclude one of them");
    }
  }

  /**
   * For a jar that is not multi-release: the binary would make it one, and these files would load.
   */
  void dropVersions() {
    files.removeIf(line -> line.startsWith('"' + VERSIONS));
    libraries.forEach(library -> library.kept.removeIf(name -> name.startsWith(VERSIONS)));
  }
}
