//! `image` beside Jib's Maven plugin, from the same classes and libraries to the same registry.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use bootpack::classpath::Identity;

use crate::comparison::{Comparison, Turn};
use crate::measure::{peak_memory, time};
use crate::results;
use crate::slow_link::SlowLink;
use crate::support::containers::{self, Registry, isolated, java_base};
use crate::support::{BOOTPACK, Checkout, Run, Sample, files_under, maven};

const ROUNDS: usize = 5;
const MEGABITS: f64 = 100.0;
const JIB: &str = "com.google.cloud.tools:jib-maven-plugin:3.5.2:build";
const CLASS: &str = "target/classes/com/example/shop/ShopController.class";

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// The repository has no blobs.
    Everything,
    Class,
    Library,
}

struct Setting {
    checkout: Checkout,
    sample: Sample,
    registry: Registry,
    slow_link: SlowLink,
    /// The file name, without its version, and the content of the library that gets new versions.
    library: (String, Vec<u8>),
    turn: Cell<u32>,
    change: Change,
    is_slow: bool,
}

impl Setting {
    fn host(&self) -> &str {
        if self.is_slow {
            &self.slow_link.host
        } else {
            &self.registry.host
        }
    }

    /// Makes the change. Returns the image to push, under a new tag as a release would have, and
    /// the library's file.
    fn next(&self, owner: &str) -> (String, String) {
        let turn = self.turn.replace(self.turn.get() + 1);
        if self.change == Change::Class {
            let mut class = fs::read(self.checkout.path(CLASS)).unwrap();
            let end = memchr::memmem::find(&class, b".java").unwrap();
            class[end - 4..end].copy_from_slice(format!("{turn:04}").as_bytes());
            self.checkout.write(CLASS, class);
        }
        let version = if self.change == Change::Library {
            turn
        } else {
            0
        };
        let (artifact, bytes) = &self.library;
        let library = format!("{artifact}-99.{version}.jar");
        // Jib's cache goes by file times, so an unchanged library must keep its own.
        if !self.checkout.path(&library).exists() {
            // A zip file may have any bytes before it.
            self.checkout
                .write(&library, [library.as_bytes(), bytes].concat());
        }
        let dependency = format!(
            "<dependencies><dependency><groupId>bench</groupId><artifactId>{artifact}</artifactId>\
             <version>99.{version}</version><scope>system</scope>\
             <systemPath>${{project.basedir}}/{library}</systemPath></dependency>"
        );
        let pom = fs::read_to_string(self.sample.directory.join("pom.xml")).unwrap();
        self.checkout
            .write("pom.xml", pom.replacen("<dependencies>", &dependency, 1));
        let suffix = if self.change == Change::Everything {
            turn + 1
        } else {
            0
        };
        (format!("{}/{owner}{suffix}:1.{turn}", self.host()), library)
    }

    /// `build` and `image`.
    fn our_commands(&self) -> [Command; 2] {
        let (to, library) = self.next("bootpack");
        let [mut build, mut image] = [(); 2].map(|()| isolated(BOOTPACK, &self.checkout.path("")));
        build.args("build --classes target/classes -o app.jar --deps".split(' '));
        build.arg(&self.sample.list).args(["--classpath", &library]);
        image.args(["image", "app.jar", &format!("--to=docker://{to}")]);
        image.arg(format!("--base=docker://{}/base:1", self.host()));
        [build, image]
    }

    /// The times of `image`, and of `build` and `image`, since Jib needs no jar.
    fn ours(&self) -> [Duration; 2] {
        let [build, image] = self
            .our_commands()
            .map(|mut command| time(&mut command).time);
        [image, build + image]
    }

    /// The times of the goal, and of the whole command.
    fn jib(&self) -> [Duration; 2] {
        let root = self.checkout.path("");
        if self.change == Change::Everything {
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
            .arg("-Djib.baseImageCache=base-cache")
            .arg("-Dorg.slf4j.simpleLogger.showDateTime=true")
            .arg(format!("-Djib.from.image={}/base:1", self.host()))
            .arg(format!("-Djib.to.image={}", self.next("jib").0));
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

    fn compare(&self, title: &str) {
        let (mut ours, mut jibs) = (Vec::new(), Vec::new());
        let note = |[step, whole]: [Duration; 2], turns: &mut Vec<(Duration, u64)>| {
            turns.push((whole, self.slow_link.take_sent()));
            Turn::from(step)
        };
        Comparison::default()
            .with("bootpack image", || note(self.ours(), &mut ours))
            .with("Jib's goal", || note(self.jib(), &mut jibs))
            .run(title, ROUNDS);
        if self.is_slow {
            let [ours, jibs] = [&ours, &jibs].map(|turns| {
                // The first round does not count.
                let mut bytes: Vec<_> = turns[1..].iter().map(|(_, bytes)| *bytes).collect();
                bytes.sort_unstable();
                bytes[ROUNDS / 2] as f64 / 1e3
            });
            let title = format!("{title}: sent (kB)");
            results::record(&title, "bootpack image", ours, 1.0);
            results::record(&title, "Jib's goal", jibs, jibs / ours);
        }
        Comparison::default()
            .with("bootpack build and image", || ours.remove(0).0.into())
            .with("mvn jib:build", || jibs.remove(0).0.into())
            .run(&format!("{title}: whole commands"), ROUNDS);
    }
}

/// The library whose layer has the median size, among those of all libraries.
fn median_library(sample: &Sample, folder: &Path) -> (String, Vec<u8>) {
    let line = format!(
        "{BOOTPACK} image {} --base scratch --to oci:first --json",
        sample.spring_jar.display()
    );
    let mut libraries = Vec::new();
    for layer in containers::tool(folder, &line).json()["layers"]
        .as_array()
        .unwrap()
    {
        let blob = layer["digest"].as_str().unwrap().replace(':', "/");
        let listing = containers::tool(folder, &format!("tar -tzf first/blobs/{blob}")).stdout;
        let names = listing
            .lines()
            .filter_map(|line| line.strip_prefix("app/lib/"));
        libraries.extend(
            names
                .filter(|name| !name.is_empty())
                .map(|name| (layer["bytes"].as_u64(), name.to_owned())),
        );
    }
    libraries.sort();
    let name = &libraries[libraries.len() / 2].1;
    let file = sample
        .libraries()
        .into_iter()
        .find(|file| file.ends_with(name));
    (
        Identity::of_file_name(name).artifact,
        fs::read(file.unwrap()).unwrap(),
    )
}

pub fn run() {
    let (checkout, sample, registry) = (Checkout::empty(), Sample::large(), Registry::open());
    for (path, bytes) in files_under(&sample.classes) {
        checkout.write(&format!("target/classes/{path}"), bytes);
    }
    #[cfg(windows)]
    std::os::windows::fs::symlink_dir(java_base(), checkout.path("base")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(java_base(), checkout.path("base")).unwrap();
    containers::copy(
        &checkout.path(""),
        &format!("oci:base:1 {}", registry.image("base:1")),
    );
    let mut setting = Setting {
        library: median_library(&sample, &checkout.path("")),
        slow_link: SlowLink::before(&registry.host, MEGABITS),
        checkout,
        sample,
        registry,
        turn: Cell::new(0),
        change: Change::Everything,
        is_slow: false,
    };
    let [mut build, image] = setting.our_commands();
    time(&mut build);
    let megabytes = peak_memory(&image) as f64 / 1e6;
    results::record("Cold: peak memory (MB)", "bootpack image", megabytes, 1.0);

    for (link, is_slow) in [("loopback", false), ("100 Mbit/s", true)] {
        for (title, change) in [
            ("Cold", Change::Everything),
            ("After one class", Change::Class),
            ("After one library", Change::Library),
        ] {
            (setting.change, setting.is_slow) = (change, is_slow);
            setting.compare(&format!("{title}, {link}"));
        }
    }
}
