//! Real web applications, packed by bootpack, answer requests.

use crate::support::{Jdk, Project, Sample, Server};

#[test]
fn boot_3_serves_on_jdk_17_and_25() {
    assert_serves(&Sample::boot3());
}

#[test]
fn boot_4_serves_on_jdk_17_and_25() {
    assert_serves(&Sample::boot4());
}

fn assert_serves(sample: &Sample) {
    let project = Project::empty();
    let jar = project.build_sample(sample).pack();
    jar.assert_valid();

    for major in [17, 25] {
        let server = Server::start(Jdk::version(major).java().arg("-jar").arg(&jar.path));
        for (path, expected) in [
            ("/hello", "Hello from the shop"),
            ("/shop.css", "body { color: teal; }"),
            ("/welcome?visitor=Ada", "<p>Welcome, Ada</p>"),
            ("/products?below=10", r#"["cup","tea"]"#),
            ("/currency", "EUR"),
            ("/actuator/health", r#""status":"UP""#),
            ("/actuator/info", r#""group":"com.example""#),
            ("/actuator/sbom/application", "CycloneDX"),
        ] {
            let body = server.get(path);
            assert!(body.contains(expected), "JDK {major}, {path}: {body}");
        }
    }
}
