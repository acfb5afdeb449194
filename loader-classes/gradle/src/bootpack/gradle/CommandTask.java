package bootpack.gradle;

import bootpack.plugin.Lists;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.file.RegularFile;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Runs a command on the application's archive. */
@UntrackedTask(because = "the command may read and write anywhere")
public abstract class CommandTask extends DefaultTask {
  private Program program;
  private Provider<RegularFile> argumentFile;
  private List<String> typed = new ArrayList<>();

  static <T extends CommandTask> void register(
      Project project, String name, Class<T> type, String after, Provider<RegularFile> archive) {
    project
        .getTasks()
        .register(
            name,
            type,
            (CommandTask task) -> {
              task.dependsOn(after);
              task.getArchiveFile().convention(archive);
              task.onlyIf(
                  "the project has an application",
                  own -> ((CommandTask) own).getArchiveFile().isPresent());
              task.program = Program.of(project);
              task.argumentFile =
                  project
                      .getLayout()
                      .getBuildDirectory()
                      .file(Lists.FOLDER + "/" + Lists.ARGUMENTS);
            });
  }

  @Internal
  public abstract RegularFileProperty getArchiveFile();

  /** Further arguments, from the build file. */
  @Internal
  public abstract ListProperty<String> getArguments();

  @Option(option = "arg", description = "A further argument of the command; repeatable.")
  public void setArg(List<String> arguments) {
    typed = new ArrayList<>(arguments);
  }

  /** Those of the command line come last, and so win. What follows a {@code --} stays behind. */
  final void run(String command, List<String> first, List<String> last) {
    List<String> arguments = new ArrayList<>();
    arguments.add(command);
    arguments.addAll(first);
    program.run(Lists.join(arguments, getArguments().get(), last, typed), getLogger()::lifecycle);
  }

  final String archive() {
    return getArchiveFile().get().getAsFile().getPath();
  }

  final File argumentFile() {
    return argumentFile.get().getAsFile();
  }

  @UntrackedTask(because = "a registry may have changed")
  public abstract static class Image extends CommandTask {
    private List<String> typedDestinations = new ArrayList<>();

    public Image() {
      setGroup("build");
      setDescription("Builds an OCI image of the application, without a daemon.");
    }

    @Internal
    @Option(option = "base", description = "The image with a Java runtime to build on.")
    public abstract Property<String> getBase();

    @Internal
    public abstract Property<String> getTo();

    @Internal
    @Option(option = "train", description = "Adds a cache that starts the application fast.")
    public abstract Property<Boolean> getTrain();

    @Option(option = "to", description = "Where the image goes; repeatable.")
    public void setTypedDestinations(List<String> destinations) {
      typedDestinations = new ArrayList<>(destinations);
    }

    @TaskAction
    public void image() {
      List<String> options = new ArrayList<>();
      if (getBase().isPresent()) {
        options.add("--base=" + getBase().get());
      }
      if (getTrain().isPresent()) {
        options.add("--train=" + getTrain().get());
      }
      for (String destination : typedDestinations) {
        options.add("--to=" + destination);
      }
      if (typedDestinations.isEmpty() && getTo().isPresent()) {
        options.add("--to=" + getTo().get());
      }
      run("image", Arrays.asList(archive()), options);
    }
  }

  @UntrackedTask(because = "its result is a report")
  public abstract static class Check extends CommandTask {
    public Check() {
      setGroup("verification");
      setDescription("Finds what in the archive would fail or surprise at run time.");
    }

    @TaskAction
    public void check() {
      run("check", Arrays.asList(archive()), Arrays.asList());
    }
  }

  @UntrackedTask(because = "its result is a report")
  public abstract static class Verify extends CommandTask {
    public Verify() {
      setGroup("verification");
      setDescription("Compares a published archive with a rebuild.");
    }

    @Internal
    @Option(option = "published", description = "The archive to compare with the rebuild.")
    public abstract Property<String> getPublished();

    @TaskAction
    public void verify() {
      run(
          "verify",
          Arrays.asList(getPublished().getOrElse(archive()), "@" + argumentFile()),
          Arrays.asList());
    }
  }
}
