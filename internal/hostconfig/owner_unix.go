//go:build unix

package hostconfig

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives file the original's owner and group where that is allowed,
// so that a run under sudo leaves a file that the host can read.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
