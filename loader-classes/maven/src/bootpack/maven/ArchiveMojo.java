package bootpack.maven;

import bootpack.plugin.Lists;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.Manifest;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginConfigurationException;
import org.apache.maven.plugin.PluginContainerException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/** The goals {@code image}, {@code check} and {@code verify}: those commands, on the archive. */
public final class ArchiveMojo extends BinaryMojo {
  private static final String OUTPUT = "--output=";

  private List<String> imageArguments = new ArrayList<>();
  private List<String> checkArguments = new ArrayList<>();
  private List<String> verifyArguments = new ArrayList<>();
  private LifecycleExecutor lifecycle;
  private MavenPluginManager mojos;
  private BuildPluginManager plugins;

  /** Such a jar has no mark that tells it from the plain one. */
  private boolean isWrittenByShade;

  @Override
  void perform() throws IOException {
    String goal = execution.getGoal();
    File argumentFile = new File(folder(), Lists.ARGUMENTS);
    File archive = archive(argumentFile);
    if (archive == null) {
      getLog().info("This module packs nothing");
      return;
    } else if (goal.equals("verify") && !isEnabled(session, project)) {
      throw new IOException("`verify` repeats bootpack's packing, which `bootpack.enabled` stops");
    } else if (!isPacked(archive) || (goal.equals("verify") && !argumentFile.isFile())) {
      throw new IOException("`" + archive + "` has not been packed. Run `package` first");
    }
    List<String> command = new ArrayList<>(Arrays.asList(goal, setting("archive", archive + "")));
    if (goal.equals("verify")) {
      command.add("@" + argumentFile);
    }
    // Maven fills in only the list of this goal.
    addGiven(command, imageArguments);
    addGiven(command, checkArguments);
    addGiven(command, verifyArguments);
    List<String> typed = new ArrayList<>();
    addGiven(typed, Arrays.asList(setting("arguments", "").split("\\s+")));
    List<String> named = new ArrayList<>();
    for (String name : Arrays.asList("base", "train")) {
      if (!setting(name, "").isEmpty()) {
        named.add("--" + name + "=" + setting(name, ""));
      }
    }
    // A path may have a comma too.
    for (String destination : setting("to", "").trim().split("\\s*,\\s*(?=(docker[-\\w]*|oci):)")) {
      if (!destination.isEmpty()) {
        named.add("--to=" + destination);
      }
    }
    run(Lists.join(command, typed, named));
  }

  /** Before {@code repackage} has run, the plain jar has the same name. */
  private boolean isPacked(File archive) throws IOException {
    if (!archive.isFile()) {
      return false;
    }
    Manifest manifest = Jars.manifest(archive);
    return isWrittenByShade
        || Jars.isOurs(manifest)
        || (manifest != null
            && manifest.getMainAttributes().getValue("Spring-Boot-Version") != null);
  }

  private String setting(String name, String fallback) {
    String value = property(session, project, "bootpack." + execution.getGoal() + "." + name);
    return value == null || value.isEmpty() ? fallback : value;
  }

  /**
   * What the lifecycle's last {@code repackage}, or else {@code shade}, writes, whoever runs it, or
   * null.
   */
  private File archive(File argumentFile) throws IOException {
    List<MojoExecution> plan;
    List<RepackageParameters> executions;
    try {
      plan = lifecycle.calculateExecutionPlan(session, "verify").getMojoExecutions();
      executions = repackaging(plan);
    } catch (Exception fault) {
      throw new IOException("Cannot tell what this module packs: " + fault.getMessage(), fault);
    }
    Collections.reverse(executions);
    for (RepackageParameters repackage : executions) {
      if (!repackage.skip) {
        return repackage.target();
      }
    }
    Collections.reverse(plan);
    for (MojoExecution step : plan) {
      if (Takeover.isShade(step)) {
        ShadePlugin shade = new ShadePlugin(step, session, plugins, mojos);
        if (!shade.isSkipped()) {
          isWrittenByShade = !isEnabled(session, project) || !Takeover.flattens(project, plan);
          return shade.target(project);
        }
      }
    }
    // The goal may have been named on the command line.
    if (executions.isEmpty() && argumentFile.isFile()) {
      for (String argument : Lists.readArguments(argumentFile)) {
        if (argument.startsWith(OUTPUT)) {
          return new File(argument.substring(OUTPUT.length()));
        }
      }
    }
    return null;
  }

  private List<RepackageParameters> repackaging(List<MojoExecution> plan)
      throws PluginConfigurationException, PluginContainerException {
    PluginDescriptor descriptor = execution.getMojoDescriptor().getPluginDescriptor();
    List<RepackageParameters> configured = new ArrayList<>();
    Takeover.replace(plan, declaration(), descriptor.getMojo(Takeover.GOAL));
    for (MojoExecution step : plan) {
      if (Takeover.isRepackage(step, Takeover.PLUGIN)) {
        step.setMojoDescriptor(descriptor.getMojo(Takeover.GOAL));
        configured.add((RepackageParameters) mojos.getConfiguredMojo(Mojo.class, session, step));
      }
    }
    return configured;
  }
}
