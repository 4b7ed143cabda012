//go:build !unix

package hostconfig

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do on Windows, where a new file takes its access rights from the folder.
func keepOwner(*os.File, fs.FileInfo) {}
