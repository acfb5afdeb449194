package bootpack.gradle;

import bootpack.plugin.Lists;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;

/**
 * What every packing task shares: its further inputs, the folder with the binary's arguments and
 * lists, and the run of the binary.
 */
final class Packer {
  private final Program program;
  private final Provider<Directory> folder;
  private final Provider<RegularFile> archive;
  private final Provider<List<String>> projectOptions;

  /**
   * {@code isMain} puts that folder where a bare {@code bootpack build} looks, and {@code isForced}
   * makes such a task run whatever has changed.
   */
  Packer(
      Task task,
      Provider<RegularFile> archive,
      Provider<Boolean> isMain,
      Provider<Boolean> isForced) {
    Project project = task.getProject();
    String own = "tmp/" + task.getName() + "/" + Lists.FOLDER;
    this.archive = archive;
    program = Program.of(project);
    folder = project.getLayout().getBuildDirectory().dir(isMain.map(is -> is ? Lists.FOLDER : own));
    projectOptions = project.provider(() -> optionsOf(project));

    Provider<String> fingerprint = program.fingerprint(project);
    Provider<String> epoch = project.getProviders().environmentVariable("SOURCE_DATE_EPOCH");
    task.getInputs().property("bootpackSettings", fingerprint);
    task.getInputs().property("bootpackEpoch", epoch.orElse(""));
    task.getInputs().property("bootpackProject", projectOptions);
    // A second output would break `artifact tasks.named('bootJar')`.
    task.getLocalState().register(folder, (Callable<File>) this::checksum);
    task.getOutputs()
        .doNotCacheIf("the cache would not restore the checksum", any -> hasChecksum(fingerprint));
    task.getOutputs()
        .upToDateWhen(
            any ->
                !(isMain.get() && isForced.get())
                    && (!hasChecksum(fingerprint) || checksum().isFile()));
  }

  private static boolean hasChecksum(Provider<String> fingerprint) {
    return Arrays.asList(fingerprint.get().split("\n")).contains("checksum");
  }

  private File checksum() {
    return new File(archive.get().getAsFile() + ".sha256");
  }

  private static List<String> optionsOf(Project project) {
    List<String> options = new ArrayList<>();
    options.add("--project-name=" + project.getName());
    String group = project.getGroup().toString();
    if (!group.isEmpty()) {
      options.add("--project-group=" + group);
    }
    String version = project.getVersion().toString();
    if (!version.isEmpty() && !version.equals(Project.DEFAULT_VERSION)) {
      options.add("--project-version=" + version);
    }
    Boolean sbom = Switches.embedsSbom(project);
    if (sbom != null) {
      options.add("--sbom=" + sbom);
    }
    return options;
  }

  /** A file in the folder of arguments and lists. */
  File file(String name) {
    return folder.get().file(name).getAsFile();
  }

  /** Without a {@code layout}, bootpack.toml chooses among those of a jar. */
  void pack(Task task, String layout, List<String> libraries, List<String> options)
      throws IOException {
    File output = archive.get().getAsFile();
    List<String> arguments = new ArrayList<>(options);
    if (layout != null || output.getName().toLowerCase(Locale.ROOT).endsWith(".war")) {
      arguments.add("--layout=" + (layout != null ? layout : "jar"));
    }
    arguments.add("--deps=" + Lists.write(file(Lists.LIBRARIES), libraries));
    arguments.add("--output=" + output);
    arguments.addAll(projectOptions.get());
    String recorded = Lists.writeArguments(folder.get().getAsFile(), arguments);
    program.run(Arrays.asList("build", recorded), task.getLogger()::lifecycle);
  }
}
