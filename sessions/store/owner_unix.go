//go:build unix

package store

import (
	"os"
	"syscall"
)

// giveToOwner hands a file that root has made to its folder's owner, whose server
// could otherwise not open it.
func giveToOwner(folder, file string) error {
	info, err := os.Stat(folder)
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	return os.Lchown(file, int(owner.Uid), int(owner.Gid))
}
