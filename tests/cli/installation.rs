//! Every installation writes the same bytes. `scripts/check-installation` covers the ways to install.

use crate::support::{Library, Project};

const MEGABYTE: usize = 1 << 20;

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
    // Merged, so that the way in which this jar was compressed does not count.
    let services = Library::with("META-INF/services/com.acme.Tool", "com.acme.Drill\n");
    project.library("tools.jar", services);

    let archive = project.build().args(["--layout", "flat"]).pack();
    assert_eq!(archive.text("small.txt"), small);
    assert_eq!(archive.text("data/large.txt"), large);
    assert_eq!(
        archive.sha256(),
        "e729f82e8c5e9139447a67d7bb785f0b1a25b61e43ca395902cb4a257dbc8e9c"
    );
}
