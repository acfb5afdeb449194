//! Debian's standalone Tomcat, on loopback and with no shutdown port.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Jdk, Server, write_file};

const HOME: &str = "/usr/share/tomcat10";
const SERVER_XML: &str = r#"<Server port="-1"><Service name="Catalina">
  <Connector address="127.0.0.1" port="0"/>
  <Engine name="Catalina" defaultHost="localhost">
    <Host name="localhost" appBase="webapps" autoDeploy="false"/>
  </Engine>
</Service></Server>"#;

/// Deploys the wars in `base/webapps`.
pub fn start(base: &Path) -> Server {
    write_file(&base.join("conf/server.xml"), SERVER_XML);
    for name in ["web.xml", "catalina.properties"] {
        let default = fs::read(Path::new(HOME).join("skel/conf").join(name));
        write_file(
            &base.join("conf").join(name),
            default.expect("run scripts/setup"),
        );
    }
    fs::create_dir_all(base.join("temp")).unwrap();
    let mut catalina = Command::new(Path::new(HOME).join("bin/catalina.sh"));
    catalina
        .arg("run")
        .env("CATALINA_HOME", HOME)
        .env("CATALINA_BASE", base)
        .env(
            "CATALINA_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.language=en",
        )
        .env("JRE_HOME", Jdk::default().home);
    Server::announced_by(&mut catalina, |outcome| {
        let (log, _) = outcome.stderr.split_once("Server startup in")?;
        let (_, rest) = log.rsplit_once("http-nio-127.0.0.1-auto-1-").expect(log);
        Some(rest.split_once('"')?.0.parse().unwrap())
    })
}
