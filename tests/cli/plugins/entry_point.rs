//! The Java class that finds and runs the binary.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Checkout, Jdk, Run};

/// Has three programs named `bootpack`, which print their folder and arguments, and fail.
fn project() -> Checkout {
    let checkout = Checkout::empty();
    checkout.write("build.gradle", "");
    checkout.init("gradle");
    for folder in ["property", "variable", "path"] {
        let program = format!("{folder}/bootpack");
        let script = format!("#!/bin/sh\nprintf '%s|' {folder} \"$@\"\necho note >&2\nexit 7\n");
        checkout.write(&program, script);
        fs::set_permissions(checkout.path(&program), Permissions::from_mode(0o755)).unwrap();
    }
    checkout
}

fn entry_point(checkout: &Checkout, options: &[&str]) -> Command {
    let mut java = Jdk::version(8).java();
    java.current_dir(checkout.path(""))
        .env_remove("BOOTPACK_BINARY")
        .env("PATH", checkout.path("path"))
        .args(options)
        .args([
            "-jar",
            ".bootpack/bootpack-gradle-plugin.jar",
            "a b",
            "",
            "$c",
        ]);
    java
}

#[test]
fn looks_at_the_property_then_the_variable_then_the_path() {
    let checkout = project();
    for (property, variable, winner) in [
        ("property/bootpack", "variable/bootpack", "property"),
        ("", "variable/bootpack", "variable"),
        ("${bootpack.binary}", "", "path"),
    ] {
        let mut java = entry_point(&checkout, &[&format!("-Dbootpack.binary={property}")]);
        let outcome = java.env("BOOTPACK_BINARY", variable).run();
        assert_eq!(outcome.stdout, format!("{winner}|a b||$c|"));
        assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(7), "note\n"));
    }
}

#[test]
fn a_missing_binary_is_explained_and_never_replaced_by_another() {
    let checkout = project();
    entry_point(&checkout, &["-Dbootpack.binary=absent"])
        .run()
        .refusal(&["`absent`", "cargo install"]);
    entry_point(&checkout, &[])
        .env("PATH", "")
        .run()
        .refusal(&["PATH", "cargo install"]);
}
