//! The files of a release, assembled as the workflow does it, with a stand-in for the binary.

use std::process::Command;

use sha1::{Digest, Sha1};

use crate::support::containers::tool;
use crate::support::{Checkout, Run, files_under, source_path};

#[test]
fn the_licences_go_wherever_the_binary_goes() {
    let work = Checkout::empty();
    let target = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
    let script = |path: &str, arguments: [&str; 2]| {
        let mut script = Command::new(source_path(path));
        script.args(arguments).current_dir(work.path(""));
        script.run().success();
    };
    let repository = format!("parts/{target}/repository");
    work.bootpack("", &["init", "repository", &repository])
        .success();
    let mut written = files_under(&work.path(&repository)).into_keys();
    let binary = written.find(|name| name.ends_with(".exe")).unwrap();
    // The real one would take long to compress.
    work.write(&format!("{repository}/{binary}"), "binary");
    let checksum = base16ct::lower::encode_string(&Sha1::digest("binary"));
    work.write(&format!("{repository}/{binary}.sha1"), checksum);

    let licenses = format!("parts/{target}/third-party-licenses");
    script("scripts/collect-licenses", [&target, &licenses]);
    script(".github/assemble-release.sh", ["parts", "release"]);

    tool(
        &work.path(""),
        "tar -xzf release/bootpack-maven-repository.tar.gz",
    );
    let beside = binary.replace(".exe", "-licenses.tar.gz");
    for archive in [
        format!("release/bootpack-{target}.tar.gz"),
        format!("bootpack-maven-repository/{beside}"),
    ] {
        let listing = tool(&work.path(""), &format!("tar -tzf {archive}")).stdout;
        for (start, end) in [
            ("LICENSE", ""),
            ("third-party-licenses/crates/clap-", "/LICENSE-MIT"),
            ("third-party-licenses/crates/zstd-sys-", "/zstd/LICENSE"),
            ("third-party-licenses/rust/COPYRIGHT-library.html", ""),
            ("third-party-licenses/glibc/LGPL-2.1", ""),
        ] {
            let mut names = listing.lines();
            let is_there = names.any(|name| name.starts_with(start) && name.ends_with(end));
            assert!(is_there, "no {start}…{end} in {archive}: {listing}");
        }
        assert!(!listing.contains("/proptest-"), "only tests use it");
    }
    let source = work.read(&format!("{licenses}/glibc/SOURCE.txt"));
    assert!(source.contains("\nVersion: 2."), "{source}");
}
