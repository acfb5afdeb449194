//! `--minimize`: a smaller jar that still runs.

use super::{FLAT, flat};
use crate::support::{Archive, Build, Case, Jdk, Library, Project, Sample};

const MINIMIZE: [&str; 1] = ["--minimize"];

/// `App` is the application's, and the other `(name, declaration)`s are in `lib.jar`, in the package `lib`.
/// Nothing supplies `HostApi`.
fn project(statements: &str, classes: &[(&str, &str)], resources: &[(&str, &[u8])]) -> Project {
    let main = format!(
        "public class App {{ public static void main(String[] args) throws Exception {{ {statements} }} }}"
    );
    let files: Vec<_> = classes
        .iter()
        .map(|(name, text)| (format!("{name}.java"), format!("package lib; {text}")))
        .collect();
    let sources = files.iter().map(|(name, text)| (&**name, &**text));
    let sources: Vec<_> = sources.chain([("App.java", &*main)]).collect();
    let (own, others): (Vec<_>, Vec<_>) = Jdk::default()
        .compile(&sources, &[])
        .into_iter()
        .filter(|(name, _)| name != "lib/HostApi.class")
        .partition(|(name, _)| name.starts_with("App"));
    let library = resources
        .iter()
        .fold(Library::of(others), |library, (name, bytes)| {
            library.and(name, bytes)
        });
    let project = Project::empty();
    project
        .resources(own.into_iter().collect())
        .library("lib-1.0.jar", library);
    project
}

fn minimized(project: &Project) -> Build {
    flat(project).args(MINIMIZE)
}

fn classes_of(jar: &Archive) -> String {
    let mut names: Vec<_> = jar
        .files_in("lib/")
        .into_iter()
        .filter_map(|name| name.strip_suffix(".class"))
        .collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn a_class_stays_however_its_name_is_written() {
    let plain = [
        "Unused",
        "Beside",
        "InString",
        "InXml",
        "InBinaryFileAfterALengthThatLooksLikeALetterOfIt",
        "InReadme",
        "Indexed",
        "Element",
        "Loader_$log",
        "LoaderImpl",
        "LoaderHelper",
        "DriverOne",
    ]
    .map(|name| (name, format!("public class {name} {{}}")));
    let mut classes: Vec<_> = plain.iter().map(|(name, text)| (*name, &**text)).collect();
    classes.extend([
        ("Generated", "class Generated {}"),
        ("Marker", "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Marker {}"),
        ("Loader", r#"@Marker public class Loader {
           public java.util.List<Element> elements;
           public static void load(String which, String ending) throws Exception {
             for (String name : new String[] {"lib.InString", "lib.Driver" + which, Loader.class.getName() + "Impl",
                 Loader.class.getName() + ending, Loader.class.getPackageName() + ".Beside", String.join(".", Loader.class.getPackageName(), "Generated")}) {
               Class.forName(name);
             }
             System.out.println(Loader.class.getField("elements").getGenericType());
           }
         }"#),
    ]);
    let resources: [(&str, &[u8]); 5] = [
        ("beans.xml", b"<bean class='lib.InXml'/>"),
        (
            "types.bin",
            b"\0\x34lib.InBinaryFileAfterALengthThatLooksLikeALetterOfItX\0",
        ),
        ("README.md", b"See lib.InReadme"),
        ("META-INF/SIGNER.SF", b"Name: lib/Unused.class"),
        ("lib/jaxb.index", b"Indexed\r\n"),
    ];
    let project = project(r#"lib.Loader.load("One", "_$log");"#, &classes, &resources);
    let jar = minimized(&project).pack();
    assert_eq!(jar.launch(), "java.util.List<lib.Element>");
    let expected = "Beside DriverOne Element Generated InBinaryFileAfterALengthThatLooksLikeALetterOfIt InString InXml Indexed Loader LoaderImpl Loader_$log Marker";
    assert_eq!(classes_of(&jar), expected);
    assert!(jar.has("README.md"));
}

fn with_services(statements: &str) -> Project {
    let classes = [
        ("Service", "public interface Service {}"),
        ("Provider", "public class Provider implements Service {}"),
        (
            "Task",
            "public class Task implements Runnable { public void run() {} }",
        ),
        ("Plugin", "public class Plugin implements HostApi {}"),
        ("HostApi", "public interface HostApi {}"),
    ];
    let lists: [(&str, &[u8]); 3] = [
        ("META-INF/services/lib.Service", b"lib.Provider"),
        ("META-INF/services/java.lang.Runnable", b"lib.Task"),
        ("META-INF/services/lib.HostApi", b"lib.Plugin"),
    ];
    project(statements, &classes, &lists)
}

#[test]
fn providers_stay_with_their_service() {
    let asking = with_services(
        "System.out.println(java.util.ServiceLoader.load(lib.Service.class).stream().count());",
    );
    let jar = minimized(&asking).pack();
    assert_eq!(
        (&*jar.launch(), &*classes_of(&jar)),
        ("1", "Provider Service Task")
    );
    let jar = minimized(&with_services("")).pack();
    assert_eq!(jar.files_in("META-INF/services/"), ["java.lang.Runnable"]);
    // A platform starts this one, and may ask for its own services.
    let plugin = with_services("");
    assert_eq!(
        classes_of(&minimized(&plugin).option("--main-class", "").pack()),
        "Plugin Task"
    );
}

#[test]
fn keep_adds_roots_by_class_or_library_before_relocation() {
    let project = with_services("");
    let keeping = |pattern| minimized(&project).option("--keep", pattern);
    assert_eq!(
        classes_of(&keeping("lib.Prov*").pack()),
        "Provider Service Task"
    );
    assert_eq!(
        classes_of(&keeping("lib-*.jar").pack()),
        "Plugin Provider Service Task"
    );
    let moved = keeping("lib/Plugin.class")
        .option("--relocate", "lib=x.lib")
        .pack();
    assert_eq!(moved.files_in("x/lib/"), ["Plugin.class", "Task.class"]);
    assert!(
        keeping("lib.Nothing")
            .run()
            .success()
            .stderr
            .contains("`--keep lib.Nothing` matches no class")
    );
    project
        .build()
        .args(MINIMIZE)
        .fails_with(&["--minimize", "flat"]);

    project.file(
        "bootpack.toml",
        "layout = 'flat'\nminimize = true\nkeep = 'lib.Plugin'",
    );
    assert_eq!(classes_of(&project.build().pack()), "Plugin Task");
}

#[test]
fn what_any_java_version_needs_stays() {
    let project = project(
        "new lib.Base();",
        &[
            ("Base", "public class Base {}"),
            ("Later", "public class Later {}"),
        ],
        &[],
    );
    let later = [
        (
            "Base.java",
            "package lib; public class Base extends Later {}",
        ),
        ("Later.java", "package lib; public class Later {}"),
    ];
    let later = Jdk::default().compile(&later, &[]);
    let mut library = Library::with_manifest(&["Multi-Release: true"]).and(
        "META-INF/versions/11/lib/Base.class",
        &later["lib/Base.class"],
    );
    for entry in Archive::open(&project.path("lib-1.0.jar")).entries {
        library = library
            .and(
                &format!("META-INF/versions/21/{}", entry.name),
                &entry.bytes,
            )
            .and(&entry.name, &entry.bytes);
    }
    project.file("lib-1.0.jar", library.bytes());
    let jar = minimized(&project).pack();
    assert_eq!((&*jar.launch(), &*classes_of(&jar)), ("", "Base Later"));
}

#[test]
fn what_a_jar_among_the_resources_uses_stays() {
    let used = ("Used", "public class Used {}");
    let sources = [
        ("Used.java", "package lib; public class Used {}"),
        ("Inner.java", "public class Inner { public lib.Used used; }"),
    ];
    let inner = Library::with(
        "Inner.class",
        &Jdk::default().compile(&sources, &[])["Inner.class"],
    );
    let deeper = Library::with("lib/deeper.jar", inner.bytes());
    for jar in [inner, deeper] {
        let project = project(
            "",
            &[used, ("Unused", "public class Unused {}")],
            &[("inner.jar", &jar.bytes()), ("no.jar", b"text")],
        );
        assert_eq!(classes_of(&minimized(&project).pack()), "Used");
    }
}

#[test]
fn a_class_that_the_manifest_names_stays() {
    let classes = [
        ("Job", "public class Job {}"),
        ("Unused", "public class Unused {}"),
    ];
    let project = project("", &classes, &[]);
    let build = minimized(&project).option("--manifest", "Program-Class=lib.Job");
    assert_eq!(classes_of(&build.pack()), "Job");
}

#[test]
fn a_scanner_is_refused_until_it_is_accepted() {
    let scanner = r#"public class Scanner { public static void scan() throws Exception {
      try (var jar = new java.util.jar.JarFile(System.getProperty("java.class.path"))) {
        System.out.println(jar.stream().filter(entry -> entry.getName().endsWith("Plugin.class")).count());
      } } }"#;
    let project = project(
        "lib.Scanner.scan();",
        &[("Scanner", scanner), ("Plugin", "public class Plugin {}")],
        &[],
    );
    minimized(&project).option("--keep", "lib.*").fails_with(&[
        "`lib.Scanner` in lib-1.0.jar scans the class path",
        "--accept-scanner 'lib.Scanner'",
    ]);
    let confirmed =
        minimized(&project).args(["--accept-scanner", "lib.Scanner", "--keep", "**.Plugin"]);
    assert_eq!(confirmed.pack().launch(), "1");

    let spring = project
        .build_sample(&Sample::boot3())
        .args(FLAT)
        .args(MINIMIZE);
    spring.fails_with(&["ClassPathScanningCandidateComponentProvider` in spring-context-"]);
}

#[test]
fn a_malformed_class_matters_only_if_it_is_reached() {
    let resources: [(&str, &[u8]); 1] = [("lib/Cut.class", b"\xca\xfe\xba\xbe")];
    assert_eq!(
        classes_of(&minimized(&project("", &[], &resources)).pack()),
        ""
    );
    minimized(&project(r#"Class.forName("lib.Cut");"#, &[], &resources))
        .fails_with(&["lib-1.0.jar!/lib/Cut.class", "--exclude-entry"]);
}

#[test]
fn drivers_logging_back_ends_and_modules_still_work() {
    let names = [
        "poi",
        "small-bouncycastle",
        "small-guava-caffeine",
        "small-jackson-modules",
        "small-jdbc-h2-postgresql",
        "small-log4j2",
        "small-logback",
    ];
    for case in Case::build(&names.map(|name| format!("tuning/healthy/{name}"))) {
        let project = Project::empty();
        case.packing(&project)
            .args(FLAT)
            .output("whole.jar")
            .run()
            .success();
        case.packing(&project)
            .args(FLAT)
            .args(MINIMIZE)
            .run()
            .success();
        let [whole, small] = ["whole.jar", "app.jar"].map(|name| project.path(name));
        assert_eq!(
            Case::result(&small),
            Some(Case::result(&whole).unwrap()),
            "{}",
            case.name
        );
        assert!(small.metadata().unwrap().len() < whole.metadata().unwrap().len());
    }
}
