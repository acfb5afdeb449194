//! `bootpack build` beside Spring's `Repackager` and `cp`, on a real application.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::comparison::{Comparison, Turn};
use crate::measure::{clear_for_writing, peak_memory, time};
use crate::results;
use crate::support::{Archive, Fixture, Jdk, Run, Sample, files_under, repackager, write_file};
use crate::table::megabytes;

const ROUNDS: usize = 11;
pub const PEER_WARM_UPS: usize = 12;
const HUGE_LIBRARY_BYTES: u64 = 500_000_000;

pub fn run() {
    let sample = Sample::large();
    let scratch = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let few = Input::prepare("pack-few", &sample, 0);
    let many = Input::prepare("pack-3000", &sample, 3000);
    compare(&few, scratch.path());
    compare(&many, scratch.path());
    memory_with_a_huge_library(&few, scratch.path());
}

/// The plain war holds the libraries, compressed, as Maven's war plugin writes it.
pub fn war() {
    let scratch = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut input = Input::prepare("pack-few", &Sample::large(), 0);
    let list = fs::read_to_string(&input.list).unwrap();
    let classes = files_under(&input.classes);
    let fixture = Fixture::named("pack-war")
        .input(&list)
        .input_files(&classes);
    let directory = fixture.get_or_make(|directory| {
        let web_inf = directory.join("WEB-INF");
        for (name, bytes) in classes {
            write_file(&web_inf.join("classes").join(name), bytes);
        }
        for library in list.lines().map(Path::new) {
            let copy = web_inf.join("lib").join(library.file_name().unwrap());
            write_file(&copy, fs::read(library).unwrap());
        }
        let mut jar = Jdk::default().tool("jar");
        jar.args(["-cf", "plain.war", "WEB-INF"]);
        jar.current_dir(directory).run().success();
        fs::remove_dir_all(web_inf).unwrap();
    });
    input.plain_jar = directory.join("plain.war");
    compare(&input, scratch.path());
}

/// The same application in the forms that the two packers take.
pub struct Input {
    classes: PathBuf,
    plain_jar: PathBuf,
    list: PathBuf,
}

impl Input {
    /// The sample, with `extra_classes` of Hibernate's class files added to its own.
    fn prepare(name: &str, sample: &Sample, extra_classes: usize) -> Self {
        let libraries = sample.shipped_libraries();
        let list: String = libraries
            .iter()
            .map(|path| format!("{}\n", path.display()))
            .collect();
        let own_files = files_under(&sample.classes);

        let fixture = Fixture::named(name).input(&list).input_files(&own_files);
        let directory = fixture
            .input(extra_classes.to_string())
            .get_or_make(|directory| {
                let donor = libraries
                    .iter()
                    .find(|path| path.iter().any(|part| part == "hibernate-core"))
                    .unwrap();
                let donated = Archive::open(donor).entries.into_iter();
                let donated = donated.map(|entry| (entry.name, entry.bytes));
                let donated = donated
                    .filter(|(name, _)| name.ends_with(".class"))
                    .take(extra_classes);
                for (name, bytes) in own_files.into_iter().chain(donated) {
                    write_file(&directory.join("classes").join(name), bytes);
                }
                write_file(&directory.join("deps.txt"), list);
                let mut jar = Jdk::default().tool("jar");
                jar.args(["-cf", "plain.jar", "-C", "classes", "."]);
                jar.current_dir(directory).run().success();
            });
        Self::in_directory(&directory)
    }

    pub fn in_directory(directory: &Path) -> Self {
        Self {
            classes: directory.join("classes"),
            plain_jar: directory.join("plain.jar"),
            list: directory.join("deps.txt"),
        }
    }

    pub fn bootpack(&self, output: &Path) -> Command {
        self.bootpack_from(&self.classes, output)
    }

    fn bootpack_from(&self, application: &Path, output: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bootpack"));
        command.arg("build").arg("--classes").arg(application);
        command.arg("--deps").arg(&self.list).arg("-o").arg(output);
        command
    }

    pub fn repackager(&self, output: Option<&Path>) -> Command {
        let mut command = repackager::command(&self.plain_jar, &self.list);
        command.args(output);
        command
    }
}

/// `Repackager` in a JVM that lives on, as in a Gradle daemon.
pub struct WarmPeer {
    jvm: Child,
    answers: io::Lines<BufReader<ChildStdout>>,
}

impl WarmPeer {
    pub fn start(mut command: Command) -> Self {
        let mut jvm = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(jvm.stdout.take().unwrap()).lines();
        Self { jvm, answers }
    }

    pub fn pack(&mut self, output: &Path) -> Turn {
        let start = Instant::now();
        writeln!(self.jvm.stdin.as_ref().unwrap(), "{}", output.display()).unwrap();
        assert_eq!(
            self.answers.next().expect("the peer stopped").unwrap(),
            "done"
        );
        start.elapsed().into()
    }
}

impl Drop for WarmPeer {
    fn drop(&mut self) {
        // `wait` closes the peer's input, which ends it.
        let _ = self.jvm.wait();
    }
}

fn compare(input: &Input, scratch: &Path) {
    let [ours, springs, output] = ["ours", "springs", "new"].map(|name| {
        scratch
            .join(name)
            .with_extension(input.plain_jar.extension().unwrap())
    });
    let our_memory = peak_memory(&input.bootpack(&ours));
    let peer_memory = peak_memory(&input.repackager(Some(&springs)));
    let title = describe(input, &Archive::open(&ours), &Archive::open(&springs));
    record_sizes(&title, [&ours, &springs]);
    // Otherwise the kernel writes these two back in the middle of someone's turn.
    for kept in [&ours, &springs] {
        File::open(kept).unwrap().sync_all().unwrap();
    }

    let mut warm_peer = WarmPeer::start(input.repackager(None));
    for _ in 0..PEER_WARM_UPS {
        warm_peer.pack(&output);
    }
    let new_file = || clear_for_writing(&output, &ours);
    Comparison::default()
        .with("bootpack", || {
            time(&mut input.bootpack(new_file())).with_memory(our_memory)
        })
        .with("bootpack, from the plain archive", || {
            time(&mut input.bootpack_from(&input.plain_jar, new_file()))
        })
        .with("`Repackager`, warm JVM", || warm_peer.pack(new_file()))
        .with("`Repackager`, fresh JVM", || {
            time(&mut input.repackager(Some(new_file()))).with_memory(peer_memory)
        })
        .with("`cp` of the archive", || {
            time(Command::new("cp").arg(&ours).arg(new_file()))
        })
        .run(&title, ROUNDS);
    for file in [ours, springs, output] {
        fs::remove_file(file).unwrap();
    }
}

/// The size of the job, having checked that both packers did the same one.
fn describe(input: &Input, ours: &Archive, springs: &Archive) -> String {
    let index = &ours.manifest()["Spring-Boot-Classpath-Index"];
    assert_eq!(ours.text(index), springs.text(index));
    assert_eq!(ours.libraries().len(), springs.libraries().len());
    let classes = |archive: &Archive| {
        archive
            .files_in(&archive.manifest()["Spring-Boot-Classes"])
            .len()
    };
    assert_eq!(classes(ours), classes(springs));

    format!(
        "A {} of {} class files and {} libraries",
        input.plain_jar.extension().unwrap().display(),
        files_under(&input.classes)
            .keys()
            .filter(|name| name.ends_with(".class"))
            .count(),
        ours.libraries().len(),
    )
}

pub fn record_sizes(title: &str, archives: [&Path; 2]) {
    let [ours, springs] = archives.map(|path| path.metadata().unwrap().len() as f64 / 1e3);
    let case = format!("{title}: size (kB)");
    results::record(&case, "bootpack's archive", ours, 1.0);
    results::record(&case, "Spring's archive", springs, springs / ours);
}

fn memory_with_a_huge_library(input: &Input, scratch: &Path) {
    let library = scratch.join("huge.jar");
    let mut zip = ZipWriter::new(File::create(&library).unwrap());
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file("model.bin", stored).unwrap();
    let mut content = BufReader::with_capacity(1 << 20, io::repeat(7).take(HUGE_LIBRARY_BYTES));
    io::copy(&mut content, &mut zip).unwrap();
    zip.finish().unwrap();

    let mut command = input.bootpack(&scratch.join("new.jar"));
    println!(
        "With one more library of {}, bootpack's peak memory on the first input is {}.\n",
        megabytes(HUGE_LIBRARY_BYTES),
        megabytes(peak_memory(command.arg("--classpath").arg(library))),
    );
}
