use super::*;

#[test]
fn shows_what_is_inside() {
    let project = packed();
    depend(
        &project,
        "new",
        "2.0",
        Library::with("n/N.class", class_for(&project, 21)),
    );
    project.build().args(["--boot-version", "3.5.0"]).pack();
    expect(
        &project,
        "inspect app.jar",
        0,
        &[
            "com.acme.App",
            "3.5.0",
            "21 or later, for new-2.0.jar",
            "com.acme:a:1.0",
            "dependencies",
        ],
    );
    let report = run(&project, "inspect --json app.jar").json();
    assert_eq!(
        column(&report["libraries"], "name"),
        ["a-1.0.jar", "b-1.0.jar", "new-2.0.jar"]
    );
    assert_eq!(
        report["libraries"][0]["bytes"],
        project.path("a-1.0.jar").metadata().unwrap().len()
    );
}

#[test]
fn which_lists_the_winner_first() {
    let project = packed();
    project.resource("shared.txt", "b").build().pack();
    let report = run(&project, "inspect --json --which shared.txt app.jar")
        .success()
        .json();
    assert_eq!(
        column(&report["suppliers"], "source")[1..],
        ["a-1.0.jar", "b-1.0.jar"]
    );
    assert_eq!(report["suppliers"][1]["same_as_winner"], false);
    assert_eq!(report["suppliers"][2]["same_as_winner"], true);
    expect(
        &project,
        "inspect --which com.acme.App app.jar",
        0,
        &["App.class", "wins"],
    );
    expect(
        &project,
        "inspect --which absent app.jar",
        1,
        &["Nothing supplies"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn size_bars_appear_only_on_a_terminal() {
    let project = packed();
    let mut script = Command::new("script");
    script.args(["-qec", "\"$BOOTPACK\" inspect app.jar", "/dev/null"]);
    let terminal = script
        .env("BOOTPACK", BOOTPACK)
        .env("TERM", "xterm")
        .current_dir(project.path(""))
        .run()
        .success();
    assert!(terminal.stdout.contains('█'), "{terminal}");
    assert!(run(&project, "inspect app.jar").success().stdout.is_ascii());
}
