//! Files that describe the jar that holds them, with the containers that scan jars.

use std::path::PathBuf;

use super::{flat, from_class_path};
use crate::support::{Jdk, Library, Project, Run, class_path, maven};

/// The class `App` is the application's. Returns the other classes.
pub fn project_with(sources: &[(&str, &str)], libraries: &[PathBuf]) -> (Project, Library) {
    let project = Project::empty();
    let (own, others): (Vec<_>, _) = Jdk::default()
        .compile(sources, libraries)
        .into_iter()
        .partition(|(name, _)| name.starts_with("App"));
    project.resources(own.into_iter().collect());
    for library in libraries {
        project.list(library);
    }
    (project, Library::of(others))
}

#[test]
fn weld_finds_the_beans_that_one_jars_index_lacks() {
    let mut libraries = maven::resolve("org.jboss.weld.se:weld-se-core:6.0.4.Final");
    libraries.extend(maven::resolve("io.smallrye:jandex:3.4.0"));
    let app = "@jakarta.enterprise.context.Dependent public class App {
      public static void main(String[] args) {
        try (var beans = new org.jboss.weld.environment.se.Weld().initialize()) {
          System.out.println(beans.select(App.class).isResolvable()
              + \" \" + beans.select(lib.Bean.class).isResolvable());
        }
      }
    }";
    let bean = "package lib; @jakarta.enterprise.context.Dependent public class Bean {}";
    let (project, library) = project_with(&[("App.java", app), ("Bean.java", bean)], &libraries);
    project.resource("META-INF/beans.xml", "");
    project.library("beans.jar", library.and("META-INF/beans.xml", ""));
    let mut jandex = Jdk::default().java();
    jandex.arg("-cp").arg(class_path(&libraries));
    jandex.args(["org.jboss.jandex.Main", "-m"]);
    jandex.arg(project.path("beans.jar")).run().success();

    assert_eq!(from_class_path(&project, "App"), "true true");
    assert_eq!(flat(&project).pack().launch(), "true true");
    let kept = flat(&project).option("--merge", "META-INF/jandex.idx=first");
    assert_eq!(kept.pack().launch(), "false true");
}

#[test]
fn the_applications_index_stays_while_no_library_has_beans() {
    let project = Project::hello();
    project.resource("META-INF/jandex.idx", "index");
    project.library("a.jar", Library::with("a.txt", "a"));
    assert!(flat(&project).pack().has("META-INF/jandex.idx"));
}

#[test]
fn tomcat_finds_the_servlets_of_each_fragment_and_the_annotated_ones() {
    let libraries = maven::resolve("org.apache.tomcat.embed:tomcat-embed-core:11.0.29");
    let app = r#"public class App {
      public static void main(String[] args) throws Exception {
        var tomcat = new org.apache.catalina.startup.Tomcat();
        tomcat.setAddDefaultWebXmlToWebapp(false);
        var context = tomcat.addWebapp("", new java.io.File(args[0]).getAbsolutePath());
        tomcat.start();
        System.out.println(new java.util.TreeSet<>(java.util.List.of(context.findServletMappings())));
        System.exit(0);
      }
    }"#;
    let page = "package lib; @jakarta.servlet.annotation.WebServlet(\"/annotated\")
        @SuppressWarnings(\"serial\") public class Page extends jakarta.servlet.http.HttpServlet {}";
    let (project, annotated) = project_with(&[("App.java", app), ("Page.java", page)], &libraries);
    let fragment = |name: &str| {
        let text = format!(
            "<?xml version='1.0'?>\r\n<web-fragment xmlns='https://jakarta.ee/xml/ns/jakartaee' \
             version='6.0' metadata-complete='true'><name>{name}</name>\
             <servlet><servlet-name>{name}</servlet-name><servlet-class>lib.Page</servlet-class></servlet>\
             <servlet-mapping><servlet-name>{name}</servlet-name><url-pattern>/{name}</url-pattern>\
             </servlet-mapping></web-fragment>"
        );
        Library::with("META-INF/web-fragment.xml", text)
    };
    let servlets_in = |webapp: &str| {
        let mut java = Jdk::default().java();
        let paths = [vec![project.path("classes")], libraries.clone()].concat();
        java.current_dir(project.path(""))
            .arg("-cp")
            .arg(class_path(&paths));
        java.args(["App", webapp]).run().success().stdout
    };
    project
        .file("deps.txt", "")
        .library("jars/WEB-INF/lib/pages.jar", annotated);
    for (name, expected) in [
        ("one", "[/annotated, /one]\n"),
        ("two", "[/annotated, /one, /two]\n"),
    ] {
        project.library(&format!("jars/WEB-INF/lib/{name}.jar"), fragment(name));
        flat(&project).output("flat/WEB-INF/lib/all.jar").pack();
        assert_eq!(servlets_in("jars"), expected);
        assert_eq!(servlets_in("flat"), expected);
    }
}
