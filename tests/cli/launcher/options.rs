//! `--unpack`, `--loader` and `-Djarmode`.

use std::fs;
use std::path::PathBuf;

use super::application::*;
use crate::support::{Archive, Library, Project, files_under, maven};

fn unpacking_project() -> Project {
    let project = project();
    steps_build(&project).option("--unpack", "z.jar").pack();
    project
}

/// Runs the application, and returns the file that `z.jar`'s classes came from.
fn unpacked_copy(project: &Project) -> PathBuf {
    let output = printed(run(project, 17, "class:lib.Shared source:lib.Shared"));
    project.path(output.strip_prefix("z file:/").expect(&output))
}

#[test]
fn unpack_selects_by_coordinates_or_file_name() {
    let project = project();
    let properties = "groupId=com.acme\nartifactId=native\nversion=1\n";
    let files = vec![
        class("jni.Native", ""),
        file("META-INF/maven/com.acme/native/pom.properties", properties),
    ];
    project.library("native-1.jar", jar(&[], files));
    for (patterns, expected) in [
        (&["com.acme:native"][..], "file jar jar"),
        (&["com.*:*", "z.jar"], "file file jar"),
        (&["*e*.jar"], "file jar file"),
    ] {
        let options = patterns.iter().flat_map(|pattern| ["--unpack", pattern]);
        steps_build(&project).args(options).pack();
        let steps = "source:jni.Native source:lib.Shared source:real.Real";
        let sources = printed(run(&project, 17, steps));
        let schemes = sources.split(' ').map(|url| url.split(':').next().unwrap());
        assert_eq!(schemes.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn an_unpack_pattern_that_matches_nothing_is_noted() {
    let project = project();
    let build = steps_build(&project).args(["--unpack", "z.jar", "--unpack", "org.none:*"]);
    let notes = build.run().success().stderr;
    assert!(notes.contains("org.none:*"), "{notes}");
    assert!(!notes.contains("z.jar"), "{notes}");
}

#[test]
fn restarts_share_one_unpacked_copy_and_repair_it() {
    let project = unpacking_project();
    let copy = unpacked_copy(&project);
    let original = fs::read(project.path("z.jar")).unwrap();
    let swapped = jar(&[], vec![class("lib.Shared", "swapped")]).bytes();
    let mut same_size = original.clone();
    same_size[10] ^= 1;
    for content in [original.clone(), swapped, same_size] {
        fs::write(&copy, content).unwrap();
        assert_eq!(unpacked_copy(&project), copy);
        let left: Vec<_> = files_under(&project.path("scratch"))
            .into_values()
            .collect();
        assert!(left == [original.clone()]);
        assert_eq!(fs::read_dir(project.path("scratch")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_directory_that_others_control_is_not_used_for_unpacking() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    let project = unpacking_project();
    let copy = unpacked_copy(&project);
    let home = copy.ancestors().nth(2).unwrap();
    let set_mode = |mode| fs::set_permissions(home, fs::Permissions::from_mode(mode)).unwrap();
    let assert_avoided = || {
        assert!(!unpacked_copy(&project).starts_with(home));
        assert_eq!(fs::read_dir(project.path("scratch")).unwrap().count(), 1);
    };
    let metadata = fs::metadata(home).unwrap();
    assert_eq!(metadata.mode() & 0o777, 0o700);

    set_mode(0o777);
    assert_avoided();
    set_mode(0o700);
    // Only root can give a directory away, or enter another user's private one.
    if metadata.uid() == 0 {
        chown(home, Some(65534), None).unwrap();
        assert_avoided();
        chown(home, Some(0), None).unwrap();
    }
    fs::rename(home, project.path("elsewhere")).unwrap();
    symlink(project.path("elsewhere"), home).unwrap();
    assert_avoided();
}

/// Expects exactly that loader's classes, and a start through them.
fn assert_injected(project: &Project, loader: &str) {
    const FOLDER: &str = "org/springframework/boot/loader/";
    let classes = |archive: Archive| {
        let entries = archive.entries.into_iter();
        let entries = entries.filter(|e| e.name.starts_with(FOLDER) && e.name.ends_with(".class"));
        let mut classes: Files = entries.map(|entry| (entry.name, entry.bytes)).collect();
        classes.sort();
        classes
    };
    let packed = classes(Archive::open(&project.path("app.jar")));
    assert!(packed == classes(Archive::open(&spring_loader(loader))));
    assert_eq!(printed(run(project, 17, "class:lib.Shared")), "z");
}

#[test]
fn loader_replaces_the_built_in_launcher() {
    let project = project();
    let build = steps_build(&project).option("--loader", spring_loader("3.5.16"));
    let archive = build.pack();
    archive.assert_valid();
    assert!(archive.has("META-INF/services/java.nio.file.spi.FileSystemProvider"));
    assert_injected(&project, "3.5.16");
}

#[test]
fn a_loader_in_the_list_is_injected_with_a_note() {
    let project = project();
    project.list(spring_loader("4.2.0"));
    let notes = steps_build(&project).run().success().stderr;
    assert!(notes.contains("spring-boot-loader"), "{notes}");
    assert_injected(&project, "4.2.0");
    let archive = Archive::open(&project.path("app.jar"));
    assert!(archive.has("BOOT-INF/lib/spring-boot-loader-4.2.0.jar"));
}

#[test]
fn a_loader_that_cannot_start_the_archive_is_refused() {
    let project = project();
    project.file("other.jar", Library::with("a.txt", "a").bytes());
    let with_loader = |path: &str| steps_build(&project).option("--loader", path);
    with_loader("other.jar").fails_with(&["other.jar", "JarLauncher"]);
    with_loader("absent.jar").fails_with(&["absent.jar"]);
    let shared = steps_build(&project).option("--loader", spring_loader("3.5.16"));
    let shared = shared.option("--manifest", "Loader-Shared=x");
    shared.fails_with(&["Loader-Shared"]);
}

/// The project, packed with one of Spring's tools jars and what that needs.
fn with_tools(artifact: &str, boot: &str) -> Project {
    let project = project();
    for library in maven::resolve(&format!("org.springframework.boot:{artifact}:{boot}")) {
        let name = library.file_name().unwrap().to_string_lossy();
        if !name.starts_with("spring-boot-loader") {
            project.list(&library);
        }
    }
    steps_build(&project).option("--boot-version", boot).pack();
    project
}

#[test]
fn springs_tools_extract_a_runnable_application() {
    for boot in ["3.5.16", "4.2.0"] {
        let project = with_tools("spring-boot-jarmode-tools", boot);
        let run = |arguments: &str| start(&mut java(&project, 17), arguments);
        let tools = "-Djarmode=tools -jar app.jar";
        run(&format!("{tools} extract --destination out")).success();
        assert_eq!(printed(run("-jar out/app.jar class:lib.Shared")), "z");
        run(&format!(
            "{tools} extract --launcher --destination exploded"
        ))
        .success();
        assert_eq!(printed(run_exploded(&project, 17, "class:lib.Shared")), "z");

        let again = run(&format!("{tools} extract --destination out"));
        assert_fails_with(&again, &["Error: ", "already exists"]);
        let unknown = run("-Djarmode=nonsense -jar app.jar");
        assert_fails_with(&unknown, &["Unsupported jarmode 'nonsense'"]);
    }
}

#[test]
fn boot_2_layertools_extract_the_layers() {
    let project = with_tools("spring-boot-jarmode-layertools", "2.7.18");
    let run = |arguments: &str| start(&mut java(&project, 8), arguments);
    run("-Djarmode=layertools -jar app.jar extract --destination layers").success();
    for (path, bytes) in files_under(&project.path("layers")) {
        let (_layer, name) = path.split_once('/').unwrap();
        project.file(&format!("exploded/{name}"), bytes);
    }
    assert_eq!(printed(run_exploded(&project, 8, "class:lib.Shared")), "z");
}
