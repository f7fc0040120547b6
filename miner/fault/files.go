package fault

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// OfFile returns the cause of a file system's error, and whether that is a failing disk or file
// server. The cause has no path, which is the one inside a pod and means little to a user.
func OfFile(err error) (transient bool, cause error) {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return errors.Is(err, syscall.EIO) || errors.Is(err, syscall.ESTALE) || errors.Is(err, syscall.ENOTCONN) || os.IsTimeout(err), err
}
