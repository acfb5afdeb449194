//! JavaFX applications that have no `main`, with real OpenJFX.

use std::path::PathBuf;
use std::process::Command;

use super::application::*;
use crate::support::{Jdk, Project, Run, maven, printing_main};

/// The static label can be made only once the toolkit runs.
const WINDOW: &str = r#"
    abstract class Base extends javafx.application.Application {}
    public class Window extends Base {
      static final javafx.scene.control.Label LABEL = new javafx.scene.control.Label("shown");
      public Window() {}
      @Override public void start(javafx.stage.Stage stage) {
        stage.setScene(new javafx.scene.Scene(LABEL));
        stage.show();
        System.out.println(LABEL.getText() + " " + stage.isShowing() + " " + getParameters().getRaw());
        System.out.println(Thread.currentThread().getContextClassLoader() == getClass().getClassLoader());
        javafx.application.Platform.exit();
      }
    }"#;

fn window() -> (Project, Vec<PathBuf>) {
    let openjfx = maven::resolve("org.openjfx:javafx-controls:21.0.12");
    let project = Project::empty();
    project.resources(Jdk::default().compile(&[("Window.java", WINDOW)], &openjfx));
    (project, openjfx)
}

#[test]
fn an_application_without_main_shows_its_window() {
    let (project, openjfx) = window();
    for library in openjfx {
        project.list(library);
    }
    assert_eq!(project.build().pack().manifest()["Start-Class"], "Window");
    let mut display = Command::new("xvfb-run");
    display
        .arg("--auto-servernum")
        .arg(Jdk::default().java().get_program());
    display.args([
        "-Dprism.order=sw",
        "-Djavafx.cachedir=natives",
        "-jar",
        "app.jar",
        "one",
    ]);
    display.current_dir(project.path(""));
    assert_eq!(printed(display.run()), "shown true [one] true");
}

#[test]
fn absent_javafx_gets_one_line() {
    let (project, _) = window();
    project.build().pack();
    assert_one_line(&run(&project, 17, ""), &["Window", "needs JavaFX"]);
}

#[test]
fn it_must_be_constructible_and_yields_to_a_classic_main() {
    let (project, _) = window();
    let build = project.build().option("--main-class", "Base");
    build.fails_with(&["Base", "JavaFX application must be public"]);
    project.java(&[("App.java", &printing_main("com.acme.App"))]);
    assert_eq!(project.build().pack().launch(), "com.acme.App");
}
