//! The one rule for writing files.
//!
//! An output may replace an earlier output of the same command, which it knows by a mark near the
//! file's start. It never replaces an input or a read-only file, and anything else only by force.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The start of the name of a file that is still being written. A killed process can leave one.
pub const PARTIAL_PREFIX: &str = ".barpoint-partial-";

/// How far into a file its mark may stand.
const HEAD_BYTES: u64 = 8192;

/// Extensions that promise a format.
const FORMATS: &[&str] = &[
    "apkg",
    "avif",
    "bmp",
    "csv",
    "doc",
    "docx",
    "eps",
    "gif",
    "gz",
    "heic",
    "htm",
    "html",
    "ico",
    "jpeg",
    "jpg",
    "json",
    "mat",
    "md",
    "pdf",
    "png",
    "ps",
    "safetensors",
    "sgf",
    "svg",
    "svgz",
    "tif",
    "tiff",
    "toml",
    "webp",
    "xg",
    "xgp",
    "xlsx",
    "zip",
];

/// What a command writes.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// The extensions that suit it, the usual one first.
    pub extensions: &'static [&'static str],
    /// Text that every such file has near its start. Without one, even an earlier output is kept:
    /// it holds something that cannot be made again.
    pub mark: Option<&'static str>,
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("it is a folder")]
    Folder,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("that would overwrite an input of this command")]
    Input,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it exists, and would be lost; choose another name, or replace it with --force")]
    Exists,
    #[error("it exists, and this command did not write it; choose another name, or replace it with --force")]
    Foreign,
    #[error("the output is in .{0} format, so give it a name that ends in .{0}")]
    Extension(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl OutputError {
    /// Whether the rule refused the name. Otherwise the system failed.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.cause, Cause::Io(_))
    }
}

/// What one command's outputs may not replace.
#[derive(Clone, Debug, Default)]
pub struct OutputRule {
    /// The files that the command reads.
    pub inputs: Vec<PathBuf>,
    /// Replace a file that is not an earlier output, and accept any extension.
    pub force: bool,
}

/// A name that an output may be written under.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    kind: OutputKind,
    rule: OutputRule,
}

impl OutputRule {
    /// Checks a name, so that no work is done for a file that could not be written.
    pub fn destination(&self, path: &Path, kind: OutputKind) -> Result<Destination, OutputError> {
        let destination = Destination { path: path.into(), kind, rule: self.clone() };
        destination.begin().map_err(|cause| destination.error(cause))?;
        Ok(destination)
    }
}

impl Destination {
    /// The name as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file so that, whatever happens, it holds either all of its old contents or all of
    /// the new. The rule is applied again, since a file may have appeared meanwhile.
    pub fn write(&mut self, contents: &[u8]) -> Result<(), OutputError> {
        let written = self.begin().and_then(|replacement| match replacement {
            Some((partial, target)) => Ok(replace(partial, &target, contents)?),
            None => Ok(fs::write(&self.path, contents)?),
        });
        written.map_err(|cause| self.error(cause))?;
        // What stands there now is this command's own, marked or not.
        self.rule.force = true;
        Ok(())
    }

    fn error(&self, cause: Cause) -> OutputError {
        OutputError { path: self.path.clone(), cause }
    }

    /// Applies the rule, and opens a partial file beside the target. A device or a pipe gets none:
    /// it is written to, not replaced.
    fn begin(&self) -> Result<Option<(NamedTempFile, PathBuf)>, Cause> {
        let Self { path, kind, rule } = self;
        match fs::metadata(path) {
            Ok(file) if file.is_dir() => return Err(Cause::Folder),
            Ok(file) if !file.is_file() => return Ok(None),
            Ok(_) if rule.inputs.iter().any(|input| is_same_file(input, path)) => return Err(Cause::Input),
            Ok(file) if file.permissions().readonly() => return Err(Cause::ReadOnly),
            Ok(file) if file.len() > 0 && !rule.force => match kind.mark {
                None => return Err(Cause::Exists),
                Some(mark) if !has_mark(path, mark)? => return Err(Cause::Foreign),
                Some(_) => {}
            },
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !rule.force && FORMATS.contains(&&*extension) && !kind.extensions.contains(&&*extension) {
            return Err(Cause::Extension(kind.extensions[0]));
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let folder = target.parent().filter(|folder| folder.is_dir() && !names_a_folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(PARTIAL_PREFIX);
        let partial = builder.make_in(folder.ok_or(Cause::NoFolder)?, |path| File::create_new(path))?;
        Ok(Some((partial, target)))
    }
}

/// Opening a pipe to compare it could wait for ever, so only plain files are compared.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

fn has_mark(path: &Path, mark: &str) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).contains(mark))
}

fn replace(mut partial: NamedTempFile, target: &Path, contents: &[u8]) -> io::Result<()> {
    partial.as_file_mut().write_all(contents)?;
    if let Ok(old) = fs::metadata(target) {
        partial.as_file().set_permissions(old.permissions())?;
    }
    partial.as_file().sync_all()?;
    partial.persist(target)?;
    Ok(())
}
