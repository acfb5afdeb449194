package bootpack.gradle;

import java.util.function.Supplier;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.initialization.Settings;
import org.gradle.api.plugins.ExtraPropertiesExtension;
import org.gradle.api.plugins.PluginAware;
import org.gradle.api.plugins.PluginManager;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;
import org.gradle.util.GradleVersion;

/** Applies to a project, or from the settings to every project that gets Spring's or Shadow. */
public final class BootpackPlugin implements Plugin<PluginAware> {
  private static final String SPRING = "org.springframework.boot";
  private static final String SHADOW = "com.gradleup.shadow";
  private static final String OLDEST_GRADLE = "8.3";

  /** Marks a project that has the plugin. Asking for its class would miss a second copy of it. */
  private static final String MARK = "bootpack.applied";

  private static final String PACK = "bootpack";
  private static final String INPUTS = "bootpackInputs";

  @Override
  public void apply(PluginAware target) {
    if (GradleVersion.current().compareTo(GradleVersion.version(OLDEST_GRADLE)) < 0) {
      throw new GradleException(
          "bootpack's plugin needs Gradle "
              + OLDEST_GRADLE
              + " or later. Upgrade Gradle, or call bootpack from a JavaExec task");
    } else if (target instanceof Project) {
      applyTo((Project) target);
    } else if (target instanceof Settings) {
      ((Settings) target).getGradle().allprojects(BootpackPlugin::watch);
    } else {
      throw new GradleException("Apply bootpack's plugin to a project or to the settings");
    }
  }

  private static void watch(Project project) {
    project.getPluginManager().withPlugin(SPRING, spring -> applyTo(project));
    project
        .getPluginManager()
        .withPlugin(
            SHADOW,
            shadow -> {
              if (Switches.takesShadow(project)) {
                applyTo(project);
              }
            });
  }

  private static boolean hasShadow(Project project) {
    return project.getPluginManager().hasPlugin(SHADOW) && Switches.takesShadow(project);
  }

  private static void applyTo(Project project) {
    ExtraPropertiesExtension properties = project.getExtensions().getExtraProperties();
    if (properties.has(MARK)) {
      return;
    }
    properties.set(MARK, true);
    boolean isEnabled = Switches.isEnabled(project);
    TaskContainer tasks = project.getTasks();
    TaskProvider<PlainTask> pack = tasks.register(PACK, PlainTask.class);
    pack.configure(task -> task.setGroup("build"));
    pack.configure(
        task -> task.setDescription("Packs the application into an executable archive."));
    tasks.register(
        INPUTS,
        task -> {
          task.setDescription("Packs afresh, so that a bare `bootpack build` can repeat it.");
          task.dependsOn(pack);
          if (!isEnabled) {
            task.doFirst(new Switches.Refusal());
          }
        });
    String inputsPath = project.absoluteProjectPath(INPUTS);
    Provider<Boolean> isForced =
        project.provider(() -> project.getGradle().getTaskGraph().hasTask(inputsPath));
    if (isEnabled) {
      tasks
          .withType(Jar.class)
          .configureEach(
              task -> {
                Provider<Boolean> isMain = project.provider(() -> mainTask(project) == task);
                Supplier<Packer> packer =
                    () -> new Packer(task, task.getArchiveFile(), isMain, isForced);
                if (SpringTask.typeOf(task) != null) {
                  PackAction.install(task, packer.get());
                } else if (ShadowTask.typeOf(task) != null && Switches.takesShadow(project)) {
                  ShadowAction.install(task, packer.get());
                }
              });
    }

    RegularFileProperty archive = project.getObjects().fileProperty();
    CommandTask.register(project, "bootpackImage", CommandTask.Image.class, PACK, archive);
    CommandTask.register(project, "bootpackCheck", CommandTask.Check.class, PACK, archive);
    CommandTask.register(project, "bootpackVerify", CommandTask.Verify.class, INPUTS, archive);

    // Only then is it known whether Spring's plugin or Shadow is there.
    Runnable finish =
        () -> {
          PluginManager plugins = project.getPluginManager();
          if (isEnabled
              && plugins.hasPlugin("java")
              && !plugins.hasPlugin(SPRING)
              && !hasShadow(project)) {
            PlainProject.configure(project, pack, isForced);
            archive.set(pack.flatMap(PlainTask::getArchiveFile));
          } else {
            Provider<Jar> main = project.provider(() -> mainTask(project));
            pack.configure(task -> task.standFor(main));
            archive.set(main.flatMap(Jar::getArchiveFile));
          }
        };
    if (project.getState().getExecuted()) {
      finish.run();
    } else {
      project.afterEvaluate(evaluated -> finish.run());
    }
  }

  /** The task that makes the application's archive without bootpack, or null. */
  private static Jar mainTask(Project project) {
    String[] names = {"war", "jar"};
    if (project.getPluginManager().hasPlugin(SPRING)) {
      names = new String[] {"bootWar", "bootJar"};
    } else if (hasShadow(project)) {
      names = new String[] {"shadowJar"};
    }
    for (String name : names) {
      Task task = project.getTasks().findByName(name);
      if (task instanceof Jar && task.getEnabled()) {
        return (Jar) task;
      }
    }
    return null;
  }
}
