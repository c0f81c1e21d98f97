//! Reads the schema files of a folder and its sub-folders.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Broken, Format, Source};

/// The format's files, by name.
pub fn read(folder: &Path, format: Format) -> Result<Vec<Source>, Broken> {
    let mut sources = Vec::new();
    // With each folder go those around it, since a link may lead back to one.
    let mut pending = vec![(folder.to_owned(), String::new(), Vec::<PathBuf>::new())];
    while let Some((folder, prefix, mut around)) = pending.pop() {
        let real = folder.canonicalize().map_err(unreadable(&folder))?;
        if around.contains(&real) {
            continue;
        }
        around.push(real);
        for entry in fs::read_dir(&folder).map_err(unreadable(&folder))? {
            let entry = entry.map_err(unreadable(&folder))?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            // Kubernetes keeps second copies of a mounted ConfigMap's files under such names.
            if name.starts_with('.') {
                continue;
            }
            if path.is_dir() {
                pending.push((path, format!("{prefix}{name}/"), around.clone()));
            } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.ending())) {
                sources
                    .push(Source::new(prefix.clone() + &name, &fs::read_to_string(&path).map_err(unreadable(&path))?));
            }
        }
    }
    if sources.is_empty() {
        return Err(Broken {
            name: folder.display().to_string(),
            problem: format!("has no .{} file", format.ending()),
        });
    }
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(sources)
}

fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> Broken {
    move |error| Broken { name: path.display().to_string(), problem: format!("cannot be read: {error}") }
}
