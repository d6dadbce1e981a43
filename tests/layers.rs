//! Where a file lists its modules under "Each module uses only those above it", that holds.

#![allow(clippy::unwrap_used)]

use proc_macro2::{TokenStream, TokenTree};
use std::fs;
use std::path::{Path, PathBuf};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.ends_with("tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.is_file())),
    }
}

/// Every path in some code, with a `use` of several names giving several.
fn paths(code: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let mut path = prefix.to_vec();
    let mut continues = true;
    for token in code {
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => continues = true,
            TokenTree::Ident(name) => {
                if !std::mem::take(&mut continues) {
                    path = prefix.to_vec();
                }
                path.push(name.to_string());
                found.push(path.clone());
            }
            TokenTree::Group(group) => {
                paths(group.stream(), if continues { &path } else { &[] }, found)
            }
            _ => continues = false,
        }
    }
}

/// The paths that a file names, from the root of the crate.
fn paths_used_by(file: &Path) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    paths(fs::read_to_string(file).unwrap().parse().unwrap(), &[], &mut found);
    let own = file.with_extension("");
    let own: Vec<_> = own
        .iter()
        .skip(1)
        .map(|part| part.display().to_string())
        .filter(|part| part != "mod")
        .collect();
    let absolute = |path: Vec<String>| match path.iter().take_while(|part| *part == "super").count()
    {
        0 => (path[0] == "crate").then(|| path[1..].to_vec()),
        ups => Some([&own[..own.len().checked_sub(ups)?], &path[ups..]].concat()),
    };
    found.into_iter().filter_map(absolute).collect()
}

#[test]
fn imports_run_one_way() {
    let mut wrong = Vec::new();
    for list in ["src/lib.rs", "src/runtime/mod.rs", "src/editor/mod.rs"].map(Path::new) {
        let items = syn::parse_file(&fs::read_to_string(list).unwrap()).unwrap().items;
        let name = |item| {
            if let syn::Item::Mod(module) = item { Some(module.ident.to_string()) } else { None }
        };
        let modules: Vec<_> = items.into_iter().filter_map(name).collect();
        let folder = list.parent().unwrap();
        let outer: Vec<_> = folder.iter().skip(1).map(|part| part.display().to_string()).collect();
        assert!(modules.len() > 8);
        for (place, module) in modules.iter().enumerate() {
            for file in rust_files(&folder.join(module)) {
                let is_later = |path: &Vec<String>| {
                    let used = path.strip_prefix(&outer[..]).and_then(|rest| rest.first());
                    used.is_some_and(|used| modules[place + 1..].contains(used))
                };
                let later = paths_used_by(&file).into_iter().find(is_later);
                wrong.extend(
                    later.map(|path| format!("{} uses {}", file.display(), path.join("::"))),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
