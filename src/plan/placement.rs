//! Where in the archive an application's file belongs.

use crate::archive::NewEntry;
use crate::error::Result;
use crate::folders::{Folders, VERSIONS};
use crate::inputs::{InputFile, Remarks};

/// `None` for a file that is left out.
pub fn place(
    file: InputFile,
    folders: &Folders,
    remarks: &mut Remarks,
) -> Result<Option<NewEntry>> {
    if let Some(reason) = outdated_by_packing(&file.name) {
        remarks.leave_out(file.content.origin(), reason);
        Ok(None)
    } else if stays_at_root(&file.name) {
        Ok(Some(file))
    } else {
        NewEntry::new(format!("{}{}", folders.classes, file.name), file.content).map(Some)
    }
}

/// The root is on the JVM's own class path, so what names application classes must not be there.
fn stays_at_root(name: &str) -> bool {
    match name.strip_prefix("META-INF/") {
        Some(rest) => {
            let is_for_classes = rest == "aop.xml"
                || rest.ends_with(".kotlin_module")
                || rest.starts_with("services/");
            !is_for_classes && !name.starts_with(VERSIONS)
        }
        None => name == "module-info.class" || name.starts_with("BOOT-INF/"),
    }
}

fn outdated_by_packing(name: &str) -> Option<&'static str> {
    let file = name
        .strip_prefix("META-INF/")
        .filter(|rest| !rest.contains('/'))?
        .to_ascii_uppercase();
    if file == "INDEX.LIST" {
        Some("a jar index, which no longer holds")
    } else if file.starts_with("SIG-")
        || [".SF", ".DSA", ".RSA", ".EC"]
            .iter()
            .any(|end| file.ends_with(end))
    {
        Some("a signature, which no longer holds")
    } else {
        None
    }
}
