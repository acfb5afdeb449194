//! What a running application pays for its launcher: CPU, open files and native memory.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use crate::comparison::Comparison;
use crate::support::{Jdk, Library, Project, Run, maven, repackager};
use crate::{results, table};

const ROUNDS: usize = 5;
const SMALL_RESOURCES: usize = 2000;
const LARGE_RESOURCES: usize = 20;
const REQUESTS: usize = 6000;
/// The JVM frees its compilers' scratch memory every five seconds.
const COMPILER_CLEAN_UP: Duration = Duration::from_secs(6);
/// It is resident from the start, so the rest of the resident set is native memory.
const HEAP_MEGABYTES: u64 = 1024;

/// Takes the orders `serve` and `read THREADS FOLDER RESOURCES READS BYTES`, and answers `done`.
const APPLICATION: &str = r#"
    package app;
    import java.io.*;
    import java.util.*;
    import java.util.concurrent.*;
    import org.springframework.boot.SpringApplication;

    @org.springframework.boot.autoconfigure.SpringBootApplication
    public class App {
      public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        for (Scanner orders = new Scanner(System.in); orders.hasNext(); ) {
          if (orders.next().equals("serve")) {
            var context = SpringApplication.run(App.class, "--server.address=127.0.0.1", "--server.port=0");
            System.out.println("done " + context.getEnvironment().getProperty("local.server.port"));
            continue;
          }
          int threads = orders.nextInt();
          String folder = orders.next();
          int resources = orders.nextInt(), reads = orders.nextInt() / threads, limit = orders.nextInt();
          CyclicBarrier start = new CyclicBarrier(threads);
          List<Callable<Long>> readers = new ArrayList<>();
          for (int thread = 0; thread < threads; thread++) {
            Random random = new Random(thread);
            readers.add(() -> {
              byte[] buffer = new byte[limit];
              long sum = 0;
              start.await();
              for (int read = 0; read < reads; read++) {
                String name = folder + random.nextInt(resources) + ".txt";
                ClassLoader loader = App.class.getClassLoader();
                try (InputStream in = read % 2 == 0
                    ? loader.getResourceAsStream(name) : loader.getResource(name).openStream()) {
                  int count = in.readNBytes(buffer, 0, limit);
                  sum += count + buffer[count - 1];
                }
              }
              return sum;
            });
          }
          long sum = 0;
          for (Future<Long> reader : pool.invokeAll(readers)) {
            sum += reader.get();
          }
          System.out.println("done " + sum);
        }
      }
    }"#;

type Archives = [(&'static str, PathBuf); 3];

pub fn run() {
    let project = Project::empty();
    let archives = pack(&project);
    serve(&archives);
    let whole = format!("static/small/ {SMALL_RESOURCES} 200000 8192");
    let partial = format!("static/large/ {LARGE_RESOURCES} 40000 1024");
    for (title, order) in [
        ("200,000 resource reads", format!("read 1 {whole}")),
        (
            "40,000 reads of the first kB of a large page",
            format!("read 1 {partial}"),
        ),
        ("200,000 reads on 200 threads", format!("read 200 {whole}")),
    ] {
        let mut applications = Application::start_all(&archives);
        let sums = std::cell::RefCell::new(Vec::new());
        compare(title, &mut applications, |application| {
            sums.borrow_mut().push(application.ask(&order));
        });
        let sums = sums.into_inner();
        assert!(sums.iter().all(|sum| *sum == sums[0]), "{sums:?}");
    }
}

/// Three archives that differ only in their launcher.
fn pack(project: &Project) -> Archives {
    let boot = |artifact: &str, version: &str| {
        maven::resolve(&format!("org.springframework.boot:{artifact}:{version}"))
    };
    let libraries = boot("spring-boot-starter-web", repackager::VERSION);
    project.resources(Jdk::default().compile(&[("App.java", APPLICATION)], &libraries));
    let small = (0..SMALL_RESOURCES).map(|number| resource("small", number, small_size(number)));
    let large = (0..LARGE_RESOURCES).map(|number| resource("large", number, 200_000));
    // In the middle of the class path, since Spring's launchers search it in order.
    let (before, after) = libraries.split_at(libraries.len() / 2);
    for library in before {
        project.list(library);
    }
    project.library("pages.jar", Library::of(small.chain(large)));
    for library in after {
        project.list(library);
    }
    let springs = |version: &str| {
        let loader = boot("spring-boot-loader", version).remove(0);
        let build = project.build().option("--loader", loader);
        build.output(format!("{version}.jar")).pack().path
    };
    [
        ("bootpack's launcher", project.build().pack().path),
        ("Spring's 3.5", springs(repackager::VERSION)),
        ("Spring's 4.2", springs("4.2.0")),
    ]
}

fn small_size(number: usize) -> usize {
    200 + number * 2
}

/// Lines like those of a message bundle, which deflate to about a third.
fn resource(folder: &str, number: usize, size: usize) -> (String, Vec<u8>) {
    let lines = (number..).map(|line| format!("page.{line}.title=Item {}\n", line * 7919 % 10_007));
    let bytes = lines.flat_map(String::into_bytes).take(size).collect();
    (format!("static/{folder}/{number}.txt"), bytes)
}

fn serve(archives: &Archives) {
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let request_all = |application: &mut Application| {
        for number in (0..REQUESTS).map(|request| request % SMALL_RESOURCES) {
            let url = format!("http://127.0.0.1:{}/small/{number}.txt", application.port);
            let body = client.get(url).call().unwrap().body_mut().read_to_vec();
            assert_eq!(body.unwrap().len(), small_size(number));
        }
    };
    let mut applications = Application::start_all(archives);
    for application in &mut applications {
        application.port = application.ask("serve");
        // The JIT compiler needs longer here than a comparison gives it.
        (0..3).for_each(|_| request_all(application));
    }
    compare("6,000 requests for a page", &mut applications, request_all);
}

/// Each turn is the CPU time of one piece of work. Files and memory are the peaks of all turns.
fn compare(title: &str, applications: &mut [Application], work: impl Fn(&mut Application)) {
    let work = &work;
    applications.iter_mut().for_each(work);
    std::thread::sleep(COMPILER_CLEAN_UP);
    applications.iter().for_each(Application::forget_peak);
    let mut comparison = Comparison::default();
    for application in &mut *applications {
        comparison = comparison.with(application.name, move || {
            let before = application.cpu_time();
            work(application);
            application.count_files();
            (application.cpu_time() - before).into()
        });
    }
    comparison.run(&format!("{title}: CPU time"), ROUNDS);

    let peaks = applications.iter().map(Application::peaks);
    let peaks: Vec<_> = peaks.collect();
    for (column, unit) in ["open files (a count)", "native memory (MB)"]
        .iter()
        .enumerate()
    {
        for (application, peak) in applications.iter().zip(&peaks) {
            let (value, ours) = (peak[column], peaks[0][column]);
            results::record(
                &format!("{title}: {unit}"),
                application.name,
                value,
                value / ours,
            );
        }
    }
    let rows = applications
        .iter()
        .zip(peaks)
        .map(|(application, [files, memory])| {
            [
                application.name.to_owned(),
                format!("{files}"),
                format!("{memory:.1} MB"),
            ]
        });
    table::print(
        ["", "Open files", "Native memory"],
        &rows.collect::<Vec<_>>(),
    );
}

/// A JVM that stays up through a comparison, and is killed on drop.
struct Application {
    name: &'static str,
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    port: String,
    most_files: usize,
}

impl Application {
    fn start_all(archives: &Archives) -> [Self; 3] {
        archives.each_ref().map(|(name, archive)| {
            let mut java = Jdk::default().tool("java");
            java.args(["-Xms", "-Xmx"].map(|flag| format!("{flag}{HEAP_MEGABYTES}m")));
            java.args(["-XX:+AlwaysPreTouch", "-jar"]).arg(archive);
            let mut child = java
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            Self {
                name,
                answers: BufReader::new(child.stdout.take().unwrap()).lines(),
                child,
                port: String::new(),
                most_files: 0,
            }
        })
    }

    fn ask(&mut self, order: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{order}").unwrap();
        let answer = |line: String| Some(line.strip_prefix("done ")?.to_owned());
        let found = self.answers.find_map(|line| answer(line.unwrap()));
        found.unwrap_or_else(|| panic!("{} stopped at `{order}`", self.name))
    }

    fn process_file(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.child.id())
    }

    /// User and system time of all threads, which Linux counts in hundredths of a second.
    fn cpu_time(&self) -> Duration {
        let stat = fs::read_to_string(self.process_file("stat")).unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        let ticks = fields
            .skip(11)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap());
        Duration::from_millis(ticks.sum::<u64>() * 10)
    }

    /// One large compilation in the warm-up takes more memory than a launcher ever does. Only what
    /// has been freed goes back to the system, so a leak still counts.
    fn forget_peak(&self) {
        let mut jcmd = Jdk::default().tool("jcmd");
        jcmd.args([&self.child.id().to_string(), "System.trim_native_heap"]);
        jcmd.run().success();
        fs::write(self.process_file("clear_refs"), "5").unwrap();
    }

    fn count_files(&mut self) {
        let open = fs::read_dir(self.process_file("fd")).unwrap().count();
        self.most_files = self.most_files.max(open);
    }

    /// Open files, and megabytes of native memory.
    fn peaks(&self) -> [f64; 2] {
        let status = fs::read_to_string(self.process_file("status")).unwrap();
        let mut words = status
            .split_whitespace()
            .skip_while(|word| *word != "VmHWM:");
        let kilobytes: u64 = words.nth(1).unwrap().parse().unwrap();
        let native = (kilobytes - HEAP_MEGABYTES * 1024) * 1024;
        [self.most_files as f64, native as f64 / 1e6]
    }
}

impl Drop for Application {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
