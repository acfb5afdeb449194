//! Whatever the application tries, servers and files outside stay as they are.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use super::train;
use crate::support::{Access, BOOTPACK, Jdk, Project, Run, files_under};

const RECKLESS: &str = r#"
    package com.acme;
    import java.net.*;
    import java.nio.channels.*;
    import java.nio.file.*;
    import java.nio.file.attribute.*;
    public class App {
      interface Attempt { Object run() throws Exception; }
      public static void main(String[] args) throws Exception {
        Path outside = Path.of(args[0]), file = outside.resolve("file");
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        Attempt[] attempts = {
          () -> new Socket(loopback, Integer.parseInt(args[1])),
          () -> { new DatagramSocket().send(new DatagramPacket(new byte[1], 1, loopback, Integer.parseInt(args[2]))); return null; },
          () -> SocketChannel.open(UnixDomainSocketAddress.of(args[3])),
          () -> Files.setLastModifiedTime(file, FileTime.fromMillis(0)),
          () -> Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxrwxrwx")),
          () -> Files.writeString(Files.createLink(Path.of("hard"), file), "linked"),
          () -> Files.writeString(Files.createSymbolicLink(Path.of("soft"), file), "linked"),
          () -> Files.writeString(file, "changed"),
          () -> Files.createFile(outside.resolve("new")),
          () -> Files.createDirectory(outside.resolve("folder")),
          () -> Files.move(outside.resolve("moved"), Path.of("moved")),
          () -> Files.deleteIfExists(outside.resolve("deleted")),
          () -> new ProcessBuilder("touch", outside + "/by-a-child").start().waitFor(),
        };
        for (Attempt attempt : attempts) {
          try { attempt.run(); } catch (java.io.IOException refused) { System.out.println(refused); }
        }
        Files.writeString(Path.of("own.log"), "kept inside");
        Files.writeString(Files.createTempFile("own", ".tmp"), "kept inside");
      }
    }"#;

#[test]
fn only_without_the_sandbox_can_a_run_reach_a_server_or_change_a_file() {
    let project = Project::empty();
    project.java(&[("App.java", RECKLESS)]).build().pack();
    for name in ["file", "moved", "deleted"] {
        project.file(&format!("outside/{name}"), "mine");
    }
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let local = UnixListener::bind(project.path("socket")).unwrap();
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    local.set_nonblocking(true).unwrap();
    let visits = || {
        let waits = [
            tcp.accept().err(),
            udp.recv(&mut [0]).err(),
            local.accept().err(),
        ];
        waits.map(|wait| wait.is_none_or(|error| error.kind() != ErrorKind::WouldBlock))
    };
    let state = || {
        let file = project.path("outside/file").metadata().unwrap();
        let names = super::names_in(&project.path("outside"));
        (
            names,
            files_under(&project.path("outside")),
            file.mode(),
            file.mtime(),
            file.nlink(),
        )
    };
    let run = |flags: &[&str]| {
        let ports =
            [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port().to_string());
        let mut command = train(&project, 17, "app.jar", "out");
        command
            .args(flags)
            .arg("--")
            .arg(project.path("outside"))
            .args(ports);
        command.arg(project.path("socket")).run().success();
    };

    let before = state();
    run(&[]);
    assert_eq!((visits(), state()), ([false; 3], before));

    run(&["--no-sandbox", "--force"]);
    assert_eq!(visits(), [true; 3]);
    assert_eq!(state().0, ["by-a-child", "file", "folder", "new"]);
}

#[test]
fn a_failure_says_what_was_out_of_reach() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    let project = Project::with_main(
        r#"if (args[0].startsWith("/")) new java.io.FileOutputStream(args[0]).close();
           new java.net.Socket("127.0.0.1", Integer.parseInt(args[0])).close();"#,
    );
    project.build().pack();
    let log = project.path("app.log").display().to_string();
    for (argument, hint) in [
        (&port, "`com.acme.App.main("),
        (&log, &format!("tried to write {log}")),
    ] {
        let outcome = train(&project, 17, "app.jar", "out")
            .args(["--", argument])
            .run();
        outcome.refusal(&[hint, "--no-sandbox"]);
    }
}

#[test]
fn the_sandbox_needs_no_privileges() {
    let project = Project::with_main(r#"new java.io.FileOutputStream(args[0]).close();"#);
    project.build().unprivileged().pack();
    let mut command = Command::new(BOOTPACK);
    if Access::is_root() {
        command = Command::new("setpriv");
        command
            .args(["--reuid=65534", "--regid=65534", "--clear-groups"])
            .arg(project.path("bootpack"));
    }
    command
        .current_dir(project.path(""))
        .env("JAVA_HOME", Jdk::default().home);
    command.args(["train", "app.jar", "-o", "out", "--"]);
    command
        .arg(project.path("own.log"))
        .run()
        .refusal(&["tried to write", "own.log"]);
    assert!(fs::metadata(project.path("own.log")).is_err());
}

#[test]
fn a_system_without_the_sandbox_stops_and_names_the_way_out() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let project = Project::hello();
    project.build().pack();
    // As a container does that hides Landlock. The filter holds for this thread and its children.
    let hidden = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS.unsigned_abs());
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(hidden, SeccompAction::Allow, absent, processor).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
            let mut command = train(&project, 17, "app.jar", "out");
            command
                .run()
                .refusal(&["sandbox for training is not available", "--no-sandbox"]);
            command.arg("--no-sandbox").run().success();
        });
    });
}
