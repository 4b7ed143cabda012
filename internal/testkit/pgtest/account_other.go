//go:build !unix

package pgtest

import "syscall"

// accountFor keeps the test's own account: on Windows, pg_ctl drops an administrator's rights by itself.
func accountFor(string) (*syscall.SysProcAttr, error) { return nil, nil }
