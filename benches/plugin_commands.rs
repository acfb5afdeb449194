//! What the plugins add to the time of the commands other than a plain `build`.

use std::fs;
use std::process::Command;

use crate::build_tools::{shop, shop_for_gradle, time_of_goals, time_of_tasks};
use crate::comparison::Comparison;
use crate::measure::time;
use crate::support::{BOOTPACK, Checkout, Gradle, Run, maven};

const ROUNDS: usize = 5;
const GRADLE_WARM_UPS: usize = 3;

/// One job, as each interface is asked for it.
struct Job {
    title: &'static str,
    command_line: &'static str,
    gradle: &'static str,
    maven: &'static str,
    /// What a turn must not find from the last one.
    outputs: &'static [&'static str],
}

const JOBS: [Job; 4] = [
    Job {
        title: "`check`",
        command_line: "check target/shop.jar",
        gradle: "bootpackCheck",
        maven: "bootpack:check",
        outputs: &[],
    },
    Job {
        title: "`verify`",
        command_line: "verify target/shop.jar",
        gradle: "bootpackVerify",
        maven: "bootpack:verify",
        outputs: &[],
    },
    Job {
        title: "`image`, to a new directory",
        command_line: "image target/shop.jar --base=scratch --to=oci:image",
        gradle: "bootpackImage --base=scratch --to=oci:image",
        maven: "bootpack:image -Dbootpack.image.base=scratch -Dbootpack.image.to=oci:image",
        outputs: &["image"],
    },
    Job {
        title: "`build --sbom`",
        command_line: "build --sbom -o out/shop.jar",
        gradle: "bootJar -Pbootpack.sbom=true",
        maven: "-Dbootpack.sbom=true",
        outputs: &["out", "build/libs"],
    },
];

pub fn run() {
    let (for_gradle, for_maven) = (shop_for_gradle(), shop());
    for_gradle.init("gradle");
    for_maven.init("maven");
    maven::run(&for_maven.path(""), &["-Plarge", "package"]);
    let gradle = Gradle::with("-Xmx1g");
    for job in JOBS {
        let in_gradle = || {
            let mut command = gradle.command(&job.clear(&for_gradle).path(""));
            command.arg("--configuration-cache");
            let log = command.args(job.gradle.split(' ')).run().success().stdout;
            time_of_tasks(&log, &[job.task()]).into()
        };
        for _ in 0..GRADLE_WARM_UPS {
            in_gradle();
        }
        Comparison::default()
            .with("bootpack", || {
                let mut command = Command::new(BOOTPACK);
                command.current_dir(job.clear(&for_maven).path(""));
                time(command.args(job.command_line.split(' ')))
            })
            .with("bootpack's Gradle task", in_gradle)
            .with("bootpack's Maven goal", || {
                let mut command = maven::command(&job.clear(&for_maven).path(""));
                command
                    .args(["-Plarge", "package"])
                    .args(job.maven.split(' '));
                command.arg("-Dorg.slf4j.simpleLogger.showDateTime=true");
                let log = maven::run_alone(&mut command).success().stdout;
                time_of_goals(&log, &[&format!(":{} (", job.goal())]).into()
            })
            .run(job.title, ROUNDS);
    }
}

impl Job {
    fn clear<'a>(&self, checkout: &'a Checkout) -> &'a Checkout {
        for output in self.outputs {
            let _ = fs::remove_dir_all(checkout.path(output));
        }
        checkout
    }

    fn task(&self) -> &str {
        self.gradle.split(' ').next().unwrap()
    }

    fn goal(&self) -> &str {
        match self.command_line.split(' ').next().unwrap() {
            "build" => "repackage",
            command => command,
        }
    }
}
