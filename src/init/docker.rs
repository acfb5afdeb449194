//! A layered Dockerfile.

use std::path::Path;

use super::Changes;
use super::pom::Pom;
use super::tool::Tool;
use crate::error::{Error, IoContext, Result};
use crate::packaged::{Form, Kind, Layout, Start};
use crate::settings::{ConfigFile, Layering};

pub fn docker(folder: &Path, trains: bool) -> Result<Changes> {
    let options = ConfigFile::in_folder(folder).load()?;
    let (output, tool) = (options.output.as_deref(), Tool::last_used(folder));
    let is_unbuilt = |tool: Tool| {
        tool.build_file(folder).is_some() && !folder.join(tool.output_folder()).exists()
    };
    if output.is_none() && is_unbuilt(Tool::Gradle) && is_unbuilt(Tool::Maven) {
        return Err(Error::new(
            "The project has build files of Gradle and of Maven, so its archive could be in `build/libs` or in `target`",
            "Build it first, or set `output` in bootpack.toml",
        ));
    }
    let layout = options.layout.unwrap_or_else(|| match output {
        None if builds_war(folder, tool) => Layout::War,
        _ => Layout::for_output(output),
    });
    if layout == Layout::Flat {
        return Err(Error::new(
            "A flat jar has no layers to put into a Dockerfile",
            "Copy the jar into the image, or use `bootpack image`",
        ));
    }
    // Spring's own extractor writes only a thin jar, which a war or `loader.path` cannot use.
    let start =
        options
            .loader
            .as_ref()
            .map_or(Start::of as fn(_) -> _, |_| Start::from_jars)(Kind::Packed(layout));
    let layering = Layering::resolve(options.layers.clone(), options.no_layers)?
        .filter(|_| start.form != Form::Whole);
    let (flag, folders) = match &layering {
        Some(layering) => (
            "--layers ",
            layering
                .order()
                .iter()
                .map(|layer| format!("{layer}/"))
                .collect(),
        ),
        None => ("", vec![String::new()]),
    };
    let extraction = match start.form {
        Form::Whole => format!("mkdir extracted && cp -p app.jar extracted/{}", start.jar),
        _ => format!("java -Djarmode=tools -jar app.jar extract {flag}--destination extracted"),
    };
    let copies: Vec<_> = folders
        .iter()
        .map(|from| format!("COPY --from=layers /layers/extracted/{from} ./"))
        .collect();
    let archive = match output {
        Some(output) => in_context(folder, output)?,
        None => usual_archives(tool, layout),
    };
    let last_stages = if trains {
        include_str!("../../templates/Dockerfile.trained")
    } else {
        include_str!("../../templates/Dockerfile.plain")
    };
    let text = [
        include_str!("../../templates/Dockerfile.start"),
        last_stages,
    ]
    .concat()
    .replace("EXTRACTION_HERE", &extraction)
    .replace("START_HERE", &start.arguments(&[], "").join(r#"", ""#))
    .replace("LAYERS_HERE", &copies.join("\n"))
    .replace("JAR_HERE", &archive);
    let mut changes = Changes::template(folder.join("Dockerfile"), text);
    changes.notes.extend(trains.then(|| "The training stage runs bootpack: put its Linux binary beside the Dockerfile, or name it with `--build-arg BOOTPACK=PATH`".to_owned()));
    Ok(changes)
}

/// The configured output, relative to the build context.
fn in_context(folder: &Path, output: &Path) -> Result<String> {
    let [context, whole] =
        [&folder.join("."), output].map(|path| std::path::absolute(path).reading(path));
    let (context, whole) = (context?, whole?);
    // Docker gives quotes, spaces, `$` and wildcards a meaning of their own.
    let is_literal = |name: &&str| {
        *name != ".."
            && name
                .chars()
                .all(|next| next.is_alphanumeric() || "._-+@".contains(next))
    };
    let names = whole.strip_prefix(context).ok().and_then(|inside| {
        let names = inside.iter().map(|name| name.to_str().filter(is_literal));
        names.collect::<Option<Vec<_>>>()
    });
    names.map(|names| names.join("/")).ok_or_else(|| {
        Error::new(
            format!("A Dockerfile cannot copy the output `{}`", output.display()),
            "Set `output` in bootpack.toml to a path inside the project, with only letters, digits and `._-+@` in its names",
        )
    })
}

fn usual_archives(tool: Option<Tool>, layout: Layout) -> String {
    let place = if tool == Some(Tool::Gradle) {
        "build/libs"
    } else {
        "target"
    };
    let extension = if layout == Layout::War { "war" } else { "jar" };
    format!("{place}/*.{extension}")
}

/// A POM says so. A Gradle build shows it by its pages, or by what it has built.
fn builds_war(folder: &Path, tool: Option<Tool>) -> bool {
    if tool == Some(Tool::Maven) {
        let poms = Pom::lineage(folder.join("pom.xml")).unwrap_or_default();
        return poms
            .first()
            .is_some_and(|pom| pom.root.value(&["packaging"]) == Some("war"));
    }
    let mut built = folder
        .join("build/libs")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    folder.join("src/main/webapp").is_dir()
        || built.any(|file| crate::files::has_extension(file.path(), "war"))
}
