//! Builds the file system that a program sees in its mount namespace.

use crate::base::limits::Mib;
use crate::program::sandbox::posix::checked;
use anyhow::Context;
use rustix::fs::{Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use std::ffi::CString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The folders that a program may write to, its working folder first. They share one size limit.
pub const TEMPORARY: [&str; 3] = ["/scratch", "/tmp", "/dev/shm"];
/// The devices that a program may open.
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const DEVICE_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "fd/0"),
    ("/dev/stdout", "fd/1"),
    ("/dev/stderr", "fd/2"),
];
/// Any folder that exists will do: the new root covers it in this namespace only.
const STAGE: &str = "/tmp";
const PLAIN: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);
const MAX_SCRATCH_FILES: u32 = 20_000;
const MAX_LINK_DEPTH: usize = 40;

fn staged(path: impl AsRef<Path>) -> PathBuf {
    Path::new(STAGE).join(path.as_ref().strip_prefix("/").unwrap_or(path.as_ref()))
}

/// Something of the host's, opened before the stage can hide it.
struct HostPath {
    path: PathBuf,
    is_dir: bool,
    handle: OwnedFd,
}

impl HostPath {
    fn open(path: PathBuf) -> io::Result<Self> {
        let handle = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        Ok(Self {
            is_dir: path.is_dir(),
            path,
            handle,
        })
    }

    fn make_mount_point(&self) -> io::Result<()> {
        let point = staged(&self.path);
        if self.is_dir {
            return fs::create_dir_all(point);
        }
        fs::create_dir_all(point.parent().unwrap_or(&point))?;
        fs::write(point, "")
    }

    fn bind(&self) -> anyhow::Result<()> {
        let source = format!("/proc/self/fd/{}", self.handle.as_raw_fd());
        mount::mount_bind_recursive(source, staged(&self.path))
            .with_context(|| format!("cannot mount {}", self.path.display()))
    }
}

/// The real paths of those that exist, less any that lies inside another.
pub fn outermost<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.into_iter().flat_map(fs::canonicalize).collect();
    paths.sort_unstable();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}

/// Adds each symlink that is followed on the way to `path`, so that it resolves inside as it does
/// outside.
fn collect_links(path: &Path, links: &mut Vec<(PathBuf, PathBuf)>, depth: usize) {
    for step in path.ancestors().filter(|_| depth < MAX_LINK_DEPTH) {
        if let (Ok(target), Some(parent), Some(name)) =
            (fs::read_link(step), step.parent(), step.file_name())
            && let Ok(parent) = fs::canonicalize(parent)
        {
            collect_links(&parent.join(&target), links, depth + 1);
            links.push((parent.join(name), target));
        }
    }
}

/// Replaces the root with a read-only one that holds only what is given, `/proc`, a few devices and
/// [`TEMPORARY`].
pub fn enter(
    readable: &[PathBuf],
    writable: Option<&Path>,
    scratch: Mib,
    (uid, gid): (u32, u32),
) -> anyhow::Result<()> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", private).context("cannot make mounts private")?;
    let paths = [readable, &DEVICES.map(PathBuf::from)].concat();
    let mut links = Vec::from(DEVICE_LINKS.map(|(link, target)| (link.into(), target.into())));
    for path in &paths {
        collect_links(path, &mut links, 0);
    }
    let readable = outermost(paths).into_iter().map(HostPath::open);
    let readable = readable.collect::<io::Result<Vec<_>>>()?;
    let writable = writable.map(Path::to_owned).map(HostPath::open);
    let writable = writable.transpose()?;

    mount::mount("root", STAGE, "tmpfs", PLAIN, c"mode=0755").context("cannot mount a new root")?;
    // These come first, as a toolchain or a build may lie in the host's folders of the same names.
    mount_temporary(scratch, uid, gid).context("cannot mount the scratch folder")?;
    for host_path in readable.iter().chain(&writable) {
        host_path.make_mount_point()?;
    }
    links.sort_unstable();
    links.dedup();
    for (link, target) in links {
        fs::create_dir_all(staged(link.parent().unwrap_or(&link)))?;
        symlink(target, staged(link))?;
    }
    for host_path in readable.iter().chain(&writable) {
        close_folders_above(&host_path.path)?;
    }
    fs::create_dir_all(staged("/proc"))?;
    readable.iter().try_for_each(HostPath::bind)?;

    let read_only = libc::MOUNT_ATTR_RDONLY;
    let locked = read_only | libc::MOUNT_ATTR_NOSUID;
    change_mount(Path::new(STAGE), libc::AT_RECURSIVE, locked, 0)
        .context("cannot make the new root read-only")?;
    for folder in TEMPORARY {
        change_mount(&staged(folder), 0, 0, read_only)
            .with_context(|| format!("cannot make {folder} writable"))?;
    }
    if let Some(folder) = writable {
        folder.bind()?;
        chown(staged(&folder.path), Some(uid), Some(gid))?;
    }
    let flags = PLAIN | MountFlags::NOEXEC | MountFlags::RDONLY;
    mount::mount("proc", staged("/proc"), "proc", flags, None).context("cannot mount /proc")?;

    std::env::set_current_dir(STAGE)?;
    rustix::process::pivot_root(".", ".").context("cannot change the root")?;
    Ok(mount::unmount(".", UnmountFlags::DETACH)?)
}

/// Mounts one file system of limited size, and shows a folder of it at each of [`TEMPORARY`].
fn mount_temporary(size: Mib, uid: u32, gid: u32) -> anyhow::Result<()> {
    let top = staged(TEMPORARY[0]);
    fs::create_dir(&top)?;
    let options = format!("size={},nr_inodes={MAX_SCRATCH_FILES}", size.bytes());
    mount::mount("scratch", &top, "tmpfs", PLAIN, &*CString::new(options)?)?;
    // The first goes last, as it covers the top.
    for (number, folder) in TEMPORARY.iter().enumerate().rev() {
        let part = top.join(number.to_string());
        fs::create_dir(&part)?;
        chown(&part, Some(uid), Some(gid))?;
        fs::create_dir_all(staged(folder))?;
        mount::mount_bind(&part, staged(folder))?;
    }
    Ok(())
}

/// The folders that only lead to a mount point are for passing through, even where they lie in a
/// writable one.
fn close_folders_above(mount_point: &Path) -> io::Result<()> {
    let is_inside_temporary = |folder: &&Path| {
        let holds = |top: &&str| folder.starts_with(top) && *folder != Path::new(top);
        TEMPORARY.iter().any(holds)
    };
    for folder in mount_point.ancestors().skip(1).filter(is_inside_temporary) {
        fs::set_permissions(staged(folder), PermissionsExt::from_mode(0o111))?;
    }
    Ok(())
}

/// Whether the kernel lacks the call that makes a tree of mounts read-only.
pub fn kernel_is_too_old() -> bool {
    // With nothing to set or clear, the call changes nothing.
    change_mount(Path::new("/"), 0, 0, 0)
        .is_err_and(|error| error.raw_os_error() == Some(libc::ENOSYS))
}

fn change_mount(path: &Path, flags: libc::c_int, set: u64, clear: u64) -> io::Result<()> {
    let attributes = libc::mount_attr {
        attr_set: set,
        attr_clr: clear,
        propagation: 0,
        userns_fd: 0,
    };
    let path = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: both pointers are to live values, and the size is that of the struct.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            flags,
            &raw const attributes,
            size_of_val(&attributes),
        )
    };
    checked(result).map(drop)
}
