package bootpack.gradle;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.plugins.BasePluginExtension;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.api.tasks.bundling.Jar;

/**
 * Sets up packing in a project without Spring's plugin, with the file names and the class path that
 * Spring's plugin would use.
 */
final class PlainProject {
  private static final List<String> DEVELOPMENT =
      Arrays.asList("developmentOnly", "testAndDevelopmentOnly");

  private PlainProject() {}

  static void configure(Project project, TaskProvider<PlainTask> pack, Provider<Boolean> isForced) {
    boolean isWar = project.getPluginManager().hasPlugin("war");
    String kind = isWar ? "war" : "jar";
    for (String name : Arrays.asList("jar", kind)) {
      project
          .getTasks()
          .named(name, Jar.class, jar -> jar.getArchiveClassifier().convention("plain"));
    }
    project.getTasks().named("assemble", task -> task.dependsOn(pack));
    TaskProvider<Jar> plain = project.getTasks().named(kind, Jar.class);
    Configuration runtime = project.getConfigurations().getByName("runtimeClasspath");
    FileCollection unwanted = developmentOnly(project, runtime);
    pack.configure(
        task -> {
          task.isWar = isWar;
          task.dependsOn(plain);
          task.getArchiveFile().convention(project.provider(() -> archive(project, kind)));
          task.getPlainArchive().set(project.provider(() -> checked(project, plain.get(), task)));
          JavaApplication application = project.getExtensions().findByType(JavaApplication.class);
          if (application != null) {
            task.getMainClass().convention(application.getMainClass());
          }
          // Subtracting keeps the order in which the application ran during development.
          task.getLibraries().from(runtime.minus(unwanted));
          if (isWar) {
            task.getProvided().from(project.getConfigurations().getByName("providedRuntime"));
            task.getUnwanted().from(unwanted);
          }
          Provider<Set<ResolvedArtifactResult>> artifacts =
              runtime.getIncoming().getArtifacts().getResolvedArtifacts();
          task.getCoordinates().set(artifacts.map(Coordinates::of));
          task.packer =
              new Packer(task, task.getArchiveFile(), project.provider(() -> true), isForced);
        });
  }

  private static RegularFile archive(Project project, String extension) {
    BasePluginExtension base = project.getExtensions().getByType(BasePluginExtension.class);
    String version = project.getVersion().toString();
    String suffix =
        version.isEmpty() || version.equals(Project.DEFAULT_VERSION) ? "" : "-" + version;
    return base.getLibsDirectory()
        .file(base.getArchivesName().get() + suffix + "." + extension)
        .get();
  }

  /** The plain archive, if it is made, and if no other task writes over it or over ours. */
  private static RegularFile checked(Project project, Jar plain, PlainTask pack) {
    if (!plain.getEnabled()) {
      throw new GradleException("bootpack packs the output of " + plain + ". Enable that task");
    }
    File input = plain.getArchiveFile().get().getAsFile();
    File output = pack.getArchiveFile().get().getAsFile();
    for (Task task : project.getTasks().withType(AbstractArchiveTask.class).toArray(new Task[0])) {
      File file = ((AbstractArchiveTask) task).getArchiveFile().get().getAsFile();
      if (task.getEnabled() && (file.equals(output) || (task != plain && file.equals(input)))) {
        throw new GradleException(
            "bootpack needs the name `"
                + file.getName()
                + "`, but "
                + task
                + " writes that file too. Give that task another `archiveClassifier`");
      }
    }
    return plain.getArchiveFile().get();
  }

  /** What only the development configurations bring to the run-time class path. */
  private static FileCollection developmentOnly(Project project, Configuration runtime) {
    List<Configuration> production =
        runtime.getExtendsFrom().stream()
            .filter(parent -> !DEVELOPMENT.contains(parent.getName()))
            .collect(Collectors.toList());
    if (production.size() == runtime.getExtendsFrom().size()) {
      return project.files();
    }
    ConfigurationContainer configurations = project.getConfigurations();
    Configuration shipped = configurations.create("bootpackClasspath");
    shipped.setCanBeConsumed(false);
    shipped.setExtendsFrom(production);
    shipped.shouldResolveConsistentlyWith(runtime);
    runtime.getAttributes().keySet().forEach(key -> copy(key, runtime, shipped));
    return runtime.minus(shipped);
  }

  private static <T> void copy(Attribute<T> key, Configuration from, Configuration to) {
    to.getAttributes().attribute(key, from.getAttributes().getAttribute(key));
  }
}
