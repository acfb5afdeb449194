package bootpack.maven;

import bootpack.plugin.Binary;
import bootpack.plugin.Lists;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** A goal that runs the binary in its project's folder. */
abstract class BinaryMojo extends AbstractMojo {
  static final String TIMESTAMP = "project.build.outputTimestamp";
  private static final String ENABLED = "bootpack.enabled";

  MavenProject project;
  MavenSession session;
  MojoExecution execution;
  private RepositorySystem repositories;

  abstract void perform() throws IOException;

  @Override
  public final void execute() throws MojoFailureException {
    if (project.getPackaging().equals("pom")) {
      return;
    }
    String enabled = property(session, project, ENABLED);
    if (enabled != null && !enabled.matches("(?i)true|false|")) {
      throw new MojoFailureException(ENABLED + " is `" + enabled + "`. Write `true` or `false`");
    }
    if (project.getPlugin(SpringPlugin.KEY) != null
        && !declaration().isExtensions()
        && isEnabled(session, project)) {
      throw new MojoFailureException(
          "Declare bootpack-maven-plugin with <extensions>true</extensions>, or it cannot take the"
              + " place of Spring's `repackage`");
    }
    try {
      perform();
    } catch (IOException fault) {
      throw new MojoFailureException(fault.getMessage(), fault);
    }
  }

  static boolean isEnabled(MavenSession session, MavenProject project) {
    return !"false".equalsIgnoreCase(property(session, project, ENABLED));
  }

  /** Unlike an element of the configuration, a property of the POM yields to the command line. */
  static String property(MavenSession session, MavenProject project, String name) {
    String inPom = project.getProperties().getProperty(name);
    return session
        .getUserProperties()
        .getProperty(name, session.getSystemProperties().getProperty(name, inPom));
  }

  /** Maven makes null of an element that is empty, or names an unset property. */
  static void addGiven(List<String> command, List<String> arguments) {
    for (String argument : arguments) {
      if (argument != null && !argument.isEmpty()) {
        command.add(argument);
      }
    }
  }

  /** Adds the user's options of {@code bootpack build}. */
  void addOwn(List<String> options, List<String> arguments) throws IOException {
    String sbom = property(session, project, "bootpack.sbom");
    if (sbom != null && !sbom.isEmpty()) {
      options.add("--sbom=" + sbom.toLowerCase(Locale.ROOT));
    }
    int first = options.size();
    addGiven(options, arguments);
    for (String argument : options.subList(first, options.size())) {
      if (argument.startsWith("--output") || argument.startsWith("-o")) {
        throw new IOException(
            "Maven would not publish the archive of the argument `"
                + argument
                + "`. Set `outputDirectory`, `finalName` or `classifier`");
      }
    }
  }

  /** Any one character but a digit switches an inherited timestamp off. */
  static boolean isTime(String timestamp) {
    return timestamp != null && !timestamp.matches("\\D?");
  }

  /** It changes when another plugin writes the file anew. */
  static String stateOf(File archive) {
    return "bootpack:" + archive + ":" + archive.length() + ":" + archive.lastModified();
  }

  /** The plugin of a goal on the command line lacks most of what the POM says. */
  Plugin declaration() {
    Plugin declared = project.getPlugin(Takeover.PLUGIN);
    return declared == null ? execution.getPlugin() : declared;
  }

  File folder() {
    return new File(project.getBuild().getDirectory(), Lists.FOLDER);
  }

  void run(List<String> command) throws IOException {
    // The project's own `basedir` follows Shade's reduced POM, wherever that is written.
    Binary.find(property(session, project, "bootpack.binary"), this::fetch)
        .run(project.getModel().getProjectDirectory(), command, getLog()::info);
  }

  private File fetch(String classifier) throws IOException {
    List<RemoteRepository> remote = new ArrayList<>(project.getRemotePluginRepositories());
    remote.addAll(project.getRemoteProjectRepositories());
    DefaultArtifact binary =
        new DefaultArtifact(
            Binary.GROUP, Binary.ARTIFACT, classifier, Binary.EXTENSION, Binary.VERSION);
    // Maven 3.8 lets two threads download one file at once.
    synchronized (BinaryMojo.class) {
      try {
        return repositories
            .resolveArtifact(
                session.getRepositorySession(), new ArtifactRequest(binary, remote, null))
            .getArtifact()
            .getFile();
      } catch (ArtifactResolutionException fault) {
        throw new IOException(
            fault.getMessage()
                + ". Publish this platform's binary with `bootpack init repository`, or name one"
                + " with -Dbootpack.binary",
            fault);
      }
    }
  }
}
