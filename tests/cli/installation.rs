//! Every installation writes the same bytes. `scripts/check-installation` covers the ways to install.

use std::fs;

use crate::support::{Project, files_under, source_path};

const MEGABYTE: usize = 1 << 20;
const PINNED: &str = "
    ba57b25871660ad20a9344bb34a24e609bd4835868b5debaaac026c0e2e2b9b7 --layout jar
    1a1d6eccd81513fbcbac31b7e223ac9fad539a9d611e698f2bbbfd833ce82157 --layout war --webapp web
    b2c38ae9465d17610fe59cdcd5ee3b95cda2af8a955a30f43895cdef5e32ba44 --layout properties
    92bf7cf669c664cb1fabf57b2809c9a84d7c47eff4a6edd8427267d6dda8f0eb --layout flat
    23b640dacf604b12402adbe36b33bcf4cea7dda51746adccfbd33a93a7764eb8 --executable
";

/// If this fails, a dependency, the platform or a change to bootpack has altered everyone's archives.
/// Only a new version may do so; its number is in the manifest.
#[test]
fn fixed_inputs_give_the_pinned_bytes() {
    let text = |lines: u64| -> String {
        let line = |n: u64| format!("line {n} has the value {}\n", n * n % 9973);
        (0..lines).map(line).collect()
    };
    let (small, large) = (text(2_000), text(100_000));
    // One library deflates files of up to a megabyte, and another the parts of larger ones.
    assert!(small.len() < MEGABYTE && large.len() > 2 * MEGABYTE);
    let project = Project::empty();
    project
        .resource("small.txt", &small)
        .resource("data/large.txt", &large)
        .resource("data/empty.txt", "")
        .resource("META-INF/services/com.acme.Tool", "com.acme.Saw\n");
    // These are committed, so that no compiler's and no zip tool's version counts.
    let stored = source_path("tests/released/1");
    project.resources(files_under(&stored.join("classes")));
    for library in ["lib/greeting-1.0.jar", "lib/module-1.0.jar"] {
        let bytes = fs::read(stored.join(library)).unwrap();
        project.file(library, bytes).list(library);
    }
    // A flat jar merges this with the application's.
    let services = "sibling/META-INF/services/com.acme.Tool";
    project.file(services, "com.acme.Drill\n").list("sibling");
    project.file("web/index.html", &small);

    let mut found = String::from("\n");
    for line in PINNED.trim().lines() {
        let (_, flags) = line.trim().split_once(' ').unwrap();
        let archive = project.build().args(flags.split(' ')).pack();
        assert_eq!(archive.launch(), "Hello from greeting");
        let has = |text: &str| {
            archive
                .entries
                .iter()
                .any(|entry| entry.bytes == text.as_bytes())
        };
        assert!(has(&small) && has(&large), "{flags}");
        found += &format!("    {} {flags}\n", archive.sha256());
    }
    assert!(
        found == PINNED,
        "The bytes have changed. Now they are:\n\nconst PINNED: &str = \"{found}\";\n"
    );
}

/// The workflow compares this list between platforms, so nothing else may change it.
#[cfg(unix)]
#[test]
fn the_hashes_of_all_outputs_depend_on_no_folder_or_thread_count() {
    use crate::support::{BOOTPACK, Run};

    let [one, four] = ["--jobs=1", "--jobs=4"].map(|jobs| {
        let mut script = std::process::Command::new(source_path("scripts/hash-outputs"));
        script.args([BOOTPACK, jobs]).run().success().stdout
    });
    assert_eq!(one, four);
    for output in ["minimised.jar", "image/index.json", "data/large.txt"] {
        assert!(one.contains(output), "{one}");
    }
}
