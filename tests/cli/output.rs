//! The output file and its surroundings.

use crate::support::{Project, files_under};

#[test]
fn an_existing_output_is_replaced_and_nothing_else_is_left() {
    let project = Project::hello();
    project.file("app.jar", vec![b'x'; 1_000_000]);
    project.build().pack().assert_valid();
    assert_eq!(
        files_under(&project.path(""))
            .into_keys()
            .collect::<Vec<_>>(),
        ["app.jar", "classes/com/acme/App.class", "deps.txt"]
    );
}

#[test]
fn missing_output_directories_are_made() {
    let project = Project::hello();
    assert_eq!(
        project.build().output("build/libs/app.jar").pack().launch(),
        "hello"
    );
}

#[test]
fn an_output_among_the_classes_stays_out_of_the_next_build() {
    let project = Project::hello();
    let elsewhere = project.build().pack().sha256();
    for output in [
        "classes/app.jar".into(),
        "./classes/com/../app.jar".into(),
        project.path("classes/app.jar"),
    ] {
        assert_eq!(
            project.build().output(&output).pack().sha256(),
            elsewhere,
            "{output:?}"
        );
    }
}

#[test]
fn an_earlier_output_under_another_name_stays_out_too() {
    let project = Project::hello();
    let first = project.build().output("classes/app-1.jar").pack().sha256();
    let second = project.build().output("classes/app-2.jar");
    assert_eq!(second.pack().sha256(), first);
}

#[cfg(unix)]
#[test]
fn the_output_has_the_mode_of_any_new_file() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::hello();
    let jar = project.build().after_shell("umask 027").pack();
    assert_eq!(
        jar.path.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}
