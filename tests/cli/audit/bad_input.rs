use super::*;

const READERS: [&str; 4] = [
    "inspect bad.jar",
    "check bad.jar",
    "diff app.jar bad.jar",
    "verify bad.jar --classes classes --deps deps.txt",
];

#[track_caller]
fn assert_refused_in_little_memory(project: &Project, line: &str, fault: &str) {
    let mut time = Command::new("time");
    time.args(["--quiet", "--format=%M", BOOTPACK])
        .args(line.split(' '));
    let outcome = time
        .current_dir(project.path(""))
        .run()
        .refusal(&[".jar", fault]);
    let kilobytes: u64 = outcome.stderr.lines().last().unwrap().parse().unwrap();
    assert!(kilobytes < 100_000, "{outcome}");
}

#[test]
fn what_is_no_whole_archive_is_refused() {
    let project = packed();
    let whole = std::fs::read(project.path("app.jar")).unwrap();
    let after_a_library = memchr::memmem::find(&whole, b"PK\x05\x06").unwrap() + 22;
    for bytes in [
        b"",
        b"<html>".as_slice(),
        &whole[..whole.len() / 2],
        &whole[..after_a_library],
        &whole[..whole.len() - 1],
    ] {
        project.file("bad.jar", bytes);
        for line in READERS {
            assert_refused_in_little_memory(&project, line, "bad.jar");
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    let project = Project::empty();
    for name in ["app.jar", "bad.jar"] {
        let nest = |inner, _| Library::with("inner.jar", inner).bytes();
        project.file(name, (0..20).fold(name.as_bytes().to_vec(), nest));
    }
    assert_refused_in_little_memory(&project, "diff app.jar bad.jar", "more than 8 deep");
}

/// A jar of 10 MB of zeros, whose directory claims `size` bytes.
fn zeros_claiming(size: u32) -> Vec<u8> {
    let mut jar = Library::with("Zeros.class", vec![0; 10_000_000]).bytes();
    let header = memchr::memmem::rfind(&jar, b"PK\x01\x02").unwrap();
    jar[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    jar
}

#[test]
fn a_bomb_is_refused_also_as_a_library() {
    let project = packed();
    let bomb = zeros_claiming(4_000_000_000);
    project.file("bad.jar", &bomb);
    for nested in [false, true] {
        if nested {
            rezip(&project, "bad.jar", |entries| {
                named(entries, "BOOT-INF/lib/a-1.0.jar").bytes = bomb.clone()
            });
        }
        for line in READERS {
            assert_refused_in_little_memory(&project, line, "inflates to more than");
        }
    }
}

#[test]
fn an_entry_that_inflates_past_its_size_is_damaged() {
    let project = Project::empty();
    project.file("bad.jar", zeros_claiming(100));
    expect(
        &project,
        "check bad.jar",
        1,
        &["[damaged-entry:Zeros.class]"],
    );
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let project = packed();
    rezip(&project, "bad.jar", |entries| {
        let library = named(entries, "BOOT-INF/lib/a-1.0.jar");
        library.name = "BOOT-INF/lib/odd\x1b[2J\r\u{9b}\x07\x7f.jar".to_owned();
        library.bytes = Library::with("shared.txt", "").bytes();
    });
    for line in READERS
        .into_iter()
        .chain(["inspect --which shared.txt bad.jar"])
    {
        for format in ["", " --json"] {
            let outcome = run(&project, &format!("{line}{format}"));
            let text = format!("{}{}", outcome.stdout, outcome.stderr);
            assert!(text.contains("odd"), "{outcome}");
            assert!(
                text.chars().all(|c| c == '\n' || !c.is_control()),
                "{line}{format}: {text:?}"
            );
        }
    }
}
