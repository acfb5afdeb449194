//! `image` beside Jib's Maven plugin, from the same classes and libraries to the same registry.

use std::cell::Cell;
use std::fs;
use std::time::Duration;

use crate::measure::time;
use crate::race::{Race, Turn};
use crate::support::containers::{self, Registry, isolated, java_base};
use crate::support::{BOOTPACK, Checkout, Run, Sample, files_under, maven};
use crate::table::{self, megabytes};

const ROUNDS: usize = 3;
const JIB: &str = "com.google.cloud.tools:jib-maven-plugin:3.5.2:build";
const CLASS: &str = "target/classes/com/example/shop/ShopController.class";

struct Setting {
    checkout: Checkout,
    sample: Sample,
    registry: Registry,
    /// Counts the turns.
    turn: Cell<u8>,
    is_cold: bool,
}

impl Setting {
    /// Changes one class, and names the image to push: when cold, in a repository with no blobs.
    fn next_image(&self, owner: &str) -> String {
        self.turn.set(self.turn.get() + 1);
        let mut class = fs::read(self.checkout.path(CLASS)).unwrap();
        let letter = memchr::memmem::find(&class, b".java").unwrap() - 1;
        class[letter] = b'A' + self.turn.get();
        self.checkout.write(CLASS, class);
        let suffix = if self.is_cold { self.turn.get() } else { 0 };
        format!("{}/{owner}{suffix}:1", self.registry.host)
    }

    /// The times of `image`, and of `build` and `image`, since Jib needs no jar.
    fn ours(&self) -> [Duration; 2] {
        let to = format!("docker://{}", self.next_image("bootpack"));
        let bootpack = || isolated(BOOTPACK, &self.checkout.path(""));
        let build = "build --classes target/classes -o app.jar --deps".split(' ');
        let build = time(bootpack().args(build).arg(&self.sample.list)).time;
        let base = self.registry.image("base:1");
        let image = time(bootpack().args(["image", "app.jar", "--base", &base, "--to", &to])).time;
        [image, build + image]
    }

    /// The times of the goal, and of the whole command.
    fn jib(&self) -> [Duration; 2] {
        let root = self.checkout.path("");
        if self.is_cold {
            let _ = fs::remove_dir_all(root.join("target/jib-cache"));
        }
        let mut command = maven::command(&root);
        command
            .env("HOME", &root)
            .env("DOCKER_CONFIG", root.join("docker"))
            .env("XDG_CONFIG_HOME", &root)
            .env("XDG_CACHE_HOME", &root)
            .env("XDG_RUNTIME_DIR", &root)
            .args(["-Plarge", JIB, "-Djib.disableUpdateChecks=true"])
            .arg("-Djib.allowInsecureRegistries=true")
            .arg("-Djib.useOnlyProjectCache=true")
            .arg("-Dorg.slf4j.simpleLogger.showDateTime=true")
            .arg(format!("-Djib.from.image={}/base:1", self.registry.host))
            .arg(format!("-Djib.to.image={}", self.next_image("jib")));
        // Jib finds the home folder without `HOME`, and searches it unless it is given a login.
        for property in [
            "from.auth.username",
            "from.auth.password",
            "to.auth.username",
            "to.auth.password",
        ] {
            command.arg(format!("-Djib.{property}=none"));
        }
        let start = std::time::Instant::now();
        let log = command.run().success().stdout;
        let whole = start.elapsed();
        let at = |text: &str| -> u64 {
            let line = log.lines().find(|line| line.contains(text)).unwrap();
            line.split(' ').next().unwrap().parse().unwrap()
        };
        let goal = at("BUILD SUCCESS") - at(":build (default-cli)");
        [Duration::from_millis(goal), whole]
    }

    fn race(&self, title: &str) {
        let (mut our_wholes, mut jib_wholes) = (Vec::new(), Vec::new());
        let split = |[step, whole]: [Duration; 2], wholes: &mut Vec<Turn>| {
            wholes.push(whole.into());
            Turn::from(step)
        };
        Race::default()
            .with("bootpack image", || split(self.ours(), &mut our_wholes))
            .with("Jib's goal", || split(self.jib(), &mut jib_wholes))
            .run(title, ROUNDS);
        Race::default()
            .with("bootpack build and image", || our_wholes.remove(0))
            .with("mvn jib:build", || jib_wholes.remove(0))
            .run(&format!("{title}: whole commands"), ROUNDS);
    }

    /// Of all layers above the base's one.
    fn size(&self, repository: &str) -> [String; 3] {
        let image = self.registry.image(&format!("{repository}0:1"));
        let line = format!("skopeo inspect --raw --tls-verify=false {image}");
        let manifest = containers::tool(&self.checkout.path(""), &line).json();
        let layers = &manifest["layers"].as_array().unwrap()[1..];
        let sizes: Vec<_> = layers.iter().flat_map(|l| l["size"].as_u64()).collect();
        let total = megabytes(sizes.iter().sum());
        [repository.to_owned(), total, format!("{sizes:?}")]
    }
}

pub fn run() {
    let mut setting = Setting {
        checkout: Checkout::empty(),
        sample: Sample::large(),
        registry: Registry::open(),
        turn: Cell::new(0),
        is_cold: true,
    };
    let pom = fs::read(setting.sample.directory.join("pom.xml")).unwrap();
    setting.checkout.write("pom.xml", pom);
    for (path, bytes) in files_under(&setting.sample.classes) {
        let path = format!("target/classes/{path}");
        setting.checkout.write(&path, bytes);
    }
    let line = format!("oci:base:1 {}", setting.registry.image("base:1"));
    std::os::unix::fs::symlink(java_base(), setting.checkout.path("base")).unwrap();
    containers::copy(&setting.checkout.path(""), &line);

    setting.race("Cold");
    setting.is_cold = false;
    setting.race("After a one-class change");
    let sizes = ["bootpack", "jib"].map(|owner| setting.size(owner));
    table::print(["", "Above the base", "Bytes in each layer"], &sizes);
}
