//! Writing files whole or not at all. The path `-` is standard output.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gemss_cli::{Kind, Set, pem};

use crate::input::is_standard;

/// The files of one command, none of which may be another of them.
pub(crate) struct Outputs {
    force: bool,
    taken: Vec<PathBuf>,
}

impl Outputs {
    /// Even with `force`, the `inputs` are never replaced.
    pub(crate) fn new(force: bool, inputs: &[&Path]) -> Self {
        let files = inputs.iter().filter(|path| !is_standard(path));
        let taken = files.filter_map(|path| path.canonicalize().ok()).collect();
        Self { force, taken }
    }

    /// Starts a file. Doing so before the work finds a bad path early.
    pub(crate) fn create(&mut self, path: &Path) -> Result<Output> {
        let name = match is_standard(path) {
            true => "standard output".into(),
            false => path.display().to_string(),
        };
        let sink = self.open(path).with_context(|| name.clone())?;
        Ok(Output { name, sink })
    }

    /// Starts a file that only its owner can read.
    pub(crate) fn create_secret(&mut self, path: &Path) -> Result<Output> {
        let output = self.create(path)?;
        #[cfg(unix)]
        if let Sink::Draft(draft) = &output.sink {
            use std::os::unix::fs::PermissionsExt;
            let private = fs::Permissions::from_mode(0o600);
            (draft.file.set_permissions(private)).with_context(|| output.name.clone())?;
        }
        Ok(output)
    }

    fn open(&mut self, path: &Path) -> Result<Sink> {
        if is_standard(path) || path == Path::new("/dev/stdout") {
            return Ok(Sink::Standard);
        }
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !ends_in_separator && !path.is_dir(),
            "this names a directory, not a file"
        );
        let target = match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => path.canonicalize()?,
            Ok(_) => return Ok(Sink::Device(File::options().write(true).open(path)?)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let path = std::path::absolute(path)?;
                let (directory, name) = path.parent().zip(path.file_name()).ok_or(error)?;
                directory.canonicalize()?.join(name)
            }
            Err(error) => return Err(error.into()),
        };
        ensure!(
            !self.taken.contains(&target),
            "the same file is named twice, and one use would destroy the other"
        );
        ensure!(
            self.force || target.symlink_metadata().is_err(),
            "the file exists; use --force to replace it"
        );
        self.taken.push(target.clone());
        Ok(Sink::Draft(Draft {
            file: tempfile::tempfile_in(directory_of(&target))?,
            target,
            replace: self.force,
        }))
    }
}

/// One output. A file gets its name only from [`commit`].
pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Standard,
    /// A pipe, terminal or the like, which is written in place.
    Device(File),
    Draft(Draft),
}

impl Output {
    pub(crate) fn is_file(&self) -> bool {
        matches!(self.sink, Sink::Draft(_))
    }

    pub(crate) fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Standard => io::stdout().is_terminal(),
            Sink::Device(file) => file.is_terminal(),
            Sink::Draft(_) => false,
        }
    }

    /// Lets `work` write, and names the output in its error.
    pub(crate) fn write_with(
        &mut self,
        work: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let writer: &mut dyn Write = match &mut self.sink {
            Sink::Standard => &mut io::stdout().lock(),
            Sink::Device(file) | Sink::Draft(Draft { file, .. }) => file,
        };
        let written = work(writer).and_then(|()| writer.flush());
        written.with_context(|| self.name.clone())
    }

    /// Writes a key or signature. Part of one is of no use, so here a closed pipe is an error.
    pub(crate) fn write_item(
        &mut self,
        set: &Set,
        kind: Kind,
        bytes: &[u8],
        raw: bool,
    ) -> Result<()> {
        let text = (!raw).then(|| pem::encode(set, kind, bytes)).transpose()?;
        let bytes = text.as_deref().map_or(bytes, Vec::as_slice);
        self.write_with(|writer| writer.write_all(bytes))
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// Waits until the bytes are on the disk, so that a power cut cannot leave a name without them.
    pub(crate) fn sync(&self) -> Result<()> {
        match &self.sink {
            Sink::Draft(draft) => draft.file.sync_all().with_context(|| self.name.clone()),
            _ => Ok(()),
        }
    }
}

/// Gives finished files their names, in order. All that can run out of space comes first.
pub(crate) fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let mut ready = Vec::new();
    for Output { name, sink } in outputs {
        if let Sink::Draft(mut draft) = sink {
            let temporary = draft.name_temporarily().with_context(|| name.clone())?;
            ready.push((name, temporary, draft));
        }
    }
    for (name, temporary, draft) in ready {
        let renamed = match draft.replace {
            true => temporary.persist(draft.target),
            false => temporary.persist_noclobber(draft.target),
        };
        renamed.map_err(|failure| failure.error).context(name)?;
    }
    Ok(())
}

/// A file with no name yet, which vanishes however the process ends.
struct Draft {
    file: File,
    target: PathBuf,
    replace: bool,
}

impl Draft {
    fn name_temporarily(&mut self) -> io::Result<tempfile::TempPath> {
        let (mut builder, directory) = (tempfile::Builder::new(), directory_of(&self.target));
        #[cfg(target_os = "linux")]
        if let Ok(linked) = builder.make_in(directory, |path| link(&self.file, path)) {
            return Ok(linked.into_temp_path());
        }
        builder.permissions(self.file.metadata()?.permissions());
        let mut copy = builder.tempfile_in(directory)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path())
    }
}

/// Names an open file, which most Linux file systems can do.
#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

fn directory_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
