//! Builds the file system that a program sees in its mount namespace.

use super::checked;
use crate::record::Mib;
use anyhow::Context;
use rustix::fs::{Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use std::ffi::CString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const SCRATCH: &str = "/scratch";
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const DEVICE_LINKS: [(&str, &str); 4] =
    [("/dev/fd", "/proc/self/fd"), ("/dev/stdin", "fd/0"), ("/dev/stdout", "fd/1"), ("/dev/stderr", "fd/2")];
/// Any folder that exists will do: the new root covers it in this namespace only.
const STAGE: &str = "/tmp";
const MAX_SCRATCH_FILES: u32 = 20_000;
const MAX_LINK_DEPTH: usize = 40;

fn staged(path: impl AsRef<Path>) -> PathBuf {
    Path::new(STAGE).join(path.as_ref().strip_prefix("/").unwrap_or(path.as_ref()))
}

/// Something of the host's, opened before the stage can hide it.
struct Source {
    path: PathBuf,
    is_dir: bool,
    handle: OwnedFd,
}

impl Source {
    fn open(path: PathBuf) -> io::Result<Self> {
        let handle = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        Ok(Self { is_dir: path.is_dir(), path, handle })
    }

    fn make_mount_point(&self) -> io::Result<()> {
        let point = staged(&self.path);
        fs::create_dir_all(if self.is_dir { &point } else { point.parent().unwrap_or(&point) })?;
        if self.is_dir { Ok(()) } else { fs::write(point, "") }
    }

    fn bind(&self) -> anyhow::Result<()> {
        mount::mount_bind_recursive(format!("/proc/self/fd/{}", self.handle.as_raw_fd()), staged(&self.path))
            .with_context(|| format!("cannot mount {}", self.path.display()))
    }
}

/// The real paths of those that exist, less any that lies inside another.
pub fn outermost<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    paths.sort_unstable();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}

/// Adds each symlink that is followed on the way to `path`, so that it resolves inside as it does outside.
fn collect_links(path: &Path, links: &mut Vec<(PathBuf, PathBuf)>, depth: usize) {
    for step in path.ancestors().filter(|_| depth < MAX_LINK_DEPTH) {
        if let (Ok(target), Some(parent), Some(name)) = (fs::read_link(step), step.parent(), step.file_name())
            && let Ok(parent) = fs::canonicalize(parent)
        {
            collect_links(&parent.join(&target), links, depth + 1);
            links.push((parent.join(name), target));
        }
    }
}

/// Replaces the root with a read-only one that holds only what is given, `/proc`, a few devices and the scratch folder.
pub fn enter(
    readable: &[PathBuf],
    writable: Option<&Path>,
    scratch: Mib,
    (uid, gid): (u32, u32),
) -> anyhow::Result<()> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)
        .context("cannot make mounts private")?;
    let mut links = DEVICE_LINKS.map(|(link, target)| (link.into(), target.into())).to_vec();
    let paths: Vec<_> = readable.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new)).collect();
    paths.iter().for_each(|path| collect_links(path, &mut links, 0));
    let sources = outermost(paths).into_iter().map(Source::open).collect::<io::Result<Vec<_>>>()?;
    let writable = writable.map(|folder| Source::open(folder.to_owned())).transpose()?;

    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount("root", STAGE, "tmpfs", plain, c"mode=0755").context("cannot mount a new root")?;
    for source in sources.iter().chain(&writable) {
        source.make_mount_point()?;
    }
    links.sort_unstable();
    links.dedup();
    for (link, target) in links {
        fs::create_dir_all(staged(link.parent().unwrap_or(&link)))?;
        symlink(target, staged(link))?;
    }
    fs::create_dir_all(staged("/proc"))?;
    fs::create_dir_all(staged(SCRATCH))?;
    sources.iter().try_for_each(Source::bind)?;
    make_read_only().context("cannot make the new root read-only")?;

    if let Some(folder) = writable {
        folder.bind()?;
        std::os::unix::fs::chown(staged(&folder.path), Some(uid), Some(gid))?;
    }
    let options =
        CString::new(format!("size={},nr_inodes={MAX_SCRATCH_FILES},mode=0700,uid={uid},gid={gid}", scratch.bytes()))?;
    mount::mount("scratch", staged(SCRATCH), "tmpfs", plain, &*options).context("cannot mount the scratch folder")?;
    mount::mount("proc", staged("/proc"), "proc", plain | MountFlags::NOEXEC | MountFlags::RDONLY, None)
        .context("cannot mount /proc")?;

    std::env::set_current_dir(STAGE)?;
    rustix::process::pivot_root(".", ".").context("cannot change the root")?;
    Ok(mount::unmount(".", UnmountFlags::DETACH)?)
}

fn make_read_only() -> io::Result<()> {
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let stage = CString::new(STAGE)?;
    // SAFETY: both pointers are to live values, and the size is that of the struct.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            stage.as_ptr(),
            libc::AT_RECURSIVE,
            &raw const attributes,
            size_of_val(&attributes),
        )
    };
    checked(result).map(drop)
}
