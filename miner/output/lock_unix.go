//go:build unix

package output

import (
	"errors"
	"os"
	"syscall"
)

// lock waits for an exclusive lock, which holds until the file is closed.
func lock(file *os.File) error {
	for {
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); !errors.Is(err, syscall.EINTR) {
			return os.NewSyscallError("flock", err)
		}
	}
}
