//! `@FILE`, `--record`, completions, and the manual's page of options.

use std::fs;
use std::process::Command;

use crate::config::bootpack;
use crate::support::{BOOTPACK, Library, Project, Run, source_path};

#[test]
fn arguments_can_stand_in_a_file() {
    let project = Project::hello();
    project.file(
        "arguments",
        "\u{feff}# how to pack\r\n--classes classes\r\n--manifest \"Team=a #1 \\\"b\\\"\"\r\n",
    );
    let build = project.bare_build().args(["@arguments"]);
    let manifest = build.option("--project-name", "@@acme").pack().manifest();
    assert_eq!(manifest["Team"], "a #1 \"b\"");
    assert_eq!(manifest["Implementation-Title"], "@acme");
    project.build().args(["@absent"]).fails_with(&["absent"]);
}

#[test]
fn a_build_without_options_repeats_the_recorded_settings_file_and_list_order() {
    let project = Project::hello();
    for name in ["first.jar", "second.jar"] {
        project.file(name, Library::with("id.txt", name).bytes());
    }
    let list = "target/bootpack/deps.txt";
    project
        .file("pom.xml", "<project/>")
        .file(list, "second.jar")
        .file("bootpack.toml", "manifest.Stage = 'test'")
        .file("live.toml", "manifest.Stage = 'live'");
    let jar = project
        .bare_build()
        .args([
            "--record=target/bootpack/arguments.txt",
            "--config=live.toml",
        ])
        .args(["--classes=classes", "--classpath=first.jar", "--deps", list])
        .pack();
    assert_eq!(jar.libraries(), ["first.jar", "second.jar"]);
    assert_eq!(jar.manifest()["Stage"], "live");

    let again = project.bare_build().output("again.jar").pack();
    assert_eq!(again.sha256(), jar.sha256());
    let other = project.bare_build().args(["--config=bootpack.toml"]).pack();
    assert_eq!(other.manifest()["Stage"], "test");
}

#[test]
fn completions_know_the_options() {
    let project = Project::empty();
    for shell in ["zsh", "fish", "powershell", "elvish", "bash"] {
        let script = bootpack(&project, &["completions", shell]).success().stdout;
        assert!(script.contains("main-class"), "{shell}");
        project.file("completions", script);
    }
    let press_tab = "source ./completions; COMP_WORDS=(bootpack build --main) COMP_CWORD=2; \
                     _bootpack bootpack --main build; echo \"${COMPREPLY[@]}\"";
    let mut bash = Command::new("bash");
    bash.args(["-c", press_tab]).current_dir(project.path(""));
    assert_eq!(bash.run().success().stdout, "--main-class\n");
}

#[test]
fn the_manual_has_the_help_of_every_command() {
    let project = Project::empty();
    let help = |command: &[&str]| {
        let mut bootpack = Command::new(BOOTPACK);
        bootpack.args(command).arg("--help").env("COLUMNS", "100");
        let text = bootpack
            .current_dir(project.path(""))
            .run()
            .success()
            .stdout;
        let lines: Vec<_> = text.lines().map(str::trim_end).collect();
        format!("```text\n{}\n```\n", lines.join("\n"))
    };
    let overview = help(&[]);
    let mut page = format!(
        "# Commands\n\n\
         This page is the output of `--help`. `UPDATE_DOCS=1 cargo test the_manual` rewrites it. \
         [Configuration](configuration.md) explains the settings.\n\n\
         Exit code 0 means success, 1 a finding, and 2 that the command could not do its job. \
         Results go to standard output; notes and progress go to standard error.\n\n{overview}"
    );
    let commands = overview.lines().skip_while(|line| *line != "Commands:");
    let commands = commands.take_while(|line| !line.is_empty());
    let names = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        page += &format!("\n## {name}\n\n{}", help(&[name]));
    }

    let path = source_path("docs/cli.md");
    if std::env::var("UPDATE_DOCS").is_ok_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).is_ok_and(|written| written == page),
        "docs/cli.md is stale: run `UPDATE_DOCS=1 cargo test the_manual`"
    );
}
